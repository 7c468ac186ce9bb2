"""Fitting the hyperparameters of one gender's model. Nothing from 2023 onwards is read."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from selector.cricket.arrays import Flags
from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format, Gender
from selector.cricket.player import Style
from selector.evaluation import priors
from selector.evaluation.walk import Year
from selector.history.records import Records, load_records
from selector.history.store import Store
from selector.history.styles import style_clues
from selector.history.survey import survey
from selector.ratings.ball.design import design
from selector.ratings.ball.fit import Priors, spreads_of
from selector.ratings.ball.solver import root
from selector.ratings.circuits import KINDS, spread_group
from selector.ratings.fitting import fit_model
from selector.ratings.model import Model
from selector.ratings.registry import ball_rating

FIRST_TEST_YEAR = 2023
CHOOSING_YEARS, CALIBRATING_YEARS = (2021, 2022), (2018, 2019, 2021, 2022)  # little was played in 2020
PACES = (2, 2, 2, 2, 1.5, 1.5, 1, 1, 0.5, 0.5)
HALF_LIVES, SPREADS = (2.0, 3.5, 6.0), (0.9, 1.4, 2.2)
GROUPS = sorted({spread_group(kind, format) for kind in KINDS for format in Format})


def style_labels(records: Records, fewest_balls: int) -> tuple[Flags, Flags]:
    """Who has bowled enough and has a style in the attribute table, and whether each of those bowls spin."""
    if records.attributes is None:
        raise SelectorError("This needs the attribute table: run `selector update --attributes FILE`.")
    style = records.attributes.set_index("player")["style"].reindex(records.players).fillna("").to_numpy()
    known = (style != "") & (records.per_player(records.balls["bowler"].to_numpy()) >= fewest_balls)
    return known, style[known] == Style.SPIN


def style_classifier() -> LogisticRegression:
    return LogisticRegression(C=5, max_iter=1000)


def tune_style(store: Store, gender: Gender) -> dict[str, Any]:
    records = _before(store, gender, FIRST_TEST_YEAR)
    clues, (known, spin) = style_clues(records), style_labels(records, 60)
    fitted = style_classifier().fit(clues[known], spin)
    weights = dict(zip(clues, fitted.coef_[0].round(4).tolist(), strict=True))
    return {"style": {"weights": weights, "intercept": round(fitted.intercept_[0], 4)}}


def _before(store: Store, gender: Gender, year: int) -> Records:
    if records := load_records(store, gender, date(year, 1, 1)):
        return records
    raise SelectorError(f"Tuning needs {gender.possessive} matches from before {year}.")


def tune_ball_model(store: Store, gender: Gender, say: Callable[[str], None]) -> dict[str, Any]:
    """The priors, the half-life, the spread of conditions and the calibration, for the records alone."""
    years = {*CALIBRATING_YEARS, FIRST_TEST_YEAR}
    known = {year: replace(_before(store, gender, year), attributes=None) for year in years}
    records, rng = known[FIRST_TEST_YEAR], np.random.default_rng(0)
    window = design(records, survey(records), half_life=np.inf, span=5)
    covariances = priors.first_guess(window)
    for pace in PACES:
        covariances = priors.improve(window, covariances, rng, pace)

    def ball_loss(trial: Priors) -> float:
        models = {year: fit_model(known[year], trial) for year in CHOOSING_YEARS}
        years = [Year(records, format, year, model, ball_rating) for year, model in models.items() for format in Format]
        loss = float(pd.concat(year.ball_losses() for year in years).mean())
        say(f"{gender}, half-life {trial.half_life}: ball log loss {loss:.5f}")
        return loss

    chosen = min((Priors(years, covariances, dict.fromkeys(GROUPS, 1.0)) for years in HALF_LIVES), key=ball_loss)
    models = {year: fit_model(known[year], chosen) for year in CALIBRATING_YEARS}
    trials = [_forecasts(records, models, dict.fromkeys(GROUPS, each)) for each in SPREADS]
    held = pd.DataFrame([_share_in_interval(made) for made in trials])
    spread = {group: round(float(np.interp(0.8, shares, SPREADS)), 2) for group, shares in held.items()}
    forecasts = _forecasts(records, models, spread)
    return {
        "half_life": chosen.half_life,
        "spread": spread,
        "calibration": _calibration(forecasts.dropna(subset="won")),
        "prior_roots": {name: root(c).round(4).tolist() for name, c in chosen.covariances.items()},
    }


def _forecasts(records: Records, models: dict[int, Model], spread: dict[str, float]) -> pd.DataFrame:
    """Each year's forecasts, from models that were fitted with no added spread."""
    made = []
    for year, model in models.items():
        circuits = model.ball.circuits
        wider = circuits.conditions * spreads_of(circuits.name.tolist(), spread)
        spread_out = replace(model, ball=replace(model.ball, circuits=replace(circuits, conditions=wider)))
        made += [Year(records, f, year, spread_out, ball_rating).match_forecasts().assign(format=f) for f in Format]
    return pd.concat(made)


def _share_in_interval(forecasts: pd.DataFrame) -> pd.Series:
    """By spread group. The spread is right where this is four in five."""
    full = forecasts.dropna(subset="total")
    groups = np.array(list(map(spread_group, full["kind"], full["format"])))
    return full["total"].between(full["low"], full["high"]).groupby(groups).mean()


def _calibration(forecasts: pd.DataFrame) -> dict[str, dict[str, float]]:
    """One logistic regression: a slope for each kind of match, shrunk towards a common one, and a toss effect."""
    slope_doubt, toss_doubt = 0.25, 0.1  # prior standard deviations
    odds = forecasts["log_odds"]
    columns = [odds, *(odds * (forecasts["kind"] == kind) * slope_doubt for kind in KINDS)]
    columns += [(forecasts["format"] == format) * toss_doubt for format in Format]
    common, *rest = LogisticRegression(fit_intercept=False).fit(np.column_stack(columns), forecasts["won"]).coef_[0]
    return {
        "slope": {kind: round(common + slope_doubt * own, 3) for kind, own in zip(KINDS, rest, strict=False)},
        "batting_first": {f: round(toss_doubt * own, 3) for f, own in zip(Format, rest[len(KINDS) :], strict=True)},
    }
