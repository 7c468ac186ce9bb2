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

THRIFT = 0.01  # of the best player's value: what a whole purse is worth unspent, so that ties go to the cheaper squad
UNCOVERED = 0.5  # of the same: the charge for having nobody to spare where a side needs a count, as of keepers


@dataclass(frozen=True, eq=False)
class Retention:
    """The players whom a team may retain: each at his contract price, plus the next slab of his kind."""

    contracts: dict[int, int]  # by lot: the price
    slabs: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]  # for each kind: its players, and its charges in turn
    most: int  # players retained


@dataclass(frozen=True, eq=False)
class BuyerState:
    """What one team has, what it can buy, and its money. Each array is by lot."""

    owned: Flags
    for_sale: Flags
    prices: Ints
    purse: int
    least_spend: int = 0  # of that purse
    retention: Retention | None = None

    def without(self, player: int) -> Self:
        """With the player neither owned nor for sale."""
        others = np.arange(len(self.owned)) != player
        return replace(self, owned=self.owned & others, for_sale=self.for_sale & others)

    def having(self, player: int, price: int = 0) -> Self:
        """With the player bought at this price."""
        buyer, is_player = self.without(player), np.arange(len(self.owned)) == player
        return replace(
            buyer, owned=buyer.owned | is_player, purse=self.purse - price, least_spend=self.least_spend - price
        )

    @property
    def retainable(self) -> Flags:
        return np.isin(np.arange(len(self.owned)), list(self.retention.contracts) if self.retention else ())

    @property
    def attainable(self) -> Flags:
        """The lots that it has, may retain or can afford."""
        return np.asarray(self.owned | self.retainable | (self.for_sale & (self.prices <= self.purse)))


class SquadProgramme:
    """The programme over candidates[lot], each of whom, if bought, starts, covers or is idle.

    Only the `job_candidates` may be more than idle: the first row of them may start, and the second cover. Money is in
    the league's units.
    """

    def __init__(
        self,
        valuation: SquadValuation,
        league: League,
        buyer: BuyerState,
        candidates: Flags,
        job_candidates: Flags | bool = True,
    ) -> None:
        self.programme, self.valuation, self.unit = Programme(), valuation, league.unit
        programme = self.programme
        rules = valuation.rules
        self.scale = float(np.abs(valuation.player_values).max() or 1)
        limits = [*valuation.limits(league), LinearConstraint(1.0 * buyer.owned, least=float(buyer.owned.sum()))]
        self.bought = add_picking(programme, candidates, league.least_players, limits, league.most_players)
        able, reserves = np.broadcast_to(
            candidates & job_candidates & (valuation.availability > 0), (2, len(candidates))
        )
        first = in_scope(rules, Scope.SIDES, Scope.FIRST)
        self.starts = add_picking(programme, able, rules.size, first.picking_constraints)
        self.covers = programme.variables(reserves[:, None] & (valuation.as_cover > 0), whole=False)
        self.idle = programme.variables(candidates, whole=False)
        programme.require_each((self.bought, -1), (self.starts, 1), (self.covers, 1), (self.idle, 1), least=0, most=0)
        self._player_blocks = [self.bought, self.starts, self.covers, self.idle]
        self.gains: list[Term] = [(self.covers, valuation.as_cover)]
        self.charges: list[Term] = []  # for money spent, and for want of cover
        self._add_reserves()
        if valuation.estimator:
            self._add_jobs(valuation.estimator, first)
        else:
            self.gains.append((self.starts, valuation.player_values * valuation.plays))
        self._add_spending(league, buyer, candidates)
        self.gains += self.charges

    def _add_reserves(self) -> None:
        programme = self.programme
        for slot, reserves in zip(self.valuation.slots, self.covers.T, strict=True):
            programme.require((reserves, 1), (self.starts[list(slot.opened_by)], -1), most=not slot.opened_by)
        at_hand = np.where(self.valuation.availability > 0, self.bought, ABSENT)
        shortfalls = add_cover(programme, at_hand, self.valuation.needs(spare=1), relaxed=True)
        self.charges.append((shortfalls, -UNCOVERED * self.scale))

    def _add_jobs(self, estimator: Estimator, rules: Rules) -> None:
        """The first side's keeper, positions and overs by phase. A job that nobody is eligible for is charged for."""
        jobs, most = JobLayers(self.programme, self.starts), estimator.most
        jobs.add_field(rules.keepers, relaxed=True)
        jobs.add_positions(estimator.distance == 0, unfilled_penalty=2 * STRAY)
        jobs.add_overs(most[:, :ALL_PHASES] > 0, estimator.lengths, int(most.max()), unfilled_penalty=STRAY)
        jobs.limit_overs(np.arange(ALL_PHASES), most)
        jobs.limit_spin(estimator.spinners, estimator.most_spin)
        jobs.add_rules(rules.arranging_constraints)
        self._player_blocks += [jobs.keeps, jobs.bats, jobs.bowls]
        self.gains += [*jobs.penalties, *jobs.runs_added(estimator.contributions, self.valuation.plays)]

    def units(self, money: Ints | Floats | int) -> Ints:
        """Money in the league's units, rounded up."""
        return np.asarray(np.ceil(np.divide(money, self.unit)), np.int64)

    def _add_spending(self, league: League, buyer: BuyerState, candidates: Flags) -> None:
        programme, prices = self.programme, self.units(buyer.prices) * ~buyer.owned
        costs: list[Term] = [(self.bought, prices)]
        self.kept = programme.variables(buyer.retainable)
        if retention := buyer.retention:
            contracts = self.units(np.array([retention.contracts.get(player, 0) for player in range(len(candidates))]))
            costs.append((self.kept, contracts - prices))
            programme.require_each((self.kept, 1), (self.bought, -1), most=0)
            programme.require((self.kept, 1), most=retention.most)
            for players, slabs in retention.slabs:
                used = programme.variables(np.ones(len(slabs), bool))
                programme.require((self.kept[list(players)], 1), (used, -1), least=0, most=0)
                for earlier, later in pairwise(used):
                    programme.require((later, 1), (earlier, -1), most=0)
                costs.append((used, self.units(np.array(slabs))))
            self._player_blocks.append(self.kept)
        self.purse, self.thrift = max(buyer.purse // self.unit, 0), THRIFT * self.scale * self.unit / league.purse
        self.spend = programme.variables([True], most=self.purse, whole=False)
        self.prices, self.costs = prices, costs
        self.bill = programme.require(*costs, (self.spend, -1), least=0, most=0)  # the row that sums the costs
        self.charges.append((self.spend, -self.thrift))
        self.unspent = self.thrift * self.purse  # which makes buyers with different purses comparable

    @property
    def player_variables(self) -> Ints:
        """[player, variable]: the variables that concern him alone."""
        return np.column_stack(self._player_blocks)
