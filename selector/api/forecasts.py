"""Forecasts of a match, of a match in play, and of a player's next innings."""

from collections.abc import Sequence
from pathlib import Path

from selector.advice import Advice
from selector.checking import public
from selector.cricket.arguments import Day, Names, Source, day, format_of
from selector.cricket.fixture import Fixture
from selector.cricket.formats import Format
from selector.cricket.player import Pool
from selector.errors import SelectorError
from selector.forecasts import in_play, markov_chain, matches, next_innings
from selector.forecasts.in_play import LiveForecast, LiveMethod
from selector.forecasts.markov_chain import BatterChain
from selector.forecasts.matches import Predictions
from selector.forecasts.next_innings import PlayerForecast
from selector.identity.lookup import find_player
from selector.ratings.registry import Rating, rating_named
from selector.sheets.pools import average_pool, single_player_pool
from selector.sheets.pools import pool as pool_of


@public
def predict(
    source: Source | Pool,
    fixture: Fixture | None = None,
    *,
    method: str | None = None,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | Rating | None = None,
) -> Predictions:
    """The winner and the first-innings total, and where each side is stronger.

    Args:
        source: A pool, a team's name, a sheet or an XI; one of more than a side fields its best. With no fixture, a
            zip, a folder or one file of Cricsheet's matches.
        fixture: The opponent and the place.
        method: "engine", or a classifier such as "svm" or "knn".
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        rating: A rating's name, or one from `rating()`.
    """
    chosen_rating, method = rating_named(rating), matches.method_named(method)
    if not fixture and not isinstance(source, Pool):
        return matches.forecast_files(source, day(as_of), chosen_rating, method)
    fixture = fixture or Fixture()
    if not isinstance(source, Pool):
        source = pool_of(source, format=format, gender=gender, as_of=as_of, overs=fixture.overs)
    return matches.forecast_fixture(source, fixture, chosen_rating, method)


@public
def live(
    source: Source | Pool | None = None,
    fixture: Fixture | None = None,
    *,
    score: str | None = None,
    overs: str | float | None = None,
    target: int | None = None,
    length: str | float | None = None,
    batters: Names = (),
    method: str | None = None,
    competition: str = "",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | Rating | None = None,
) -> LiveForecast:
    """The rest of a match in play: the runs to come, the total and the chance of winning.

    Args:
        source: A part-played Cricsheet file; or with a score, the batting side. By default, an average side.
        fixture: The opponent and the place.
        score: Such as "87/3".
        overs: Those bowled so far, such as "10.2".
        target: The runs that win a chase.
        length: The overs in a shortened innings, such as 12, or "9.2" for nine overs and two balls.
        batters: The two who are in, the striker first.
        method: "engine" or "neighbours".
        competition: That of the average side, such as "ipl".
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        rating: A rating's name, or one from `rating()`.
    """
    live_method, chosen_rating = LiveMethod.parse(method or LiveMethod.ENGINE), rating_named(rating)
    fixture, balls = in_play.with_length(fixture or Fixture(), length)
    if isinstance(source, str | Path) and Path(source).suffix.lower() == ".json":
        if any((score, overs, target, batters, competition, format, gender, fixture != Fixture(overs=fixture.overs))):
            raise SelectorError("A match file gives the score, the sides, the format and the ground. Leave those out.")
        return in_play.rest_of_match(
            in_play.from_file(Path(source).expanduser(), balls, day(as_of), chosen_rating), live_method
        )
    if score is None or overs is None:
        raise SelectorError(
            "Give a match file (*.json), or the score and the overs, like ",
            Advice("score", "87/3"),
            " ",
            Advice("overs", "10.2"),
            ".",
        )
    if source is None:
        source = average_pool(competition, format_of(format), gender, as_of, fixture)
    elif not isinstance(source, Pool):
        source = pool_of(
            source, format=format, gender=gender, as_of=as_of, competition=competition, overs=fixture.overs
        )
    current_score = in_play.typed_score(score, overs, balls, target, source.format)
    return in_play.rest_of_match(
        in_play.from_score(source, fixture, chosen_rating, current_score, batters), live_method
    )


@public
def forecast(
    player: str,
    fixture: Fixture | None = None,
    *,
    position: int | None = None,
    stage: str = "",
    competition: str = "",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | Rating | Sequence[str | Rating] | None = None,
) -> PlayerForecast:
    """A player's next match: his expected runs and wickets, and the chance of each class of them.

    Args:
        player: His name or Cricsheet id.
        fixture: The opponent and the place.
        position: In the batting order. By default, his usual one.
        stage: A knock-out round such as "final", which only the classifiers use.
        competition: Such as "ipl". By default, the opponent's, or else the one that he last played in.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        rating: One or more. By default, the blend and, given a history, the forest.
    """
    fixture = fixture or Fixture()
    pool = single_player_pool(player, format_of(format), competition, fixture, gender, as_of)
    return next_innings.forecast_player(pool, fixture, position, stage, rating)


@public
def markov(
    player: str,
    *,
    order: int | None = None,
    after: str = "",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
) -> BatterChain:
    """A batter's Markov chain: its transition matrix, his next ball, and the distribution of his innings.

    Args:
        player: His name or Cricsheet id.
        order: How many earlier balls the next depends on: 1, or 2, which is the default if two are given.
        after: The runs off his last balls, such as "4, 1".
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
    """
    match_format, (earlier, order) = format_of(format) or Format.T20, markov_chain.read_balls(after, order)
    return markov_chain.batter_chain(
        *find_player(player, gender, as_of, None, match_format), match_format, earlier, order
    )
