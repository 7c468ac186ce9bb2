"""An answer: the side, what is expected of it, and how sure that is. Field names are those of the JSON."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from selector.cricket.fixture import Bat, Home
from selector.cricket.formats import Format, Gender
from selector.cricket.player import Role, Style


class Tabular:
    """A result whose main table is one of its fields."""

    def _rows(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The main table, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame([row if isinstance(row, dict) else asdict(row) for row in self._rows()])

    def _repr_html_(self) -> str:
        return str(self.to_frame().to_html(max_rows=60, float_format="{:.2f}".format, na_rep=""))


@dataclass(frozen=True)
class Pick:
    """Runs are for this match, above a newcomer given the same position and overs."""

    id: str | None
    name: str
    position: int | None  # None for the one who only fields
    overs: int
    over_numbers: tuple[int, ...]
    keeper: bool  # whether he keeps in this side
    overseas: bool
    role: Role
    style: Style | None
    batting_runs: float
    bowling_runs: float
    runs_added: float
    doubt: float  # one standard deviation of `runs_added`, from the uncertainty of his ratings


@dataclass(frozen=True)
class ImpactPlayer(Pick):
    replaces: str  # an id, or the name of a player who has none
    replaces_name: str


@dataclass(frozen=True)
class CloseCall:
    """The best single change that brings in a player who was left out."""

    id: str | None
    name: str
    for_id: str | None
    for_name: str
    runs: float  # what the change would cost
    doubt: float


@dataclass(frozen=True)
class NextIn:
    wickets: int
    first_over: int
    last_over: int
    id: str | None
    name: str


@dataclass(frozen=True)
class Proven:
    order: bool  # no allowed order of these eleven has more expected runs
    programme: bool  # the integer programme that proposed the side was solved to optimality


@dataclass(frozen=True)
class Toss:
    choice: Bat
    batting_first: float  # the chance of winning
    batting_second: float


@dataclass(frozen=True)
class Occasion:
    team: str
    pool: str
    opponent: str
    opponent_players: tuple[str, ...]
    venue: str
    home: Home
    gender: Gender
    format: Format
    overs: int
    bat: Bat | None
    rating: str
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Lineup(Tabular):
    """`players` is the starting XI in batting order. Until the toss is known, it is the XI for batting first."""

    players: tuple[Pick, ...]
    impact_player: ImpactPlayer | None
    objective: float  # runs for less runs against
    proven: Proven
    runs_for: float  # each as a first innings
    runs_against: float
    runs_for_interval: tuple[int, int]  # holds four totals in five
    runs_against_interval: tuple[int, int]
    win_probability: float
    toss: Toss
    close_calls: tuple[CloseCall, ...]
    next_in: tuple[NextIn, ...]
    match: Occasion
    as_of: date  # the day of the latest match in the data
    notes: tuple[str, ...]

    @property
    def picks(self) -> tuple[Pick, ...]:
        """Everyone who plays, the Impact Player too, in batting order."""
        everyone = (*self.players, self.impact_player) if self.impact_player else self.players
        return tuple(sorted(everyone, key=lambda pick: pick.position or len(everyone)))

    def _rows(self) -> tuple[Pick, ...]:
        return self.picks

    def __str__(self) -> str:
        return (
            f"{self.match.team} v {self.match.opponent}: {', '.join(pick.name for pick in self.picks)}."
            f" {self.runs_for:.0f} for, {self.runs_against:.0f} against, {percent(self.win_probability)} to win."
        )


@dataclass(frozen=True)
class Comparison:
    """What changes from one lineup to another."""

    comes_in: tuple[str, ...]
    goes_out: tuple[str, ...]
    runs: float
    win_probability: float

    def __str__(self) -> str:
        changes = [
            f"{way}: {', '.join(names)}." for way, names in (("In", self.comes_in), ("Out", self.goes_out)) if names
        ]
        effect = f"{self.runs:+.1f} runs a match, {100 * self.win_probability:+.1f} points of win chance."
        return f"{' '.join(changes) or 'The same players.'} {effect}"


def compare(before: Lineup, after: Lineup) -> Comparison:
    """Who comes in and goes out, and what that does to the runs and the chance of winning."""
    old, new = ({pick.id or pick.name: pick.name for pick in lineup.picks} for lineup in (before, after))
    return Comparison(
        tuple(name for key, name in new.items() if key not in old),
        tuple(name for key, name in old.items() if key not in new),
        after.objective - before.objective,
        after.win_probability - before.win_probability,
    )


def percent(chance: float) -> str:
    """No match is certain, so a chance is never rounded to 0% or 100%."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
