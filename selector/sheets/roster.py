"""Who the names in a sheet or a typed list are."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selector.cricket.arrays import Ints
from selector.cricket.errors import SelectorError, UnknownNameError
from selector.cricket.formats import Format, Gender
from selector.cricket.names import Entry, Fit, Words, all_fits, best_fits, find, person_fit, words
from selector.cricket.player import Player
from selector.history import catalogue
from selector.history.directory import Directory
from selector.history.roles import newcomer
from selector.history.teams import member
from selector.sheets.players import edited, stated
from selector.sheets.table import Row

MOST_PLAYERS = 1000
MOST_LISTED = 15
NEW = "new"
CLEAR_MAJORITY = 0.6


def shared_cell(rows: Sequence[Row], column: str) -> str | None:
    """What a column says, if every row that fills it agrees."""
    values = {row.cells[column].casefold(): row.cells[column] for row in rows if column in row.cells}
    return next(iter(values.values())) if len(values) == 1 else None


def evident_team(directory: Directory, rows: Sequence[Row], format: Format | None) -> int | None:
    """The one team whose current players most of the names fit, if there is one."""
    caps, votes = directory.caps, Counter[int]()
    recent = caps.last_played > directory.teams.last_played[caps.team] - np.timedelta64(365, "D")
    recent &= directory.teams.format[caps.team] == (format or Format.T20).axis
    for row in rows:
        fits = [entry.key for _, entry in all_fits(row.cells.get("name", ""), directory.everyone, person_fit)]
        votes.update(set(caps.team[recent & np.isin(caps.player, fits)].tolist()))
    (team, most), (_, second) = [*votes.most_common(2), (0, 0), (0, 0)][:2]
    return team if most >= CLEAR_MAJORITY * len(rows) and most > second else None


def identify(
    directory: Directory, row: Row, circles: Sequence[Sequence[Entry]], gender: Gender, doubtful: list[str]
) -> int | None:
    """The row's player, looking in each of `circles` first; None for one with no record.

    A doubtful name with a role is taken to have none, and is added to `doubtful` with its candidates.
    """
    name, id = row.cells.get("name", ""), row.cells.get("id", "").lower()
    if not name:
        raise row.error("it has no name.")
    if id == NEW:
        return None
    if (person := directory.people.row(id)) is not None:
        if not all_fits(name, [directory.person(person)], person_fit):
            raise row.error(f"the id {id} is {directory.people.name[person]}'s, not {name}'s. Clear one or the other.")
        return person
    # Spreadsheets turn ids such as 00123456 or 12e45678 into numbers, so then the name decides.
    if id and not re.fullmatch(r"[0-9][0-9.,]*(e\+?[0-9]+)?", id):
        raise row.error(f"no {gender.possessive} player has the id '{id[:40]}'. Clear it, or write '{NEW}'.")
    try:
        return find(name, [*circles, directory.everyone], person_fit, f"player in the {gender.possessive} records")
    except UnknownNameError as error:
        if not row.place:
            raise
        if "role" in row.cells:
            doubtful += [f"'{name}' might be {' or '.join(error.candidates[:3])}"] if error.candidates else []
            return None
        way_out = f"For a player with no record, give a role and write '{NEW}' under 'id'."
        raise type(error)(f"{row.place}: {error} {way_out}", error.candidates) from None


def circles_of(directory: Directory, team: int, squad: Ints) -> list[list[Entry]]:
    """A team's current players, and everyone who has played for it."""
    caps, names = directory.caps, directory.teams.name
    former = np.unique(caps.player[(names == names[team])[caps.team]])
    return [[directory.person(person) for person in people.tolist()] for people in (squad, former)]


def _settled(directory: Directory, row: Row, person: int, circles: Sequence[Sequence[Entry]]) -> bool:
    """Whether more than a name says who he is: his id, or that he has played for the team."""
    return row.cells.get("id", "").lower() == directory.people.id[person] or any(
        e.key == person for own in circles for e in own
    )


def _in_full(directory: Directory, row: Row, person: int) -> bool:
    return best_fits(row.cells["name"], [directory.person(person)], person_fit)[0] is Fit.WHOLE


def reading(directory: Directory, row: Row, person: int, circles: Sequence[Sequence[Entry]]) -> str | None:
    """How the row was read, if only initials or part of a name led to somebody from outside the team."""
    sure = _settled(directory, row, person, circles) or _in_full(directory, row, person)
    return None if sure else f"'{row.cells['name']}' as {directory.person(person)}"


def _one_row_each(
    directory: Directory, rows: Sequence[Row], people: list[int | None], doubtful: list[str]
) -> list[int | None]:
    """Tom Brown and Tim Brown cannot both be T Brown. Only a name given in full keeps a player that is shared."""
    names = defaultdict[int | None, set[Words]](set)
    for row, person in zip(rows, people, strict=True):
        names[person].add(words(row.cells["name"]))
    kept = list(people)
    for at, (row, person) in enumerate(zip(rows, people, strict=True)):
        if (
            person is not None
            and len(names[person]) > 1
            and "role" in row.cells
            and not _in_full(directory, row, person)
        ):
            doubtful.append(f"'{row.cells['name']}' might be {directory.person(person)}")
            kept[at] = None
    return kept


def _some(texts: list[str], between: str) -> str:
    return between.join(texts[:MOST_LISTED]) + f"{between}and {len(texts) - MOST_LISTED} more" * (
        len(texts) > MOST_LISTED
    )


def players_in(
    directory: Directory,
    rows: Sequence[Row],
    circles: Sequence[Sequence[Entry]],
    gender: Gender,
    format: Format,
    competition: str,
    team: str,
) -> tuple[tuple[Player, ...], list[str]]:
    """The rows as players of a team, and notes on those that the user should check."""
    players: dict[str, Player] = {}
    readings, doubtful, says_overseas = [], list[str](), any("overseas" in row.cells for row in rows)
    people = _one_row_each(
        directory, rows, [identify(directory, row, circles, gender, doubtful) for row in rows], doubtful
    )
    for row, person in zip(rows, people, strict=True):
        role, listed = stated(row).get("role"), None
        if role:
            listed = replace(
                edited(newcomer(row.cells["name"], role, format), row, format), overseas_known=says_overseas
            )
        if person is not None:
            known = says_overseas or bool(team or catalogue.competition(competition).country)
            player = replace(
                edited(member(directory, person, format, competition, team), row, format), overseas_known=known
            )
            readings.append(reading(directory, row, person, circles))
            if listed and _settled(directory, row, person, circles):
                listed = replace(player, name=listed.name, aliases=(player.name, *player.aliases))
            player = replace(player, listed=listed)
        elif listed:
            player = listed
        else:
            raise row.error("a player with no record needs a role.")
        if player.key.casefold() in players:
            raise row.error(f"{player.name} is listed twice. If these are two people, give an id or write '{NEW}'.")
        players[player.key.casefold()] = player
    notes = [f"Read {'; '.join(filter(None, readings))}. If that is wrong, give an id."] if any(readings) else []
    if unknown := [player.name for player in players.values() if player.id is None]:
        notes.append(f"With no record, these are rated as newcomers in their roles: {_some(unknown, ', ')}.")
    if doubtful:
        notes.append(f"Of those, {_some(doubtful, '; ')}. If so, give the id.")
    return tuple(players.values()), notes


def check_size(rows: Sequence[Row]) -> None:
    if not 0 < len(rows) <= MOST_PLAYERS:
        raise SelectorError(f"A pool has from 1 to {MOST_PLAYERS} players, and this lists {len(rows)}.")
