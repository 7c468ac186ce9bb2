"""A side as it takes the field, and the check that every answer passes before it is shown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from selector.cricket.formats import SIDE, bowling_quota
from selector.cricket.player import Player
from selector.cricket.rules import Rules


@dataclass(frozen=True)
class Side:
    """Players are places in a pool. With an Impact Player, one of twelve only bats and one only fields."""

    order: tuple[int, ...]
    plan: tuple[int, ...]  # the bowler of each over
    keeper: int
    only_bats: int | None = None
    only_fields: int | None = None

    @property
    def team_sheet(self) -> tuple[int, ...]:
        return self.order if self.only_fields is None else (*self.order, self.only_fields)

    @property
    def picked(self) -> frozenset[int]:
        return frozenset(self.team_sheet)


def breaches(side: Side, players: Sequence[Player], rules: Rules) -> list[str]:
    """Every law or rule that the side breaks."""
    fielders = side.picked - {side.only_bats}
    quota, longer_spells = bowling_quota(rules.overs)
    excess = [overs - quota for overs in Counter(side.plan).values() if overs > quota]
    laws = {
        f"{rules.size} players are picked": len(side.picked) == rules.size,
        "eleven bat": len(set(side.order)) == len(side.order) == SIDE,
        "eleven field": len(fielders) == SIDE,
        "a keeper is in the field": side.keeper in fielders and players[side.keeper].keeper,
        f"fielders bowl all {rules.overs} overs": len(side.plan) == rules.overs and set(side.plan) <= fielders,
        "the keeper does not bowl": side.keeper not in side.plan,
        "nobody bowls two overs in a row": all(this != following for this, following in pairwise(side.plan)),
        "nobody exceeds the quota": max(excess, default=0) <= 1 and len(excess) <= longer_spells,
    }
    broken = [law for law, holds in laws.items() if not holds]
    return broken + [count.text for count in rules.counts if not count.holds(side.picked)]
