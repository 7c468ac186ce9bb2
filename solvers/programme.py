"""Integer programmes over blocks of variables, solved by HiGHS through PuLP 3 or 4."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import highspy
import numpy as np
import pulp
from numpy.typing import ArrayLike, NDArray

ABSENT = -1

Variables = NDArray[np.int64]
"""A block of variables by number, in any shape. `ABSENT` stands for one fixed at zero."""

Term = tuple[ArrayLike, ArrayLike]
"""Variables and their coefficients, which broadcast together."""


class UnsolvedError(Exception):
    """The time ran out before any solution was found or ruled out."""


@dataclass(frozen=True)
class Solution:
    values: NDArray[np.int64]  # ends with a zero, which `ABSENT` indexes
    proven: bool

    def __getitem__(self, variables: Variables) -> NDArray[np.int64]:
        return self.values[variables]


class Programme:
    def __init__(self) -> None:
        self._problem = pulp.LpProblem("programme", pulp.LpMaximize)
        self._variables: list[Any] = []
        self._contradicted = False

    def variables(self, where: ArrayLike, most: int = 1) -> Variables:
        """Whole numbers from zero to `most`, wherever `where` is true."""
        present = np.asarray(where, bool)
        numbers = range(len(self._variables), len(self._variables) + int(present.sum()))
        self._variables += [self._problem.add_variable(f"x{number:07}", 0, most, "Integer") for number in numbers]
        block = np.full(present.shape, ABSENT)
        block[present] = numbers
        return block

    def _products(self, terms: Iterable[Term]) -> list[Any]:
        products = []
        for variables, coefficients in terms:
            numbers = np.ravel(variables).tolist()
            weights = [coefficients] * len(numbers) if np.ndim(coefficients) == 0 else np.ravel(coefficients).tolist()
            products += [
                self._variables[number] if weight == 1 else self._variables[number] * weight
                for number, weight in zip(numbers, weights, strict=True)
                if number != ABSENT
            ]
        return products

    def require(self, *terms: Term, least: float | None = None, most: float | None = None) -> None:
        """Bound the sum of the terms."""
        products = self._products(terms)
        if not products:
            self._contradicted |= (least or 0) > 0 or (most or 0) < 0
        elif least == most:
            self._problem += pulp.lpSum(products) == least
        else:
            if least is not None:
                self._problem += pulp.lpSum(products) >= least
            if most is not None:
                self._problem += pulp.lpSum(products) <= most

    def maximise(self, *terms: Term, seed: int = 0, seconds: float = 30) -> Solution | None:
        """The best solution, or None if there is none."""
        if self._contradicted:
            return None
        self._problem.setObjective(pulp.lpSum(self._products(terms)))
        self._problem.solve(pulp.HiGHS(msg=False, gapRel=0, gapAbs=1e-6, timeLimit=seconds, random_seed=seed))
        # HiGHS is asked directly, as PuLP 3 reports a solve that ran out of time as optimal.
        highs, statuses = self._problem.solverModel, highspy.HighsModelStatus
        if highs.getModelStatus() in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return None
        if not highs.getSolution().value_valid:
            raise UnsolvedError(highs.modelStatusToString(highs.getModelStatus()))
        values = [round(variable.value() or 0) for variable in self._variables]
        return Solution(np.array([*values, 0]), highs.getModelStatus() == statuses.kOptimal)
