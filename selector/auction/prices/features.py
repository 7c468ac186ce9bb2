"""The features of a player's record that predict his price: his rating, and what he has done lately and where.

Bidders go by what they have watched, so the league's own matches and internationals count apart from the rest. The
divisors only bring each column to about unit size, so that one ridge penalty suits them all.
"""

from collections.abc import Sequence
from datetime import timedelta

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import Format
from selector.cricket.player import FULL_MEMBERS, Player, Role, Style
from selector.history import catalogue
from selector.history.directory import in_years
from selector.history.teams import Venue
from selector.history.totals import FIGURES
from selector.identity.linkage.matching import USUAL_DEBUT
from selector.match.context import MatchContext
from selector.match.valuation import LinearValuation
from selector.ratings.model import Model
from selector.ratings.registry import DEFAULT_RATING, Rating

Columns = dict[str, Floats]  # each is [player]

FADING, QUICK_FADING = 0.5, 0.3  # what a year's figures count for beside the next year's
NEW_YEAR = timedelta(120)  # for so long, the year before is still the latest
SEASON_RUNS, SEASON_WICKETS, SEASON_MATCHES, SEASON_SIXES = 300, 12, 10, 12
AGES = (16, 42)
BEST_WATCHED = ("Australia", "England")
STANDING = (
    *("constant", "value", "overseas", "best watched", "keeper", "pace", "age", "youth", "capped"),
    *("league matches", "league output", "league strike rate", "league economy", "played last season"),
    *("home league matches", "home league output", "internationals", "home internationals"),
    *("franchise output", "domestic output", "sixes", "all-round"),
)


class _Career:
    """Some players' figures, to be summed over chosen periods with the older ones faded."""

    def __init__(self, model: Model, rows: Ints) -> None:
        totals = model.totals
        self.periods, self.ago = totals.periods, np.maximum((model.as_of - NEW_YEAR).year - totals.periods.year, 0)
        figures: Columns = dict(zip(FIGURES, totals.figures.astype(float), strict=True))
        for runs, balls in (("runs", "balls_faced"), ("runs_conceded", "balls_bowled")):
            par = np.bincount(totals.period, figures[runs]) / np.bincount(totals.period, figures[balls]).clip(1)
            figures[f"{runs} over par"] = figures[runs] - par[totals.period] * figures[balls]
        wanted = np.isin(totals.player, rows)
        self.figures = {name: each[wanted] for name, each in figures.items()}
        self.rows, self.player, self.period = rows, totals.player[wanted], totals.period[wanted]

    def over(self, periods: Flags, fading: float) -> Columns:
        """Each figure summed over the marked periods, with a weight of `fading` to the power of its age in years."""
        weights = (periods * fading**self.ago)[self.period]
        size = self.rows.max() + 2  # the last is empty, for those with no record
        return {
            name: np.bincount(self.player, weights * each, size).astype(float)[self.rows]
            for name, each in self.figures.items()
        }


def _involvement(figures: Columns) -> Floats:
    return np.sqrt(figures["matches"] / SEASON_MATCHES)


def _output(figures: Columns) -> Floats:
    return np.asarray(np.sqrt(figures["runs"] / SEASON_RUNS + figures["wickets"] / SEASON_WICKETS))


def _over_par(figures: Columns, runs: str, balls: str) -> Floats:
    """Against the scoring rate of the same seasons, roughly in standard errors."""
    return np.asarray(figures[f"{runs} over par"] / np.sqrt(figures[balls] + 100) / 3)


def _figures(players: Sequence[Player], career: _Career, competition: str) -> Columns:
    periods = career.periods
    kind = np.array([catalogue.competition(each).kind for each in periods.competition.tolist()])
    in_league = periods.competition == competition
    t20 = periods.format == Format.T20.axis
    international = kind == "international"
    home = np.array([not player.overseas for player in players])
    major = np.array([player.country in FULL_MEMBERS for player in players])
    league, league_slow_fading = career.over(in_league, QUICK_FADING), career.over(in_league, FADING)
    watched = career.over(t20 & (kind != "domestic"), FADING)
    caps = _involvement(career.over(international, FADING)) * major
    ever_capped = (career.over(international, 1)["matches"] > 0) & major
    capped = [
        was if p.listing.capped is None else p.listing.capped for p, was in zip(players, ever_capped, strict=True)
    ]
    return {
        "league matches": _involvement(league),
        "league output": _output(league),
        "league strike rate": _over_par(league_slow_fading, "runs", "balls_faced"),
        "league economy": -_over_par(league, "runs_conceded", "balls_bowled"),
        "played last season": career.over(in_league, 0)["matches"].clip(max=1),
        "home league matches": home * _involvement(league),
        "home league output": home * _output(league),
        "capped": np.array(capped, float),
        "internationals": caps,
        "home internationals": home * caps,
        "franchise output": _output(career.over((kind == "franchise") & ~in_league, FADING)),
        "domestic output": _output(career.over((kind == "domestic") & t20 & ~in_league, FADING)),
        "sixes": np.sqrt(career.over(t20, FADING)["sixes"] / SEASON_SIXES / 2),
        "all-round": (watched["runs"] / SEASON_RUNS * watched["wickets"] / SEASON_WICKETS) ** 0.25,
    }


def _ages(players: Sequence[Player], model: Model, rows: Ints) -> Floats:
    """Ages in years: as the list has them, or else by birth, or else by debut."""
    people, now = model.directory.people, in_years(np.array(model.as_of, "datetime64[D]"))
    ages = np.array([player.listing.age for player in players], float)
    for start in (people.births[rows], in_years(people.first_played[rows]) - USUAL_DEBUT):
        ages = np.where(np.isnan(ages) & (rows >= 0), now - start, ages)
    return np.asarray(np.nan_to_num(ages, nan=USUAL_DEBUT).clip(*AGES))


def record_features(players: Sequence[Player], model: Model, competition: str) -> Columns:
    people = model.directory.people
    rows = np.array([-1 if (row := people.row(player.id)) is None else row for player in players])
    context = MatchContext(model, Rating(DEFAULT_RATING), Format.T20, Format.T20.overs, competition, ("", ""), Venue())
    rates, age = LinearValuation(context).rates(players), _ages(players, model, rows)
    traits = {
        "constant": [True] * len(players),
        "overseas": [player.overseas for player in players],
        "best watched": [player.overseas and player.country in BEST_WATCHED for player in players],
        "keeper": [player.role is Role.KEEPER for player in players],
        "pace": [player.bowls and player.style is Style.PACE for player in players],
    }
    return (
        {name: np.array(flags, float) for name, flags in traits.items()}
        | {"value": rates.value / 3, "age": (age - 27) / 5, "youth": (24 - age).clip(0) / 3}
        | _figures(players, _Career(model, rows), competition)
    )
