"""A programme's linear relaxation. It stays in HiGHS, so after a small change it is solved again in a few steps."""

from collections.abc import Iterable
from itertools import chain

import highspy
import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Numbers, Values
from solvers.programme import ABSENT, Programme, Term, Variables, weighted

Doubles = NDArray[np.float64]


class Relaxation:
    def __init__(self, programme: Programme, terms: Iterable[Term]) -> None:
        pairs = np.array([*chain.from_iterable(row for row, _, _ in programme.rows)], float).reshape(-1, 2)
        self._columns, self._weights = pairs[:, 0].astype(np.int32), pairs[:, 1].copy()
        self._row = np.repeat(np.arange(len(programme.rows)), [len(row) for row, _, _ in programme.rows])
        row_bounds = np.array([bounds for _, *bounds in programme.rows], float)
        self._row_bounds = np.where(np.isnan(row_bounds), [-np.inf, np.inf], row_bounds)
        self._most, self._gains = np.array(programme.most, float), np.zeros(len(programme.most))
        for number, gain in weighted(terms):
            self._gains[number] += gain
        self._highs = self._load(self._gains, np.zeros_like(self._most), self._most, np.ones(len(row_bounds), bool))
        self._highs.setOptionValue("presolve", "off")

    def _load(self, gains: Doubles, least: Doubles, most: Doubles, rows: NDArray[np.bool_]) -> highspy.Highs:
        """A HiGHS model that maximises `gains`, with these bounds on the variables and only the flagged rows."""
        highs, kept = highspy.Highs(), rows[self._row]  # type: ignore[no-untyped-call]
        highs.silent()
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        none = np.empty(0, np.int32)
        highs.addCols(len(gains), gains, least, most, 0, none, none, np.empty(0))
        starts = np.searchsorted(self._row[kept], np.flatnonzero(rows)).astype(np.int32)
        least, most = self._row_bounds[rows].T.copy()
        highs.addRows(len(starts), least, most, int(kept.sum()), starts, self._columns[kept], self._weights[kept])
        return highs

    def solve(self) -> float:
        """The most that the objective can be: minus infinity if there is no solution."""
        self._highs.run()
        solved = self._highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return self._highs.getObjectiveValue() if solved else -np.inf

    @property
    def settled(self) -> bool:
        """Whether the last solve found the optimum, or that there is none."""
        statuses = highspy.HighsModelStatus
        return self._highs.getModelStatus() in (statuses.kOptimal, statuses.kInfeasible)

    def limit_each(self, variables: Variables, least: Doubles, most: Doubles) -> None:
        """Change the bounds of several variables."""
        self._highs.changeColsBounds(len(variables), variables.astype(np.int32), least, most)

    def limit(self, variable: int, least: float, most: float) -> None:
        """Change one variable's bounds."""
        self._highs.changeColBounds(variable, least, most)

    def reweigh(self, row: int, variables: Variables, weights: Numbers | Values) -> None:
        """Change the variables' coefficients in a row."""
        for variable, weight in zip(variables.tolist(), weights.tolist(), strict=True):
            self._highs.changeCoeff(row, variable, weight)

    @property
    def values(self) -> Doubles:
        """The variables' values in the last solution. They end with a zero, which `ABSENT` indexes."""
        return np.append(self._highs.getSolution().col_value, 0)

    @property
    def reduced_costs(self) -> Values:
        """[variable]: how fast the objective changes as it leaves its bound."""
        return np.array(self._highs.getSolution().col_dual)

    def dual(self, row: int) -> float:
        """What the objective gains as the row's bound rises by one."""
        return float(self._highs.getSolution().row_dual[row])

    def losses(self, parts: Variables, *cases: tuple[Variables, Variables]) -> Values:
        """[case, part]: a lower bound on what the objective loses if the case is forced on that part.

        parts[part, variable] groups the variables. A case is (variables set to 1, variables set to 0). Call this after
        the first `solve`.

        The rows that join parts are priced at their duals (Lagrangian relaxation). What is left decomposes by part, so
        one solve serves all parts.
        """
        owner = np.full(len(self._most) + 1, -1)
        owner[parts] = np.arange(len(parts))[:, None]
        owner[ABSENT] = -1
        first, last = np.full(len(self._row_bounds), len(parts)), np.full(len(self._row_bounds), -1)
        np.minimum.at(first, self._row, owner[self._columns])
        np.maximum.at(last, self._row, owner[self._columns])
        within_part = (first == last) & (first >= 0) & (np.bincount(self._row, minlength=len(first)) > 1)
        duals = np.array(self._highs.getSolution().row_dual)
        charged = np.bincount(self._columns, self._weights * (duals * ~within_part)[self._row], len(self._most))
        gains, best, losses = self._gains - charged, self.values[:-1], []
        for chosen, barred in cases:
            least, most = np.zeros(len(owner)), np.append(self._most, 0)
            least[chosen], most[barred] = 1, 0
            decomposed = self._load(gains, least[:-1], most[:-1], within_part)
            decomposed.run()
            assert decomposed.getModelStatus() == highspy.HighsModelStatus.kOptimal
            losses.append(np.append(gains * (best - decomposed.getSolution().col_value), 0)[parts].sum(axis=1))
        return np.array(losses)
