"""The commands about the match records and the ratings."""

from typing import Annotated

from typer import Option

import selector
from selector.cli import options
from selector.cli.output import chosen_rating, engine_progress, progress, show
from selector.reports import tables
from selector.reports.backtests import evaluation_report


def update(
    source: Annotated[
        options.Repeated,
        Option(
            "--from", metavar="SOURCE", help="A zip, a folder of matches, or a copy of Cricsheet's site. Repeatable."
        ),
    ] = None,
    attributes: Annotated[str | None, Option(metavar="FILE|URL", help="Where player_meta.rda is.")] = None,
    full: Annotated[bool, Option("--full", help="Fetch all of a site's matches, and drop any withdrawn.")] = False,
    refit: Annotated[bool, Option("--refit", help="Refit the model even if nothing has changed.")] = False,
    only: Annotated[bool, Option("--only", help="Rest on your own history alone, without the built-in model.")] = False,
    reset: Annotated[bool, Option("--reset", help="Forget your history, and go back to the built-in model.")] = False,
    as_json: options.Json = False,
) -> None:
    """Download new matches from Cricsheet, and add them to what the model knows."""
    with progress():
        done = selector.update(source, attributes, full=full, refit=refit, only=only, reset=reset)
    show(tables.update_report(done), done, as_json)


def stats(
    player: options.Player,
    competition: options.Competition = None,
    season: options.Season = None,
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
    top: options.Top = 25,
    years: Annotated[int, Option(help="Rank those who played in this many recent years.")] = 3,
    format: options.Format = None,
    gender: options.Gender = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Rank players by the runs that they add to a side."""
    with engine_progress():
        ranking = selector.rank(
            competition=competition,
            format=format,
            gender=gender,
            as_of=as_of,
            rating=chosen_rating(rating, ahp),
            years=years,
        )
    show(tables.ranking_report(ranking, top), ranking, as_json)


def measures(
    competition: options.Competition = None,
    season: options.Season = None,
    event: Annotated[str | None, Option(metavar="NAME", help='A tournament, such as "Asia Cup".')] = None,
    since: Annotated[str | None, Option(metavar="DATE", help="The first day that counts.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="The last day that counts.")] = None,
    by: Annotated[str, Option(metavar="MEASURE", help="Such as bowling-index or barr-kantor.")] = "batting-index",
    top: options.Top = 25,
    format: options.Format = None,
    gender: options.Gender = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show the ranking index and the other published measures, for a tournament or a period."""
    with progress():
        found = selector.measures(
            competition=competition,
            season=season,
            event=event,
            since=since,
            until=until,
            by=by,
            format=format,
            gender=gender,
            as_of=as_of,
        )
    show(tables.measures_report(found, top), found, as_json)


def evaluate(
    year: Annotated[list[int] | None, Option(help="A year to test. Repeatable; else the last two.")] = None,
    question: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="innings, players, ratings, balls, winners, totals, live or selection. Repeatable; else all.",
        ),
    ] = None,
    plot: options.Plot = None,
    format: Annotated[str, Option(metavar="t20|odi")] = "t20",
    gender: Annotated[str, Option(metavar="male|female")] = "male",
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Score every method on years that the model had not seen, beside simple baselines."""
    with engine_progress():
        found = selector.evaluate(
            year or (),
            questions=question or (),
            format=format,
            gender=gender,
            rating=chosen_rating(rating, ahp),
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
        )
    show(evaluation_report(found), found, as_json)
    if plot:
        selector.plot(found, plot)


COMMANDS = (stats, rank, measures, update, evaluate)
