"""A squad, which is worth the sides that it can field when players are unavailable.

Each player is missing from a match with the same small chance. For nobody, each one and each two missing, a fixture's
side is the best within two changes of its first choice. The integer programme gives a squad that survives any one
injury, and the best exchange of players is then made until none helps.
"""

import time
from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.rules import Rules
from selector.history.progress import report
from selector.planning.depth import Depth, absences
from selector.planning.estimate import swaps
from selector.planning.problem import SelectionProblem
from selector.planning.scopes import squad_limits
from selector.planning.squad_programme import refusal, robust_squad

LARGEST = 30
MOST_ABSENCE = 0.3  # the chance of missing a match
SHORTLIST = 60  # of those left out, how many are tried in each round
RESERVE_SHARE = 0.2  # of a player's value: what the programme takes him to add from the bench
UNCOVERED = 1e3  # times the cost of an emergency call-up, for an injury that leaves no side


class SquadSearch:
    """`problems` are the fixtures, each under the rules that bind every side."""

    def __init__(self, problems: Sequence[SelectionProblem], rules: Rules, size: int, absence: float) -> None:
        self.problems, self.rules, self.size = problems, rules, size
        self.player_values = np.mean([problem.player_values for problem in problems], axis=0)
        missing = np.bitwise_count(absences(size))
        self.chances = (odds := (absence / (1 - absence)) ** missing) / odds.sum()
        # With two missing and no legal side, whoever is called up costs twice the worth of a typical starter.
        self.call_up = 2 * float(np.abs(np.sort(self.player_values)[-rules.size :]).mean())
        self.failure = np.where(missing == 2, 1, UNCOVERED / self.chances.clip(1e-3)) * self.call_up

    def expected_value(self, depth: Depth, squad: Sequence[int], absent: Ints) -> Floats:
        """The value of the best side left, averaged over the last axis of `absent`, laid out as `absences`."""
        rows = depth.without(squad, absent)
        values = np.where(
            rows < len(depth.values), depth.values.take(rows, mode="clip"), depth.values[0] - self.failure
        )
        return np.asarray(values @ self.chances)

    def value(self, depths: Sequence[Depth], squad: Sequence[int]) -> float:
        """The squad's expected value, as a mean over the fixtures."""
        return float(np.mean([self.expected_value(depth, squad, absences(self.size)) for depth in depths]))

    def _best_exchange(self, squad: list[int], depths: Sequence[Depth]) -> tuple[float, list[int]]:
        """The estimated value of the best squad that differs by one player, and that squad."""
        limits, masks = squad_limits(self.rules), absences(self.size)
        # With the newcomer in the last place: each member gone for good, and the absences of the rest.
        gone = 1 << np.arange(self.size)[:, None]
        absent = np.where(masks & gone, masks | 1 << self.size, masks) | gone
        others = np.setdiff1d(range(len(self.player_values)), squad)
        trials = swaps(np.array(squad), others).reshape(self.size, len(others), self.size)
        allowed = np.all(
            [np.ones(trials.shape[:2], bool), *(each.allows(each.weights[trials].sum(axis=2)) for each in limits)],
            axis=0,
        )
        best = -np.inf, squad
        for column in self._shortlist(others, allowed.any(axis=0)):
            wider = [*squad, int(others[column])]
            values = [
                self.expected_value(depth.joined_by(problem, squad, wider[-1]), wider, absent)
                for problem, depth in zip(self.problems, depths, strict=True)
            ]
            value = np.where(allowed[:, column], np.mean(values, axis=0), -np.inf)
            best = max(best, (float(value.max()), trials[value.argmax(), column].tolist()), key=lambda each: each[0])
        return best

    def _shortlist(self, others: Ints, allowed: Flags) -> list[int]:
        """Indices into `others` of those to try: the best of each kind of player in turn."""
        kinds: dict[object, list[int]] = {}
        for column in sorted(np.flatnonzero(allowed).tolist(), key=lambda column: -self.player_values[others[column]]):
            player = self.rules.players[others[column]]
            kinds.setdefault((player.role, player.bowls and player.style, player.overseas), []).append(column)
        turns = sorted((turn, column) for columns in kinds.values() for turn, column in enumerate(columns))
        return [column for _, column in turns[:SHORTLIST]]

    def run(self, seconds: float, seed: int) -> tuple[list[int], list[Depth], bool]:
        """The squad, its depth in each fixture, and whether the search ran its course."""
        deadline, weights = time.monotonic() + seconds, self.player_values / (np.abs(self.player_values).max() or 1)
        found = robust_squad(
            self.rules, self.size, lambda squad, first: [(squad, RESERVE_SHARE * weights), (first, weights)], seed
        )
        if found is None:
            raise refusal(self.rules, self.size)
        squad, depths = found[0], [Depth.around(problem, found[0], np.array(found[1])) for problem in self.problems]
        while time.monotonic() < deadline:
            report("Trying exchanges in the squad", 0, None)
            value, better = self._best_exchange(squad, depths)
            if value <= self.value(depths, squad) + 1e-9:
                return squad, depths, True
            (newcomer,), moved = set(better) - set(squad), []
            for problem, depth in zip(self.problems, depths, strict=True):
                sides = depth.joined_by(problem, squad, newcomer).sides
                moved.append(Depth.around(problem, better, sides[np.isin(sides, better).all(axis=1)][0]))
            if self.value(moved, better) <= self.value(depths, squad):
                return squad, depths, True
            squad, depths = better, moved
        return squad, depths, False

    def plays(self, depths: Sequence[Depth], squad: Sequence[int]) -> Floats:
        """[player]: the share of matches that he plays."""
        shares = np.zeros(len(self.player_values))
        for depth in depths:
            rows = depth.without(squad, absences(self.size))
            fielded = rows < len(depth.sides)
            np.add.at(shares, depth.sides[rows[fielded]], self.chances[fielded, None] / len(depths))
        return shares

    def ceiling(self) -> float:
        """An upper bound on any squad's value: that of the pool's best sides with nobody missing."""
        return float(
            np.mean([problem.estimates(np.array([problem.chosen().side.team_sheet])) for problem in self.problems])
        )
