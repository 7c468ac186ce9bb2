"""Arranging a given set of players: who bats where, who keeps and who bowls when."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.match.contributions import Contributions
from selector.planning.eligibility import ALL_PHASES, STRAY, Eligibility
from solvers.assignment import assign
from solvers.rota import Loads, plan_rota

QUICK_MOVES, FULL_MOVES = 300, 3000  # annealing moves for each over


@dataclass
class Arranger:
    rules: Rules
    eligibility: Eligibility
    contributions: Contributions  # with bowling by over
    seed: int = 0
    _plans: dict[tuple[tuple[int, ...], int], tuple[int, ...] | None] = field(default_factory=dict)

    def revalued(self, bowling: Floats) -> Arranger:
        """An arranger with these bowling[player, over] contributions in place of its own."""
        return replace(self, contributions=self.contributions.with_bowling(bowling), _plans={})

    def arrange(self, picked: Collection[int], moves: int = QUICK_MOVES) -> Side | None:
        """The arrangement with the best contributions, or None if these players cannot fill every job."""
        members = sorted(picked)
        values = np.where(self.eligibility.positions[members], self.contributions.batting[members], -np.inf)
        chosen = assign(values, self.rules.allowed_prefixes(members) if self.rules.arranging_constraints else None)
        if chosen is None:
            return None
        order = tuple(members[index] for index in chosen)
        only_fields = next(iter(set(members) - set(order)), None)
        options = []
        for keeper in sorted((p for p in members if self.rules.keepers[p]), key=self._keeping_merit, reverse=True):
            plan = self._plan(tuple(p for p in members if p != keeper and self.eligibility.overs[p, ALL_PHASES]), moves)
            if plan and (side := self.substituted(Side(order, plan, keeper, None, only_fields))):
                options.append(side)
                if not self.eligibility.overs[keeper, ALL_PHASES]:
                    break  # no other keeper could free a bowler
        return max(
            options, key=lambda side: self.contributions.bowling[side.plan, range(len(side.plan))].sum(), default=None
        )

    def _keeping_merit(self, player: int) -> float:
        """How practised a keeper is. Records of dismissals are too rough to take the gloves from the regular one."""
        return self.rules.players[player].keeping

    def assign_keeper(self, side: Side) -> Side:
        """The side with the most practised keeper of those who do not bowl."""
        free = (player for player in side.team_sheet if self.rules.keepers[player] and player not in side.plan)
        return replace(side, keeper=max(free, key=self._keeping_merit, default=side.keeper))

    def substituted(self, side: Side) -> Side | None:
        """The side with a batter chosen to make way for the Impact Player; None if all are needed in the field."""
        if side.only_fields is None:
            return side
        replaced_by_impact_player = self.rules.replaced_by_impact_player(
            p for p in side.order if p != side.keeper and p not in side.plan
        )
        return None if replaced_by_impact_player is None else replace(side, only_bats=replaced_by_impact_player)

    @cached_property
    def _over_limits(self) -> tuple[Ints, Ints]:
        """Membership[group, player], and [group] the most overs that each group may bowl.

        A minimum for some players is stated as a maximum for the rest.
        """
        over_limits = [(1.0 * self.eligibility.spinners, float(self.eligibility.most_spin))]
        for limit in (limit for limit in self.rules.arranging_constraints if limit.overs):
            over_limits += [(limit.weights, limit.most), (1 - limit.weights, self.rules.overs - limit.least)]
        groups, most = zip(*(over_limit for over_limit in over_limits if np.isfinite(over_limit[1])), strict=True)
        return np.array(groups, np.int64), np.array(most, np.int64)

    def _plan(self, bowlers: tuple[int, ...], moves: int) -> tuple[int, ...] | None:
        """[over]: the bowler, by annealing with so many `moves` an over; None if no legal plan is found."""
        if (bowlers, moves) not in self._plans:
            eligibility, rows = self.eligibility, list(bowlers)
            groups, over_limits = self._over_limits
            loads = Loads(eligibility.phases, eligibility.overs[rows], *eligibility.quota, groups[:, rows], over_limits)
            values = np.where(eligibility.bowls[rows], self.contributions.bowling[rows], -np.inf)
            rota = plan_rota(values, loads, moves * len(self.eligibility.phases), self.seed)
            self._plans[bowlers, moves] = None if rota is None else tuple(bowlers[index] for index in rota)
        return self._plans[bowlers, moves]

    @cached_property
    def _relaxed_arrangers(self) -> list[Arranger]:
        """Arrangers that allow any position, and ever more overs, at a penalty.

        The first allows the usual overs, the second a full quota for the regular bowlers, and the third one for anyone.
        """
        eligibility, free = self.eligibility, self.eligibility.freed()
        regular = np.array([[player.bowls] for player in self.rules.players])
        batting = self.contributions.batting - STRAY * eligibility.distance()
        bowling = self.contributions.bowling - STRAY / 3 * (
            ~eligibility.bowls * 1.0 + ~regular + (eligibility.overs[:, ALL_PHASES:] == 0)
        )
        charged = replace(self.contributions, batting=batting, bowling=bowling)
        fuller = replace(
            free, overs=np.where(regular, free.overs, eligibility.overs), spans=eligibility.spans | regular
        )
        eligibilities = (replace(each, positions=self.rules.positions) for each in (eligibility, fuller, free))
        return [Arranger(self.rules, each, charged, self.seed) for each in eligibilities]

    def arrange_relaxed(self, picked: Collection[int]) -> Side | None:
        """As `arrange`, for players who cannot all keep to their usual positions and overs."""
        return next(filter(None, (wider.arrange(picked) for wider in self._relaxed_arrangers)), None)

    def any_plan(self, players: Sequence[int]) -> tuple[int, ...] | None:
        """A bowling plan for these players, within their usual overs if possible; None if there is none."""
        tries = (
            (each, tuple(p for p in players if each.eligibility.overs[p, ALL_PHASES]))
            for each in (self, *self._relaxed_arrangers[1:])
        )
        return next(filter(None, (each._plan(bowlers, FULL_MOVES // 2) for each, bowlers in tries if bowlers)), None)
