"""Who is who, as plain arrays: quick to load, and all that picking a side needs from the history."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from selector.cricket.arrays import Dates, Flags, Floats, Ints, Texts
from selector.cricket.names import Entry
from selector.history import catalogue


@dataclass(frozen=True)
class People:
    """One row a player, sorted by id."""

    id: Texts
    name: Texts
    aliases: Texts  # separated by "|"
    country: Texts
    style: Texts  # empty for one who has hardly bowled
    keeper: Flags
    keeping: Floats  # matches as keeper, the old ones faded
    fielding: Floats  # [player, 2]: dismissals a match above the usual, in the field and with the gloves
    hand: Texts  # that he bats with; empty without the attribute table
    born: Dates  # NaT without the attribute table
    matches: Ints
    team: Ints  # the one that he has played for most
    first_played: Dates
    last_played: Dates
    positions: Floats  # [player, format, position]: share of his innings
    bowling: Floats  # [player, format, phase]: share of his side's overs
    spans: Ints  # [player, format, 2]: the first and last overs that he bowls

    def row(self, id: str | None) -> int | None:
        row = int(np.searchsorted(self.id, id or ""))
        return row if row < len(self.id) and self.id[row] == id else None


@dataclass(frozen=True)
class Teams:
    """One row for each team in each format that it plays, the most recently active first."""

    name: Texts
    format: Ints
    competition: Texts  # the latest that it played in
    international: Flags
    season: Texts  # its latest, as people name it
    last_played: Dates
    homes: Texts  # a club's grounds, separated by "|"


@dataclass(frozen=True)
class Caps:
    """One row for each player in each team that he has played for."""

    player: Ints
    team: Ints
    last_played: Dates
    in_latest_season: Flags

    def latest(self, among: Flags, players: int) -> Dates:
        """[player]: his last match in those rows, or a day before any cricket on record."""
        days = np.full(players, np.datetime64("1800-01-01"))
        np.maximum.at(days, self.player[among], self.last_played[among])
        return days


@dataclass(frozen=True)
class Grounds:
    """One row a ground, sorted by name."""

    name: Texts
    cities: Texts  # separated by "|"
    country: Texts
    competitions: Texts  # those played there in the last three years, separated by "|"


@dataclass(frozen=True)
class Directory:
    people: People
    teams: Teams
    caps: Caps
    grounds: Grounds
    most_spin: Floats  # [format]: a share of the overs that sides seldom exceed with spin

    def team_of(self, row: int) -> str:
        return str(self.teams.name[self.people.team[row]])

    def person(self, row: int) -> Entry:
        people = self.people
        detail = f"{self.team_of(row)}, last played {people.last_played[row]}"
        return Entry(
            row,
            str(people.name[row]),
            catalogue.listed(people.aliases[row]),
            detail,
            str(people.id[row]),
            int(people.matches[row]),
        )

    @cached_property
    def everyone(self) -> list[Entry]:
        """Every player, the most recently active first."""
        return [self.person(row) for row in np.argsort(self.people.last_played, kind="stable")[::-1].tolist()]


def to_date(day: np.datetime64) -> date:
    return date.fromisoformat(str(day))
