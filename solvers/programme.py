"""Integer programmes over blocks of variables, solved by HiGHS through PuLP 3 or 4."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

import highspy
import numpy as np
import pulp
from numpy.typing import ArrayLike, NDArray

ABSENT = -1
PATIENCE = 3  # solves in which only the variables found fractional are made whole, before all are

# These programmes need little branching, so presolving and searching for a first solution cost more than they save.
HEURISTICS = ("rins", "rens", "root_reduced_cost", "feasibility_jump")
SETTINGS = {"presolve": "off", **{f"mip_heuristic_run_{name}": False for name in HEURISTICS}}

Sum = list[tuple[int, Any]]

Variables = NDArray[np.int64]
"""A block of variables by number, in any shape. `ABSENT` stands for one fixed at zero."""

Term = tuple[ArrayLike, ArrayLike]
"""Variables and their coefficients, one each or one for all."""


class UnsolvedError(Exception):
    """The time ran out before any solution was found or ruled out."""


@dataclass(frozen=True)
class Solution:
    values: NDArray[np.int64]  # ends with a zero, which `ABSENT` indexes
    proven: bool

    def __getitem__(self, variables: Variables) -> NDArray[np.int64]:
        return self.values[variables]


def _weighted(terms: Iterable[Term]) -> Sum:
    pairs = []
    for variables, coefficients in terms:
        numbers = np.ravel(variables).tolist()
        weights = [coefficients] * len(numbers) if np.ndim(coefficients) == 0 else np.ravel(coefficients).tolist()
        pairs += [(number, weight) for number, weight in zip(numbers, weights, strict=True) if number != ABSENT]
    return pairs


class Programme:
    def __init__(self) -> None:
        self._most: list[int] = []
        self._branched: list[bool] = []
        self._rows: list[tuple[Sum, float | None, float | None]] = []

    def variables(self, where: ArrayLike, most: int = 1, follows: bool = False) -> Variables:
        """Whole numbers from zero to `most`, wherever `where` is true.

        A block `follows` if it nearly always comes out whole once the others do. It is branched on only if it does
        not, which gives the same optimum many times sooner.
        """
        present = np.asarray(where, bool)
        block, size = np.full(present.shape, ABSENT), int(present.sum())
        block[present] = len(self._most) + np.arange(size)
        self._most += [most] * size
        self._branched += [not follows] * size
        return block

    def require(self, *terms: Term, least: float | None = None, most: float | None = None) -> None:
        """Bound the sum of the terms."""
        self._rows.append((_weighted(terms), least, most))

    def maximise(self, *terms: Term, seed: int = 0, seconds: float = 30) -> Solution | None:
        """The best solution, or None if there is none."""
        if any(not row and ((least or 0) > 0 or (most or 0) < 0) for row, least, most in self._rows):
            return None
        branched, deadline = np.array(self._branched), time.monotonic() + seconds
        for attempt in count():
            left = max(deadline - time.monotonic(), 0.01)
            if (solved := self._solve(_weighted(terms), branched, seed, left)) is None:
                break
            values, proven = solved
            fractional = ~branched & (np.abs(values - values.round()) > 1e-6)
            if not fractional.any():
                return Solution(np.append(values.round(), 0).astype(np.int64), proven)
            branched |= fractional | (attempt >= PATIENCE)
        return None

    def _solve(
        self, objective: Sum, branched: NDArray[np.bool_], seed: int, seconds: float
    ) -> tuple[NDArray[np.float64], bool] | None:
        problem = pulp.LpProblem("programme", pulp.LpMaximize)
        variables = [
            problem.add_variable(f"x{number:07}", 0, most, "Integer" if whole else "Continuous")
            for number, (most, whole) in enumerate(zip(self._most, branched, strict=True))
        ]

        def total(pairs: Sum) -> Any:
            return pulp.lpSum([variables[n] if weight == 1 else variables[n] * weight for n, weight in pairs])

        problem.setObjective(total(objective))
        for row, least, most in self._rows:
            if row and least == most:
                problem += total(row) == least
            elif row:
                if least is not None:
                    problem += total(row) >= least
                if most is not None:
                    problem += total(row) <= most
        problem.solve(pulp.HiGHS(msg=False, gapRel=0, gapAbs=1e-6, timeLimit=seconds, random_seed=seed, **SETTINGS))
        # HiGHS is asked directly, as PuLP 3 reports a solve that ran out of time as optimal.
        highs, statuses = problem.solverModel, highspy.HighsModelStatus
        if highs.getModelStatus() in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return None
        if not highs.getSolution().value_valid:
            raise UnsolvedError(highs.modelStatusToString(highs.getModelStatus()))
        return np.array([variable.value() or 0 for variable in variables]), highs.getModelStatus() == statuses.kOptimal
