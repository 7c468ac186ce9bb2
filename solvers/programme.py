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

from solvers.arrays import Numbers

ABSENT = -1
SECONDS = 30.0
PATIENCE = 3  # solves in which only the variables found fractional are made whole, before all are

# These programmes need little branching, so presolving and searching for a first solution cost more than they save.
HEURISTICS = ("rins", "rens", "root_reduced_cost", "feasibility_jump")
SETTINGS = {"presolve": "off", **{f"mip_heuristic_run_{name}": False for name in HEURISTICS}}

Sum = list[tuple[int, Any]]

Variables = Numbers
"""A block of variables by number, in any shape. `ABSENT` stands for one fixed at zero."""

Term = tuple[ArrayLike, ArrayLike]
"""Variables and their coefficients, one each or one for all."""


class UnsolvedError(Exception):
    """The time ran out before any solution was found or ruled out."""


@dataclass(frozen=True)
class Solution:
    values: NDArray[np.int64]  # ends with a zero, which `ABSENT` indexes
    gap: float  # how much better the best might be: 0 unless the time ran out

    def __getitem__(self, variables: Variables) -> NDArray[np.int64]:
        return self.values[variables]

    def total(self, terms: Iterable[Term]) -> float:
        return float(sum(self.values[number] * weight for number, weight in _weighted(terms)))


def _weighted(terms: Iterable[Term]) -> Sum:
    pairs = []
    for variables, coefficients in terms:
        numbers = np.ravel(variables).tolist()
        weights = [coefficients] * len(numbers) if np.ndim(coefficients) == 0 else np.ravel(coefficients).tolist()
        pairs += [pair for pair in zip(numbers, weights, strict=True) if pair[0] != ABSENT and pair[1]]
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

    def maximise(self, *terms: Term, seed: int = 0, seconds: float = SECONDS) -> Solution | None:
        """The best solution, or None if there is none. It overruns its time until it has found one."""
        if any(not row and ((least or 0) > 0 or (most or 0) < 0) for row, least, most in self._rows):
            return None
        branched, deadline = np.array(self._branched), time.monotonic() + seconds
        for attempt in count():
            left = deadline - time.monotonic()
            limits = {"timeLimit": left} if left > 0 else {"timeLimit": SECONDS, "mip_max_improving_sols": 1}
            try:
                solved = self._solve(_weighted(terms), branched, seed, limits)
            except UnsolvedError:
                if left > 0:
                    deadline = 0
                    continue
                raise
            if solved is None:
                break
            values, gap = solved
            fractional = ~branched & (np.abs(values - values.round()) > 1e-6)
            if not fractional.any():
                return Solution(np.append(values.round(), 0).astype(np.int64), gap)
            branched |= fractional | (attempt >= PATIENCE)
        return None

    def _solve(
        self, objective: Sum, branched: NDArray[np.bool_], seed: int, limits: dict[str, float]
    ) -> tuple[NDArray[np.float64], float] | None:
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
        problem.solve(pulp.HiGHS(msg=False, gapRel=0, gapAbs=1e-6, random_seed=seed, **limits, **SETTINGS))
        # HiGHS is asked directly, as PuLP 3 reports a solve that ran out of time as optimal.
        highs, statuses = problem.solverModel, highspy.HighsModelStatus
        if highs.getModelStatus() in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return None
        if not highs.getSolution().value_valid:
            raise UnsolvedError(highs.modelStatusToString(highs.getModelStatus()))
        info, proven = highs.getInfo(), highs.getModelStatus() == statuses.kOptimal
        gap = 0 if proven else abs(info.mip_dual_bound - info.objective_function_value)
        return np.array([variable.value() or 0 for variable in variables]), gap
