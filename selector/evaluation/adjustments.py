"""Measuring the small adjustments to values and totals: stand-ins, fielding, spin and the season."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import truncnorm

from selector.cricket.formats import ORDER_DIVISIONS, SIDE, Format
from selector.cricket.outcomes import WICKET_PRICE
from selector.cricket.player import Player, Style
from selector.evaluation.baselines import net_above_par
from selector.evaluation.seasons import is_stand_in
from selector.evaluation.walk import BacktestYear, faced_balls, strong_matches
from selector.history.records import Records
from selector.match.contributions import Fielding
from selector.match.fixtures import likeliest_keeper, named_players
from selector.ratings.ball.season import Season
from selector.ratings.circuits import kind_of
from selector.ratings.offsets import SIGNS

STAND_IN_YEARS = 10
POOLING_BALLS = 6000  # at the gap of all stand-ins, added to each job's: a prior of about 2 runs per 100 balls
MOST_FLATTERY = 20  # runs per 100 balls: about twice the whole of spin's recorded edge
GAINS, HALF_LIVES = (0.02, 0.03, 0.05, 0.07, 0.1, 0.14, 0.2), (15, 30, 60, 120, 240)


def stand_in_gaps(records: Records, format: Format) -> dict[str, Any]:
    """Stand-ins' runs per 100 balls above all who did the same job for the same side that season.

    Batting is by position. They are measured on results alone, in the strong competitions. Each is the mean of its
    posterior below zero: stars who join a season late are among them, and no side has those in reserve.
    """
    matches = strong_matches(records, format)
    balls = faced_balls(records, matches[records.age[matches.index] < STAND_IN_YEARS])
    net = pd.Series(100 * net_above_par(records, balls, format), balls.index)
    season, teams = records.matches["season"].to_numpy(), records.matches[["team_0", "team_1"]].to_numpy()
    gaps = []
    for axis, job in enumerate(("position", "phase")):
        in_job = net - net.groupby(balls[job]).transform("mean")
        side = [season[balls["match"]], teams[balls["match"], balls["side"] ^ axis]]
        gaps.append(SIGNS[axis] * (in_job - in_job.groupby(side).transform("mean"))[is_stand_in(records, balls, axis)])
    batting, bowling = gaps
    part = np.append(np.take(ORDER_DIVISIONS, balls["position"][batting.index] - 1), np.full(len(bowling), SIDE))
    above = np.append(batting, bowling)
    sample = np.bincount(part) + POOLING_BALLS
    mean, error = (np.bincount(part, above) + POOLING_BALLS * above.mean()) / sample, above.std() / np.sqrt(sample)
    by_job = truncnorm.mean(-np.inf, -mean / error, mean, error).round(1)
    return {"batting": np.take(by_job, ORDER_DIVISIONS).tolist(), "bowling": float(by_job[SIDE])}


def fielding_sides(years: Sequence[BacktestYear]) -> pd.DataFrame:
    """A row for each match without an Associate: the first side's lead over the second, in the field.

    `saved` is the runs that it saved beyond its bowlers' ratings. `dismissals` is what its fielders' records promised
    above the usual, and `spin` the hundreds of balls of spin in its bowlers' usual overs. Only the difference between
    the sides counts, because both pick more spinners for a slow pitch.
    """
    rows = []
    for year in years:
        saved = (year.expected_net_runs() - year.net_runs).groupby([year.balls["match"], 1 - year.balls["side"]]).sum()
        for match, *runs in saved.unstack().dropna().itertuples():
            if kind_of((context := year.context(match)).circuit) != "associate":
                sides = (named_players(context, dict.fromkeys(year.named[match, side], "")) for side in (0, 1))
                first, second = (
                    [total, *_make_up(players, year.format)] for total, players in zip(runs, sides, strict=True)
                )
                rows.append(np.subtract(first, second))
    return pd.DataFrame(rows, columns=["saved", "dismissals", "spin"])


def _make_up(players: Sequence[Player], format: Format) -> tuple[float, float]:
    fielding, overs = Fielding.recorded(players, 1), [sum(player.usual_overs) + 1e-9 for player in players]
    spin = np.average([player.style is Style.SPIN for player in players], weights=overs)
    return fielding.in_field.sum() + fielding.as_keeper[likeliest_keeper(players)], float(spin * format.balls / 100)


def _slope(cause: pd.Series, effect: pd.Series, most: float) -> float:
    """The mean of its posterior, from a flat prior between nothing and `most`."""
    slope, error = cause @ effect / (cause @ cause), effect.std() / np.linalg.norm(cause)
    return round(float(truncnorm.mean(-slope / error, (most - slope) / error, slope, error)), 1)


def dismissal_runs(sides: pd.DataFrame, format: Format) -> float:
    """From `fielding_sides`: the runs saved for each dismissal in the fielders' records. At most a wicket's price."""
    return _slope(sides["dismissals"], sides["saved"], WICKET_PRICE[format])


def spin_flattery(sides: pd.DataFrame) -> float:
    """From `fielding_sides`: what spin concedes beyond its rating, per 100 balls, when it is bowled for want of pace.

    A side with more spinners must bowl them whether it suits or not, which shows what one more over of spin is worth.
    """
    return _slope(sides["spin"], -sides["saved"], MOST_FLATTERY)


def best_season(years: Sequence[BacktestYear]) -> Season:
    """The gain and half-life with the least squared error on each next match's scoring, Associates' apart."""

    def error(season: Season) -> float:
        total = 0.0
        for year in years:
            matches = year.surprises[year.surprises["circuit"].map(kind_of) != "associate"]
            circuit, names = matches["circuit"].factorize()
            before, _ = season.follow(matches.assign(circuit=circuit), np.zeros(len(names)), 0, 0)
            total += float(matches["length"] @ (matches["surprise"] - before) ** 2)
        return total

    return min((Season(*pair) for pair in product(GAINS, HALF_LIVES)), key=error)
