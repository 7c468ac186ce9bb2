"""The commands about the match records and the ratings."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.output import engine, progress, show
from selector.reports import tables


def update(
    source: Annotated[
        str | None,
        Option("--from", metavar="SOURCE", help="A zip, a folder of matches, or a copy of Cricsheet's site."),
    ] = None,
    attributes: Annotated[str | None, Option(metavar="FILE|URL", help="Where player_meta.rda is.")] = None,
    full: Annotated[bool, Option("--full", help="Fetch all of a site's matches, not only the recent ones.")] = False,
    refit: Annotated[bool, Option("--refit", help="Refit the model even if nothing has changed.")] = False,
    as_json: options.Json = False,
) -> None:
    """Download new matches from Cricsheet, and refit the model."""
    with progress():
        done = selector.update(source, attributes, full=full, refit=refit)
    show(tables.update_report(done), done, as_json)


def stats(
    player: Annotated[list[str], Argument(metavar="PLAYER", help="A name or a Cricsheet id.")],
    competition: options.Competition = None,
    season: Annotated[str | None, Option(metavar="YEAR", help="A calendar year, or a label such as 2024/25.")] = None,
    format: Annotated[str | None, Option(metavar="t20|odi", help="Both, unless given.")] = None,
    gender: options.Gender = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show a player's batting, bowling and fielding totals."""
    with progress():
        found = selector.stats(
            " ".join(player), competition=competition, season=season, format=format, gender=gender, as_of=as_of
        )
    show(tables.stats_report(found), found, as_json)


def rank(
    competition: options.Competition = None,
    top: Annotated[int, Option(min=1, help="How many the table shows. JSON has them all.")] = 25,
    years: Annotated[int, Option(help="Rank those who played in this many recent years.")] = 3,
    format: options.Format = None,
    gender: options.Gender = None,
    rating: options.Rating = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Rank players by the runs that they add to a side."""
    with engine():
        ranking = selector.rank(
            competition=competition, format=format, gender=gender, as_of=as_of, rating=rating, years=years
        )
    show(tables.ranking_report(ranking, top), ranking, as_json)


def predict(
    fixtures: Annotated[Path, Argument(help="A zip or a folder of Cricsheet files, or one file.")],
    rating: options.Rating = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Forecast the winner and the first-innings total of matches that the model has not seen."""
    with engine():
        made = selector.predict(fixtures, as_of=as_of, rating=rating)
    show(tables.predictions_report(made), made, as_json)


def evaluate(
    year: Annotated[list[int] | None, Option(help="A year to test. Repeatable; else the last two.")] = None,
    format: Annotated[str, Option(metavar="t20|odi")] = "t20",
    gender: Annotated[str, Option(metavar="male|female")] = "male",
    rating: options.Rating = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Score forecasts on years that the model had not seen, beside simple baselines."""
    with engine():
        found = selector.evaluate(year or (), format=format, gender=gender, rating=rating, seed=seed)
    show(tables.evaluation_report(found), found, as_json)
