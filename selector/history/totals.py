"""Batting and bowling totals by player, competition and season."""

from dataclasses import dataclass

from selector.cricket.arrays import Ints, Texts

FIGURES = (
    *("matches", "innings", "runs", "balls_faced", "dismissals", "fours", "sixes", "hundreds", "fifties", "ducks"),
    *("innings_bowled", "balls_bowled", "runs_conceded", "wickets", "four_fors", "five_fors", "catches", "stumpings"),
)


@dataclass(frozen=True)
class Periods:
    """The part of one competition's season that fell in one calendar year."""

    competition: Texts
    format: Ints
    season: Texts  # Cricsheet's label
    year: Ints


@dataclass(frozen=True)
class Totals:
    periods: Periods
    player: Ints
    period: Ints
    figures: Ints  # [figure, row], in the order of FIGURES
