"""Fitting the hyperparameters of one gender's model. Nothing from 2025 onwards is read."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from selector.cricket.arrays import Flags
from selector.cricket.formats import DISCIPLINES, Format
from selector.cricket.innings import CLASS_STARTS, class_of
from selector.cricket.player import Style
from selector.errors import SelectorError
from selector.evaluation import priors
from selector.evaluation.adjustments import best_season, dismissal_runs, fielding_sides, spin_flattery, stand_in_gaps
from selector.evaluation.blending import season_rows, weigh_ratings
from selector.evaluation.innings import NextInnings
from selector.evaluation.origins import FIRST_TEST_YEAR, Origins
from selector.evaluation.walk import BacktestYear
from selector.evaluation.win_calibration import fit_calibration
from selector.history.records import Records
from selector.history.results import full_matches
from selector.history.styles import style_clues
from selector.history.survey import survey
from selector.match.individual import terms_of
from selector.match.live import MatchAtToss
from selector.ratings.ball.design import design
from selector.ratings.ball.priors import by_circuit
from selector.ratings.ball.solver import root
from selector.ratings.circuits import KINDS, kind_of, spread_group
from selector.ratings.model import Model
from selector.ratings.registry import DEFAULT_RATING
from selector.ratings.signals import record_signals

CHOOSING_YEARS, CALIBRATING_YEARS, BLENDING_YEARS = (range(FIRST_TEST_YEAR - n, FIRST_TEST_YEAR) for n in (2, 3, 9))
PACES = (2, 1.5, 1, 0.5)
HALF_LIVES, SPREADS = (2.3, 3.5, 5.0), (0.9, 1.5, 2.6)
GROUPS = sorted({spread_group(kind, format) for kind in KINDS for format in Format})
ONES = dict.fromkeys(GROUPS, 1.0)


def style_labels(records: Records, fewest_balls: int) -> tuple[Flags, Flags]:
    """Who has bowled enough and has a style in the attribute table, and whether each of those bowls spin."""
    if records.attributes is None:
        raise SelectorError("This needs the attribute table: run `selector update --attributes FILE`.")
    style = records.attributes.set_index("player")["style"].reindex(records.players).fillna("").to_numpy()
    known = (style != "") & (records.per_player(records.balls["bowler"].to_numpy()) >= fewest_balls)
    return known, style[known] == Style.SPIN


def style_classifier() -> LogisticRegression:
    return LogisticRegression(C=5, max_iter=1000)


def tune_style(origins: Origins) -> dict[str, Any]:
    records = origins.records
    clues, (known, spin) = style_clues(records), style_labels(records, 60)
    fitted = style_classifier().fit(clues[known], spin)
    weights = dict(zip(clues, fitted.coef_[0].round(4).tolist(), strict=True))
    return {"style": {"weights": weights, "intercept": round(fitted.intercept_[0], 4)}}


def tune_priors(origins: Origins) -> dict[str, Any]:
    """Starting from the stored priors, and from a first guess for any term that is new."""
    window = design(origins.records, survey(origins.records), half_life=np.inf, span=5)
    covariances, rng = priors.with_new_terms(window, origins.priors.covariances), np.random.default_rng(0)
    for pace in PACES:
        covariances = priors.improve(window, covariances, rng, pace)
    return {"prior_roots": {name: root(each).round(4).tolist() for name, each in covariances.items()}}


def tune_half_life(origins: Origins) -> dict[str, Any]:
    def ball_loss(half_life: float) -> float:
        models = origins.ball_models(CHOOSING_YEARS, replace(origins.priors, half_life=half_life))
        return float(pd.concat(year.ball_losses() for year in origins.backtests(models)).mean())

    return {"half_life": min(HALF_LIVES, key=ball_loss)}


def tune_ratings(origins: Origins) -> dict[str, Any]:
    """Each rating's slope and uncertainty, and the blend's weights."""
    rows, scores = {format: list[list[pd.DataFrame]]() for format in Format}, origins.scores(BLENDING_YEARS)
    for number, model in origins.ball_models(BLENDING_YEARS).items():
        past = origins.before(number)
        signals = record_signals(past, model.directory.people)
        for year in origins.backtests({number: model}):
            rows[year.format].append(season_rows(year, past, scores[number], signals[year.format]))
    return {"ratings": {format: weigh_ratings(tables) for format, tables in rows.items()}}


def tune_adjustments(origins: Origins) -> dict[str, Any]:
    years = origins.backtests(origins.models(BLENDING_YEARS), DEFAULT_RATING)
    sides = {format: fielding_sides([year for year in years if year.format is format]) for format in Format}
    return {
        "stand_ins": {format: stand_in_gaps(origins.records, format) for format in Format},
        "dismissal_runs": {format: dismissal_runs(sides[format], format) for format in Format},
        "spin_flattery": {format: spin_flattery(sides[format]) for format in Format},
        "season": best_season(years)._asdict(),
    }


def tune_forecasts(origins: Origins) -> dict[str, Any]:
    """For the default rating: the conditions, and the calibration of winners and of players' innings."""
    models = origins.models(CALIBRATING_YEARS)
    trials = [_forecasts(_years(origins, models, dict.fromkeys(GROUPS, each))) for each in SPREADS]
    held = pd.DataFrame([_share_in_interval(made) for made in trials])
    spread = {group: round(float(np.interp(0.8, shares, SPREADS)), 2) for group, shares in held.items()}
    carry = _carry(_years(origins, models, spread))
    years = _years(origins, models, spread, carry)
    return {
        "spread": spread,
        "carry": carry,
        "calibration": fit_calibration(_forecasts(years).dropna(subset="won"), origins.records),
        "innings": {
            format: {each: _innings([year for year in years if year.format is format], each) for each in DISCIPLINES}
            for format in Format
        },
    }


