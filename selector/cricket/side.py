"""A side as it takes the field, and the check that every answer passes before it is shown."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from selector.cricket.formats import SIDE
from selector.cricket.rules import LinearConstraint, Rule, Rules


@dataclass(frozen=True)
class Side:
    """Eleven players as indices in a pool. With an Impact Player, one of twelve only bats and one only fields."""

    order: tuple[int, ...]
    plan: tuple[int, ...]  # the bowler of each over
    keeper: int
    only_bats: int | None = None
    only_fields: int | None = None

    @property
    def team_sheet(self) -> tuple[int, ...]:
        """Everyone who plays: the batting order, then anyone who only fields."""
        return self.order if self.only_fields is None else (*self.order, self.only_fields)

    @property
    def picked(self) -> frozenset[int]:
        return frozenset(self.team_sheet)

    def total(self, constraint: LinearConstraint) -> float:
        """The side's value of the constraint's weighted sum."""
        counted = self.plan if constraint.overs else self.order[: constraint.top] if constraint.top else self.team_sheet
        return float(constraint.weights[list(counted)].sum())

    def meets(self, rule: Rule) -> bool:
        placed = all(at in rule.positions.get(batter, range(SIDE)) for at, batter in enumerate(self.order))
        return (
            placed
            and rule.keeper in (None, self.keeper)
            and all(each.allows(self.total(each)) for each in rule.constraints)
        )


def breaches(side: Side, rules: Rules) -> list[str]:
    """Every law or rule that the side breaks."""
    fielders = side.picked - {side.only_bats}
    quota, longer_spells = rules.quota
    excess = [overs - quota for overs in Counter(side.plan).values() if overs > quota]
    broken = [rule.text for rule in rules.each if not side.meets(rule)]
    # A count that is itself broken would also leave the roles unfilled.
    picking = (rules.only([rule for rule in rules.each if rule.text not in broken]) if broken else rules).laws
    laws = {
        law: all(constraint.allows(side.total(constraint)) for constraint in constraints)
        for law, constraints in picking.items()
    }
    laws["a keeper must play"] &= side.keeper in fielders and (bool(broken) or bool(rules.keepers[side.keeper]))
    laws |= {
        f"a side has {rules.size} players": len(side.picked) == rules.size,
        "eleven must bat": len(set(side.order)) == len(side.order) == SIDE,
        "eleven must field": len(fielders) == SIDE,
        f"fielders must bowl all {rules.overs} overs": len(side.plan) == rules.overs and set(side.plan) <= fielders,
        "the keeper may not bowl": side.keeper not in side.plan,
        "nobody may bowl two overs in a row": all(this != following for this, following in pairwise(side.plan)),
        "nobody may exceed the quota": max(excess, default=0) <= 1 and len(excess) <= longer_spells,
    }
    return [law for law, holds in laws.items() if not holds] + broken
