"""Pools of players: a team's, a sheet's or a typed list's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from selector.api.arguments import Day, day, format_of, models_for
from selector.api.figures import find_player, model_with
from selector.cricket.errors import AmbiguousNameError, SelectorError, UnknownNameError
from selector.cricket.fixture import Fixture
from selector.cricket.formats import Format, Gender
from selector.cricket.names import names_in, squashed, words
from selector.cricket.player import Player, Pool
from selector.history import catalogue, teams
from selector.history.store import replacing
from selector.ratings.model import Model
from selector.sheets import roster
from selector.sheets.players import cells_of
from selector.sheets.settings import Rulebook, is_settings, read_settings
from selector.sheets.table import SUFFIXES, Row, is_sheet, read_table, write_table

Source = str | Path | Sequence[str | Path]


def team(
    name: str, *, format: str | None = None, gender: str | None = None, as_of: Day = None, competition: str = ""
) -> Pool:
    """A team's current players. It is the men's side and T20 unless told otherwise, or unless there is no such side.

    A doubtful name is looked for first among the teams of `competition`.
    """
    model, row = _find_team(name, format_of(format), gender, as_of, competition)
    directory = model.directory
    own, plays_in, chosen = _identity(model, row, format_of(format))
    squad = teams.squad(directory, row, chosen, model.as_of, day(as_of))
    if not len(squad):
        raise SelectorError(
            f"{own} has not played since {directory.teams.last_played[row]}, so it has no current players."
        )
    players = tuple(teams.member(directory, int(person), chosen, plays_in, own) for person in squad)
    if not any(player.keeper for player in players):  # then one who kept long ago will do
        players = tuple(replace(player, keeper=player.keeping > 0) for player in players)
    return Pool(
        own, players, chosen, model.gender, own, plays_in, teams.squad_label(directory, row, chosen), day(as_of)
    )


def _find_team(name: str, format: Format | None, gender: str | None, as_of: Day, competition: str) -> tuple[Model, int]:
    errors = []
    if said := re.fullmatch(r"(.+) (wo)?men(?:'?s)?", name.strip(), re.IGNORECASE):
        name, gender = said[1], gender or (Gender.FEMALE if said[2] else Gender.MALE)
    for model in models_for(gender, as_of):
        try:
            return model, teams.find_team(model.directory, name, format, competition)
        except AmbiguousNameError:
            raise
        except UnknownNameError as error:
            errors.append(error)
    if words(name) == ("afghanistan",):
        raise SelectorError("Cricsheet withholds Afghanistan's matches. List the players in a sheet instead.")
    raise max(errors, key=lambda error: bool(error.candidates))


def _identity(model: Model, row: int, format: Format | None) -> tuple[str, str, Format]:
    """A team's name, its competition and the format, which is its own unless one is given."""
    known = model.directory.teams
    format = format or list(Format)[known.format[row]]
    competition = catalogue.INTERNATIONALS[format] if known.international[row] else str(known.competition[row])
    return str(known.name[row]), competition, format


def pool(
    source: Source,
    *,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    plays_for: str | None = None,
    competition: str = "",
    preset: str | None = None,
    overs: int | None = None,
) -> Pool:
    """The pool that `source` means: a team's name, one or more sheets, or several players' names.

    Names are looked for first in the team that they play for. That is `plays_for`, or the sheet's `team` column, or
    the one team that most of the names fit. Players of no one team are taken to play in `competition`.
    The match's `preset` and `overs`, if given, settle a format, a gender or a competition that is not.
    """
    league = ""
    preset = read_settings(preset, Rulebook).preset if preset and is_settings(preset) else preset
    if preset:
        rules = catalogue.preset(preset)
        format, gender, league = format or rules.format, gender or rules.gender, rules.competition
    competition = competition or league
    if overs and overs > Format.T20.overs:
        format = format or Format.ODI
    given = [str(each) for each in ([source] if isinstance(source, str | Path) else source)]
    if given and all(map(is_sheet, given)):
        paths = [Path(each).expanduser() for each in given]
        tables = [read_table(path) for path in paths]
        rows, title = [row for table in tables for row in table.rows], ", ".join(path.name for path in paths)
        unused = sorted(
            {
                heading
                for table in tables
                for heading in table.unused
                if squashed(heading) not in ("value", "price", "tags")
            }
        )
        notes = (
            [f"These columns of {title} count only where a rule or an objective names them: {', '.join(unused)}."]
            if unused
            else []
        )
    elif len(names := names_in(given)) == 1:
        return team(names[0], format=format, gender=gender, as_of=as_of, competition=competition)
    else:
        rows, title, notes = [Row("", {"name": name}) for name in names], "the names given", []
    roster.check_size(rows)
    asked = format_of(format or roster.shared_cell(rows, "format"))
    model, own = _team_of(rows, plays_for, asked, gender or roster.shared_cell(rows, "gender"), as_of, competition)
    directory = model.directory
    if own is None:
        chosen = asked or Format.T20
        name, plays_in, circles = "", competition or catalogue.INTERNATIONALS[chosen], []
    else:
        name, plays_in, chosen = _identity(model, own, asked)
        circles = roster.circles_of(directory, own, teams.squad(directory, own, chosen, model.as_of, None))
    plays_in = league or plays_in
    players, doubts = roster.players_in(directory, rows, circles, model.gender, chosen, plays_in, name)
    label, shown = f"the {len(players)} players of {title}", Path(given[0]).stem if is_sheet(given[0]) else "Named XI"
    return Pool(name or shown, players, chosen, model.gender, name, plays_in, label, day(as_of), (*notes, *doubts))


