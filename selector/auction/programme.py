"""The auction's integer programme: a squad within the purse, its first side, and its reserves.

It picks a squad and a side by the layers of `planning/formulation.py`, with the side's jobs relaxed, and adds:

    Variables   covers[p, r]: he has reserve's slot r;  idle[p]: he has no job;  kept[p]: he is retained;  spend
    Maximise    the side's contributions, each times the share of matches that he plays, + value[p, r] covers[p, r],
                less charges for money spent and for want of cover
    Such that   bought[p] = starts[p] + sum_r covers[p, r] + idle[p];  a slot has at most one reserve;
                spend = prices + retention slabs <= the purse
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from selector.auction.league import League
from selector.auction.valuation import SquadValuation
from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.rules import LinearConstraint, Rules, Scope
from selector.planning.eligibility import ALL_PHASES, STRAY
from selector.planning.estimate import Estimator
from selector.planning.formulation import JobLayers, add_cover, add_picking
from selector.planning.scopes import in_scope
from solvers.programme import ABSENT, Programme, Term

THRIFT = 0.01  # of the best player's worth: what a whole purse is worth unspent, so that ties go to the cheaper squad
UNCOVERED = 0.5  # of the same: the charge for having nobody to spare where a side needs a count, as of keepers


@dataclass(frozen=True, eq=False)
class Retention:
    """Those whom a team may keep: each at his contract price, plus the next slab of his kind."""

    contracts: dict[int, int]
    slabs: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]  # for each kind: its players, and its charges in turn
    most: int


@dataclass(frozen=True, eq=False)
class BuyerState:
    """One team's position. Each array is by player."""

    owned: Flags
    for_sale: Flags
    prices: Ints
    purse: int
    least_spend: int = 0  # of that purse
    retention: Retention | None = None

    def without(self, player: int) -> Self:
        others = np.arange(len(self.owned)) != player
        return replace(self, owned=self.owned & others, for_sale=self.for_sale & others)

    def having(self, player: int, price: int = 0) -> Self:
        hand, him = self.without(player), np.arange(len(self.owned)) == player
        return replace(hand, owned=hand.owned | him, purse=self.purse - price, least_spend=self.least_spend - price)

    @property
    def keepable(self) -> Flags:
        return np.isin(np.arange(len(self.owned)), list(self.retention.contracts) if self.retention else ())

    @property
    def within_reach(self) -> Flags:
        return np.asarray(self.owned | self.keepable | (self.for_sale & (self.prices <= self.purse)))


class SquadProgramme:
    """Over the players `among`, each of whom, if bought, starts, covers or is idle. Money is in the league's units.

    Only the `workers` may do more than idle: the first row of them may start, and the second cover.
    """

    def __init__(
        self, worth: SquadValuation, league: League, hand: BuyerState, among: Flags, workers: Flags | bool = True
    ) -> None:
        self.programme, self.worth, self.unit = Programme(), worth, league.unit
        programme, rules, self.scale = self.programme, worth.rules, float(np.abs(worth.player_values).max() or 1)
        limits = [*worth.limits(league), LinearConstraint(1.0 * hand.owned, least=float(hand.owned.sum()))]
        self.bought = add_picking(programme, among, league.least_players, limits, league.most_players)
        able, reserves = np.broadcast_to(among & workers & (worth.availability > 0), (2, len(among)))
        first = in_scope(rules, Scope.SIDES, Scope.FIRST)
        self.starts = add_picking(programme, able, rules.size, first.picking)
        self.covers = programme.variables(reserves[:, None] & (worth.as_cover > 0), whole=False)
        self.idle = programme.variables(among, whole=False)
        programme.require_each((self.bought, -1), (self.starts, 1), (self.covers, 1), (self.idle, 1), least=0, most=0)
        self.own = [self.bought, self.starts, self.covers, self.idle]
        self.gains: list[Term] = [(self.covers, worth.as_cover)]
        self.charges: list[Term] = []  # for money spent, and for want of cover
        self._cover()
        if worth.estimator:
            self._jobs(worth.estimator, first)
        else:
            self.gains.append((self.starts, worth.player_values * worth.plays))
        self._pay(league, hand, among)
        self.gains += self.charges

    def _cover(self) -> None:
        programme = self.programme
        for slot, reserves in zip(self.worth.slots, self.covers.T, strict=True):
            programme.require((reserves, 1), (self.starts[list(slot.opened_by)], -1), most=not slot.opened_by)
        at_hand = np.where(self.worth.availability > 0, self.bought, ABSENT)
        shortfalls = add_cover(programme, at_hand, self.worth.needs(spare=1), relaxed=True)
        self.charges.append((shortfalls, -UNCOVERED * self.scale))

    def _jobs(self, estimator: Estimator, rules: Rules) -> None:
        """The first side's keeper, positions and overs by phase. A job that nobody is eligible for is charged for."""
        jobs, most = JobLayers(self.programme, self.starts), estimator.most
        jobs.add_field(rules.keepers, relaxed=True)
        jobs.add_positions(estimator.distance == 0, unfilled_penalty=2 * STRAY)
        jobs.add_overs(most[:, :ALL_PHASES] > 0, estimator.lengths, int(most.max()), unfilled_penalty=STRAY)
        jobs.limit_overs(np.arange(ALL_PHASES), most)
        jobs.limit_spin(estimator.spinners, estimator.most_spin)
        jobs.add_rules(rules.arranging)
        self.own += [jobs.keeps, jobs.bats, jobs.bowls]
        self.gains += [*jobs.penalties, *jobs.runs_added(estimator.contributions, self.worth.plays)]

    def units(self, money: Ints | Floats | int) -> Ints:
        return np.asarray(np.ceil(np.divide(money, self.unit)), np.int64)

    def _pay(self, league: League, hand: BuyerState, among: Flags) -> None:
        programme, prices = self.programme, self.units(hand.prices) * ~hand.owned
        costs: list[Term] = [(self.bought, prices)]
        self.kept = programme.variables(hand.keepable)
        if keep := hand.retention:
            contracts = self.units(np.array([keep.contracts.get(player, 0) for player in range(len(among))]))
            costs.append((self.kept, contracts - prices))
            programme.require_each((self.kept, 1), (self.bought, -1), most=0)
            programme.require((self.kept, 1), most=keep.most)
            for players, slabs in keep.slabs:
                used = programme.variables(np.ones(len(slabs), bool))
                programme.require((self.kept[list(players)], 1), (used, -1), least=0, most=0)
                for earlier, later in pairwise(used):
                    programme.require((later, 1), (earlier, -1), most=0)
                costs.append((used, self.units(np.array(slabs))))
            self.own.append(self.kept)
        self.purse, self.thrift = max(hand.purse // self.unit, 0), THRIFT * self.scale * self.unit / league.purse
        self.spend = programme.variables([True], most=self.purse, whole=False)
        self.prices, self.costs = prices, costs
        self.bill = programme.require(*costs, (self.spend, -1), least=0, most=0)
        self.charges.append((self.spend, -self.thrift))
        self.unspent = self.thrift * self.purse  # which makes hands with different purses comparable

    @property
    def parts(self) -> Ints:
        """[player, variable]: those that are his alone."""
        return np.column_stack(self.own)
