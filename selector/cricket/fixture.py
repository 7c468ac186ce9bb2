"""The match to pick for."""

from dataclasses import dataclass

from selector.checking import public
from selector.cricket.arguments import Source
from selector.cricket.formats import Choice
from selector.cricket.player import Pool
from selector.identity.names import words

AVERAGE, NEUTRAL = "average", "neutral"


class Bat(Choice):
    FIRST = "first"
    SECOND = "second"


class Home(Choice):
    US = "us"
    THEM = "them"
    NEITHER = "neither"


@public
@dataclass(frozen=True)
class Fixture:
    """An opponent and a place.

    Args:
        against: A team's name, a pool, a sheet, the names of an XI, or "average".
        venue: A ground, a country or "neutral".
        bat: "first" or "second", once the toss is known.
        home: "us", "them" or "neither". By default, the venue decides.
        overs: The length of a shortened innings.
        par: An average side's first innings on this pitch.
        spin: The runs per 100 balls by which the pitch helps spin more than usual.
    """

    against: Source | Pool = AVERAGE
    venue: str = NEUTRAL
    bat: str | None = None
    home: str | None = None
    overs: int | None = None
    par: float | None = None
    spin: float = 0.0

    @property
    def against_average(self) -> bool:
        return isinstance(self.against, str) and words(self.against) == (AVERAGE,)

    @property
    def batting_second(self) -> int | None:
        """1 if we bat second, 0 if first, and None before the toss."""
        return list(Bat).index(Bat.parse(self.bat)) if self.bat else None

    @property
    def plain(self) -> bool:
        """Whether the fixture says nothing of the opponent, the ground or the pitch."""
        return self.against_average and words(self.venue) == (NEUTRAL,) and self.par is None and not self.spin
