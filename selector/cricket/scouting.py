"""What a scout reports. Field names are those of the JSON."""

from dataclasses import dataclass
from datetime import date

from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import Tabular
from selector.cricket.player import Basis, Style


@dataclass(frozen=True)
class Neighbour:
    """A player who is like the one being scouted."""

    id: str | None
    name: str
    scorecard_name: str | None
    country: str
    kind: str  # the name of his cluster
    similarity: float  # the cosine, from -1 to 1
    position: float  # where he usually bats
    overs: float  # that he usually bowls
    style: Style | None
    last_played: date | None
    basis: Basis


@dataclass(frozen=True)
class Recommendation:
    """The role, batting positions and overs that suit one player."""

    id: str | None
    name: str
    scorecard_name: str | None
    basis: Basis
    role: str  # top order, middle order, finisher, all-rounder, pace or spin
    confidence: float  # the chance of that role
    chances: dict[str, float]  # of each role, the likeliest first
    positions: tuple[int, int]  # the highest and the lowest
    overs: float  # in a full innings
    phase_overs: dict[str, float]
    kind: str  # the cluster that his neighbours vote for
    votes: int
    neighbours: tuple[Neighbour, ...]
    level_weight: float  # of where his figures were made; for a record, the mean over his matches


@dataclass(frozen=True)
class Scouting(Tabular):
    """A recommendation for each player who was scouted."""

    players: tuple[Recommendation, ...]
    competition: str  # that the roles are for
    gender: Gender
    format: Format
    as_of: date
    data_to: date  # the day of the latest match of that competition
    notes: tuple[str, ...]

    def _rows(self) -> tuple[Recommendation, ...]:
        return self.players


@dataclass(frozen=True)
class Alike(Tabular):
    """The players most like one player."""

    id: str | None
    name: str
    scorecard_name: str | None
    kind: str
    players: tuple[Neighbour, ...]  # the most like him first
    among: str
    gender: Gender
    format: Format
    as_of: date
    notes: tuple[str, ...]

    def _rows(self) -> tuple[Neighbour, ...]:
        return self.players
