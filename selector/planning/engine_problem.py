"""A problem in which the engine judges each side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.side import Side
from selector.match.context import MatchContext
from selector.match.contributions import Contributions
from selector.match.valuation import LinearValuation
from selector.planning.estimate import Estimator
from selector.planning.evaluator import LineupEvaluator, TossForecasts
from selector.planning.matchup import evaluator_for
from selector.planning.problem import SelectionProblem
from selector.planning.search import ChosenSide, choose


@dataclass(frozen=True, eq=False)
class EngineProblem(SelectionProblem):
    evaluator: LineupEvaluator
    context: MatchContext

    @cached_property
    def contributions(self) -> Contributions:
        return self.evaluator.contributions(np.ones_like(self.eligibility.positions), self.eligibility.bowls)

    @cached_property
    def estimator(self) -> Estimator:
        return Estimator.of(self.rules, self.eligibility, self.contributions)

    @cached_property
    def valuation(self) -> LinearValuation:
        return LinearValuation(self.context)

    @cached_property
    def uncertainty(self) -> Contributions:
        """One standard deviation of each contribution, with bowling by phase."""
        return self.valuation.uncertainty(self.rules.players, self.context.overs)

    def exposure(self, side: Side) -> Floats:
        """[discipline, player]: the runs that the side gains if he is one standard deviation better than his rating."""
        spread, count = self.uncertainty, len(self.rules.players)
        batting = np.bincount(side.order, spread.batting[side.order, range(SIDE)], count)
        return np.array([batting, np.bincount(side.plan, spread.bowling[side.plan, self.eligibility.phases], count)])

    def forecast(self, side: Side) -> TossForecasts:
        return self.evaluator.played(side, self.context.calibration)

    @property
    def player_values(self) -> Floats:
        return np.asarray(self.estimator.best_job_values.sum(axis=0))

    def estimates(self, sides: Ints) -> Floats:
        return self.estimator.jobs(sides).runs_added

    def of(self, members: Sequence[int]) -> Self:
        problem = super().of(members)
        return replace(
            problem, evaluator=evaluator_for(self.context, 0, problem.rules.players, self.evaluator.opponent)
        )

    def margin(self, side: Side) -> float:
        return self.evaluator.margin(side)

    def best_sheet(self, picked: Collection[int]) -> list[int]:
        sheet, rules = super().best_sheet(picked), self.rules.only(())
        eligibility = self.eligibility.stretched_to(Side(tuple(sheet[:SIDE]), (), sheet[0]))
        return [*self.evaluator.best_order(sheet[:SIDE], rules, eligibility).order, *sheet[SIDE:]]

    def best(self) -> ChosenSide | None:
        return choose(self.evaluator, self.rules, self.eligibility, self.match.seed, self.seconds)
