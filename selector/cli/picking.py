"""The commands that choose and arrange players."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.options import Repeated
from selector.cli.output import errors, progress, show
from selector.cli.selection_options import SelectionRequest, Source, with_selection_options
from selector.errors import SelectorError
from selector.reports import choices
from selector.reports.lineup import lineup_report
from selector.reports.sheets import sheet_report
from selector.reports.squads import squad_report
from selector.reports.tables import pool_report
from selector.reports.text import plain
from selector.reports.whatifs import study_report

Printer = Callable[[], None]
Objectives = Annotated[
    str,
    Option(metavar="NAMES", help="Two to four of batting, bowling, fielding, cost, win, risk and a sheet's columns."),
]


def _lineup_printer(lineup: selector.Lineup, request: SelectionRequest) -> Printer:
    return lambda: show(lineup_report(lineup), lineup, request.as_json)


@with_selection_options
def xi(
    request: SelectionRequest,
    top: Annotated[int, Option(help="How many sides to give.")] = 1,
    apart: Annotated[int, Option(help="The fewest changes between any two of them.")] = 1,
    draws: Annotated[int | None, Option(help="For how often each player is picked; 200 with --top.")] = None,
    method: Annotated[str, Option(metavar="ip|nsga2", help="nsga2 gives the knee of a front.")] = "ip",
    objectives: Objectives = "",
) -> Printer:
    """Pick the best XI, its batting order and its bowling plan."""
    if method.strip().lower() == "ip":
        if objectives:
            raise SelectorError("Objectives are for a front. Add --method nsga2, or use `selector front`.")
        found = selector.pick_xis(*request.arguments, top=top, apart=apart, draws=draws, **request.options)
        return lambda: show(choices.selection_report(found), found, request.as_json)
    if method.strip().lower() != "nsga2" or top != 1 or apart != 1 or draws:
        raise SelectorError("The method is ip, or nsga2 for one side. For NSGA-II's other sides, use `selector front`.")
    return _lineup_printer(
        selector.knee_xi(*request.arguments, objectives=objectives or "batting,bowling", **request.options), request
    )


@with_selection_options
def order(request: SelectionRequest) -> Printer:
    """For a given XI: the batting order, the bowling plan, and whom to send in next."""
    return _lineup_printer(selector.best_order(*request.arguments, **request.options), request)


@with_selection_options
def front(
    request: SelectionRequest,
    objectives: Objectives = "batting,bowling",
    method: Annotated[str, Option(metavar="nsga2|exact", help="exact needs objectives that are sums.")] = "nsga2",
    mine: Annotated[
        str, Option(metavar="XI", help="Your own XI in order, with commas, to place against the front.")
    ] = "",
    plot: options.Plot = None,
) -> Printer:
    """Show the sides that trade objectives off best, and their knee."""
    found = selector.front(*request.arguments, objectives=objectives, method=method, mine=mine, **request.options)
    if plot:
        selector.plot(found, plot)
    return lambda: show(choices.front_report(found), found, request.as_json)


@with_selection_options
def squad(
    request: SelectionRequest,
    size: Annotated[int, Option(help="How many players.")] = 15,
    absence: Annotated[float, Option(help="The chance that a player misses a match.")] = 0.1,
) -> Printer:
    """Pick a squad for a series. Repeat --vs and --venue for its fixtures."""
    found = selector.squad(request.pool, request.fixtures, size=size, absence=absence, **request.options)
    return lambda: show(squad_report(found), found, request.as_json)


@with_selection_options
def whatif(
    request: SelectionRequest,
    scenarios: Annotated[list[Path] | None, Option(metavar="FILE", help="A TOML file of scenarios.")] = None,
    xi: Annotated[str, Option(metavar="NAMES", help="Your own XI in batting order, with commas.")] = "",
    swap: Annotated[Repeated, Option(metavar="OUT=IN", help="Repeatable, as are the next three.")] = None,
    promote: Annotated[Repeated, Option(metavar="PLAYER=POSITION")] = None,
    injure: Annotated[Repeated, Option(metavar="PLAYER")] = None,
    form: Annotated[Repeated, Option(metavar="PLAYER=RUNS", help="Per 100 balls, such as Kohli=+10.")] = None,
    change: Annotated[
        Repeated,
        Option(metavar="WHAT=VALUE", help="The match's against, venue, home, bat, par or spin, such as par=200."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> Printer:
    """Score your own XI, or any change to the side or the match, against the best side."""
    typed = selector.Scenario.typed(xi, swap or (), promote or (), injure or (), form or (), change or ())
    all_scenarios: list[Path | selector.Scenario] = list(scenarios or ())
    if typed != selector.Scenario():
        all_scenarios.append(typed)
    found = selector.whatif(
        *request.arguments, scenarios=all_scenarios, jobs=jobs, scheduler=scheduler, **request.options
    )
    return lambda: show(study_report(found), found, request.as_json)


def pool(
    source: Source,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save a .csv or .xlsx sheet to edit and pass back.")
    ] = None,
    overwrite: options.Overwrite = False,
    format: options.Format = None,
    gender: options.Gender = None,
    team: options.Team = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    level: options.Level = None,
    level_weight: options.LevelWeight = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show the players that a team picks from, and when each last played."""
    sheet = options.sheet_options(column, unit, level)
    with progress():
        players = selector.pool(
            source, format=format, gender=gender, as_of=as_of, plays_for=team, level_weight=level_weight, **sheet
        )
    if out:
        selector.save_pool(players, out, overwrite=overwrite)
    show(pool_report(players), players, as_json)
    if out:
        errors.print(plain(f'Saved. Edit it, then run: selector xi "{out}"'), soft_wrap=True)
    elif not as_json:
        errors.print("To change this pool, add --out pool.csv, edit the sheet and pass it to `selector xi`.")


def players(
    sheets: Annotated[list[str], Argument(metavar="SHEET...", help="CSV, TSV or xlsx. Several are joined by player.")],
    format: options.Format = None,
    gender: options.Gender = None,
    preset: options.Preset = None,
    team: options.Team = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    level: options.Level = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
) -> None:
    """Show how sheets are understood: each column, and whose record each row is."""
    sheet = options.sheet_options(column, unit, level)
    with progress():
        found = selector.players(
            sheets, format=format, gender=gender, preset=preset, as_of=as_of, plays_for=team, **sheet
        )
    show(sheet_report(found), found, as_json)


COMMANDS = (xi, order, front, squad, whatif, pool, players)
