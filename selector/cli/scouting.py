"""The commands that judge one player by others."""

from typing import Annotated

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.output import progress, show
from selector.reports.scouting import alike_report, scouting_report


def role(
    player: Annotated[list[str], Argument(metavar="PLAYER|SHEET...", help="A name, or sheets of figures.")],
    competition: Annotated[
        str, Option(metavar="NAME", help="Where he is to play, such as ipl or club; else internationals.")
    ] = "",
    level: options.Level = None,
    level_weight: options.LevelWeight = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    format: options.Format = None,
    gender: options.Gender = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Recommend a role, batting positions and overs, with the five most similar players."""
    with progress():
        found = selector.role(
            player,
            competition=competition,
            format=format,
            gender=gender,
            as_of=as_of,
            level_weight=level_weight,
            **options.sheet_options(column, unit, level),
        )
    show(scouting_report(found), found, as_json)


def similar(
    player: options.Player,
    among: Annotated[
        list[str] | None, Option(metavar="POOL", help="A team, a sheet, or names with commas. Repeatable.")
    ] = None,
    exclude: Annotated[list[str] | None, Option(metavar="PLAYER", help="Not available. Repeatable.")] = None,
    top: Annotated[int, Option(min=1, help="How many to list.")] = 10,
    level: options.Level = None,
    level_weight: options.LevelWeight = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    format: options.Format = None,
    gender: options.Gender = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Find the players most like one, such as a replacement from an auction list."""
    with progress():
        found = selector.similar(
            " ".join(player),
            among or None,
            exclude=exclude or (),
            top=top,
            format=format,
            gender=gender,
            as_of=as_of,
            level_weight=level_weight,
            **options.sheet_options(column, unit, level),
        )
    show(alike_report(found), found, as_json)


COMMANDS = (role, similar)
