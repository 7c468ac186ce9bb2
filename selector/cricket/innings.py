"""A player's next innings, in the classes of runs and wickets that it is forecast in."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from selector.cricket.arrays import Floats, Ints

CLASS_STARTS = {"batting": (0, 25, 50, 75, 100), "bowling": (0, 2, 4)}

# The traditional measures that such a forecast starts from, in the order of an AHP matrix.
MEASURES = {
    "batting": ("average", "innings", "strike rate", "hundreds", "fifties", "ducks"),
    "bowling": ("overs", "innings", "strike rate", "average", "hauls"),
}


class ClassForecasts(NamedTuple):
    expected: Floats  # [innings]: runs or wickets
    chances: Floats  # [innings, class]


def class_of(outcomes: Ints, discipline: str) -> Ints:
    """The index of the class that each innings' runs or wickets fall in."""
    return np.searchsorted(CLASS_STARTS[discipline], outcomes, "right") - 1


def class_names(discipline: str) -> list[str]:
    starts = CLASS_STARTS[discipline]
    return [f"{start}-{end - 1}" for start, end in pairwise(starts)] + [f"{starts[-1]}+"]
