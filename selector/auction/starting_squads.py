"""The teams' seats as an auction opens: whom each has kept, and what it has left to spend."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from selector.advice import Advice
from selector.auction.state import AuctionState
from selector.cricket.player import Player, Pool
from selector.errors import SelectorError, UnknownNameError
from selector.sheets.pools import team_names


def seats_named(pool: Pool, state: AuctionState, texts: Sequence[str]) -> dict[str, int]:
    """The seat that each text means, where it means one."""
    found = {}
    for text, name in team_names(pool, list(dict.fromkeys(filter(None, texts)))).items():
        for each in (name, text):
            with suppress(UnknownNameError):
                found[text] = state.seat_named(each)
    return found


def unknown_purse(team: str) -> SelectorError:
    return SelectorError(
        f"Not all the players of {team} have a price. Say what is left, like ", Advice("purses", {team: "45cr"}), "."
    )


def with_retentions(
    state: AuctionState, players: Sequence[Player], seats: Mapping[str, int], purses: Mapping[int, int]
) -> AuctionState:
    """The state with each retained player at his team's seat, and with any `purses` that the user gives."""
    league = state.league
    for lot, player in enumerate(players):
        if player.listing.retained:
            if player.listing.team not in seats:
                fault = (
                    f"'{player.listing.team[:40]}' is no team in {league.title}"
                    if player.listing.team
                    else "no team is given"
                )
                raise SelectorError(f"{player.name} is retained, but {fault}.")
            if obstacle := state.obstacle(lot, number := seats[player.listing.team]):
                raise SelectorError(
                    f"The retentions are impossible: {obstacle}. Leave out any who were only replacements."
                )
            seat, price = state.seats[number], player.listing.price or 0
            kept = replace(seat, purse=seat.purse - price, prices={**seat.prices, lot: price}, kept=(*seat.kept, lot))
            state = state.with_seat(number, kept)
    for number, seat in enumerate(state.seats):
        state = state.with_seat(number, seat := replace(seat, purse=purses.get(number, seat.purse)))
        if seat.purse < 0:
            raise SelectorError(
                f"{seat.team}'s players cost more than the {league.text(league.purse)} of {league.name}. ",
                "Check the year, or give what is left with ",
                Advice("purse"),
                ".",
            )
    return state


def with_presumed_squads(state: AuctionState, known: Sequence[int]) -> AuctionState:
    """Gives each team whose purse is not `known`, and cannot be worked out, an even share of what was on offer."""
    league, count = state.league, len(state.league.teams)
    if league.money_on_offer is None or league.places_on_offer is None:
        return state
    overseas = (
        league.most_overseas * count if league.overseas_places_on_offer is None else league.overseas_places_on_offer
    )
    for number, seat in enumerate(state.seats[:count]):
        if 0 in seat.prices.values() and number not in known:
            state = state.with_seat(number, replace(seat, purse=min(league.money_on_offer // count, seat.purse)))
        elif not seat.prices and number not in known:
            places, overseas_places = ((total + number) // count for total in (league.places_on_offer, overseas))
            unnamed = max(league.most_players - places, 0), max(league.most_overseas - overseas_places, 0)
            state = state.with_seat(number, replace(seat, purse=league.money_on_offer // count, unnamed=unnamed))
    return state
