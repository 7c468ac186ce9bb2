"""Formats, their phases, and the laws that depend on the length of an innings."""

from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.errors import SelectorError

SIDE = 11
WICKETS = 10
BALLS_PER_OVER = 6
FEWEST_OVERS, MOST_OVERS = 5, 50
ATTACK = 5  # the bowlers in a full attack, as each may have a fifth of the overs
PHASES = ("powerplay", "middle", "death")
DISCIPLINES = ("batting", "bowling")
DIVISIONS = ("openers", "top middle", "lower middle", "tail", "pace", "spin")
ORDER_DIVISIONS = np.repeat(range(4), (2, 3, 2, 4))  # [position]: its index in DIVISIONS


class Choice(StrEnum):
    """A word from a short list, accepted in any letter case."""

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise SelectorError(f"Unknown {cls.__name__.lower()} '{text}': use {' or '.join(cls)}.") from None


class Gender(Choice):
    MALE = "male"
    FEMALE = "female"

    @property
    def possessive(self) -> str:
        return "men's" if self is Gender.MALE else "women's"


class OverShape(NamedTuple):
    """What one bowler bowls at a time: a six-ball over, or for example a five-ball set with two from each end."""

    balls: int = BALLS_PER_OVER
    per_end: int = 1  # how many overs are bowled from one end before the batters change ends


class PlayingConditions(NamedTuple):
    """All that the engine knows of a format."""

    phase_lengths: tuple[int, int, int]  # in overs
    over: OverShape


class Format(Choice):
    T20 = "t20"
    ODI = "odi"

    @property
    def axis(self) -> int:
        """This format's index on any array's format axis."""
        return list(Format).index(self)

    @property
    def phase_lengths(self) -> tuple[int, int, int]:
        return PLAYING_CONDITIONS[self].phase_lengths

    @property
    def over(self) -> OverShape:
        return PLAYING_CONDITIONS[self].over

    @property
    def overs(self) -> int:
        return sum(self.phase_lengths)

    @property
    def balls(self) -> int:
        return self.overs * self.over.balls

    @property
    def phases(self) -> Ints:
        """The phase of each over of a full innings."""
        return np.repeat(np.arange(len(PHASES)), self.phase_lengths)

    def equivalent_overs(self, overs: int) -> Ints:
        """For each over of a shortened innings, the over of a full one that it is played like.

        The powerplay shrinks in proportion. After it, batters go by the overs that are left.
        """
        powerplay = round(self.phase_lengths[0] * overs / self.overs)
        opening = np.arange(powerplay) + self.phase_lengths[0] - powerplay
        return np.concatenate([opening, np.arange(self.overs - overs + powerplay, self.overs)])


PLAYING_CONDITIONS = {
    Format.T20: PlayingConditions((6, 9, 5), OverShape()),
    Format.ODI: PlayingConditions((10, 30, 10), OverShape()),
}


class Quota(NamedTuple):
    """How many overs a bowler may have in one innings."""

    overs: int  # that any bowler may have
    longer_spells: int  # how many bowlers may have one more

    @property
    def most(self) -> int:
        """The overs of the busiest bowler."""
        return self.overs + (self.longer_spells > 0)

    @property
    def attack_overs(self) -> int:
        """The overs that five bowlers may have between them: the whole innings, or more in some short games."""
        return ATTACK * self.overs + self.longer_spells

    def fewest_bowlers(self, innings_overs: int) -> int:
        return -(-(innings_overs - self.longer_spells) // self.overs)

    def limits(self, priorities: Floats) -> Ints:
        """[bowler]: the most overs for each, when the longer spells go to those with the highest `priorities`."""
        limits = np.full(len(priorities), self.overs)
        limits[np.argsort(-priorities, kind="stable")[: self.longer_spells]] += 1
        return limits


def bowling_quota(overs: int, two_over_minimum: bool = False) -> Quota:
    """Each bowler's quota: a fifth of the innings, or with a `two_over_minimum` never less than two overs."""
    fifth = Quota(*divmod(overs, ATTACK))
    return Quota(2, 0) if two_over_minimum and fifth.overs < 2 else fifth


def overs_begun(balls: int) -> int:
    """The overs that it takes to bowl so many balls, counting a part of one as one."""
    return -(-balls // BALLS_PER_OVER)


def check_overs(overs: float, format: Format) -> None:
    """Refuse a length that no innings of the format can have. 9.2 overs are nine overs and two balls."""
    if not FEWEST_OVERS <= overs <= MOST_OVERS:
        raise SelectorError(f"An innings has {FEWEST_OVERS} to {MOST_OVERS} overs, not {overs:g}.")
    if overs > format.overs:
        raise SelectorError(f"{overs:g} overs is too long for {format.name}: use the odi format.")
