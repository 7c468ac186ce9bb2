"""Turns rows of sheets, or typed names, into players: it settles their gender, their team and each one's record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from selector.advice import Advice, Message
from selector.cricket.arguments import Day, Sheet, day, format_of
from selector.cricket.formats import Format
from selector.cricket.headings import OTHER
from selector.cricket.listing import CLUB, NEW
from selector.cricket.player import Player, Pool, Role, Style
from selector.cricket.wording import abridged_list
from selector.errors import SelectorError
from selector.history import catalogue, teams
from selector.history.contracts import Contract, contracts_of
from selector.identity.linkage.matching import NameMatch
from selector.identity.lookup import find_team_and_model, gendered, identity_of
from selector.identity.names import person_fit, squashed, words
from selector.identity.resolver import all_fits
from selector.ratings.loading import models_for
from selector.ratings.model import Model
from selector.sheets import clubs, identity, joining, roster
from selector.sheets.grid import name_of
from selector.sheets.rows import Row
from selector.sheets.table import SheetColumn, read_tables

MOST_PLAYERS = 20_000
LARGEST_SQUAD = 60  # rows: a longer sheet is not taken for one team's
PLAIN_FACTS = ("value", "tags")  # headings that Selector itself uses as facts, so they need no note


@dataclass(frozen=True)
class PoolOptions:
    """What the user says about the players, apart from the sheet itself."""

    format: str | None
    gender: str | None
    as_of: Day
    plays_for: str | None
    competition: str
    league: str  # the competition of the match's preset, which overrides the team's competition
    level: str


@dataclass(frozen=True)
class Roster:
    """Every row as a player. `pool` has no players yet, as one player may have several rows."""

    pool: Pool
    context: roster.RosterContext
    rows: list[Row]
    players: list[Player]
    repeats: dict[int, int]  # index of a row that lists a retained player again -> index of his main row


def sheet_rows(
    sheets: Sequence[Sheet], columns: Mapping[str, str], unit: str | None, ids: Mapping[str | int, str]
) -> tuple[list[Row], list[SheetColumn], list[str]]:
    """Reads and joins the sheets. Returns a row for each player, how each column was understood, and notes."""
    tables = read_tables(sheets, columns, unit)
    rows, join_notes = joining.join_tables(tables)
    if not rows:
        raise SelectorError(f"There are no players under the header of {', '.join(map(name_of, sheets))}.")
    understood = [column for table in tables for column in table.columns]
    notes = [note for table in tables for note in table.notes] + (
        [abridged_list(join_notes, " ")] if join_notes else []
    )
    others = dict.fromkeys(column.heading for column in understood if column.read_as == OTHER)
    if unused := [heading for heading in others if squashed(heading) not in PLAIN_FACTS]:
        notes.append(f"These columns count only where a rule or an objective names them: {abridged_list(unused)}.")
    numbered = [replace(row, values=row.values | {"row": at}) for at, row in enumerate(rows)]
    return identity.with_ids(numbered, ids), understood, notes


def _match_rows(
    rows: Sequence[Row], options: PoolOptions, gender: str | None, team: str
) -> tuple[Model, list[NameMatch]]:
    """The model, and each row's match in it. With no gender given, the gender with more matches is taken."""
    tried = []
    for model in models_for(gender, options.as_of):
        matches = identity.matches_of(model.directory, rows, options.competition, team, options.level)
        tried.append((sum(match.person is not None for match in matches), model, matches))
        if 2 * tried[-1][0] > len(rows):
            break
    return max(tried, key=lambda each: each[0])[1:]


def _infer_team(
    model: Model, rows: Sequence[Row], matches: Sequence[NameMatch], format: Format | None, as_of: Day
) -> int | None:
    """The team that most of the rows belong to, if any.

    A name that was typed, or is one word and so too short for the matcher, votes for everyone whom it fits.
    """
    directory, fits = model.directory, list[list[int]]()
    for row, match in zip(rows, matches, strict=True):
        if match.person is None and (not row.place or len(words(row.name)) == 1):
            fits.append([entry.key for _, entry in all_fits(row.name, directory.everyone, person_fit)])
        else:
            fits.append([] if match.person is None else [match.person])
    return clubs.infer_team(directory, fits, format, day(as_of))


def _find_team(
    models: Sequence[Model],
    rows: Sequence[Row],
    matches: Sequence[NameMatch],
    options: PoolOptions,
    format: Format | None,
) -> tuple[Model, int | None]:
    """The model and the team's row in it: the team that is named, or else the one that most of the names fit."""
    gender = models[0].gender if len(models) == 1 else None
    if team_name := options.plays_for or clubs.shared_cell(rows, "team"):
        recorded = clubs.recorded_names(models[0].directory, [team_name], options.competition)
        try:
            return find_team_and_model(
                recorded.get(team_name, team_name), format, gender, options.as_of, options.competition
            )
        except SelectorError:
            if options.plays_for:  # a sheet may well name a club that the records lack
                raise
    if len(rows) <= LARGEST_SQUAD and len(clubs.distinct_values(rows, "team")) < 2:
        for model in models:
            if (team_row := _infer_team(model, rows, matches, format, options.as_of)) is not None:
                return model, team_row
    return models[0], None


