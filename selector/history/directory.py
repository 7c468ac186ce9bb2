"""Who is who, as plain arrays: quick to load, and all that picking a side needs from the history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from selector.cricket.arrays import ArrayTable, Dates, Flags, Floats, Ints, Texts
from selector.cricket.player import DAYS_A_YEAR
from selector.cricket.stored import stored_as
from selector.history import catalogue
from selector.identity.names import NameEntry

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

FAME_HALF_LIFE = 2.0  # years
NEVER = np.datetime64("1800-01-01")  # stands for no date: it is before any cricket on record
SETTLED_SEASON = 5  # matches, before which a season has yet to show a club's squad, or that it is more than friendlies


@stored_as(
    "id name scorecard_name aliases country style spin_log_odds bowling_type bowling_arm keeper keeping fielding"
    " hand born birth_year matches fame team first_played last_played positions bowling spans"
)
@dataclass(frozen=True)
class People(ArrayTable):
    """One row a player, sorted by id."""

    id: Texts
    name: Texts  # the name that he is known by
    scorecard_name: Texts  # the latest that a match file gave him
    aliases: Texts  # all his other names, separated by "|"
    country: Texts
    style: Texts  # empty for one who has hardly bowled; this and the other texts are empty where not known
    spin_log_odds: Floats  # log-odds that he bowls spin, from the records alone
    bowling_type: Texts
    bowling_arm: Texts
    keeper: Flags
    keeping: Floats  # matches as keeper, with older ones weighted down
    fielding: Floats  # [player, 2]: dismissals a match above the usual, in the field and as keeper
    hand: Texts  # batting hand
    born: Dates  # NaT without the attribute table
    birth_year: Ints  # 0 where not known
    matches: Ints
    fame: Floats  # [player, 2]: a `NameEntry`'s career fame and recent fame
    team: Ints  # the row of the team that he last played for
    first_played: Dates
    last_played: Dates
    positions: Floats  # [player, format, position]: share of his innings
    bowling: Floats  # [player, format, phase]: share of his side's overs
    spans: Ints  # [player, format, 2]: the first and last overs that he bowls

    def row(self, id: str | None) -> int | None:
        """The row of the player with this id, or None."""
        row = int(np.searchsorted(self.id, id or ""))
        return row if row < len(self.id) and self.id[row] == id else None

    @property
    def births(self) -> Floats:
        """[player]: birth dates as fractional years; mid-year where only the year is known, and NaN if nothing is."""
        return np.where(
            np.isnat(self.born), np.where(self.birth_year, self.birth_year + 0.5, np.nan), in_years(self.born)
        )


@stored_as("name format competition international season season_matches last_played homes")
@dataclass(frozen=True)
class Teams:
    """One row for each team in each format that it plays, the most recently active first."""

    name: Texts
    format: Ints
    competition: Texts  # the latest that it played in, passing over a few matches of an unlisted one
    international: Flags
    season: Texts  # its latest, by Cricsheet's label
    season_matches: Ints  # matches played in that season
    last_played: Dates
    homes: Texts  # a club's grounds, separated by "|"


@stored_as("player team last_played in_latest_season")
@dataclass(frozen=True)
class Caps:
    """One row for each player in each team that he has played for."""

    player: Ints
    team: Ints
    last_played: Dates
    in_latest_season: Flags

    def latest(self, among: Flags, players: int) -> Dates:
        """[player]: the date of his last match in the rows flagged by `among`, or NEVER. `players` is their number."""
        days = np.full(players, NEVER)
        np.maximum.at(days, self.player[among], self.last_played[among])
        return days


@stored_as("name cities country competitions")
@dataclass(frozen=True)
class Grounds:
    """One row a ground, sorted by name."""

    name: Texts
    cities: Texts  # separated by "|"
    country: Texts
    competitions: Texts  # those played there in the last three years, separated by "|"


@stored_as("people teams caps grounds most_spin")
@dataclass(frozen=True)
class Directory:
    """One gender's players, teams and grounds, and who has played for whom."""

    people: People
    teams: Teams
    caps: Caps
    grounds: Grounds
    most_spin: Floats  # [format]: a share of the overs that sides seldom exceed with spin

    @property
    def last_capped(self) -> Dates:
        """[player]: the date of his last international, or NEVER."""
        return self.caps.latest(self.teams.international[self.caps.team], len(self.people.id))

    def entries(self, rows: Iterable[int]) -> list[NameEntry]:
        """The players at those rows, as entries for the name resolver."""
        people, keys = self.people, list(rows)
        columns = (
            people.name,
            people.aliases,
            people.id,
            people.fame,
            people.last_played,
            self.teams.name[people.team],
        )
        return [
            NameEntry(key, name, catalogue.listed(aliases), f"{team}, last played {day}", id, *fame)
            for key, name, aliases, id, fame, day, team in zip(
                keys, *(column[keys].tolist() for column in columns), strict=True
            )
        ]

    def person(self, row: int) -> NameEntry:
        return self.entries([row])[0]

    @cached_property
    def everyone(self) -> list[NameEntry]:
        """Every player, the most recently active first."""
        return self.entries(np.argsort(self.people.last_played, kind="stable")[::-1].tolist())


def in_years(days: Dates | np.datetime64) -> Floats:
    """Dates as years with fractions; NaN for an unknown one."""
    return np.asarray(1970 + (days - np.datetime64("1970-01-01")) / np.timedelta64(1, "D") / DAYS_A_YEAR)


def texts(values: Iterable[str]) -> Texts:
    return np.array(list(values), dtype=str)


def with_columns[T: "DataclassInstance"](table: T, frame: Any) -> T:
    """A table of arrays, with a data frame's columns in place of those that have their names. Each keeps its type."""
    types = {name: getattr(table, name).dtype for name in frame}
    return replace(
        table, **{name: frame[name].to_numpy(str if dtype.kind == "U" else dtype) for name, dtype in types.items()}
    )


def joined(values: Iterable[str]) -> str:
    """The distinct values in one cell, sorted and separated by "|". `catalogue.listed` reads it back."""
    return "|".join(sorted(set(values) - {""}))


def to_date(day: np.datetime64) -> date:
    return date.fromisoformat(str(day))