def _team_of(
    rows: list[Row], plays_for: str | None, format: Format | None, gender: str | None, as_of: Day, competition: str
) -> tuple[Model, int | None]:
    if named := plays_for or roster.shared_cell(rows, "team"):
        try:
            return _find_team(named, format, gender, as_of, competition)
        except UnknownNameError:
            if plays_for:  # a sheet may well name a club that the records lack
                raise
    for model in models_for(gender, as_of):
        if (own := roster.evident_team(model.directory, rows, format)) is not None:
            return model, own
    return next(models_for(gender, as_of)), None


def outsider(own: Pool, name: str) -> Player:
    """A player from the records, as he would stand in the pool's team."""
    model, row = find_player(name, own.gender, own.as_of, own.competition, own.format)
    return teams.member(model.directory, row, own.format, own.competition, own.team)


def _named_opponent(fixture: Fixture, format: Format | None, gender: str | None, as_of: Day) -> Pool | None:
    """The opponent, whose competition and format are the match's where nothing else says."""
    if isinstance(fixture.against, Pool):
        return fixture.against
    return None if fixture.against_average else pool(fixture.against, format=format, gender=gender, as_of=as_of)


def average_pool(competition: str, format: Format | None, gender: str | None, as_of: Day, fixture: Fixture) -> Pool:
    """A side with no named players, in the competition given or else the opponent's."""
    if not competition and (rivals := _named_opponent(fixture, format, gender, as_of)):
        return replace(rivals, name="The batting side", players=(), team="", label="", notes=())
    format = format or (Format.ODI if (fixture.overs or 0) > Format.T20.overs else None)
    model, _, chosen = model_with(competition, format, gender, as_of)
    key = catalogue.competition(competition or catalogue.INTERNATIONALS[chosen]).key
    return Pool("The batting side", (), chosen, model.gender, "", key, "", day(as_of))


def players_pool(
    name: str, format: Format | None, competition: str, fixture: Fixture, gender: str | None, as_of: Day
) -> Pool:
    """One player in his latest team of the competition: the one given, or else the opponent's, or else any."""
    if competition:
        format = model_with(competition, format, gender, as_of)[2]
    if (rivals := _named_opponent(fixture, format, gender, as_of)) and not competition:
        competition, format = rivals.competition, rivals.format
    model, row = find_player(name, gender, as_of, competition, format)
    caps, known = model.directory.caps, model.directory.teams
    own = caps.team[caps.player == row][np.argsort(caps.last_played[caps.player == row], kind="stable")[::-1]]
    format = format or (Format.T20 if (known.format[own] == Format.T20.axis).any() else Format.ODI)
    sides = [
        _identity(model, team, format)[:2]
        for team in own
        if known.international[team] or known.format[team] == format.axis
    ]
    key = (
        catalogue.competition(competition).key
        if competition
        else sides[0][1]
        if sides
        else catalogue.INTERNATIONALS[format]
    )
    team = next((name for name, plays_in in sides if plays_in == key), "")
    team = "" if rivals and rivals.team == team else team  # he has left them, then
    player = teams.member(model.directory, row, format, key, team)
    return Pool(player.name, (player,), format, model.gender, team, key, "", day(as_of))


def save_pool(pool: Pool, path: str | Path, *, overwrite: bool = False) -> None:
    """Write the pool as a CSV or xlsx sheet, to edit and pass back."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in SUFFIXES:
        raise SelectorError(f"Cannot save '{path.name}': end the name in .csv or .xlsx.")
    if path.exists() and not overwrite:
        raise SelectorError(f"{path} exists, and may hold your edits. Choose another name, or use --overwrite.")
    context = {"team": pool.team, "format": str(pool.format), "gender": str(pool.gender)}
    try:
        with replacing(path) as draft:
            write_table(draft, [cells_of(player) | context | dict(player.facts) for player in pool.players])
    except OSError as error:
        raise SelectorError(f"Cannot save {path}: {error.strerror}.") from error
