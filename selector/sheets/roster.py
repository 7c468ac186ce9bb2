"""Rows as players, with notes on those that the user should check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from selector.cricket.formats import Format
from selector.cricket.listing import NEW, Candidate, Listing
from selector.cricket.player import DAYS_A_YEAR, Player, Role
from selector.cricket.wording import MOST_LISTED, abridged_list
from selector.history.countries import countries_named
from selector.history.directory import Directory
from selector.history.overseas import is_overseas
from selector.history.roles import newcomer
from selector.history.teams import team_member
from selector.history.usual_names import is_written_out
from selector.identity.linkage.matching import NameMatch
from selector.identity.names import Fit, has_initials, names_in, person_fit, squashed
from selector.identity.resolver import best_fits
from selector.sheets.clubs import host_of
from selector.sheets.identity import has_id_of
from selector.sheets.players import with_edits
from selector.sheets.rows import Row
from selector.sheets.totals import figures_of

LISTED = tuple(field.name for field in fields(Listing))


@dataclass(frozen=True)
class RosterContext:
    """Where the rows' players are taken to play."""

    directory: Directory
    today: date
    format: Format
    competition: str
    team: str  # as the records name it; empty for none
    level: str
    team_members: frozenset[int]  # the people who have played for the team


def _listing(context: RosterContext, row: Row, match: NameMatch) -> Listing:
    stated = {field: row.values[field] for field in LISTED if field in row.values}
    stated |= {field: stated[field] or None for field in ("price", "base_price") if field in stated}
    if "born" in row.values and "age" not in stated:
        day = date(stated["year"], 1, 1) if "year" in stated else context.today
        stated["age"] = round((day - row.values["born"]).days / DAYS_A_YEAR, 1)
    entries, scorecard_names = map(context.directory.person, match.candidates), context.directory.people.scorecard_name
    return Listing(
        **stated,
        candidates=tuple(
            Candidate(entry.id or "", entry.name, entry.detail, str(scorecard_names[entry.key])) for entry in entries
        ),
    )


def _country(row: Row, recorded: str, host: str = "") -> str:
    """The player's country. The sheet overrides the records; if it names several, the host is preferred."""
    named = countries_named(cell := row.values.get("country", ""))
    return next((each for each in (host, recorded, *named) if each in named), recorded or cell)


def _nationality(row: Row, id: str | None, recorded: str, host: str, presumed: bool) -> dict[str, Any]:
    """A player's `country`, `overseas` and `overseas_known`. If `presumed`, one of no known country is not overseas."""
    country = _country(row, recorded, host) or (host if row.values.get("overseas") is False else "")
    overseas = row.values.get("overseas", bool(country) and is_overseas(id, country, host))
    return {"country": country, "overseas": overseas, "overseas_known": presumed or bool(host and country)}


def _is_fuller_name(written: str, recorded: str) -> bool:
    """Whether a sheet writes out a name that the records have only as initials."""
    return is_written_out(written) and has_initials(recorded)


def _player(
    context: RosterContext, row: Row, name: str, match: NameMatch, host: str, sheet_marks_overseas: bool
) -> Player:
    """The row's player: from his record if it has a match, else a newcomer, and in either case with its edits."""
    directory, format, person = context.directory, context.format, match.person
    from_sheet: dict[str, Any] = {
        "listing": _listing(context, row, match) if row.place else Listing(),
        "figures": figures_of(row, context.level),
        "role_stated": "role" in row.values,
    }
    role = row.values.get("role") or (Role.KEEPER if row.values.get("keeper") else Role.BATTER)
    if person is None or from_sheet["role_stated"]:
        listed = with_edits(newcomer(name, role, format, row.values.get("position")), row, format)
        listed = replace(listed, **from_sheet, **_nationality(row, None, "", host, sheet_marks_overseas))
        if person is None:
            return listed
    if row.values.get("by_set"):  # a role implied by his auction set is weaker evidence than his record
        row = replace(row, values={column: value for column, value in row.values.items() if column != "role"})
        from_sheet["role_stated"] = False
    player = with_edits(team_member(directory, person, format, context.competition, context.team), row, format)
    if row.place and squashed(row.name) != squashed(player.name):
        shown, other = (name, player.name) if _is_fuller_name(name, player.name) else (player.name, row.name)
        player = replace(player, name=shown, aliases=(*player.aliases, other))
    nationality = _nationality(row, player.id, player.country, host, sheet_marks_overseas or bool(context.team or host))
    player = replace(player, **from_sheet, **nationality)
    if not from_sheet["role_stated"]:
        return player
    if person in context.team_members or has_id_of(directory, row, person):
        listed = replace(player, name=name, aliases=(player.name, *player.aliases))
    return replace(player, listed=listed)


