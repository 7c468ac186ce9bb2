"""How good players are: a ranking of many, or the form of one."""

from selector.analysis.form import PlayerForm, player_form
from selector.analysis.ranking import Ranking, ranking
from selector.checking import public
from selector.cricket.arguments import Day, format_of
from selector.cricket.fixture import Fixture
from selector.ratings.periods import model_with
from selector.ratings.registry import Rating, rating_named
from selector.sheets.pools import single_player_pool


@public
def rank(
    *,
    competition: str | None = None,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | Rating | None = None,
    years: int = 3,
) -> Ranking:
    """Players by the runs a match that they add to a side, best first.

    Args:
        competition: Such as "ipl". By default, everyone who played in the format.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        rating: A rating's name, or one from `rating()`.
        years: Rank those who played in this many of the latest calendar years.
    """
    return ranking(*model_with(competition, format_of(format), gender, as_of), competition, rating_named(rating), years)


@public
def form(
    player: str,
    *,
    competition: str = "",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | Rating | None = None,
) -> PlayerForm:
    """One player at a glance: his latest matches, his years, and how good he is in each phase.

    Args:
        player: His name or Cricsheet id.
        competition: That he is measured against. By default, the one that he last played in.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        rating: A rating's name, or one from `rating()`.
    """
    return player_form(single_player_pool(player, format_of(format), competition, Fixture(), gender, as_of), rating)
