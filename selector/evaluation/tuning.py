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
from selector.ratings.ball.fit import Priors
from selector.ratings.ball.solver import root
from selector.ratings.circuits import KINDS
from selector.ratings.fitting import fit_model
from selector.ratings.model import Model
from selector.ratings.registry import ball_rating

FIRST_TEST_YEAR = 2023
CHOOSING_YEARS, CALIBRATING_YEARS = (2021, 2022), (2018, 2019, 2021, 2022)  # little was played in 2020
PACES = (2, 2, 2, 2, 1.5, 1.5, 1, 1, 0.5, 0.5)
HALF_LIVES, PERSISTENCES, SPREADS = (2.0, 3.5, 6.0), (1.0, 0.7, 0.5), (0.7, 1.0, 1.3, 1.6)
OWN_SKILL = (
    "batter",
    "bowler",
    "batter_format",
    "bowler_format",
    "batter_phase",
    "bowler_phase",
    "batter_spin",
)


def style_labels(records: Records, fewest_balls: int) -> tuple[Flags, Flags]:
    """Who has bowled enough and has a style in the attribute table, and whether each of those bowls spin."""
    if records.attributes is None:
        raise SelectorError("This needs the attribute table: run `selector update --attributes FILE`.")
    style = records.attributes.set_index("player")["style"].reindex(records.players).fillna("").to_numpy()
    known = (style != "") & (records.per_player(records.balls["bowler"].to_numpy()) >= fewest_balls)
    return known, style[known] == Style.SPIN


def style_classifier() -> LogisticRegression:
    return LogisticRegression(max_iter=1000)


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

    def trial(half_life: float, persistence: float) -> Priors:
        """Only some of the difference between players lasts into the next year: `persistence` is its share."""
        lasting = {name: c * (persistence if name in OWN_SKILL else 1) for name, c in covariances.items()}
        return Priors(half_life, lasting, dict.fromkeys(Format, 1.0))

    losses: dict[tuple[float, float], float] = {}

    def loss(*choice: float) -> float:
        if (key := (choice[0], choice[1])) not in losses:
            models = {year: fit_model(known[year], trial(*key)) for year in CHOOSING_YEARS}
            balls = [
                Year(records, f, y, model, ball_rating).ball_losses()
                for y, model in models.items()
                for f in Format
            ]
            losses[key] = pd.concat(balls).mean()
            say(f"{gender} half-life {key[0]}, persistence {key[1]}: ball log loss {losses[key]:.5f}")
        return losses[key]

    persistence = min(PERSISTENCES, key=lambda share: loss(HALF_LIVES[1], share))
    chosen = trial(min(HALF_LIVES, key=lambda years: loss(years, persistence)), persistence)
    models = {year: fit_model(known[year], chosen) for year in CALIBRATING_YEARS}
    spread = {format: _spread(records, format, models) for format in Format}
    forecasts = pd.concat(_forecasts(records, f, models, spread[f]).assign(format=f) for f in Format)
    return {
        "half_life": chosen.half_life,
        "spread": spread,
        "calibration": _calibration(forecasts.dropna(subset="won")),
        "prior_roots": {name: root(c).round(4).tolist() for name, c in chosen.covariances.items()},
    }


def _forecasts(records: Records, format: Format, models: dict[int, Model], spread: float) -> pd.DataFrame:
    wider = {
        y: replace(m, ball=replace(m.ball, conditions=m.ball.conditions * spread)) for y, m in models.items()
    }
    return pd.concat(
        Year(records, format, year, model, ball_rating).match_forecasts() for year, model in wider.items()
    )


def _spread(records: Records, format: Format, models: dict[int, Model]) -> float:
    """The spread of conditions at which four first-innings totals in five fall within their interval."""
    made = (_forecasts(records, format, models, spread).dropna(subset="total") for spread in SPREADS)
    held = [forecasts["total"].between(forecasts["low"], forecasts["high"]).mean() for forecasts in made]
    return round(float(np.interp(0.8, held, SPREADS)), 2)


def _calibration(forecasts: pd.DataFrame) -> dict[str, dict[str, float]]:
    """One logistic regression: a slope for each kind of match, shrunk towards a common one, and a toss effect."""
    slope_doubt, toss_doubt = 0.25, 0.1  # prior standard deviations
    odds = forecasts["log_odds"]
    columns = [odds, *(odds * (forecasts["kind"] == kind) * slope_doubt for kind in KINDS)]
    columns += [(forecasts["format"] == format) * toss_doubt for format in Format]
    common, *rest = (
        LogisticRegression(fit_intercept=False).fit(np.column_stack(columns), forecasts["won"]).coef_[0]
    )
    return {
        "slope": {kind: round(common + slope_doubt * own, 3) for kind, own in zip(KINDS, rest, strict=False)},
        "batting_first": {
            f: round(toss_doubt * own, 3) for f, own in zip(Format, rest[len(KINDS) :], strict=True)
        },
    }
