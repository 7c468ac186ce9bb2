"""Ways of bidding in a simulated auction."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from selector.auction.planner import Planner
from selector.auction.prices.market import base_prices, buyer_state, fair_prices, lot_mask, market_of
from selector.auction.programme import SquadProgramme
from selector.auction.state import AuctionState
from selector.auction.valuation import GROUPS, SquadValuation
from selector.cricket.arrays import Flags, Ints
from solvers.branching import TIE
from solvers.programme import ABSENT
from solvers.relaxation import Relaxation

CANDIDATES = (120, 200)  # how many players are considered as starters, and as reserves
STEPS = 4  # of Newton's method, towards a walk-away price


class Bidder(Protocol):
    def review(self, state: AuctionState, prices: Ints) -> None:
        """Update to the prices now expected, and to the lots that are still to come."""

    def limit(self, lot: int, asking: int, most: int) -> float:
        """The most that he would pay for the lot. It need be right only between `asking` and `most`."""

    def settle(self, lot: int, paid: int | None) -> None:
        """Record that the lot is gone. `paid` is its price if he won it, and otherwise None."""


class ValueBidder:
    """Bids up to a player's fair price, scaled by how his money per vacant place compares with the league's."""

    def __init__(self, valuation: SquadValuation, seat: int) -> None:
        self.valuation, self.seat = valuation, seat

    def review(self, state: AuctionState, prices: Ints) -> None:
        market, seat, league = market_of(state), state.seats[self.seat], state.league
        self.fair = fair_prices(self.valuation, market, lot_mask(state, state.to_come), league.base_price)
        self.usual_per_place = market.money / max(market.places, 1)
        self.purse = seat.purse
        self.places = league.most_players - seat.size

    def limit(self, lot: int, asking: int, most: int) -> float:
        return float(self.fair[lot] * self.purse / self.places / max(self.usual_per_place, 1))

    def settle(self, lot: int, paid: int | None) -> None:
        if paid is not None:
            self.purse, self.places = self.purse - paid, self.places - 1


class PlanningBidder:
    """Bids up to his walk-away price, which for speed he takes from the programme's relaxation.

    If `summing`, he takes a squad to be worth the sum of its players, within a quota for each kind.
    """

    def __init__(
        self, planner: Planner, state: AuctionState, seat: int, prices: Ints, caps: Ints, summing: bool
    ) -> None:
        valuation, buyer, self.caps = planner.valuation, buyer_state(state, seat, prices), caps
        buyer = replace(buyer, for_sale=~lot_mask(state, list(state.owners)), prices=np.minimum(prices, buyer.purse))
        candidates, job_candidates = buyer.attainable, np.array([buyer.attainable] * 2)
        if not summing and (found := planner.losses(buyer, lambda formulation: formulation.gains)):
            # The objective lost by giving each player a job, at his base price, as any lot may go cheaply.
            losses_at_base = found[1] - found[2] * (buyer.prices - base_prices(state))
            job_candidates = buyer.owned | (
                losses_at_base.argsort(kind="stable").argsort() < np.array(CANDIDATES)[:, None]
            )
        formulation = SquadProgramme(
            replace(valuation, estimator=None) if summing else valuation,
            state.league,
            buyer,
            candidates,
            job_candidates,
        )
        terms = (
            [(formulation.bought, valuation.player_values * valuation.availability), *formulation.charges]
            if summing
            else formulation.gains
        )
        for group, usual_count in enumerate(GROUPS.values() if summing else ()):  # or he would buy little but bowlers
            in_group = valuation.group == group
            quota = -(-state.league.most_players * usual_count // sum(GROUPS.values()))
            formulation.programme.require(
                (formulation.bought, in_group), most=max(quota, int((in_group & buyer.owned).sum()))
            )
        self.model, self.relaxed = formulation, Relaxation(formulation.programme, terms)
        self.biddable: Flags = buyer.for_sale & candidates
        self.jobless = ~(job_candidates[0] | job_candidates[1])
        self.prices = formulation.units(buyer.prices)

    def review(self, state: AuctionState, prices: Ints) -> None:
        formulation, known = self.model, self.model.bought != ABSENT
        to_come = lot_mask(state, state.to_come) & known
        wanted, units = to_come & (prices <= self.caps), formulation.units(prices)
        for lot in np.flatnonzero(wanted != self.biddable).tolist():
            self.relaxed.limit(formulation.bought[lot], 0, wanted[lot])
        changed = to_come & (units != self.prices)
        self.relaxed.reweigh(formulation.bill, formulation.bought[changed], units[changed])
        self.biddable, self.prices = wanted, np.where(changed, units, self.prices)

    def _set_price(self, lot: int, units: float) -> None:
        self.relaxed.reweigh(self.model.bill, self.model.bought[[lot]], np.array([units]))
        self.prices[lot] = -1  # so that the next review restores the expected price

    def limit(self, lot: int, asking: int, most: int) -> float:
        formulation, relaxed, bought, most = self.model, self.relaxed, self.model.bought[lot], min(most, self.caps[lot])
        if bought == ABSENT or self.jobless[lot] or asking > most:
            return 0
        relaxed.limit(bought, 0, 0)
        without, price, limit = relaxed.solve(), asking / formulation.unit, 0.0
        relaxed.limit(bought, 1, 1)
        for step in range(STEPS):
            self._set_price(lot, price)
            if (with_him := relaxed.solve()) == -np.inf:
                price = (price + limit) / 2
            elif (gain := with_him - without) >= -TIE:
                limit = price
            if not limit or limit * formulation.unit >= most:
                break
            if with_him > -np.inf:
                move = gain / max(relaxed.dual(formulation.bill), formulation.thrift)
                price = min(price + move, most / formulation.unit)
                if abs(move) < 0.5 or step == STEPS - 1:
                    limit = max(limit, price)
                    break
        return limit * formulation.unit

    def settle(self, lot: int, paid: int | None) -> None:
        if (bought := self.model.bought[lot]) != ABSENT:
            self.biddable[lot] = False
            self.relaxed.limit(bought, paid is not None, paid is not None)
            if paid is not None:
                self._set_price(lot, paid / self.model.unit)
