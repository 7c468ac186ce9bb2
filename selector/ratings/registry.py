"""The ratings that commands can use, by name."""

from collections.abc import Callable, Sequence

import numpy as np

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format
from selector.cricket.player import Player, Style
from selector.ratings.model import Model
from selector.ratings.profiles import Profiles

Rating = Callable[[Model, Sequence[Player], Format, str], Profiles]
"""Gives the players' profiles in a format. The last argument is the level at which newcomers are rated."""


def ball_rating(model: Model, players: Sequence[Player], format: Format, level: str) -> Profiles:
    spin = np.array([player.style is Style.SPIN for player in players], float)
    return model.ball.profiles(model.ball.rows(model.directory.people, players), spin, format, level)


RATINGS: dict[str, Rating] = {"ball": ball_rating}
DEFAULT_RATING = "ball"


def rating_named(name: str | None) -> Rating:
    try:
        return RATINGS[(name or DEFAULT_RATING).strip().lower()]
    except KeyError:
        raise SelectorError(f"Unknown rating '{name}'. The ratings are: {', '.join(RATINGS)}.") from None
