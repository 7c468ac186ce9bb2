"""Weighting each rating, and each input of the blend, by how well it foretold the following year.

A year's result is a player's net rate in franchise leagues and between Full Members. It is the mean of two readings:
against par for the competition and over, and against what the ball model expected of those balls. The first alone
would credit him with his home ground; the second alone would trust the model's own adjustments.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import lsq_linear
from scipy.stats import truncnorm

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.outcomes import WICKET_PRICE
from selector.evaluation.seasons import WHO, judged_balls, player_years
from selector.evaluation.walk import BacktestYear
from selector.history.records import Records
from selector.ratings.offsets import SIGNS
from selector.ratings.profiles import net_of
from selector.ratings.registry import BALL, BLEND, CLASSIFIERS, INDICES, Rating
from selector.ratings.scoring import FURTHEST, Scores, blend_inputs, own_rates

RIDGES = (30, 100, 300, 1000, 3000, 10_000)  # player-seasons in which the ball model needed no correction
# Those who come back after a long absence were picked on evidence that the records lack. It earns the rest nothing.
NEVER_A_CREDIT = ("age", "years idle", "years from the top level")
SLOW_TO_TRAIN = ("tree", "svm")  # left out of the blend, which every update fits; they foretell no more than the rest


@dataclass(frozen=True)
class Seasons:
    """A row for each player's year in one discipline. All are centred within the year."""

    inputs: pd.DataFrame
    means: pd.Series  # of the inputs, before that
    miss: Floats  # his result less the ball model's rate
    beyond_presumed: Floats  # the ball model's rate less what it presumed
    weight: Floats
    noise: Floats  # the variance of the miss that luck and the ball model's own uncertainty explain
    year: Ints


def season_rows(year: BacktestYear, past: Records, scores: Scores, signals: dict[str, Floats]) -> list[pd.DataFrame]:
    """A table for each discipline, with a row for each player's year. `past` is what its model was fitted on."""
    format, ball, balls = year.format, year.model.ball, judged_balls(year, Rating(BALL))
    price = WICKET_PRICE[format]
    inputs = blend_inputs(past, ball, format, scores, signals) | {"beyond presumed": own_rates(ball, format)}
    inputs["rate"] = net_of(ball.plain_rates(format), format) * SIGNS
    inputs["uncertainty"] = ball.covariance[: len(past.players), :, format.axis].astype(float) @ [
        1,
        -2 * price,
        price**2,
    ]
    tables = []
    for axis in range(len(WHO)):
        played = player_years(balls, axis)
        table = pd.DataFrame({name: year.by_player(values)[:, axis] for name, values in inputs.items()}).loc[
            played.index
        ]
        table["miss"] = (played["result"] - table.pop("rate") + played["miss"]) / 2
        table["noise"] = played["luck"] + table.pop("uncertainty")
        # However many balls he has, a year's form differs from his skill.
        table["weight"] = played["balls"] / (1 + played["balls"] / (5 * format.balls)) / (5 * format.balls / 3)
        tables.append(table.dropna().assign(year=year.year))
    return tables


def _seasons(rows: pd.DataFrame) -> Seasons:
    rows = rows.fillna(0).reset_index(drop=True)
    weight, noise, year = (rows.pop(name) for name in ("weight", "noise", "year"))
    yearly = rows.mul(weight, axis=0).groupby(year).transform("sum").div(weight.groupby(year).transform("sum"), axis=0)
    centred, means = rows - yearly, yearly.mean()
    miss, beyond_presumed = (centred.pop(name).to_numpy() for name in ("miss", "beyond presumed"))
    return Seasons(centred, means, miss, beyond_presumed, weight.to_numpy(), noise.to_numpy(), year.to_numpy())


def _unexplained(seasons: Seasons, shift: Floats) -> float:
    """The spread of the misses that is left unexplained."""
    excess = np.average((seasons.miss - shift) ** 2 - seasons.noise, weights=seasons.weight**2)
    return float(np.sqrt(max(excess, 0)))


def _slope(seasons: Seasons, name: str) -> dict[str, float]:
    """The mean of its posterior above zero, so that a method that foretold nothing still breaks ties its own way."""
    standing, result, weight = seasons.inputs[name].to_numpy(), seasons.miss + seasons.beyond_presumed, seasons.weight
    spread = weight @ standing**2
    slope = weight @ (standing * result) / spread
    error = np.linalg.norm(weight * standing * (result - slope * standing)) / spread
    slope = truncnorm.mean(-slope / error, np.inf, slope, error)
    return {"slope": slope, "uncertainty": _unexplained(seasons, slope * standing - seasons.beyond_presumed)}


def _blend(seasons: Seasons) -> tuple[pd.DataFrame, float]:
    """Ridge regression, in which no rating may count against itself. The ridge is chosen by leaving out each year."""
    inputs = seasons.inputs.drop(columns=list(SLOW_TO_TRAIN))
    spread = np.sqrt(np.average(inputs**2, axis=0, weights=seasons.weight))
    scaled, root = (inputs / spread).clip(-FURTHEST, FURTHEST).to_numpy(), np.sqrt(seasons.weight)
    least = np.where(inputs.columns.isin([*INDICES, *CLASSIFIERS]), 0, -np.inf)
    most = np.where(inputs.columns.isin(NEVER_A_CREDIT), 0, np.inf)

    def fitted(ridge: float, rows: Flags) -> Floats:
        table = np.vstack([(scaled * root[:, None])[rows], np.sqrt(ridge) * np.eye(len(spread))])
        return np.asarray(
            lsq_linear(table, np.append((seasons.miss * root)[rows], 0 * spread), (least, most), "bvls").x
        )

    def error(ridge: float) -> float:
        years = (seasons.year == year for year in np.unique(seasons.year))
        return sum(seasons.weight[out] @ (seasons.miss - scaled @ fitted(ridge, ~out))[out] ** 2 for out in years)

    weights = fitted(min(RIDGES, key=error), seasons.weight >= 0)
    terms = pd.DataFrame({"mean": seasons.means[inputs.columns], "spread": spread, "weight": weights}, inputs.columns)
    return terms, _unexplained(seasons, scaled @ weights)


def weigh_ratings(rows: Sequence[Sequence[pd.DataFrame]]) -> dict[str, Any]:
    """From each year's `season_rows`, the hyperparameters of every rating in one format."""
    both = [_seasons(pd.concat(tables)) for tables in zip(*rows, strict=True)]

    def pair(values: Any) -> list[float]:
        return [round(float(value), 3) + 0.0 for value in values]

    found: dict[str, Any] = {BALL: {"uncertainty": pair(_unexplained(each, 0 * each.miss) for each in both)}}
    for name in (*INDICES, *CLASSIFIERS):
        fitted = [_slope(each, name) for each in both]
        found[name] = {key: pair(each[key] for each in fitted) for key in fitted[0]}
    tables, uncertainties = zip(*map(_blend, both), strict=True)
    terms = {name: {key: pair(t.at[name, key] for t in tables) for key in tables[0]} for name in tables[0].index}
    return found | {BLEND: {"uncertainty": pair(uncertainties), "terms": terms}}
