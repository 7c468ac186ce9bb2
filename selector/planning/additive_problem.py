"""A problem in which a side is worth the plain sum of a column. The engine is not used."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.side import Side
from selector.match.contributions import Contributions, Fielding
from selector.planning.formulation import solved
from selector.planning.problem import SelectionProblem
from selector.planning.search import ChosenSide
from selector.planning.side_programme import SideProgramme
from solvers.subsets import best_subsets


@dataclass(frozen=True, eq=False)
class AdditiveProblem(SelectionProblem):
    column: Floats  # [player]

    @cached_property
    def contributions(self) -> Contributions:
        """Not runs, but preferences that give a natural order and plan: usual jobs, with ties going by value."""
        players, format = self.rules.players, self.match.format
        usual = np.array([player.usual_position for player in players])[:, None]
        rank = self.column.argsort(kind="stable").argsort()[:, None] / len(players)
        batting = -((np.arange(1, SIDE + 1) - usual + rank / 2) ** 2) / SIDE
        shares = np.array([player.usual_overs for player in players]) / format.phase_lengths
        return Contributions(batting, shares[:, self.eligibility.phases] + rank / 100, Fielding.none(len(players)))

    @property
    def player_values(self) -> Floats:
        return self.column

    def estimates(self, sides: Ints) -> Floats:
        return np.asarray(self.column[sides].sum(axis=1))

    def of(self, members: Sequence[int]) -> Self:
        return replace(super().of(members), column=self.column[list(members)])

    def margin(self, side: Side) -> float:
        return float(self.column[sorted(side.picked)].sum())

    def best(self) -> ChosenSide | None:
        model = SideProgramme(self.rules)
        scale = np.abs(self.column).max() or 1
        solution = solved(model.programme, [(model.picked, 1e3 * self.column / scale)], self.match.seed, self.seconds)
        if solution is None or (side := self.arranged(model.members(solution))) is None:
            return None
        return ChosenSide(side, self.arranger, float(solution.gap * scale / 1e3))

    def best_few(self, count: int, apart: int) -> list[ChosenSide]:
        if count > 1 and apart == 1 and self.rules.binds_only_picking and len(self.column) >= self.rules.size:
            found = best_subsets(self.column, self.limits, count)
            if (
                found is not None
                and len(found)
                and all(sides := [self.arranged(members) for members in found.tolist()])
            ):
                return [ChosenSide(side, self.arranger) for side in filter(None, sides)]
        return super().best_few(count, apart)
