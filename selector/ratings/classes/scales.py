"""Consistency, Form, Opposition and Venue: weighted sums of traditional measures, each graded from 1 to 5."""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import BALLS_PER_OVER, Format
from selector.ratings.classes.weights import THESIS_BATTING, THESIS_BOWLING, Weights
from selector.ratings.indices.measures import Figures, ratio

DERIVED = ("consistency", "form", "opposition", "venue")

# For each of DERIVED, the least count that earns each grade from 1 to 5. Less than the first is graded 0.
INNINGS = ((1, 50, 100, 125, 150), (1, 5, 10, 12, 15), (1, 3, 5, 7, 10), (1, 2, 3, 4, 5))
HUNDREDS = ((1, 5, 10, 15, 20), (1, 2, 3, 4, 5), (1, 1, 1, 2, 3), (1, 1, 1, 1, 2))
FIFTIES = ((1, 10, 20, 30, 40), (1, 3, 5, 7, 10), (1, 3, 5, 7, 10), (1, 1, 1, 1, 2))
DUCKS = ((1, 5, 10, 15, 20), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5))
HIGHEST = (1, 25, 50, 100, 150)
OVERS = ((1, 100, 250, 500, 1000), (1, 10, 25, 50, 100), (1, 10, 25, 50, 100), (1, 10, 20, 30, 40))
HAULS = ((1, 1, 1, 3, 5), (1, 1, 1, 1, 3), (1, 1, 1, 1, 3), (1, 1, 1, 1, 3))

# Where each higher band of a rate starts. The thesis has only ODIs, on whose scales most T20 players would be graded
# 5 for strike rate. The T20 scales are this project's, as is counting T20 overs as a share of the quota.
AVERAGE = {Format.ODI: (10, 20, 30, 40), Format.T20: (8, 15, 22, 30)}
STRIKE_RATE = {Format.ODI: (50, 60, 80, 100), Format.T20: (90, 110, 125, 140)}
BOWLING_AVERAGE = {Format.ODI: (25, 30, 35, 50), Format.T20: (20, 24, 28, 40)}
BOWLING_STRIKE_RATE = {Format.ODI: (30, 40, 50, 60), Format.T20: (16, 19, 23, 30)}


def _grade(values: Floats, edges: Sequence[int]) -> Floats:
    return np.searchsorted(edges, values, "right").astype(float)


def batting_attribute(name: str, own: Figures, format: Format, weights: Weights | None = None) -> Floats:
    """One of DERIVED, from the figures that it covers; NaN with no innings. Venue needs the `highest` score too."""
    at = DERIVED.index(name)
    grades = [
        1 + _grade(ratio(own["runs"], own["innings"]), AVERAGE[format]),  # the thesis averages over innings
        _grade(own["innings"], INNINGS[at]),
        1 + _grade(100 * own["runs"] / np.maximum(own["balls_faced"], 1), STRIKE_RATE[format]),
        _grade(own["hundreds"], HUNDREDS[at]),
        _grade(own["fifties"], FIFTIES[at]),
        _grade(own["highest"], HIGHEST) if name == "venue" else -_grade(own["ducks"], DUCKS[at]),
    ]
    return np.where(own["innings"] > 0, np.dot(list((weights or THESIS_BATTING).weights.values()), grades), np.nan)


def bowling_attribute(name: str, own: Figures, format: Format, weights: Weights | None = None) -> Floats:
    """The same for a bowler. With no wicket his rates are NaN, which sorts into the worst band."""
    at = DERIVED.index(name)
    grades = [
        _grade(own["balls_bowled"] / BALLS_PER_OVER * Format.ODI.overs / format.overs, OVERS[at]),
        _grade(own["innings_bowled"], INNINGS[at]),
        5 - _grade(ratio(own["balls_bowled"], own["wickets"]), BOWLING_STRIKE_RATE[format]),
        5 - _grade(ratio(own["runs_conceded"], own["wickets"]), BOWLING_AVERAGE[format]),
        _grade(own["four_fors"], HAULS[at]),
    ]
    shares = list(weights.weights.values()) if weights else THESIS_BOWLING[name]
    return np.where(own["innings_bowled"] > 0, np.dot(shares, grades), np.nan)
