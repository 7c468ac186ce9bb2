"""A problem in which a side is worth the plain sum of a column. The engine is not used."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.lineup import Lineup, Proven
from selector.cricket.side import Side
from selector.planning.formulation import SideProgramme, solved
from selector.planning.problem import SelectionProblem
from selector.planning.team_sheet import captain_of, checked, cost_of, pick_of, stopped, team_sheet
from solvers.subsets import best_subsets


@dataclass(frozen=True, eq=False)
class AdditiveProblem(SelectionProblem):
    column: Floats  # [player]

    @cached_property
    def values(self) -> tuple[Floats, Floats]:
        """No runs, but preferences that give a natural order and plan."""
        players, format = self.rules.players, self.match.format
        usual = np.array([player.usual_position for player in players])[:, None]
        standing = self.column.argsort(kind="stable").argsort()[:, None] / len(players)
        batting = -((np.arange(1, SIDE + 1) - usual + standing / 2) ** 2) / SIDE
        shares = np.array([player.usual_overs for player in players]) / format.phase_lengths
        return batting, shares[:, self.eligibility.phases] + standing / 100

    @property
    def player_values(self) -> Floats:
        return self.column

    def worth(self, sides: Ints) -> Floats:
        return np.asarray(self.column[sides].sum(axis=1))

    def of(self, members: Sequence[int]) -> Self:
        return replace(super().of(members), column=self.column[list(members)])

    def margin(self, side: Side) -> float:
        return float(self.column[sorted(side.picked)].sum())

    def best(self) -> tuple[Side, Lineup] | None:
        model = SideProgramme(self.rules)
        scale = np.abs(self.column).max() or 1
        solution = solved(model.programme, [(model.picked, 1e3 * self.column / scale)], self.match.seed, self.seconds)
        if solution is None or (side := self.arranged(model.members(solution))) is None:
            return None
        return side, self._lineup(side, float(solution.gap * scale / 1e3))

    def lineups(self, count: int, apart: int) -> list[Lineup]:
        if count > 1 and apart == 1 and self.rules.only_picking and len(self.column) >= self.rules.size:
            found = best_subsets(self.column, self.limits, count)
            if found is not None and len(found) and all(sides := [self.arranged(own) for own in found.tolist()]):
                return [self._lineup(side, 0) for side in filter(None, sides)]
        return super().lineups(count, apart)

    def _lineup(self, side: Side, gap: float) -> Lineup:
        rules = self.rules
        picks = {player: pick_of(side, player, rules, float(self.column[player])) for player in side.picked}
        return Lineup(
            *team_sheet(checked(side, rules), picks, self.match.bat),
            objective=self.margin(side),
            proven=Proven(False, gap == 0, gap),
            captain=captain_of(side, rules),
            cost=cost_of(side.picked, rules),
            match=self.match,
            as_of=self.match.as_of,
            notes=(*self.notes, *stopped(gap)),
        )
