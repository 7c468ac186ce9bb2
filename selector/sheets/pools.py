"""Pools of players: a team's, a sheet's or a typed list's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from selector.checking import public
from selector.cricket.arguments import Day, Sheet, Source, day, format_of
from selector.cricket.fixture import Fixture
from selector.cricket.formats import Format
from selector.cricket.player import Player, Pool
from selector.errors import SelectorError
from selector.history import catalogue, standing, teams
from selector.history.contracts import contracted_newcomer, contracts_of
from selector.identity.lookup import find_player, find_team_and_model, identity_of
from selector.identity.names import names_in
from selector.ratings.loading import models_for
from selector.ratings.periods import model_with
from selector.sheets.assembly import PoolOptions, pool_of, roster_of, sheet_rows
from selector.sheets.clubs import recorded_names
from selector.sheets.estimates import with_estimates
from selector.sheets.grid import is_sheet, name_of
from selector.sheets.rows import Row
from selector.sheets.settings import Rulebook, is_settings, read_settings


@public
def team(
    name: str, *, format: str | None = None, gender: str | None = None, as_of: Day = None, competition: str = ""
) -> Pool:
    """A team's current players. It is the men's side and T20 unless told otherwise, or unless there is no such side.

    Args:
        name: Such as "Mumbai Indians", "MI" or "India Women".
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        competition: Where a name that fits several teams is looked for first, such as "ipl".
    """
    model, row = find_team_and_model(name, format_of(format), gender, as_of, competition)
    directory = model.directory
    team_name, plays_in, team_format = identity_of(model, row, format_of(format))
    squad = teams.squad(directory, row, team_format, day(as_of))
    if not len(squad):
        raise SelectorError(
            f"{team_name} has not played since {directory.teams.last_played[row]}, so it has no current players."
        )
    lapsed = standing.lapsed(directory, model.totals, row, team_format, squad).tolist()
    members = [
        replace(teams.team_member(directory, person, team_format, plays_in, team_name), lapsed=is_lapsed)
        for person, is_lapsed in zip(squad.tolist(), lapsed, strict=True)
    ]
    players, notes = standing.with_keeper(team_name, members, model.totals, team_format, squad)
    contracts = contracts_of(directory, row, day(as_of))
    players += [
        contracted_newcomer(each, team_format) for each in contracts if directory.people.row(each["id"]) is None
    ]
    label = teams.squad_label(directory, model.totals.periods, row, team_format, day(as_of))
    return Pool(
        team_name, tuple(players), team_format, model.gender, team_name, plays_in, label, day(as_of), tuple(notes)
    )


def _as_list(source: Source) -> list[Sheet]:
    return list(source) if isinstance(source, Sequence) and not isinstance(source, str) else [source]


def sheets_in(source: Source) -> list[Sheet]:
    """The sheets in `source`: an empty list if it is a team's name or players' names. A mixture is an error."""
    parts = _as_list(source)
    if any(map(is_sheet, parts)) and not all(map(is_sheet, parts)):
        other = next(each for each in parts if not is_sheet(each))
        raise SelectorError(f"'{str(other)[:80]}' is not a sheet. Give only sheets, ending in .csv, .tsv or .xlsx.")
    return list(filter(is_sheet, parts))


def pool_options(
    format: str | None,
    gender: str | None,
    as_of: Day,
    plays_for: str | None,
    competition: str,
    preset: str | Path | None,
    level: str | None,
) -> PoolOptions:
    """The user's options, with a format, a gender or a competition that is not given taken from the `preset`."""
    league = ""
    preset = read_settings(preset, Rulebook).preset if preset and is_settings(preset) else preset
    if preset:
        rules = catalogue.preset(str(preset))
        format, gender, league = format or rules.format, gender or rules.gender, rules.competition
    return PoolOptions(format, gender, as_of, plays_for, competition or league, league, (level or "").strip().lower())


