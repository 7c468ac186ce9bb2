"""Batting and bowling totals by player, competition and season."""

from dataclasses import dataclass

from selector.cricket.arrays import Dates, Ints, Texts
from selector.cricket.stored import stored_as

FIGURES = (
    *("matches", "innings", "runs", "balls_faced", "dismissals", "fours", "sixes", "hundreds", "fifties", "ducks"),
    *("innings_bowled", "balls_bowled", "runs_conceded", "wickets", "four_fors", "five_fors", "catches", "stumpings"),
)


@stored_as("competition format season year last_day")
@dataclass(frozen=True)
class Periods:
    """The part of one competition's season that fell in one calendar year."""

    competition: Texts
    format: Ints
    season: Texts  # Cricsheet's label
    year: Ints
    last_day: Dates  # of its latest match

    def season_name(self, competition: str, season: str) -> str:
        """A season's everyday name: its year, if it fell within one. Cricsheet calls the IPL of 2008 "2007/08"."""
        years = set(self.year[(self.competition == competition) & (self.season == season)].tolist())
        return str(*years) if len(years) == 1 else season


@stored_as("periods player period team figures")
@dataclass(frozen=True)
class Totals:
    """One row for each player in each period that he played in."""

    periods: Periods
    player: Ints
    period: Ints
    team: Ints  # the last that he played for in the period, as a row of the directory's teams
    figures: Ints  # [figure, row], in the order of FIGURES

    def figure(self, name: str) -> Ints:
        """[row]: one of FIGURES."""
        row: Ints = self.figures[FIGURES.index(name)]
        return row
