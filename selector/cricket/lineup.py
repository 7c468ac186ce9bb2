"""An answer: the side, what is expected of it, and how sure that is. Field names are those of the JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

lazy import pandas as pd

from selector.checking import public
from selector.cricket.fixture import Bat, Home
from selector.cricket.formats import Format, Gender
from selector.cricket.player import Basis, Role, Style


class Tabular:
    """A result whose main table is one of its fields."""

    def _rows(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The main table, as a pandas DataFrame."""
        return pd.DataFrame([row if isinstance(row, dict) else asdict(row) for row in self._rows()])

    def _repr_html_(self) -> str:
        return str(self.to_frame().to_html(max_rows=60, float_format="{:.2f}".format, na_rep=""))


@dataclass(frozen=True)
class Pick:
    """One player in a lineup. Runs are for this match, above a stand-in given the same position and overs."""

    id: str | None
    name: str
    scorecard_name: str | None
    position: int | None  # None for the one who only fields
    overs: int
    over_numbers: tuple[int, ...]
    keeper: bool  # whether he keeps in this side
    overseas: bool
    role: Role
    style: Style | None
    basis: Basis
    runs_added: float | None  # under the rating `value`, his value
    batting_runs: float | None = None  # these are None where the engine is bypassed
    bowling_runs: float | None = None
    fielding_runs: float | None = None
    doubt: float | None = None  # one standard deviation of `runs_added`, from the uncertainty of his ratings


@dataclass(frozen=True, kw_only=True)
class ImpactPlayer(Pick):
    replaces: str  # an id, or the name of a player who has none
    replaces_name: str


@dataclass(frozen=True)
class CloseCall:
    """The best single change that brings in a player who was left out."""

    id: str | None
    name: str
    scorecard_name: str | None
    for_id: str | None
    for_name: str
    runs: float  # what the change would cost
    doubt: float  # one standard deviation of `runs`

    @property
    def toss_up(self) -> bool:
        return self.runs < self.doubt / 2


@dataclass(frozen=True)
class NextIn:
    """Whom to send in when so many wickets have fallen, in a range of overs."""

    wickets: int
    first_over: int
    last_over: int
    id: str | None
    name: str
    scorecard_name: str | None


@dataclass(frozen=True)
class Proven:
    """How far the side is proven to be the best."""

    order: bool  # no allowed order of these eleven has more expected runs
    programme: bool  # the integer programme that proposed the side was solved to optimality
    gap: float  # if its time ran out first: how much better its optimum might be


UNPROVEN = Proven(False, False, 0)


@dataclass(frozen=True)
class Toss:
    choice: Bat
    batting_first: float  # the chance of winning
    batting_second: float


@dataclass(frozen=True)
class TotalsDistribution:
    """The chance that each side's first innings ends in each band of `width` runs, from `lowest` up."""

    lowest: int
    width: int
    ours: tuple[float, ...]
    theirs: tuple[float, ...]


@dataclass(frozen=True)
class Division:
    """One part of each side, such as the openers, in runs a match better than that part of an average side."""

    name: str
    ours: float
    theirs: float


@dataclass(frozen=True)
class MatchAssumptions:
    """The match and the options that a lineup was picked for."""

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
    par: float | None
    spin: float
    rating: str
    rules: tuple[str, ...]
    seed: int
    as_of: date  # the day of the latest match in the data
    data_to: date  # the day of the latest match of this competition


@dataclass(frozen=True)
class Lineup(Tabular):
    """`players` is the starting XI in batting order. Until the toss is known, it is the XI for batting first."""

    players: tuple[Pick, ...]
    impact_player: ImpactPlayer | None
    objective: float  # runs for minus runs against; or the sum of the values
    proven: Proven
    captain: str | None
    cost: float | None  # if everyone has a price
    match: MatchAssumptions
    as_of: date  # the day of the latest match in the data
    notes: tuple[str, ...]
    runs_for: float | None = None  # each as a first innings; these are None where the engine is bypassed
    runs_against: float | None = None
    runs_for_interval: tuple[int, int] | None = None  # an 80% interval
    runs_against_interval: tuple[int, int] | None = None
    win_probability: float | None = None
    toss: Toss | None = None
    close_calls: tuple[CloseCall, ...] = ()
    next_in: tuple[NextIn, ...] = ()
    totals: TotalsDistribution | None = None
    divisions: tuple[Division, ...] = ()
    given: bool = False  # whether the user chose the side; `notes` names any rules that it breaks

    @property
    def picks(self) -> tuple[Pick, ...]:
        """Everyone who plays, the Impact Player too, in batting order."""
        everyone = (*self.players, self.impact_player) if self.impact_player else self.players
        return tuple(sorted(everyone, key=lambda pick: pick.position or len(everyone)))

    def _rows(self) -> tuple[Pick, ...]:
        return self.picks

    def __str__(self) -> str:
        side = f"{self.match.team} v {self.match.opponent}: {', '.join(pick.name for pick in self.picks)}."
        if self.win_probability is None:
            return f"{side} Value {self.objective:g}."
        return (
            f"{side} {self.runs_for:.0f} for, {self.runs_against:.0f} against, {percent(self.win_probability)} to win."
        )


@dataclass(frozen=True)
class Comparison:
    """What changes from one lineup to another."""

    comes_in: tuple[str, ...]
    goes_out: tuple[str, ...]
    runs: float
    win_probability: float | None

    def __str__(self) -> str:
        changes = [
            f"{way}: {', '.join(names)}." for way, names in (("In", self.comes_in), ("Out", self.goes_out)) if names
        ]
        effect = f"{self.runs:+g} in value."
        if self.win_probability is not None:
            effect = f"{self.runs:+.1f} runs a match, {100 * self.win_probability:+.1f} points of win chance."
        return f"{' '.join(changes) or 'The same players.'} {effect}"


def changes(before: Sequence[Pick], after: Sequence[Pick]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of those who come in, and of those who go out."""
    old, new = ({pick.id or pick.name: pick.name for pick in picks} for picks in (before, after))
    return tuple(new[key] for key in new if key not in old), tuple(old[key] for key in old if key not in new)


@public
def compare(before: Lineup, after: Lineup) -> Comparison:
    """Who comes in and goes out, and what that does to the runs and the chance of winning.

    Args:
        before: One lineup.
        after: Another, for the same team.
    """
    return Comparison(
        *changes(before.picks, after.picks),
        after.objective - before.objective,
        None
        if after.win_probability is None or before.win_probability is None
        else after.win_probability - before.win_probability,
    )


def percent(chance: float) -> str:
    """A chance as text. No match is certain, so it is never rounded to 0% or 100%."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
