"""What can happen on a legal ball: the last axis of every table of odds."""

from collections.abc import Mapping

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Format

DOT, ONE, TWO, THREE, FOUR, SIX, WICKET, RUN_OUT, EXTRA = range(9)
OUTCOMES = EXTRA + 1
RUNS = np.array([0, 1, 2, 3, 4, 6, 0, 0, 1])
OUTCOME_OF_RUNS = np.array([0, 1, 2, 3, 4, 4, 5])  # a five counts as a four and an extra
WICKET_PRICE = {Format.T20: 6, Format.ODI: 18}  # runs, where one round figure must serve a whole innings


def scored_class(balls: Mapping[str, Ints]) -> Ints:
    """Each ball's outcome for the batter, one of seven: 0, 1, 2, 3, 4-5 or 6 runs, or a bowler's wicket."""
    return np.where(balls["wicket"] > 0, WICKET, OUTCOME_OF_RUNS[np.minimum(balls["runs"], 6)])


def chances(odds: Floats) -> Floats:
    """Odds as probabilities.

    Exactly one of the first eight outcomes happens. `EXTRA` is the separate chance of one more run on the
    same ball, and stands for every run that is not scored off the bat from a legal delivery.
    """
    scaled: Floats = odds / odds[..., :EXTRA].sum(axis=-1, keepdims=True)
    np.minimum(scaled[..., EXTRA], 1, out=scaled[..., EXTRA])
    return scaled


def net_runs(wicket_price: float) -> Floats:
    """What each outcome is worth to the batting side when a wicket costs `wicket_price` runs."""
    values = RUNS.astype(float)
    values[[WICKET, RUN_OUT]] = -wicket_price
    return values