def players_in(
    context: RosterContext, rows: Sequence[Row], matches: Sequence[NameMatch], all_rows: Sequence[Row]
) -> list[Player]:
    """A player for each of `rows`, which are some or all of the sheet's `all_rows`. Namesakes are numbered."""
    recorded = ["" if m.person is None else str(context.directory.people.country[m.person]) for m in matches]
    host = host_of(
        all_rows, [_country(row, country) for row, country in zip(rows, recorded, strict=True)], context.competition
    )
    marks_overseas, seen, players = any("overseas" in row.values for row in all_rows), Counter[str](), []
    for row, match in zip(rows, matches, strict=True):
        name = " ".join(names_in(row.name)) or row.name  # in a rule or an XI, a comma would make two names of it
        seen[key := f"{name.casefold()} {row.values.get('year')}"] += 1
        name += f" ({seen[key]})" if seen[key] > 1 else ""
        players.append(_player(context, row, name, match, host, marks_overseas))
    return players


def check_once_each(rows: Sequence[Row], players: Sequence[Player]) -> None:
    """Refuses a player who is listed twice: two rows with one record, or in which nothing differs."""
    seen = set[object]()
    for row, player in zip(rows, players, strict=True):
        values = {column: str(value).casefold() for column, value in row.values.items() if column != "row"}
        identities = {player.key, (*values.items(), *row.facts) if values.get("id") != NEW else player.key}
        if identities & seen:
            raise row.error(f"{player.name} is listed twice. If these are two people, give an id or write 'new'.")
        seen |= identities


def _loose_match_text(context: RosterContext, row: Row, player: Player) -> str | None:
    """Says whom the row was matched to, if only initials or part of a name led to somebody from outside the team."""
    person = context.directory.people.row(player.id)
    if person is None or not row.place or person in context.team_members or has_id_of(context.directory, row, person):
        return None
    entry = context.directory.person(person)
    return None if best_fits(row.name, [entry], person_fit)[0] is Fit.WHOLE else f"'{row.name}' as {entry}"


def notes_on(context: RosterContext, rows: Sequence[Row], players: Sequence[Player]) -> list[str]:
    """Notes on the matches that the user should check, and on the players who have no record."""
    loose_matches = list(
        filter(None, (_loose_match_text(context, row, p) for row, p in zip(rows, players, strict=True)))
    )
    unknown = [player for player in players if player.id is None and not player.figures]
    ambiguous = [
        f"'{player.name}' might be {' or '.join(map(str, player.listing.candidates))}"
        for player in players
        if player.listing.candidates
    ]
    names = Counter(row.name.casefold() for row in rows)
    count = len(loose_matches)
    few = count <= MOST_LISTED
    notes = {
        "Read {}. If that is wrong, give an id.": abridged_list(loose_matches, "; ") if few else "",
        "{} names were matched by initials or spelling. `selector players` shows each.": "" if few else count,
        "These names are in several rows, taken as different people: {}.": abridged_list(
            list(dict.fromkeys(row.name for row in rows if names[row.name.casefold()] > 1))
        ),
        "With no record, these are rated as newcomers in their roles: {}.": abridged_list(
            [player.name for player in unknown if player.role_stated or player.keeper]
        ),
        "With no record and no role, these are rated as newcomers who bat: {}. Give their roles.": abridged_list(
            [player.name for player in unknown if not player.role_stated and not player.keeper]
        ),
        "Left unmatched: {}. If so, give the id in a column 'id'.": abridged_list(ambiguous, "; "),
    }
    return [note.format(listed) for note, listed in notes.items() if listed]