def _innings(years: list[BacktestYear], discipline: str) -> dict[str, Any]:
    """The coefficients of `match.individual.calibrated`."""
    played = [NextInnings(year, discipline) for year in years]
    rows = pd.concat(each.rows for each in played)
    means = np.concatenate([each.engine_means(each.year.rating) for each in played])
    terms, seen = terms_of(means, rows["chasing"].to_numpy(float)), rows["outcome"].to_numpy()
    classes = LogisticRegression(solver="newton-cholesky").fit(terms[:, 1:], class_of(seen, discipline))
    assert len(classes.classes_) == len(CLASS_STARTS[discipline])
    mean = PoissonRegressor(alpha=0, solver="newton-cholesky").fit(terms[:, 1:], seen)
    return {
        "classes": np.column_stack([classes.intercept_, classes.coef_]).round(3).tolist(),
        "mean": np.append(mean.intercept_, mean.coef_).round(3).tolist(),
    }


def _years(
    origins: Origins, models: dict[int, Model], spread: dict[str, float], carry: dict[str, float] = ONES
) -> list[BacktestYear]:
    """From models that were fitted with no added spread."""
    spread_out = {}
    for year, model in models.items():
        circuits, names = model.ball.circuits, model.ball.circuits.name.tolist()
        wider = circuits.conditions * by_circuit(names, spread)[:, None]
        circuits = replace(circuits, conditions=wider, carry=by_circuit(names, carry))
        spread_out[year] = replace(model, ball=replace(model.ball, circuits=circuits))
    return origins.backtests(spread_out, DEFAULT_RATING)


def _carry(years: list[BacktestYear]) -> dict[str, float]:
    """By spread group: the best log loss on who won, forecast between the innings."""
    rows = []
    for year in years:
        for match, first, won, total in full_matches(year.records, year.matches)[
            ["first", "won", "total"]
        ].itertuples():
            opening = MatchAtToss.of(context := year.context(match), year.sides(match), first)
            totals, chases = (each[:, int(total)] for each in (opening.forecast.totals, opening.forecast.chases))
            same, fresh = np.average(chases, weights=totals + 1e-30), opening.settings[0].weights @ chases
            rows.append((spread_group(kind_of(context.circuit), year.format), abs(won - same), abs(won - fresh)))
    found, trials = {}, np.linspace(0, 1, 21)
    for group, matches in pd.DataFrame(rows, columns=["group", "same", "fresh"]).groupby("group"):
        right = np.outer(trials, matches["same"]) + np.outer(1 - trials, matches["fresh"])
        found[group] = round(float(trials[np.log(right + 1e-3).sum(axis=1).argmax()]), 2)
    return found


def _forecasts(years: list[BacktestYear]) -> pd.DataFrame:
    return pd.concat(year.match_forecasts().assign(format=year.format) for year in years)


def _share_in_interval(forecasts: pd.DataFrame) -> pd.Series:
    """By spread group. The spread is right where this is four in five."""
    full = forecasts.dropna(subset="total")
    groups = np.array(list(map(spread_group, full["kind"], full["format"], strict=True)))
    return full["total"].between(full["low"], full["high"]).groupby(groups).mean()
