"""From sheets or typed names to players: whose records, which gender, which team."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from selector.advice import Advice, Message
from selector.cricket.arguments import Day, Sheet, day, format_of
from selector.cricket.formats import Format
from selector.cricket.headings import OTHER
from selector.cricket.listing import CLUB, NEW
from selector.cricket.player import Player, Pool, Role, Style
from selector.cricket.wording import some
from selector.errors import SelectorError
from selector.history import catalogue, teams
from selector.history.contracts import Contract, contracts_of
from selector.identity.linkage.matching import NameMatch
from selector.identity.lookup import find_side, gendered, identity_of
from selector.identity.names import person_fit, squashed, words
from selector.identity.resolver import all_fits
from selector.ratings.loading import models_for
from selector.ratings.model import Model
from selector.sheets import clubs, identity, joining, roster
from selector.sheets.grid import name_of
from selector.sheets.rows import Row
from selector.sheets.table import SheetColumn, read_tables

MOST_PLAYERS = 20_000
SQUAD = 60  # rows, beyond which a sheet is no one team's
PLAIN_FACTS = ("value", "tags")


@dataclass(frozen=True)
class Context:
    """What the user says of the players, besides the sheet."""

    format: str | None
    gender: str | None
    as_of: Day
    plays_for: str | None
    competition: str
    league: str  # of the match's rules, which comes before the team's own
    level: str


@dataclass(frozen=True)
class Roster:
    """Every row as a player. `pool` has none yet, as one player may have several rows."""

    pool: Pool
    setting: roster.RosterContext
    rows: list[Row]
    players: list[Player]
    repeats: dict[int, int]  # a row that lists a retained player again -> the one that stands for him


def sheet_rows(
    sheets: Sequence[Sheet], columns: Mapping[str, str], unit: str | None, ids: Mapping[str | int, str]
) -> tuple[list[Row], list[SheetColumn], list[str]]:
    """A row for each player, how each column was understood, and notes."""
    tables = read_tables(sheets, columns, unit)
    rows, doubts = joining.joined(tables)
    if not rows:
        raise SelectorError(f"There are no players under the header of {', '.join(map(name_of, sheets))}.")
    understood = [column for table in tables for column in table.columns]
    notes = [note for table in tables for note in table.notes] + ([some(doubts, " ")] if doubts else [])
    if unused := {c.heading: None for c in understood if c.read_as == OTHER and squashed(c.heading) not in PLAIN_FACTS}:
        notes.append(f"These columns count only where a rule or an objective names them: {some(list(unused))}.")
    numbered = [replace(row, values=row.values | {"row": at}) for at, row in enumerate(rows)]
    return identity.with_ids(numbered, ids), understood, notes


def _matched(rows: Sequence[Row], context: Context, gender: str | None, team: str) -> tuple[Model, list[NameMatch]]:
    """With no gender given, that in which more are found."""
    tried = []
    for model in models_for(gender, context.as_of):
        matches = identity.matches_of(model.directory, rows, context.competition, team, context.level)
        tried.append((sum(match.person is not None for match in matches), model, matches))
        if 2 * tried[-1][0] > len(rows):
            break
    return max(tried, key=lambda each: each[0])[1:]


def _evident(
    model: Model, rows: Sequence[Row], matches: Sequence[NameMatch], format: Format | None, as_of: Day
) -> int | None:
    """Names that were not put to the matcher, or are too short for it, vote for anyone whom they fit."""
    directory, fits = model.directory, list[list[int]]()
    for row, match in zip(rows, matches, strict=True):
        if match.person is None and (not row.place or len(words(row.name)) == 1):
            fits.append([entry.key for _, entry in all_fits(row.name, directory.everyone, person_fit)])
        else:
            fits.append([] if match.person is None else [match.person])
    return clubs.evident_team(directory, fits, format, day(as_of))


def _own_team(
    models: Sequence[Model], rows: Sequence[Row], matches: Sequence[NameMatch], context: Context, format: Format | None
) -> tuple[Model, int | None]:
    """The team that is named, or else the one that most of the names fit."""
    gender = models[0].gender if len(models) == 1 else None
    if named := context.plays_for or clubs.shared_cell(rows, "team"):
        named = clubs.recorded_names(models[0].directory, [named], context.competition).get(named, named)
        try:
            return find_side(named, format, gender, context.as_of, context.competition)
        except SelectorError:
            if context.plays_for:  # a sheet may well name a club that the records lack
                raise
    if len(rows) <= SQUAD and len(clubs.stated_in(rows, "team")) < 2:
        for model in models:
            if (own := _evident(model, rows, matches, format, context.as_of)) is not None:
                return model, own
    return models[0], None


def _identified(
    whole: Sequence[Row], context: Context, format: Format | None
) -> tuple[Model, int | None, list[Row], list[NameMatch]]:
    """The model, the team, and those rows that are the team's with their matches."""
    rows, named = list(whole), context.plays_for or clubs.shared_cell(whole, "team") or ""
    gender = context.gender or clubs.shared_cell(rows, "gender") or gendered(named)[1]
    several, matches = len(clubs.stated_in(rows, "team")) > 1, [identity.NOBODY] * len(rows)
    if rows[0].place:
        model, matches = _matched(rows, context, gender, "" if several else named)
        gender = model.gender if several or any(match.person is not None for match in matches) else gender
        if several and context.plays_for:
            recorded, kept = clubs.rows_of_team(model.directory, rows, gendered(named)[0], context.competition)
            rows, matches = [rows[at] for at in kept], [matches[at] for at in kept]
            context = replace(context, plays_for=recorded)
    if CLUB in (context.level, (clubs.shared_cell(rows, "level") or "").lower()):
        return next(models_for(gender, context.as_of)), None, rows, matches
    return *_own_team(list(models_for(gender, context.as_of)), rows, matches, context, format), rows, matches


