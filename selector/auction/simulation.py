"""A whole auction, lot by lot, and then a second round for those who were passed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from selector.auction.bidders import Bidder, PlanningBidder, ValueBidder
from selector.auction.planner import Planner
from selector.auction.prices.market import base_prices, lot_mask, market_of
from selector.auction.prices.model import Appeal
from selector.auction.state import AuctionState
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Choice

REVIEW_INTERVAL = 10  # lots between looks at the prices


class Strategy(Choice):
    PLANNER = "planner"
    MARKET = "market"  # pays what the price model says that somebody will
    VALUE = "value"
    SUM = "sum"


@dataclass(frozen=True, eq=False)
class SimulationSetup:
    """All that a simulated auction starts from."""

    state: AuctionState
    appeal: Appeal
    planners: Sequence[Planner]  # [seat]
    strategies: Sequence[Strategy]  # [seat]
    caps: Ints  # [seat, lot]: the most that it will bid
    sets: Ints  # [lot]: within a set, the order is drawn

    def played(self, seed: Sequence[int]) -> AuctionState:
        """The state at the end of one simulated auction."""
        return _SimulatedAuction(self, np.random.default_rng(seed)).run()


class _SimulatedAuction:
    def __init__(self, setup: SimulationSetup, rng: np.random.Generator) -> None:
        self.setup, self.rng, self.state, self.base = setup, rng, setup.state, base_prices(setup.state)
        self.league, self.bidders = setup.state.league, dict[int, Bidder]()
        self._review(final=False)
        for seat, (planner, strategy) in enumerate(zip(setup.planners, setup.strategies, strict=True)):
            if strategy is Strategy.VALUE:
                self.bidders[seat] = ValueBidder(planner.valuation, seat)
            elif strategy is not Strategy.MARKET:
                summing = strategy is Strategy.SUM
                self.bidders[seat] = PlanningBidder(planner, self.state, seat, self.expected, setup.caps[seat], summing)
        self.needs = [planner.valuation.needs(spare=0) for planner in setup.planners]
        self.weights = [np.array([need.weights for need in needs]) for needs in self.needs]
        self.ceilings, self.wanted = np.zeros((2, len(self.state.seats), len(self.base)), np.int64)
        for seat in range(len(self.state.seats)):
            self._update_ceilings(seat)

    def _update_ceilings(self, number: int) -> None:
        """Sets one team's row of `ceilings` and of `wanted`.

        A ceiling is the most that it may bid for a lot, keeping the places and the money to finish a squad that can
        play. A lot is wanted if it brings the team nearer to such a squad.
        """
        state, league, seat = self.state, self.league, self.state.seats[number]
        weights = self.weights[number]
        shortfalls = np.array([need.least for need in self.needs[number]]) - weights[:, list(seat.prices)].sum(axis=1)
        shortfalls = (shortfalls * (not seat.unnamed[0])).clip(0)

        def players_lacking(shortfalls: Floats, size: int) -> Floats:
            return np.asarray(np.maximum(shortfalls.sum(axis=0), league.least_players - size))

        lacking_after = players_lacking((shortfalls[:, None] - weights).clip(0), seat.size + 1)
        over_limit = self.setup.planners[number].valuation.overseas & (state.overseas(seat) >= league.most_overseas)
        self.wanted[number] = lacking_after < players_lacking(shortfalls, seat.size)
        has_room = ((seat.size + 1 + lacking_after <= league.most_players) | self.wanted[number]) & ~over_limit
        most = np.minimum(seat.purse - lacking_after * league.base_price, self.setup.caps[number]).clip(
            max=state.most_bid(seat)
        )
        self.ceilings[number] = league.bid_within(most * has_room, self.base)

    def _review(self, final: bool) -> None:
        """Forecasts the prices again, and draws what the market would pay. The `final` round is at base prices."""
        prices = self.setup.appeal.prices(market_of(self.state), lot_mask(self.state, self.state.to_come))
        self.expected = self.base if final else self.league.nearest_bid(prices.expected, self.base)
        attracts_bid = self.rng.random(len(self.base)) < prices.sold
        self.market_prices = self.league.nearest_bid(prices.draw(self.rng, 1)[0], self.base) * (
            attracts_bid & (not final)
        )
        for bidder in self.bidders.values():
            bidder.review(self.state, self.expected)

    def _limits(self, lot: int, final: bool) -> Ints:
        """[seat]: the most that each team will bid for the lot."""
        ceilings, base = self.ceilings[:, lot], int(self.base[lot])
        limits = np.where(final & (self.wanted[:, lot] > 0) & (base == self.league.base_price), base, 0)
        market = [seat for seat in np.flatnonzero(ceilings).tolist() if seat not in self.bidders]
        if self.market_prices[lot] and market:
            # Two of them fight for him, more likely those with money to spend.
            keenness = ceilings[market] * np.where(ceilings[market] >= self.market_prices[lot], 1, 1e-3)
            limits[self.rng.choice(market, min(2, len(market)), replace=False, p=keenness / keenness.sum())] = (
                self.market_prices[lot]
            )
        limits = np.minimum(limits, ceilings)
        asking = max(int(limits.max()), base)
        for seat, bidder in self.bidders.items():
            if ceilings[seat] >= asking:
                most = min(bidder.limit(lot, asking, int(ceilings[seat])), ceilings[seat])
                limits[seat] = max(limits[seat], self.league.bid_within(most, base) if most else 0)
        return limits

    def _auction_lot(self, lot: int, final: bool) -> None:
        """The highest limit wins, at one bid above the second highest."""
        limits = self._limits(lot, final)
        winner, second = np.lexsort((self.rng.random(len(limits)), -limits))[:2].tolist()
        price = int(min(limits[winner], self.league.next_bid(limits[second]) if limits[second] else self.base[lot]))
        self.state = self.state.sold(lot, winner, price) if price else self.state.passing(lot)
        for seat, bidder in self.bidders.items():
            bidder.settle(lot, price if price and seat == winner else None)
        if price:
            self._update_ceilings(winner)

    def _round(self, lots: list[int], final: bool) -> None:
        for turn, lot in enumerate(lots):
            if not self.ceilings.any():
                return
            if turn % REVIEW_INTERVAL == 0:
                self._review(final)
            self._auction_lot(lot, final)

    def run(self) -> AuctionState:
        order = np.lexsort((self.rng.random(len(self.base)), self.setup.sets))
        self._round(order[lot_mask(self.state, self.state.to_come)[order]].tolist(), final=False)
        self.state = replace(self.state, passed=frozenset())
        self._round(
            sorted(self.state.to_come, key=lambda lot: -self.setup.planners[0].valuation.player_values[lot]), final=True
        )
        return self.state
