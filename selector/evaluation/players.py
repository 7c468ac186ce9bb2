"""Who will play well next year: ratings on 1 January beside that year's results."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from selector.cricket.arrays import Floats
from selector.cricket.formats import DISCIPLINES
from selector.evaluation.baselines import career_rates, net_above_par
from selector.evaluation.trial import RESAMPLES, Findings, Trial, compared
from selector.evaluation.walk import BacktestYear, faced_balls
from selector.ratings.offsets import SIGNS

FEWEST_BALLS, FEWEST_PLAYERS = 60, 10


def _views(trial: Trial, year: BacktestYear) -> dict[str, Floats]:
    """Each method's [player, discipline]. A score `alone` is before it is calibrated and set on the player's level."""
    views = {rating.name: year.player_rates(rating) for rating in trial.ratings}
    for rating in trial.ratings:
        if (scores := rating.scores(year.model, year.format)) is not None:
            views[f"{rating.name} alone"] = year.by_player(scores)
    return (
        views
        | {"prototype": trial.prototypes([year.year])[0].rates}
        | career_rates(year.records, year.format, year.year)
    )


def _spearman(table: Floats) -> Floats:
    """The rank correlation of each later column of table[..., player, column] with the first."""
    ranks = rankdata(table, axis=-2)
    ranks -= ranks.mean(axis=-2, keepdims=True)
    ranks /= np.linalg.norm(ranks, axis=-2, keepdims=True).clip(1e-9)
    return np.asarray((ranks[..., :1] * ranks[..., 1:]).sum(axis=-2))


def next_year(trial: Trial) -> Findings:
    trial.prototypes(year.year for year in trial.years)  # side by side
    return rank_correlations(trial, [_views(trial, year) for year in trial.years])


def rank_correlations(trial: Trial, rates_by_year: Sequence[Mapping[str, Floats]]) -> Findings:
    """From each method's rates[player, discipline] for each of the trial's years. The rating under test comes first."""
    records, found = trial.records, []
    for year, views in zip(trial.years, rates_by_year, strict=True):
        balls = faced_balls(records, year.strong)
        above = net_above_par(records, balls, year.format)
        for axis, who in enumerate(("batter", "bowler")):
            count = records.per_player(balls[who])
            result = SIGNS[axis] * records.per_player(balls[who], above) / count.clip(1)
            table = pd.DataFrame({"result": result} | {name: rates[:, axis] for name, rates in views.items()})
            table = table[(count >= FEWEST_BALLS) & table[trial.rating.name].notna()]
            figures = table.fillna(table.median()).fillna(0).to_numpy()  # a method with no view takes him as middling
            if len(figures) >= FEWEST_PLAYERS:
                draws = trial.rng(who, str(year.year)).choice(figures, (RESAMPLES, len(figures)))
                found.append((DISCIPLINES[axis], len(figures), _spearman(figures), _spearman(draws)))
    for sample, disciplines in {**{each: (each,) for each in DISCIPLINES}, "both": DISCIPLINES}.items():
        if chosen := [each[1:] for each in found if each[0] in disciplines]:
            counts, values, drawn = zip(*chosen, strict=True)
            means = (
                pd.Series(np.mean(values, axis=0), list(views)),
                pd.DataFrame(np.mean(drawn, axis=0), None, list(views)),
            )
            yield from compared("Next year's players: rank correlation", sample, sum(counts), *means, 1)