def _identify(
    all_rows: Sequence[Row], options: PoolOptions, format: Format | None
) -> tuple[Model, int | None, list[Row], list[NameMatch]]:
    """The model, the team's row in it (None for no one team), the team's rows of the sheet and their matches."""
    rows, team_name = list(all_rows), options.plays_for or clubs.shared_cell(all_rows, "team") or ""
    gender = options.gender or clubs.shared_cell(rows, "gender") or gendered(team_name)[1]
    several_teams, matches = len(clubs.distinct_values(rows, "team")) > 1, [identity.NOBODY] * len(rows)
    if rows[0].place:
        model, matches = _match_rows(rows, options, gender, "" if several_teams else team_name)
        gender = model.gender if several_teams or any(match.person is not None for match in matches) else gender
        if several_teams and options.plays_for:
            recorded, team_rows = clubs.rows_of_team(model.directory, rows, gendered(team_name)[0], options.competition)
            rows, matches = [rows[at] for at in team_rows], [matches[at] for at in team_rows]
            options = replace(options, plays_for=recorded)
    if CLUB in (options.level, (clubs.shared_cell(rows, "level") or "").lower()):
        return next(models_for(gender, options.as_of)), None, rows, matches
    return *_find_team(list(models_for(gender, options.as_of)), rows, matches, options, format), rows, matches


def _with_signings(rows: Sequence[Row], contracts: Sequence[Contract]) -> list[Row]:
    """Adds to typed names the role, country and style of any contracted player who has no record."""
    unrecorded = {squashed(contract["name"]): contract for contract in contracts if not contract["id"]}
    facts = {
        name: {"id": NEW, "role": Role(contract["role"]), "country": contract["country"]}
        | ({"style": Style(contract["style"])} if contract["style"] else {})
        for name, contract in unrecorded.items()
    }
    return [replace(row, values=row.values | facts.get(squashed(row.name), {})) for row in rows]


def roster_of(all_rows: Sequence[Row], options: PoolOptions, default_name: str) -> Roster:
    """Identifies every row. The pool is called `default_name` unless its players are of one team."""
    if not 0 < len(all_rows) <= MOST_PLAYERS:
        raise SelectorError(f"A pool has from 1 to {MOST_PLAYERS:,} players, and this lists {len(all_rows):,}.")
    stated_format = format_of(options.format or clubs.shared_cell(all_rows, "format"))
    repeats = joining.repeats(all_rows)
    distinct_rows = [row for at, row in enumerate(all_rows) if at not in repeats]
    model, team_row, rows, matches = _identify(distinct_rows, options, stated_format)
    directory, format = model.directory, stated_format or Format.T20
    team, plays_in, scopes = "", options.competition or catalogue.INTERNATIONALS[format], []
    if team_row is not None:
        team, plays_in, format = identity_of(model, team_row, stated_format)
        scopes = clubs.name_scopes(directory, team_row, teams.squad(directory, team_row, format, day(options.as_of)))
    notes: list[str] = []
    if not all_rows[0].place:
        rows = rows if team_row is None else _with_signings(rows, contracts_of(directory, team_row, day(options.as_of)))
        matches, notes = identity.match_typed_names(directory, rows, scopes, model.gender)
    elif scopes:
        matches = identity.by_nickname(rows, matches, scopes[0])
    identity.check_ids(directory, rows, model.gender)
    league = ""
    if team_row is None and all_rows[0].place and not options.competition and options.level != CLUB:
        people = [match.person for match in matches if match.person is not None]
        if league := clubs.infer_league(directory, rows, people, format, day(options.as_of)):
            title = catalogue.preset_for(plays_in := league, format).title
            notes.append(
                Message(
                    f"These are players of {title}, so its rules are the default. To lift them, add ",
                    Advice("preset", str(format)),
                    ".",
                )
            )
    team_members = frozenset(entry.key for scope in scopes for entry in scope)
    roster_context = roster.RosterContext(
        directory, model.as_of, format, options.league or plays_in, team, options.level, team_members
    )
    players = roster.players_in(roster_context, rows, matches, all_rows)
    name = team or (options.plays_for and clubs.shared_cell(rows, "team")) or default_name
    pool = Pool(name, (), format, model.gender, team, roster_context.competition, "", day(options.as_of), tuple(notes))
    return Roster(replace(pool, competition_inferred=bool(league)), roster_context, rows, players, repeats)


def _latest_seasons(players: Sequence[Player]) -> list[int]:
    """The indices of the players to keep. Of one listed for several seasons, by record or name, only the latest."""
    latest = defaultdict[str, int](int)
    keys = [(player.key, squashed(player.listing.name)) for player in players]
    years = [player.listing.year or 0 for player in players]
    for player_keys, year in zip(keys, years, strict=True):
        latest.update({key: max(latest[key], year) for key in player_keys})
    return [at for at, player_keys in enumerate(keys) if all(latest[key] == years[at] for key in player_keys)]


def pool_of(assembled: Roster, title: str, notes: Sequence[str]) -> Pool:
    """The roster's pool, with each player once and notes on the rows that were left out."""
    latest = _latest_seasons(assembled.players)
    rows, players = [assembled.rows[at] for at in latest], tuple(assembled.players[at] for at in latest)
    roster.check_once_each(rows, players)
    left_out = {
        "list a retained player again, who counts once": len(assembled.repeats),
        "are of players' earlier seasons, and only the latest counts": len(assembled.players) - len(latest),
    }
    notes = [*notes, *(f"{count} of the rows {why}." for why, count in left_out.items() if count)]
    notes += [*assembled.pool.notes, *roster.notes_on(assembled.context, rows, players)]
    return replace(assembled.pool, players=players, label=f"the {len(players)} players of {title}", notes=tuple(notes))
