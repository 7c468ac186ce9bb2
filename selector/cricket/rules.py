"""Selection rules as data. One definition feeds the integer programme and the legality check."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date

from selector.cricket.errors import SelectorError
from selector.cricket.formats import SIDE, Format, Gender
from selector.cricket.player import FULL_MEMBERS, Player, Role, Style

GROUPS: dict[str, Callable[[Player], bool]] = {
    "batters": lambda p: p.role is Role.BATTER,
    "keepers": lambda p: p.keeper,
    "all_rounders": lambda p: p.role is Role.ALL_ROUNDER,
    "bowlers": lambda p: p.role is Role.BOWLER,
    "seamers": lambda p: p.bowls and p.style is Style.PACE,
    "spinners": lambda p: p.bowls and p.style is Style.SPIN,
    "overseas": lambda p: p.overseas,
    "full_member_overseas": lambda p: p.overseas and (not p.country or p.country in FULL_MEMBERS),
}


@dataclass(frozen=True)
class Count:
    """How many of some players, given by their places in the pool, may be picked."""

    text: str  # in the user's words
    members: frozenset[int]
    least: int = 0
    most: int = SIDE + 1

    def holds(self, picked: Collection[int]) -> bool:
        return self.least <= len(self.members.intersection(picked)) <= self.most


@dataclass(frozen=True)
class Rules:
    """All that binds one pool in one match. A keeper, and bowlers to cover the overs, are always needed."""

    overs: int
    impact_player: bool = False
    counts: tuple[Count, ...] = ()

    @property
    def size(self) -> int:
        return SIDE + self.impact_player


@dataclass(frozen=True)
class Preset:
    """A competition's own rules."""

    title: str
    format: Format
    gender: Gender | None = None
    competition: str = ""
    rules: tuple[str, ...] = ()
    impact_player_since: date = date.max


def parse_count(text: str, players: Sequence[Player]) -> Count:
    """A rule such as "spinners >= 2" for these players."""
    parts = re.fullmatch(r"([a-z][a-z_ -]{0,40}?) ?(<=|>=|==|=|<|>) ?([0-9]{1,2})", " ".join(text.lower().split()))
    if not parts:
        raise SelectorError(f"Cannot read the rule '{text[:80]}'. Write it like 'spinners >= 2'.")
    group, sign, number = re.sub("[ -]", "_", parts[1]), parts[2], int(parts[3])
    if group not in GROUPS:
        raise SelectorError(f"Unknown group '{parts[1]}' in the rule '{text}'. Use: {', '.join(GROUPS)}.")
    members = frozenset(i for i, player in enumerate(players) if GROUPS[group](player))
    least = 0 if "<" in sign else number + (sign == ">")
    most = max(SIDE + 1, least) if ">" in sign else number - (sign == "<")
    return Count(text.strip(), members, least, most)
