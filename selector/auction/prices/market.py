"""The auction as a market: the money and places left in it, and the fair prices that follow."""

from collections.abc import Sequence

import numpy as np

from selector.auction.prices.model import Market
from selector.auction.programme import BuyerState
from selector.auction.state import AuctionState
from selector.auction.valuation import SquadValuation
from selector.cricket.arrays import Flags, Floats, Ints

ROUNDING_ERROR = 1e-9  # players whose values differ by less are equal


def market_of(state: AuctionState) -> Market:
    """The money and places of the league's own teams that can still buy."""
    league = state.league
    buyers = [seat for seat in state.seats if seat.team in league.teams and seat.size < league.most_players]
    places = [league.most_players - seat.size for seat in buyers]
    overseas = [max(league.most_overseas - state.overseas(seat), 0) for seat in buyers]
    return Market(
        sum(seat.purse for seat in buyers), sum(places), sum(map(min, places, overseas, strict=True)), league.purse
    )


def lot_mask(state: AuctionState, lots: Sequence[int] | Ints) -> Flags:
    """[lot]: whether it is one of these."""
    marked = np.zeros(len(state.lots), bool)
    marked[np.asarray(lots, int)] = True
    return marked


def base_prices(state: AuctionState) -> Ints:
    return np.array([lot.base_price for lot in state.lots])


def buyer_state(state: AuctionState, seat: int, prices: Ints) -> BuyerState:
    team, league = state.seats[seat], state.league
    owned, to_come = lot_mask(state, list(team.prices)), lot_mask(state, state.to_come)
    return BuyerState(owned, to_come, prices, team.purse, league.least_spend - max(league.purse - team.purse, 0))


def fair_prices(valuation: SquadValuation, market: Market, for_sale: Flags, least_price: int) -> Floats:
    """[lot]: the teams' money, shared by how far each player's value is above that of the best who will go unsold.

    Home and overseas players are compared apart. One who is not for sale is priced at the same rate, up to all the
    money that there is to share.
    """
    values, surplus = valuation.player_values * valuation.availability, np.zeros(len(for_sale))
    for group, places in (
        (valuation.overseas, market.overseas_places),
        (~valuation.overseas, market.places - market.overseas_places),
    ):
        unsold = np.sort(values[group & for_sale])[::-1][places:]
        surplus[group] = values[group] - (unsold[0] if len(unsold) else values[group].min(initial=0))
    surplus[surplus < ROUNDING_ERROR] = 0
    spare = max(market.money - market.places * least_price, 0)
    premium = np.minimum(surplus * spare / (surplus[for_sale].sum() or np.inf), spare)
    return np.where(surplus > 0, least_price + premium, 0)
