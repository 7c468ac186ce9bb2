"""What the match records say of players, with no rating: their totals and the published measures."""

from selector.analysis.measures import MatchChoice, Measures, measures_of
from selector.analysis.stats import Stats, career_stats
from selector.checking import public
from selector.cricket.arguments import Day, day, format_of
from selector.ratings.loading import models_for
from selector.ratings.periods import model_with


@public
def stats(
    player: str,
    *,
    competition: str | None = None,
    season: str | int | None = None,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
) -> Stats:
    """A player's batting, bowling and fielding totals in limited-overs cricket, super overs left out.

    Args:
        player: His name or Cricsheet id.
        competition: Such as "ipl". By default, all.
        season: A calendar year, or a label such as "2024/25".
        format: "t20" or "odi". By default, both.
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
    """
    return career_stats(player, list(models_for(gender, as_of)), competition, season, format_of(format), day(as_of))


@public
def measures(
    *,
    competition: str | None = None,
    season: str | int | None = None,
    event: str | None = None,
    since: Day = None,
    until: Day = None,
    by: str = "batting_index",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
) -> Measures:
    """Each player's totals and published measures in the matches chosen, which are the ranking index's tournament.

    Args:
        competition: Such as "ipl".
        season: A calendar year, or a label such as "2024/25".
        event: A tournament's name, such as "Asia Cup". This and the next two need the history.
        since: The first day that counts.
        until: The last day that counts.
        by: The measure to sort by, such as "bowling_index" or "barr_kantor".
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
    """
    choice = MatchChoice(competition, season, event, day(since), day(until))
    return measures_of(*model_with(competition, format_of(format), gender, as_of), choice, by)
