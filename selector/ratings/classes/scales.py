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


def batting_attribute(name: str, figures: Figures, format: Format, weights: Weights | None = None) -> Floats:
    """One of DERIVED, from the figures that it covers; NaN with no innings. Venue needs the `highest` score too."""
    scale = DERIVED.index(name)
    grades = [
        1 + _grade(ratio(figures["runs"], figures["innings"]), AVERAGE[format]),  # the thesis averages over innings
        _grade(figures["innings"], INNINGS[scale]),
        1 + _grade(100 * figures["runs"] / np.maximum(figures["balls_faced"], 1), STRIKE_RATE[format]),
        _grade(figures["hundreds"], HUNDREDS[scale]),
        _grade(figures["fifties"], FIFTIES[scale]),
        _grade(figures["highest"], HIGHEST) if name == "venue" else -_grade(figures["ducks"], DUCKS[scale]),
    ]
    return np.where(figures["innings"] > 0, np.dot(list((weights or THESIS_BATTING).weights.values()), grades), np.nan)


def bowling_attribute(name: str, figures: Figures, format: Format, weights: Weights | None = None) -> Floats:
    """One of DERIVED for a bowler; NaN with no innings.

    With no wicket his rates are NaN, which sorts into the worst band.
    """
    scale = DERIVED.index(name)
    grades = [
        _grade(figures["balls_bowled"] / BALLS_PER_OVER * Format.ODI.overs / format.overs, OVERS[scale]),
        _grade(figures["innings_bowled"], INNINGS[scale]),
        5 - _grade(ratio(figures["balls_bowled"], figures["wickets"]), BOWLING_STRIKE_RATE[format]),
        5 - _grade(ratio(figures["runs_conceded"], figures["wickets"]), BOWLING_AVERAGE[format]),
        _grade(figures["four_fors"], HAULS[scale]),
    ]
    shares = list(weights.weights.values()) if weights else THESIS_BOWLING[name]
    return np.where(figures["innings_bowled"] > 0, np.dot(shares, grades), np.nan)
