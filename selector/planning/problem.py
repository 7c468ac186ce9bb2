"""One pool, its rules and one way of judging sides: all that the searches for XIs, fronts and squads start from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.lineup import Lineup, MatchAssumptions
from selector.cricket.player import Pool
from selector.cricket.rules import LinearConstraint, Rule, Rules
from selector.cricket.side import Side, breaches
from selector.errors import NoLegalTeamError
from selector.planning.arrange import Arranger
from selector.planning.conflicts import no_legal_team, side_attempt
from selector.planning.eligibility import STRAY, Eligibility
from selector.planning.formulation import solve_side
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
    def values(self) -> tuple[Floats, Floats]:
        """Contributions: batting[player, position] and bowling[player, over]."""

    @property
    @abstractmethod
    def player_values(self) -> Floats:
        """[player]: about what each is worth."""

    @abstractmethod
    def worth(self, sides: Ints) -> Floats:
        """A quick estimate for sides[side, member]."""

    @abstractmethod
    def margin(self, side: Side) -> float:
        """What the best side has most of."""

    @abstractmethod
    def best(self) -> tuple[Side, Lineup] | None:
        """None if no side is legal."""

    def under(self, rules: Rules) -> Self:
        return replace(self, rules=rules)

    def restated(self, rules: Rules) -> Self:
        """As `under`, and its answers list these rules."""
        return replace(self, rules=rules, match=replace(self.match, rules=tuple(rule.text for rule in rules.each)))

    def of(self, members: Sequence[int]) -> Self:
        """The problem for just these players, in this order."""
        return replace(self, rules=self.rules.of(members), eligibility=self.eligibility.narrowed(members))

    def refusal(self) -> NoLegalTeamError:
        return no_legal_team(self.rules, side_attempt)

    def chosen(self) -> tuple[Side, Lineup]:
        if found := self.best():
            return found
        raise self.refusal()

    def lineups(self, count: int, apart: int) -> list[Lineup]:
        """The best, each at least `apart` changes from those before it; fewer if there are no more."""
        return sorted(self._in_turn(count, apart), key=lambda lineup: -lineup.objective)

    def _in_turn(self, count: int, apart: int) -> Iterator[Lineup]:
        (side, lineup), rules = self.chosen(), self.rules
        yield lineup
        for _ in range(count - 1):
            rules = rules.plus(Rule("", (LinearConstraint(rules.flags(side.picked), most=rules.size - apart),)))
            if (found := self.under(rules).best()) is None:
                return
            side, lineup = found
            yield lineup

    @cached_property
    def limits(self) -> Limits:
        limits = self.rules.picking
        ends = np.array([(limit.least, limit.most) for limit in limits], float)
        return Limits(self.rules.size, np.array([limit.weights for limit in limits]), ends[:, 0], ends[:, 1])

    @cached_property
    def arranger(self) -> Arranger:
        return Arranger(self.rules, self.eligibility, *self.values, self.match.seed)

    def best_sheet(self, picked: Collection[int]) -> list[int]:
        """These players in their best order, whatever rules they break."""
        values = self.values[0] - STRAY * self.eligibility.distance()
        return list(best_orders(values, np.array([sorted(picked)]))[0].tolist())

    def arranged(self, picked: Collection[int]) -> Side | None:
        """These players with a good order and plan, within reach if that can be; None if the rules allow none."""
        if (side := self.arranger.arrange(picked) or self.arranger.arrange_relaxed(picked)) and not breaches(
            side, self.rules
        ):
            return side
        found = solve_side(self.rules.among(picked), self.eligibility, self.values, True, self.match.seed)
        return found[0] if found else None
