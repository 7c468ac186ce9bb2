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
FIRST_OVERRUN = 0.01  # seconds given to a solve whose time is up, doubled until it finds a solution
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
    """The variables' values. Indexing it by a block of variables gives theirs, as integers."""

    values: NDArray[np.float64]  # ends with a zero, which `ABSENT` indexes
    gap: float  # how much better the best might be: 0 unless the time ran out

    def __getitem__(self, variables: Variables) -> NDArray[np.int64]:
        return self.values[variables].round().astype(np.int64)

    def total(self, terms: Iterable[Term]) -> float:
        return float(sum(self.values[number] * weight for number, weight in weighted(terms)))


def weighted(terms: Iterable[Term]) -> Sum:
    """The terms as (variable, coefficient) pairs, without absent variables or zero coefficients."""
    pairs = []
    for variables, coefficients in terms:
        numbers = np.ravel(variables).tolist()
        weights = [coefficients] * len(numbers) if np.ndim(coefficients) == 0 else np.ravel(coefficients).tolist()
        pairs += [pair for pair in zip(numbers, weights, strict=True) if pair[0] != ABSENT and pair[1]]
    return pairs


class Programme:
    """A mixed-integer programme, built up from blocks of variables and rows of constraints."""

    def __init__(self) -> None:
        self.most: list[int] = []
        self.whole: list[bool] = []
        self._branched: list[bool] = []
        self.rows: list[tuple[Sum, float | None, float | None]] = []

    def variables(self, where: ArrayLike, most: int = 1, follows: bool = False, whole: bool = True) -> Variables:
        """Add a block of variables from 0 to `most`, wherever `where` is true. They are integers if `whole`.

        A block `follows` if it nearly always comes out whole once the others do. It is branched on only if it does
        not, which gives the same optimum many times sooner.
        """
        present = np.asarray(where, bool)
        block, size = np.full(present.shape, ABSENT), int(present.sum())
        block[present] = len(self.most) + np.arange(size)
        self.most += [most] * size
        self.whole += [whole] * size
        self._branched += [whole and not follows] * size
        return block

    def require(self, *terms: Term, least: float | None = None, most: float | None = None) -> int:
        """Bound the sum of the terms. Returns the row's number."""
        self.rows.append((weighted(terms), least, most))
        return len(self.rows) - 1

    def require_each(
        self, *terms: tuple[Variables, ArrayLike], least: float | None = None, most: float | None = None
    ) -> None:
        """Add a row for each index on the first axis of the terms at which the first term has a variable."""
        blocks = [(block.reshape(len(block), -1), np.broadcast_to(weights, block.shape)) for block, weights in terms]
        wanted = (blocks[0][0] != ABSENT).any(axis=1)
        numbers = np.hstack([block for block, _ in blocks])[wanted].tolist()
        weights = np.hstack([coefficients.reshape(block.shape) for block, coefficients in blocks])[wanted].tolist()
        for row in zip(numbers, weights, strict=True):
            self.rows.append(([pair for pair in zip(*row, strict=True) if pair[0] != ABSENT and pair[1]], least, most))

    def maximise(self, *terms: Term, seed: int = 0, seconds: float = SECONDS) -> Solution | None:
        """The best solution, or None if there is none. It overruns its time until it has found one."""
        if any(not row and ((least or 0) > 0 or (most or 0) < 0) for row, least, most in self.rows):
            return None
        whole, branched, deadline = np.array(self.whole), np.array(self._branched), time.monotonic() + seconds
        overrun = FIRST_OVERRUN
        for attempt in count():
            left = deadline - time.monotonic()
            try:
                solved = self._solve(weighted(terms), branched, seed, max(left, overrun))
            except UnsolvedError:
                if overrun > SECONDS:
                    raise
                deadline, overrun = 0, 2 * overrun
                continue
            if solved is None:
                break
            values, gap = solved
            fractional = whole & ~branched & (np.abs(values - values.round()) > 1e-6)
            if not fractional.any():
                return Solution(np.append(np.where(whole, values.round(), values), 0), gap)
            branched |= fractional | (whole & (attempt >= PATIENCE))
        return None

    def _solve(
        self, objective: Sum, branched: NDArray[np.bool_], seed: int, seconds: float
    ) -> tuple[NDArray[np.float64], float] | None:
        problem = pulp.LpProblem("programme", pulp.LpMaximize)
        variables = [
            problem.add_variable(f"x{number:07}", 0, most, "Integer" if whole else "Continuous")
            for number, (most, whole) in enumerate(zip(self.most, branched, strict=True))
        ]

        def total(pairs: Sum) -> Any:
            weights: dict[int, float] = {}
            for number, weight in pairs:
                weights[number] = weights.get(number, 0) + weight
            # This is several times quicker than `lpSum`.
            return pulp.lpSum_vars_coefs([(variables[number], weight) for number, weight in weights.items()])

        problem.setObjective(total(objective))
        for row, least, most in self.rows:
            if row and least is not None and least == most:
                problem += total(row) == float(least)  # PuLP refuses NumPy's integers
            elif row:
                if least is not None:
                    problem += total(row) >= float(least)
                if most is not None:
                    problem += total(row) <= float(most)
        problem.solve(pulp.HiGHS(msg=False, gapRel=0, gapAbs=1e-6, random_seed=seed, timeLimit=seconds, **SETTINGS))
        # HiGHS is asked directly, for the gap that is left when a solve runs out of time.
        highs, statuses = problem.solverModel, highspy.HighsModelStatus
        if highs.getModelStatus() in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return None
        if not highs.getSolution().value_valid:
            raise UnsolvedError(highs.modelStatusToString(highs.getModelStatus()))
        info, proven = highs.getInfo(), highs.getModelStatus() == statuses.kOptimal
        gap = 0 if proven else abs(info.mip_dual_bound - info.objective_function_value)
        return np.array([variable.value() or 0 for variable in variables]), gap
