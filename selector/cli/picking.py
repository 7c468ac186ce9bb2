"""The commands that choose and arrange players."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.output import engine, errors, progress, rating_of, show
from selector.reports.lineup import lineup_report
from selector.reports.tables import pool_report
from selector.reports.text import plain

Source = Annotated[list[str], Argument(metavar="POOL", help="A team's name, or one or more sheets.")]
Repeated = list[str] | None


def xi(
    source: Source,
    against: options.Against = "average",
    venue: options.Venue = "neutral",
    format: options.Format = None,
    gender: options.Gender = None,
    preset: options.Preset = None,
    rule: Annotated[Repeated, Option(metavar="TEXT", help="A count, such as 'spinners >= 2'. Repeatable.")] = None,
    include: Annotated[Repeated, Option(metavar="PLAYER", help="Must play. Repeatable.")] = None,
    exclude: Annotated[Repeated, Option(metavar="PLAYER", help="Must not play. Repeatable.")] = None,
    keeper: options.Keeper = None,
    bat: options.Bat = None,
    home: options.Home = None,
    overs: options.Overs = None,
    free: options.Free = False,
    team: options.Team = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Pick the best XI, its batting order and its bowling plan."""
    with engine():
        players = selector.pool(
            source, format=format, gender=gender, as_of=as_of, plays_for=team, preset=preset, overs=overs
        )
        lineup = selector.pick_xi(
            players,
            selector.Fixture(against, venue, bat, home, overs),
            rules=rule or (),
            preset=preset,
            include=include or (),
            exclude=exclude or (),
            keeper=keeper,
            free=free,
            rating=rating_of(rating, ahp),
            seed=seed,
        )
    show(lineup_report(lineup), {"lineups": [lineup], "as_of": lineup.as_of}, as_json)


def order(
    source: Annotated[list[str], Argument(metavar="XI", help="The players' names, or a sheet of them.")],
    against: options.Against = "average",
    venue: options.Venue = "neutral",
    format: options.Format = None,
    gender: options.Gender = None,
    preset: options.Preset = None,
    keeper: options.Keeper = None,
    bat: options.Bat = None,
    home: options.Home = None,
    overs: options.Overs = None,
    free: options.Free = False,
    team: options.Team = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """For a given XI: the batting order, the bowling plan, and whom to send in next."""
    with engine():
        players = selector.pool(
            source, format=format, gender=gender, as_of=as_of, plays_for=team, preset=preset, overs=overs
        )
        fixture = selector.Fixture(against, venue, bat, home, overs)
        lineup = selector.best_order(
            players, fixture, preset=preset, keeper=keeper, free=free, rating=rating_of(rating, ahp), seed=seed
        )
    show(lineup_report(lineup), {"lineups": [lineup], "as_of": lineup.as_of}, as_json)


def pool(
    source: Source,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save a .csv or .xlsx sheet to edit and pass back.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace that file if it exists.")] = False,
    format: options.Format = None,
    gender: options.Gender = None,
    team: options.Team = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show the players that a team picks from, and when each last played."""
    with progress():
        players = selector.pool(source, format=format, gender=gender, as_of=as_of, plays_for=team)
    if out:
        selector.save_pool(players, out, overwrite=overwrite)
    show(pool_report(players), players, as_json)
    if out:
        errors.print(plain(f"Saved. Edit it, then run: selector xi {out}"))
    elif not as_json:
        errors.print("To change this pool, add --out pool.csv, edit the sheet and pass it to `selector xi`.")
