"""A problem in which the engine judges each side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import BALLS_PER_OVER, SIDE
from selector.cricket.lineup import Lineup
from selector.cricket.side import Side
from selector.match.context import MatchContext
from selector.match.valuation import LinearValuation
from selector.planning.estimate import Estimator
from selector.planning.evaluator import LineupEvaluator
from selector.planning.explain import Explainer
from selector.planning.matchup import evaluator_for
from selector.planning.problem import SelectionProblem
from selector.planning.search import choose


@dataclass(frozen=True, eq=False)
class EngineProblem(SelectionProblem):
    evaluator: LineupEvaluator
    context: MatchContext
    with_next_in: bool = False

    @cached_property
    def values(self) -> tuple[Floats, Floats]:
        everywhere = np.ones_like(self.eligibility.positions)
        return self.evaluator.batting_values(everywhere), self.evaluator.bowling_values(self.eligibility.bowls)

    @cached_property
    def estimator(self) -> Estimator:
        return Estimator.of(self.rules, self.eligibility, *self.values)

    @cached_property
    def valuation(self) -> LinearValuation:
        return LinearValuation(self.context)

    @cached_property
    def doubts(self) -> tuple[Floats, Floats]:
        """One standard deviation of what each adds: [player, position] with the bat, and [player] for each over."""
        batting, bowling = self.valuation.doubts(self.rules.players).T / 100
        faced = self.valuation.faced.sum(axis=1) * self.context.overs / self.context.format.overs
        return np.outer(batting, faced), bowling * BALLS_PER_OVER

    def exposure(self, side: Side) -> Floats:
        """[discipline, player]: the runs that the side gains if he is one standard deviation better than his rating."""
        batting = np.bincount(side.order, self.doubts[0][side.order, range(SIDE)], len(self.rules.players))
        return np.array([batting, self.doubts[1] * self.rules.flags(side.plan)])

    @property
    def player_values(self) -> Floats:
        return np.asarray(self.estimator.best_job_values.sum(axis=0))

    def worth(self, sides: Ints) -> Floats:
        return self.estimator.jobs(sides).worth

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

    def best(self) -> tuple[Side, Lineup] | None:
        choice = choose(self.evaluator, self.rules, self.eligibility, self.match.seed, self.seconds)
        if choice is None:
            return None
        explainer = Explainer(choice, self.context, self.valuation)
        return choice.side, explainer.lineup(self.match, self.eligibility, self.notes, self.with_next_in)
