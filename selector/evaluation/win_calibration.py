"""Fitting the step from the engine's log-odds of a win to the chance that is shown."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from selector.cricket.formats import Format
from selector.history.records import Records
from selector.history.results import results
from selector.ratings.circuits import KINDS, kind_of, match_circuits

SLOPE_SPREAD = 0.25  # the prior standard deviation of a kind's slope about the common one
TOSS_YEARS = 10  # the few years that are forecast hold too few matches to measure a toss by
POOLING_MATCHES = 400  # at the wider group's share of wins: a prior of about 2.5 points


def _slopes(forecasts: pd.DataFrame) -> dict[str, float]:
    """By kind of match, from one logistic regression."""
    odds = forecasts["log_odds"]
    columns = [odds, *(SLOPE_SPREAD * odds * (forecasts["kind"] == kind) for kind in KINDS)]
    common, *by_kind = LogisticRegression().fit(np.column_stack(columns), forecasts["won"]).coef_[0].tolist()
    return {kind: round(common + SLOPE_SPREAD * slope, 3) for kind, slope in zip(KINDS, by_kind, strict=True)}


def _pooled_share(won: pd.Series, wider_share: float) -> float:
    return float((won.sum() + POOLING_MATCHES * wider_share) / (won.count() + POOLING_MATCHES))


def _batting_first(
    forecasts: pd.DataFrame, slopes: dict[str, float], records: Records, format: Format
) -> dict[str, float]:
    """By kind: what to add to the log-odds, for sides batting first to be forecast to win as often as they have."""
    matches = records.matches[(records.matches["format"] == format.axis) & (records.age < TOSS_YEARS)]
    won = results(records, matches)["won"].reindex(matches.index)
    kinds, in_format = np.array(list(map(kind_of, match_circuits(matches)))), forecasts[forecasts["format"] == format]

    def term(kind: str) -> float:
        share = _pooled_share(won[kinds == kind], _pooled_share(won, 0.5))
        rows = in_format[in_format["kind"] == kind] if (in_format["kind"] == kind).any() else in_format
        odds = slopes[kind] * rows["log_odds"]
        return round(float(brentq(lambda added: expit(odds + added).mean() - share, -3, 3)), 3)

    return {kind: term(kind) for kind in KINDS}


def fit_calibration(forecasts: pd.DataFrame, records: Records) -> dict[str, Any]:
    """The fields of `Calibration`, from backtests' `match_forecasts` with their `format`."""
    slopes = _slopes(forecasts)
    return {"slope": slopes, "batting_first": {f: _batting_first(forecasts, slopes, records, f) for f in Format}}
