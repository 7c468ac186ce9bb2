"""The two sides of a match-up: the batter's hand, and the bowler's arm and type."""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Floats, Ints, Texts
from selector.cricket.player import BowlingType

HANDS = ("", "right", "left")
# The first stands for a bowler whose arm or type is not known.
BOWLING_KINDS = (("", ""), *((arm, str(kind)) for kind in BowlingType for arm in ("right", "left")))


def hand_numbers(hands: Texts | Sequence[str]) -> Ints:
    """Places in HANDS."""
    return np.array([HANDS.index(hand) for hand in hands], int)


def left_handedness(left_share: float) -> Floats:
    """[hand]: how much more left-handed he is than the usual mix of batters, which an unknown hand is taken to be."""
    return np.array([0, -left_share, 1 - left_share])


def bowling_kinds(arms: Texts | Sequence[str], types: Texts | Sequence[str]) -> Ints:
    """Places in BOWLING_KINDS."""
    return np.array([BOWLING_KINDS.index(pair) if all(pair) else 0 for pair in zip(arms, types, strict=True)], int)
