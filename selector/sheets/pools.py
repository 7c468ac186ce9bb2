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
from selector.history.contracts import contracts_of, signing
from selector.identity.lookup import find_player, find_side, identity_of
from selector.identity.names import names_in
from selector.ratings.loading import models_for
from selector.ratings.periods import model_with
from selector.sheets.assembly import Context, pool_of, roster_of, sheet_rows
from selector.sheets.clubs import recorded_names
from selector.sheets.estimates import scouted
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
    model, row = find_side(name, format_of(format), gender, as_of, competition)
    directory = model.directory
    own, plays_in, chosen = identity_of(model, row, format_of(format))
    squad = teams.squad(directory, row, chosen, day(as_of))
    if not len(squad):
        raise SelectorError(
            f"{own} has not played since {directory.teams.last_played[row]}, so it has no current players."
        )
    lapsed = standing.lapsed(directory, model.totals, row, chosen, squad).tolist()
    members = [
        replace(teams.member(directory, person, chosen, plays_in, own), lapsed=out)
        for person, out in zip(squad.tolist(), lapsed, strict=True)
    ]
    players, notes = standing.with_keeper(own, members, model.totals, chosen, squad)
    contracts = contracts_of(directory, row, day(as_of))
    players += [signing(each, chosen) for each in contracts if directory.people.row(each["id"]) is None]
    label = teams.squad_label(directory, model.totals.periods, row, chosen, day(as_of))
    return Pool(own, tuple(players), chosen, model.gender, own, plays_in, label, day(as_of), tuple(notes))


def _given(source: Source) -> list[Sheet]:
    return list(source) if isinstance(source, Sequence) and not isinstance(source, str) else [source]


def sheets_in(source: Source) -> list[Sheet]:
    """None for a team's or players' names."""
    given = _given(source)
    if any(map(is_sheet, given)) and not all(map(is_sheet, given)):
        other = next(each for each in given if not is_sheet(each))
        raise SelectorError(f"'{str(other)[:80]}' is not a sheet. Give only sheets, ending in .csv, .tsv or .xlsx.")
    return list(filter(is_sheet, given))


def context_of(
    format: str | None,
    gender: str | None,
    as_of: Day,
    plays_for: str | None,
    competition: str,
    preset: str | Path | None,
    level: str | None,
) -> Context:
    """The match's `preset` settles a format, a gender or a competition that is not given."""
    league = ""
    preset = read_settings(preset, Rulebook).preset if preset and is_settings(preset) else preset
    if preset:
        rules = catalogue.preset(str(preset))
        format, gender, league = format or rules.format, gender or rules.gender, rules.competition
    return Context(format, gender, as_of, plays_for, competition or league, league, (level or "").strip().lower())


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
    context = context_of(format, gender, as_of, plays_for, competition, preset, level)
    if overs and overs > Format.T20.overs:
        context = replace(context, format=context.format or Format.ODI)
    if sheets := sheets_in(source):
        rows, _, notes = sheet_rows(sheets, columns or {}, unit, ids or {})
        found = roster_of(rows, context, Path(name_of(sheets[0])).stem)
        files = tuple(str(Path(each).expanduser().resolve()) for each in sheets if isinstance(each, str | Path))
        return replace(scouted(pool_of(found, ", ".join(map(name_of, sheets)), notes), level_weight), sheets=files)
    if columns or unit or level or ids or level_weight is not None:
        raise SelectorError("A column, a unit, a level or an id describes a sheet. Give a sheet, or leave it out.")
    if len(names := names_in(list(map(str, _given(source))))) == 1:
        return team(
            names[0], format=context.format, gender=context.gender, as_of=as_of, competition=context.competition
        )
    return pool_of(roster_of([Row("", {"name": name}) for name in names], context, "Named XI"), "the names given", ())


def as_pool(source: Pool | Source, fixture: Fixture | None = None, preset: str | Path | None = None) -> Pool:
    """A pool as it is; or the one that `source` means for this match, which is like an opponent given as a pool."""
    if isinstance(source, Pool):
        return source
    overs, rivals = (fixture.overs, fixture.against) if fixture else (None, None)
    if isinstance(rivals, Pool):
        return pool(source, format=rivals.format, gender=rivals.gender, as_of=rivals.as_of, preset=preset)
    return pool(source, preset=preset, overs=overs)


def team_names(own: Pool, texts: Sequence[str]) -> dict[str, str]:
    """The records' name for each of a sheet's teams, such as "RCB" or "Gujrat Titans". An unknown one keeps its own."""
    known = recorded_names(next(models_for(own.gender, own.as_of)).directory, texts, own.competition)
    return {text: known.get(text, text) for text in texts}


def outsider(own: Pool, name: str) -> tuple[Player, tuple[str, ...]]:
    """A player from the records, as he would stand in the pool's team, and any note of how the name was read."""
    model, row, notes = find_player(name, own.gender, own.as_of, own.competition, own.format)
    return teams.member(model.directory, row, own.format, own.competition, own.team), notes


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
    model, row, notes = find_player(name, gender, as_of, competition, format)
    caps, known = model.directory.caps, model.directory.teams
    own = caps.team[caps.player == row][np.argsort(caps.last_played[caps.player == row], kind="stable")[::-1]]
    format = format or (Format.T20 if (known.format[own] == Format.T20.axis).any() else Format.ODI)
    sides = [
        identity_of(model, team, format)[:2]
        for team in own
        if known.international[team] or known.format[team] == format.axis
    ]
    if competition:
        key = catalogue.competition(competition).key
    else:
        key = sides[0][1] if sides else catalogue.INTERNATIONALS[format]
    team = next((name for name, plays_in in sides if plays_in == key), "")
    team = "" if rivals and rivals.team == team else team  # he has left them, then
    player = teams.member(model.directory, row, format, key, team)
    return Pool(player.name, (player,), format, model.gender, team, key, "", day(as_of), notes)
