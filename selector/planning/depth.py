"""The sides that a squad can field as its players go missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.planning.estimate import swaps
from selector.planning.problem import SelectionProblem
from solvers.batches import first_without


@cache
def _pairs(count: int) -> Ints:
    return np.array(list(combinations(range(count), 2)), int).reshape(-1, 2)


def _double_swaps(side: Ints, newcomers: Ints) -> Ints:
    """[swap, member]: the side with each pair of newcomers[pair, 2] in each two places."""
    places = _pairs(len(side))
    sides = np.tile(side, (len(places), len(newcomers), 1))
    for end in range(2):
        sides[range(len(places)), :, places[:, end]] = newcomers[:, end]
    return sides.reshape(-1, len(side))


@dataclass(frozen=True)
class Depth:
    """The legal sides that a squad can field in one fixture, best first."""

    sides: Ints  # [side, member]
    values: Floats  # [side]: as estimated

    @staticmethod
    def among(problem: SelectionProblem, sides: Ints) -> Depth:
        """The legal ones of sides[side, member]."""
        legal = sides[problem.rules.can_pick(sides)]
        values = problem.estimates(legal)
        order = np.argsort(-values, kind="stable")
        return Depth(legal[order], values[order])

    @staticmethod
    def around(problem: SelectionProblem, squad: Sequence[int], first: Ints) -> Depth:
        """The squad's sides within two changes of its best, which is found by local search from the side `first`."""
        while True:
            bench = np.setdiff1d(squad, first)
            depth = Depth.among(
                problem, np.vstack([first, swaps(first, bench), _double_swaps(first, bench[_pairs(len(bench))])])
            )
            if set(depth.sides[0]) == set(first):
                return depth
            first = depth.sides[0]

    def joined_by(self, problem: SelectionProblem, squad: Sequence[int], newcomer: int) -> Depth:
        """With the sides added that bring in a newcomer to the squad, alone or with one reserve."""
        first = self.sides[0]
        partners = np.column_stack(np.broadcast_arrays(newcomer, np.setdiff1d(squad, first)))
        new = Depth.among(problem, np.vstack([swaps(first, np.array([newcomer])), _double_swaps(first, partners)]))
        sides, values = np.vstack([self.sides, new.sides]), np.append(self.values, new.values)
        order = np.argsort(-values, kind="stable")
        return Depth(sides[order], values[order])

    def led_by(self, first: Sequence[int]) -> Depth:
        """With the engine's choice first, which the estimates may have put just behind."""
        return Depth(np.vstack([first, self.sides]), np.append(self.values[0], self.values))

    def without(self, squad: Sequence[int], absent: Ints) -> Ints:
        """For each bit mask of absent members: the row of the best side without them, or one past the last."""
        bits = np.zeros(max(squad) + 1, np.int64)
        bits[list(squad)] = 1 << np.arange(len(squad))
        return first_without(bits[self.sides].sum(axis=1), absent)


@cache
def absences(size: int) -> Ints:
    """Bit masks over a squad's members: for nobody missing, for each one and for each two."""
    return np.concatenate([[0], 1 << np.arange(size), (1 << _pairs(size)).sum(axis=1)])