def _with_signings(rows: Sequence[Row], contracts: Sequence[Contract]) -> list[Row]:
    """Typed names, with the role and country of any that is a contracted player who has no record."""
    unrecorded = {squashed(own["name"]): own for own in contracts if not own["id"]}
    facts = {
        name: {"id": NEW, "role": Role(own["role"]), "country": own["country"]}
        | ({"style": Style(own["style"])} if own["style"] else {})
        for name, own in unrecorded.items()
    }
    return [replace(row, values=row.values | facts.get(squashed(row.name), {})) for row in rows]


def roster_of(whole: Sequence[Row], context: Context, shown: str) -> Roster:
    """The pool is called `shown` unless its players are of one team."""
    if not 0 < len(whole) <= MOST_PLAYERS:
        raise SelectorError(f"A pool has from 1 to {MOST_PLAYERS:,} players, and this lists {len(whole):,}.")
    asked, again = format_of(context.format or clubs.shared_cell(whole, "format")), joining.repeats(whole)
    model, own, rows, matches = _identified([row for at, row in enumerate(whole) if at not in again], context, asked)
    directory, format = model.directory, asked or Format.T20
    team, plays_in, circles = "", context.competition or catalogue.INTERNATIONALS[format], []
    if own is not None:
        team, plays_in, format = identity_of(model, own, asked)
        circles = clubs.circles_of(directory, own, teams.squad(directory, own, format, day(context.as_of)))
    notes: list[str] = []
    if not whole[0].place:
        rows = rows if own is None else _with_signings(rows, contracts_of(directory, own, day(context.as_of)))
        matches, notes = identity.typed(directory, rows, circles, model.gender)
    elif circles:
        matches = identity.by_nickname(rows, matches, circles[0])
    identity.check_ids(directory, rows, model.gender)
    league = ""
    if own is None and whole[0].place and not context.competition and context.level != CLUB:
        people = [match.person for match in matches if match.person is not None]
        if league := clubs.evident_league(directory, rows, people, format, day(context.as_of)):
            title = catalogue.preset_for(plays_in := league, format).title
            notes.append(
                Message(
                    f"These are players of {title}, so its rules are the default. To lift them, add ",
                    Advice("preset", str(format)),
                    ".",
                )
            )
    mates = frozenset(entry.key for circle in circles for entry in circle)
    setting = roster.RosterContext(
        directory, model.as_of, format, context.league or plays_in, team, context.level, mates
    )
    players = roster.players_in(setting, rows, matches, whole)
    shown = team or (context.plays_for and clubs.shared_cell(rows, "team")) or shown
    pool = Pool(shown, (), format, model.gender, team, setting.competition, "", day(context.as_of), tuple(notes))
    return Roster(replace(pool, competition_inferred=bool(league)), setting, rows, players, again)


def _latest(players: Sequence[Player]) -> list[int]:
    """Of one who is listed for several seasons, under one record or one name, only the latest."""
    latest = defaultdict[str, int](int)
    keys = [(player.key, squashed(player.listing.name)) for player in players]
    years = [player.listing.year or 0 for player in players]
    for own, year in zip(keys, years, strict=True):
        latest.update({key: max(latest[key], year) for key in own})
    return [at for at, own in enumerate(keys) if all(latest[key] == years[at] for key in own)]


def pool_of(found: Roster, title: str, notes: Sequence[str]) -> Pool:
    kept = _latest(found.players)
    rows, players = [found.rows[at] for at in kept], tuple(found.players[at] for at in kept)
    roster.check_once_each(rows, players)
    left_out = {
        "list a retained player again, who counts once": len(found.repeats),
        "are of players' earlier seasons, and only the latest counts": len(found.players) - len(kept),
    }
    notes = [*notes, *(f"{count} of the rows {why}." for why, count in left_out.items() if count)]
    notes += [*found.pool.notes, *roster.notes_on(found.setting, rows, players)]
    return replace(found.pool, players=players, label=f"the {len(players)} players of {title}", notes=tuple(notes))
