"""Finds each row's player in the records: by his id, or else by name. A typed name that is not found is an error."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace

lazy from rapidfuzz import fuzz

from selector.cricket.formats import Gender
from selector.cricket.listing import CLUB, NEW
from selector.errors import SelectorError
from selector.history.directory import Directory
from selector.identity.linkage.matching import Claim, NameMatch, match_names
from selector.identity.names import NameEntry, person_fit, squashed, words
from selector.identity.resolver import all_fits, best_fits, resolve
from selector.sheets.rows import Row, Values

NOBODY = NameMatch(None, ())
CRICSHEET_ID = re.compile(r"(?=.*[a-f])[0-9a-f]{8}")
# Spreadsheets turn ids such as 00123456 or 12e45678 into numbers, so then the name decides.
NUMBER = re.compile(r"[0-9][0-9.,]*(e\+?[0-9]+)?")
ID_COLUMNS = ("key", "id", "given_id")  # each overrides those before
CLUES = tuple(field.name for field in fields(Claim))


def with_ids(rows: Sequence[Row], ids: Mapping[str | int, str]) -> list[Row]:
    """The rows with the user's ids added. Each key of `ids` is a row's name or its index, from 0."""
    updated = list(rows)
    for row_key, id in ids.items():
        indices = [at for at, row in enumerate(rows) if squashed(str(row_key)) in (str(at), squashed(row.name))]
        if not indices:
            raise SelectorError(f"An id is given for '{str(row_key)[:40]}', but no row has that name or number.")
        if len({rows[at].values.get("year") for at in indices}) < len(indices) and id.strip().lower() != NEW:
            raise SelectorError(
                f"Several rows are '{row_key}'. Give the id by number: {' or '.join(map(str, indices))}."
            )
        for at in indices:
            updated[at] = replace(rows[at], values=rows[at].values | {"given_id": id})
    return updated


def _holds_cricsheet_ids(cells: Sequence[str], column: str) -> bool:
    """Whether a column holds Cricsheet's ids, rather than the sheet's own numbering of most of its rows."""
    non_numeric = [cell for cell in cells if cell and cell != NEW and not NUMBER.fullmatch(cell)]
    look_like_ids = 2 * sum(bool(CRICSHEET_ID.fullmatch(cell)) for cell in non_numeric) >= len(non_numeric)
    if column == "key":
        return bool(non_numeric) and look_like_ids
    return look_like_ids or column == "given_id" or 2 * cells.count("") > len(cells)


def _ids(rows: Sequence[Row]) -> list[str]:
    """Each row's Cricsheet id, or "new", or else ""."""
    ids = [""] * len(rows)
    for column in ID_COLUMNS:
        cells = [row.values.get(column, "").strip().lower() for row in rows]
        if not _holds_cricsheet_ids(cells, column):  # even so, the user may have typed real ids over some
            cells = [cell if cell == NEW or CRICSHEET_ID.fullmatch(cell) else "" for cell in cells]
        ids = [cell or id for cell, id in zip(cells, ids, strict=True)]
    return ids


def check_ids(directory: Directory, rows: Sequence[Row], gender: Gender) -> None:
    """Refuses an id that is nobody's, or one in a sheet that does not suit its row's name, as if it were typed over."""
    for row, id in zip(rows, _ids(rows), strict=True):
        if (person := directory.people.row(id)) is None:
            if id and id != NEW and ("given_id" in row.values or not NUMBER.fullmatch(id)):
                raise row.error(f"no {gender.possessive} player has the id '{id[:40]}'. Clear it, or write '{NEW}'.")
        elif "given_id" not in row.values and not _resembles(row.name, directory.person(person)):
            recorded_name = directory.people.name[person]
            raise row.error(f"the id {id} is {recorded_name}'s, not {row.name}'s. Clear one or the other.")


def _resembles(name: str, entry: NameEntry) -> bool:
    return bool(all_fits(name, [entry], person_fit)) or any(
        fuzz.ratio(word, part) >= 75 for word in words(name) for part in entry.parts if len(word) > 2
    )


def _claim(directory: Directory, row: Row, person: int | None, team: str) -> Claim:
    """What the row tells the matcher. If its `person` is known by id, his recorded name replaces the row's."""
    clues: Values = {"team": team} | {clue: row.values[clue] for clue in CLUES if clue in row.values}
    return Claim(**clues if person is None else clues | {"name": str(directory.people.name[person])})


def matches_of(directory: Directory, rows: Sequence[Row], competition: str, team: str, level: str) -> list[NameMatch]:
    """Each row's match in the records.

    Each season's rows are matched separately, as a player may recur. Club players are not looked for, since only their
    namesakes could be found.
    """
    ids = _ids(rows)
    by_id = [directory.people.row(id) for id in ids]
    matches, seasons = [NameMatch(person, ()) for person in by_id], defaultdict[int | None, list[int]](list)
    for at, row in enumerate(rows):
        if ids[at] != NEW and (level or row.values.get("level", "").lower()) != CLUB:
            seasons[row.values.get("year")].append(at)
    for indices in seasons.values():
        if None in (people_by_id := {by_id[at] for at in indices}):
            # Those with ids are matched too, as they show which teams and leagues the sheet draws on.
            found = match_names(
                directory, [_claim(directory, rows[at], by_id[at], team) for at in indices], competition
            )
            for at, match in zip(indices, found, strict=True):
                if by_id[at] is None:
                    clashes = match.person is not None and match.person in people_by_id
                    matches[at] = NameMatch(None, (match.person or 0,)) if clashes else match
    return matches


def by_nickname(rows: Sequence[Row], matches: Sequence[NameMatch], squad: Sequence[NameEntry]) -> list[NameMatch]:
    """The matches, with one-word names such as "Bumrah" or "SKY" added where only one player in `squad` fits."""
    updated = list(matches)
    for at, (row, id) in enumerate(zip(rows, _ids(rows), strict=True)):
        unmatched_word = updated[at].person is None and id != NEW and len(words(row.name)) == 1
        if unmatched_word and len(fits := best_fits(row.name, squad, person_fit)[1]) == 1:
            updated[at] = NameMatch(fits[0].key, ())
    return updated


def match_typed_names(
    directory: Directory, rows: Sequence[Row], team_scopes: Sequence[Sequence[NameEntry]], gender: Gender
) -> tuple[list[NameMatch], list[str]]:
    """Matches typed names, looking in each of `team_scopes` first. Also returns notes on any that were ambiguous."""
    scopes, kind = [*team_scopes, directory.everyone], f"player in the {gender.possessive} records"
    found = [None if row.values.get("id") == NEW else resolve(row.name, scopes, kind) for row in rows]
    notes = [note for each in filter(None, found) for note in each.notes]
    return [NameMatch(each.key, ()) if each else NOBODY for each in found], notes


def has_id_of(directory: Directory, row: Row, person: int) -> bool:
    """Whether the row gives this person's id."""
    return directory.people.id[person] in (row.values.get(column, "").lower() for column in ID_COLUMNS)
