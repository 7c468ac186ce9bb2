"""The state of an innings in play."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from selector.cricket.formats import BALLS_PER_OVER, WICKETS, Format
from selector.errors import SelectorError

BLOCK = 5 * BALLS_PER_OVER
SPARE_RUNS = 20  # that no-balls, wides and penalties might add to a six off every ball


def overs_text(balls: int) -> str:
    return "{}.{}".format(*divmod(balls, BALLS_PER_OVER)).removesuffix(".0")


def balls_in(overs: str | float) -> int:
    """Overs as a number of balls: 10.2 overs are ten overs and two balls, so 62."""
    parts = re.fullmatch(r"([0-9]{1,3})(?:[.,]([0-6]))?(?: ?ov(?:ers?)?)?", str(overs).strip().lower())
    if not parts:
        raise SelectorError(f"Cannot read the overs '{str(overs)[:20]}'. An over has six balls: write them like 10.2.")
    return int(parts[1]) * BALLS_PER_OVER + int(parts[2] or 0)


def runs_and_wickets(score: str) -> tuple[int, int]:
    parts = re.fullmatch(r"([0-9]{1,4}) ?(?:/|-|for) ?([0-9]{1,3})", " ".join(score.lower().split()))
    if not parts:
        raise SelectorError(f"Cannot read the score '{score[:20]}'. Write the runs and then the wickets, like 87/3.")
    return int(parts[1]), int(parts[2])


@dataclass(frozen=True)
class Score:
    runs: int
    wickets: int
    balls: int
    length: int  # of the innings, in balls: rain can end it in the middle of an over
    target: int | None = None  # the runs that win a chase
    out: tuple[str, ...] = ()  # these and the rest are players' keys, as far as they are known
    pair: tuple[str, ...] = ()
    striker: str | None = None
    bowled: Mapping[str, int] = field(default_factory=dict)  # balls
    pair_strike_rate: float | None = None  # the sum of the two batters' strike rates in this innings

    def __post_init__(self) -> None:
        length, shown = self.length, f"{self.runs}/{self.wickets} after {overs_text(self.balls)} overs"
        faults = {
            f"an innings has {WICKETS} wickets, and the runs are written first": self.wickets > WICKETS,
            f"the innings has {overs_text(length)} overs": self.balls > length,
            "that is more than a wicket a ball": self.wickets > self.balls + 1,
            "that is more than a six a ball": self.runs > 6 * self.balls + SPARE_RUNS,
        }
        if self.target is not None:
            faults[f"no first innings sets a target of {self.target}"] = not 0 < self.target <= 6 * length
            # When rain ends a chase, the target is set afterwards, and the side may be far past it.
            rained_off = not self.balls_left and all(length != format.balls for format in Format)
            faults[f"a chase of {self.target} would have ended sooner"] = self.runs > self.target + 6 and not rained_off
        if fault := next((fault for fault, found in faults.items() if found), None):
            raise SelectorError(f"{shown} is impossible: {fault}.")

    @property
    def balls_left(self) -> int:
        return self.length - self.balls

    @property
    def ended(self) -> bool:
        return not self.balls_left or self.wickets == WICKETS or (self.target is not None and self.runs >= self.target)

    @property
    def block_ends(self) -> list[int]:
        """The ball on which each five-over block ends, for those that are not yet over."""
        ends = [*range(BLOCK, self.length, BLOCK), self.length]
        return [] if self.ended else [end for end in ends if end > self.balls]


@dataclass(frozen=True)
class Outlook:
    """A forecast of the rest of an innings."""

    blocks: tuple[float, ...]  # the runs to come, up to each of the score's `block_ends`
    interval: tuple[int, int]  # an 80% interval for the total
    win_probability: float  # of the batting side
    kind: str | None = None  # the innings' cluster, from the neighbours method