@public
def pool(
    source: Source,
    *,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    plays_for: str | None = None,
    competition: str = "",
    preset: str | Path | None = None,
    overs: int | None = None,
    columns: Mapping[str, str] | None = None,
    unit: str | None = None,
    level: str | None = None,
    level_weight: float | None = None,
    ids: Mapping[str | int, str] | None = None,
) -> Pool:
    """The players to pick from. Names are looked for first in their team: as stated, or the one that most fit.

    Args:
        source: A team's name, one or more sheets or DataFrames, or several players' names.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        plays_for: The players' team. Of a sheet of several teams, only its rows are kept.
        competition: Where players of no one team play, such as "ipl".
        preset: The match's rules, which settle a format, a gender or a competition that is not given.
        overs: The match's length, which settles the format if that is not given.
        columns: What a sheet's unusual headings mean, such as {"Fee": "price"}.
        unit: That of a sheet's bare prices: "crore", "lakh" or "rupees".
        level: Where a sheet's figures were made, such as "club".
        level_weight: What figures of that level are worth.
        ids: By a row's name or its `listing.row`, a Cricsheet id or "new".
    """
    options = pool_options(format, gender, as_of, plays_for, competition, preset, level)
    if overs and overs > Format.T20.overs:
        options = replace(options, format=options.format or Format.ODI)
    if sheets := sheets_in(source):
        rows, _, notes = sheet_rows(sheets, columns or {}, unit, ids or {})
        roster = roster_of(rows, options, Path(name_of(sheets[0])).stem)
        files = tuple(str(Path(each).expanduser().resolve()) for each in sheets if isinstance(each, str | Path))
        return replace(
            with_estimates(pool_of(roster, ", ".join(map(name_of, sheets)), notes), level_weight), sheets=files
        )
    if columns or unit or level or ids or level_weight is not None:
        raise SelectorError("A column, a unit, a level or an id describes a sheet. Give a sheet, or leave it out.")
    if len(names := names_in(list(map(str, _as_list(source))))) == 1:
        return team(
            names[0], format=options.format, gender=options.gender, as_of=as_of, competition=options.competition
        )
    return pool_of(roster_of([Row("", {"name": name}) for name in names], options, "Named XI"), "the names given", ())


def as_pool(source: Pool | Source, fixture: Fixture | None = None, preset: str | Path | None = None) -> Pool:
    """`source` itself if it is a pool, or else the pool that it names for this match.

    An opponent that is given as a pool settles the format, the gender and the date.
    """
    if isinstance(source, Pool):
        return source
    overs, opponent = (fixture.overs, fixture.against) if fixture else (None, None)
    if isinstance(opponent, Pool):
        return pool(source, format=opponent.format, gender=opponent.gender, as_of=opponent.as_of, preset=preset)
    return pool(source, preset=preset, overs=overs)


def team_names(pool: Pool, texts: Sequence[str]) -> dict[str, str]:
    """The records' name for each of a sheet's teams, such as "RCB" or "Gujrat Titans". An unknown one keeps its own."""
    recorded = recorded_names(next(models_for(pool.gender, pool.as_of)).directory, texts, pool.competition)
    return {text: recorded.get(text, text) for text in texts}


def player_from_records(pool: Pool, name: str) -> tuple[Player, tuple[str, ...]]:
    """A player from the records, as he would stand in the pool's team, and any note of how the name was read."""
    model, row, notes = find_player(name, pool.gender, pool.as_of, pool.competition, pool.format)
    return teams.team_member(model.directory, row, pool.format, pool.competition, pool.team), notes


def _named_opponent(fixture: Fixture, format: Format | None, gender: str | None, as_of: Day) -> Pool | None:
    """The opponent's pool, or None for an average side. It settles the competition and format if nothing else does."""
    if isinstance(fixture.against, Pool):
        return fixture.against
    return None if fixture.against_average else pool(fixture.against, format=format, gender=gender, as_of=as_of)


def average_pool(competition: str, format: Format | None, gender: str | None, as_of: Day, fixture: Fixture) -> Pool:
    """A side with no named players, in the competition given or else the opponent's."""
    if not competition and (opponent := _named_opponent(fixture, format, gender, as_of)):
        return replace(opponent, name="The batting side", players=(), team="", label="", notes=())
    format = format or (Format.ODI if (fixture.overs or 0) > Format.T20.overs else None)
    model, _, model_format = model_with(competition, format, gender, as_of)
    key = catalogue.competition(competition or catalogue.INTERNATIONALS[model_format]).key
    return Pool("The batting side", (), model_format, model.gender, "", key, "", day(as_of))


def single_player_pool(
    name: str, format: Format | None, competition: str, fixture: Fixture, gender: str | None, as_of: Day
) -> Pool:
    """A pool of one player, in his latest team in the competition: the one given, or the opponent's, or else any."""
    if competition:
        format = model_with(competition, format, gender, as_of)[2]
    if (opponent := _named_opponent(fixture, format, gender, as_of)) and not competition:
        competition, format = opponent.competition, opponent.format
    model, row, notes = find_player(name, gender, as_of, competition, format)
    caps, all_teams = model.directory.caps, model.directory.teams
    latest_first = caps.team[caps.player == row][np.argsort(caps.last_played[caps.player == row], kind="stable")[::-1]]
    format = format or (Format.T20 if (all_teams.format[latest_first] == Format.T20.axis).any() else Format.ODI)
    sides = [
        identity_of(model, team, format)[:2]
        for team in latest_first
        if all_teams.international[team] or all_teams.format[team] == format.axis
    ]
    if competition:
        key = catalogue.competition(competition).key
    else:
        key = sides[0][1] if sides else catalogue.INTERNATIONALS[format]
    team = next((name for name, plays_in in sides if plays_in == key), "")
    team = "" if opponent and opponent.team == team else team  # if he is to play against them, he has left them
    player = teams.team_member(model.directory, row, format, key, team)
    return Pool(player.name, (player,), format, model.gender, team, key, "", day(as_of), notes)
