"""One pool, its rules and one way of judging sides: all that the searches for XIs, fronts and squads start from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.lineup import MatchAssumptions
from selector.cricket.player import Pool
from selector.cricket.rules import LinearConstraint, Rule, Rules
from selector.cricket.side import Side, breaches
from selector.errors import NoLegalTeamError
from selector.match.contributions import Contributions
from selector.planning.arrange import Arranger
from selector.planning.conflicts import no_legal_team, side_attempt
from selector.planning.eligibility import STRAY, Eligibility
from selector.planning.search import ChosenSide
from selector.planning.side_programme import solve_side
from solvers.batches import best_orders
from solvers.subsets import Limits


@dataclass(frozen=True, eq=False)
class SelectionProblem(ABC):
    pool: Pool
    rules: Rules
    eligibility: Eligibility
    match: MatchAssumptions
    notes: tuple[str, ...]
    seconds: float  # for each solve of the programme

    @property
    @abstractmethod
    def contributions(self) -> Contributions:
        """With bowling by over."""

    @property
    @abstractmethod
    def player_values(self) -> Floats:
        """[player]: about what each adds to a side."""

    @abstractmethod
    def estimates(self, sides: Ints) -> Floats:
        """A quick estimate of the value of each of sides[side, member]."""

    @abstractmethod
    def margin(self, side: Side) -> float:
        """The objective: the side's runs for less runs against, or the sum of its values."""

    @abstractmethod
    def best(self) -> ChosenSide | None:
        """The side with the greatest `margin` that the search finds; None if no side is legal."""

    def with_rules(self, rules: Rules) -> Self:
        return replace(self, rules=rules)

    def restated(self, rules: Rules) -> Self:
        """As `with_rules`, and its results list these rules among their assumptions."""
        return replace(self, rules=rules, match=replace(self.match, rules=tuple(rule.text for rule in rules.each)))

    def of(self, members: Sequence[int]) -> Self:
        """The problem for just these players, in this order."""
        return replace(self, rules=self.rules.of(members), eligibility=self.eligibility.narrowed(members))

    def refusal(self) -> NoLegalTeamError:
        """The error that says why no side is legal."""
        return no_legal_team(self.rules, side_attempt)

    def chosen(self) -> ChosenSide:
        """The `best`; or an error that says why no side is legal."""
        if found := self.best():
            return found
        raise self.refusal()

    def best_few(self, count: int, apart: int) -> list[ChosenSide]:
        """The best sides, each at least `apart` changes from those found before it; fewer if there are no more."""
        found, rules = [self.chosen()], self.rules
        while len(found) < count:
            differs = LinearConstraint(rules.flags(found[-1].side.picked), most=rules.size - apart)
            rules = rules.plus(Rule("", (differs,)))
            if (following := self.with_rules(rules).best()) is None:
                break
            found.append(following)
        return sorted(found, key=lambda chosen: -self.margin(chosen.side))

    @cached_property
    def limits(self) -> Limits:
        """The constraints on who is picked, as arrays for the subset searches."""
        limits = self.rules.picking_constraints
        ends = np.array([(limit.least, limit.most) for limit in limits], float)
        return Limits(self.rules.size, np.array([limit.weights for limit in limits]), ends[:, 0], ends[:, 1])

    @cached_property
    def arranger(self) -> Arranger:
        return Arranger(self.rules, self.eligibility, self.contributions, self.match.seed)

    def best_sheet(self, picked: Collection[int]) -> list[int]:
        """These players in their best order, whatever rules they break."""
        values = self.contributions.batting - STRAY * self.eligibility.distance()
        return list(best_orders(values, np.array([sorted(picked)]))[0].tolist())

    def arranged(self, picked: Collection[int]) -> Side | None:
        """These players with a good order and plan, in their usual jobs if possible; None if the rules allow none."""
        side = self.arranger.arrange(picked) or self.arranger.arrange_relaxed(picked)
        if side and not breaches(side, self.rules):
            return side
        found = solve_side(self.rules.among(picked), self.eligibility, self.contributions, True, self.match.seed)
        return found[0] if found else None
