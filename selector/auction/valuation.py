"""What each player would add to a squad: in its first side, or as cover for those who are missing."""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from selector.auction.league import League
from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.player import Role
from selector.cricket.rules import LinearConstraint, Rules, Scope
from selector.match.contributions import usual_positions
from selector.planning.eligibility import ALL_PHASES
from selector.planning.engine_problem import EngineProblem
from selector.planning.estimate import Estimator
from selector.planning.problem import SelectionProblem
from selector.planning.scopes import in_scope, spares, squad_limits

GROUPS = {"top order": 3, "middle order": 4, "pace": 3, "spin": 2}  # how many of each a side usually has
TOP, MIDDLE, PACE, SPIN = range(len(GROUPS))
BOWLERS = 5
NEGLIGIBLE = 0.025  # a share of the season, too small to plan cover for


def _chance_missing(missing: int, among: int, absence: float) -> float:
    """The chance that at least so many are `missing` among so many players."""
    return sum(comb(among, n) * absence**n * (1 - absence) ** (among - n) for n in range(missing, among + 1))


@dataclass(frozen=True)
class ReserveSlot:
    """A reserve's job."""

    group: int
    share: float  # of the season, in which he is needed
    open_to_overseas: float  # the chance that an overseas reserve may play then
    opened_by: tuple[int, ...] = ()  # it is there once for each of these who starts; with none, it is always there


@dataclass(frozen=True, eq=False)
class SquadValuation:
    rules: Rules
    estimator: Estimator | None  # None where a side is worth the sum of `player_values`
    player_values: Floats  # [player]: what he adds to a match at his usual position, with as many overs as he may bowl
    uncertainty: Floats  # [player]: one standard deviation of that
    availability: Floats  # [player]: the share of the season that he is at hand for
    absence: float  # the chance that he misses a match even then

    @staticmethod
    def of(problem: SelectionProblem, availability: Floats, absence: float) -> SquadValuation:
        """Contributions are taken to first order, which is near the engine's and quick for any number of players."""
        if not isinstance(problem, EngineProblem):
            return SquadValuation(
                problem.rules, None, problem.player_values, 0 * problem.player_values, availability, absence
            )
        rules, by_phase = problem.rules, problem.valuation.contributions(problem.rules.players)
        by_over = by_phase.with_bowling(by_phase.bowling[:, problem.eligibility.phases])
        estimator = Estimator.of(rules, problem.eligibility, by_over)
        estimator.most[rules.keepers & ~np.array([player.bowls for player in rules.players])] = 0
        jobs = usual_positions(rules.players), estimator.full_spells, rules.keepers
        values, uncertainty = estimator.contributions.in_jobs(*jobs), problem.uncertainty.in_jobs(*jobs)
        return SquadValuation(
            rules, estimator, values.sum(axis=0), np.linalg.norm(uncertainty, axis=0), availability, absence
        )

    @cached_property
    def plays(self) -> Floats:
        """[player]: the share of matches that he would play as a first choice."""
        return self.availability * (1 - self.absence)

    @cached_property
    def overseas(self) -> Flags:
        return np.array([player.overseas for player in self.rules.players])

    @cached_property
    def required(self) -> Flags:
        """[player]: whether a rule asks for him by name."""
        named = [
            limit.weights
            for rule in self.rules.each
            for limit in rule.constraints
            if limit.least == 1 == limit.weights.sum()
        ]
        return np.asarray(sum(named, np.zeros(len(self.player_values))) > 0)

    @cached_property
    def group(self) -> Ints:
        """[player]: the index in `GROUPS` of where he mostly plays."""
        return np.array(
            [
                (SPIN if p.style == "spin" else PACE)
                if p.role is Role.BOWLER or (p.bowls and p.usual_position > 6.5)
                else (TOP if p.usual_position < 3.5 else MIDDLE)
                for p in self.rules.players
            ]
        )

    @cached_property
    def in_group(self) -> Floats:
        """[player, group]: what he adds to a match in which he stands in there."""
        if (estimator := self.estimator) is None:
            return np.asarray(np.eye(len(GROUPS))[self.group] * self.player_values[:, None])
        batting = np.where(estimator.distance == 0, estimator.contributions.batting, -np.inf)
        bowling = estimator.best_job_values[1]
        batting += estimator.contributions.fielding.in_field[:, None]
        top, middle, tail = (batting[:, places].max(axis=1) for places in (slice(3), slice(3, 7), slice(6, SIDE)))
        spell = np.where(estimator.most[:, ALL_PHASES] > estimator.lengths.sum() / 10, bowling + tail.clip(0), 0)
        return np.column_stack([top, middle, spell * ~estimator.spinners, spell * estimator.spinners]).clip(0)

    @cached_property
    def slots(self) -> list[ReserveSlot]:
        """In each group, the first reserve plays when anyone is missing, the second when two are, and so on.

        An overseas reserve also needs an overseas player to be among the missing. A first choice who is away for
        part of the season opens a slot of his own.
        """
        overseas_caps = [
            int(limit.most)
            for limit in self.rules.picking_constraints
            if limit.most < SIDE and (limit.weights == self.overseas).all()
        ]
        overseas_chance = (
            1 - (1 - min(overseas_caps) / self.rules.size) * (1 - self.absence) ** min(overseas_caps)
            if overseas_caps
            else 1.0
        )
        usual = [
            ReserveSlot(group, share, overseas_chance)
            for group, size in enumerate(GROUPS.values())
            for missing in range(1, size + 1)
            if (share := _chance_missing(missing, size, self.absence)) >= NEGLIGIBLE
        ]
        part_timers: dict[tuple[int, float, bool], list[int]] = {}
        for player in np.flatnonzero((self.availability > 0) & (self.availability < 1 - NEGLIGIBLE)).tolist():
            kind = int(self.group[player]), 1 - float(self.availability[player]), bool(self.overseas[player])
            part_timers.setdefault(kind, []).append(player)
        overseas_missing = _chance_missing(1, min(overseas_caps), self.absence) if overseas_caps else 1.0
        return usual + [
            ReserveSlot(group, share, 1.0 if overseas else overseas_missing, tuple(players))
            for (group, share, overseas), players in part_timers.items()
        ]

    @cached_property
    def as_cover(self) -> Floats:
        """[player, slot]: the runs a match that he adds as that reserve, averaged over the season."""
        runs = np.zeros((len(self.player_values), len(self.slots)))
        for at, slot in enumerate(self.slots):
            eligible = np.where(self.overseas, slot.open_to_overseas, 1)
            runs[:, at] = self.in_group[:, slot.group] * slot.share * self.plays * eligible
        return runs

    def limits(self, league: League) -> list[LinearConstraint]:
        """The constraints on who is in the squad: the rules', and the league's on overseas players."""
        return [*squad_limits(self.rules), LinearConstraint(1.0 * self.overseas, most=league.most_overseas)]

    def needs(self, spare: int) -> list[LinearConstraint]:
        """The counts that a squad must have to field a side, such as of keepers, each with so many to `spare`."""
        bowlers = np.array([player.bowls for player in self.rules.players], float)
        return [*spares(in_scope(self.rules, Scope.SIDES), spare), LinearConstraint(bowlers, least=BOWLERS + spare)]

    def of_sides(self, sides: Ints) -> Floats:
        """The value of each of sides[side, member], with nobody missing."""
        return (
            self.estimator.jobs(sides).runs_added
            if self.estimator
            else np.asarray(self.player_values[sides].sum(axis=1))
        )
