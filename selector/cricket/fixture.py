"""The match to pick for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from selector.cricket.formats import Choice
from selector.cricket.player import Pool

AVERAGE, NEUTRAL = "average", "neutral"


class Bat(Choice):
    FIRST = "first"
    SECOND = "second"


class Home(Choice):
    US = "us"
    THEM = "them"
    NEITHER = "neither"


@dataclass(frozen=True)
class Fixture:
    """An opponent and a place.

    `against` is a team's name, a pool, a sheet, the names of an XI, or "average". `venue` is a ground, a
    country or "neutral". `bat` is "first" or "second" once the toss is known. `home` is "us", "them" or
    "neither", and is otherwise inferred from the venue. `overs` shortens the innings.
    """

    against: str | Path | Sequence[str] | Pool = AVERAGE
    venue: str = NEUTRAL
    bat: str | None = None
    home: str | None = None
    overs: int | None = None
