"""The commands that forecast matches and players' innings."""

from typing import Annotated

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.output import chosen_rating, engine_progress, progress, show
from selector.reports import forecasts


def predict(
    source: Annotated[
        str, Argument(help="A team, a sheet or an XI with commas; or a zip, a folder or one file from Cricsheet.")
    ],
    opponent: Annotated[str | None, Argument(help="The other team, sheet or XI.")] = None,
    against: Annotated[str | None, Option("--vs", metavar="OPPONENT", help="The same as the second argument.")] = None,
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help="engine; svm, svm-linear or svm-poly; knn, logistic, naive-bayes, tree, forest or svm-strength.",
        ),
    ] = "engine",
    venue: options.Venue = "neutral",
    bat: options.Bat = None,
    home: options.Home = None,
    overs: options.Overs = None,
    par: options.Par = None,
    spin: options.Spin = 0,
    plot: options.Plot = None,
    format: options.Format = None,
    gender: options.Gender = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Forecast the winner and the first-innings total, and show where each side is stronger."""
    fixture = selector.Fixture(opponent or against or "average", venue, bat, home, overs, par, spin)
    with engine_progress():
        result = selector.predict(
            source,
            fixture if opponent or against or fixture != selector.Fixture() else None,
            method=method,
            format=format,
            gender=gender,
            as_of=as_of,
            rating=chosen_rating(rating, ahp),
        )
        if plot:
            selector.plot(result, plot)
    show(forecasts.predictions_report(result), result, as_json)


def live(
    source: Annotated[
        str | None,
        Argument(help="A part-played Cricsheet file; or the batting team, sheet or XI; else an average side."),
    ] = None,
    score: Annotated[str | None, Option(metavar="RUNS/WICKETS", help="Such as 87/3.")] = None,
    overs: Annotated[str | None, Option(metavar="BOWLED", help="Such as 10.2.")] = None,
    target: Annotated[int | None, Option(help="The runs that win a chase.")] = None,
    batters: Annotated[str, Option(metavar="PAIR", help="The two who are in, with a comma, the striker first.")] = "",
    length: Annotated[str | None, Option(metavar="OVERS", help="Of a shortened innings, such as 12 or 9.2.")] = None,
    method: Annotated[str, Option(metavar="engine|neighbours")] = "engine",
    against: options.Against = "average",
    venue: options.Venue = "neutral",
    home: options.Home = None,
    par: options.Par = None,
    spin: options.Spin = 0,
    competition: options.Competition = None,
    format: options.Format = None,
    gender: options.Gender = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Forecast a match in play: the runs in each five overs to come, the total and the chance of winning."""
    with engine_progress():
        result = selector.live(
            source,
            selector.Fixture(against, venue, None, home, None, par, spin),
            length=length,
            score=score,
            overs=overs,
            target=target,
            batters=batters,
            method=method,
            competition=competition or "",
            format=format,
            gender=gender,
            as_of=as_of,
            rating=chosen_rating(rating, ahp),
        )
    show(forecasts.live_report(result), result, as_json)


def forecast(
    player: options.Player,
    against: options.Against = "average",
    venue: options.Venue = "neutral",
    bat: options.Bat = None,
    home: options.Home = None,
    position: Annotated[int | None, Option(help="In the batting order; else his usual one.")] = None,
    stage: Annotated[str, Option(metavar="ROUND", help="quarter-final, semi-final or final.")] = "",
    competition: options.Competition = None,
    format: options.Format = None,
    gender: options.Gender = None,
    rating: Annotated[
        list[str] | None, Option(metavar="NAME", help="Any rating. Repeatable; else blend and forest.")
    ] = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Forecast a player's runs and wickets in his next match."""
    with engine_progress():
        result = selector.forecast(
            " ".join(player),
            selector.Fixture(against, venue, bat, home),
            position=position,
            stage=stage,
            competition=competition or "",
            format=format,
            gender=gender,
            as_of=as_of,
            rating=[chosen_rating(name, ahp) for name in rating or (["forest"] if ahp else [])],
        )
    show(forecasts.forecast_report(result), result, as_json)


def markov(
    player: options.Player,
    order: Annotated[int | None, Option(metavar="1|2", help="How many earlier balls the next depends on.")] = None,
    after: Annotated[str, Option(metavar="RUNS", help='The runs off his last balls, such as "4,1".')] = "",
    format: options.Format = None,
    gender: options.Gender = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show a batter's Markov matrix, his next ball and the distribution of his innings."""
    with progress():
        chain = selector.markov(" ".join(player), order=order, after=after, format=format, gender=gender, as_of=as_of)
    show(forecasts.chain_report(chain), chain, as_json)


def ahp(
    matrix: Annotated[str | None, Argument(metavar="FILE", help="A CSV or xlsx sheet; else the thesis's own.")] = None,
    as_json: options.Json = False,
) -> None:
    """Show the weights and the consistency ratio of an AHP matrix, for use with --ahp."""
    found = selector.ahp(matrix)
    show(forecasts.weights_report(found), found, as_json)


COMMANDS = (predict, live, forecast, markov, ahp)
