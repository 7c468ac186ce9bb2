"""Fitting the hyperparameters of one gender's model. Nothing from 2023 onwards is read."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from selector.cricket.arrays import Flags
from selector.cricket.formats import DISCIPLINES, Format, Gender
from selector.cricket.innings import CLASS_STARTS, class_of
from selector.cricket.player import Style
from selector.errors import SelectorError
from selector.evaluation import priors
from selector.evaluation.blending import season_rows, weigh_ratings
from selector.evaluation.innings import NextInnings
from selector.evaluation.walk import BacktestYear
from selector.history.catalogue import hyperparameters
from selector.history.records import Records, load_records
from selector.history.results import full_matches
from selector.history.store import Store
from selector.history.styles import style_clues
from selector.history.survey import survey
from selector.match.individual import terms_of
from selector.match.live import MatchAtToss
from selector.ratings.ball.design import design
from selector.ratings.ball.fit import Priors, by_circuit
from selector.ratings.ball.solver import root
from selector.ratings.circuits import KINDS, kind_of, spread_group
from selector.ratings.fitting import fit_model
from selector.ratings.model import Model
from selector.ratings.registry import BALL, CLASSIFIERS, INDICES, Rating, rating_named
from selector.ratings.scoring import score
from selector.ratings.signals import record_signals

FIRST_TEST_YEAR = 2023
CHOOSING_YEARS, CALIBRATING_YEARS = (2021, 2022), (2018, 2019, 2021, 2022)  # little was played in 2020
BLENDING_YEARS = range(2014, FIRST_TEST_YEAR)
PACES = (2, 2, 2, 2, 1.5, 1.5, 1, 1, 0.5, 0.5)
HALF_LIVES, SPREADS = (2.0, 3.5, 6.0), (0.9, 1.5, 2.6)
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


def tune_style(store: Store, gender: Gender) -> dict[str, Any]:
    records = _before(store, gender, FIRST_TEST_YEAR)
    clues, (known, spin) = style_clues(records), style_labels(records, 60)
    fitted = style_classifier().fit(clues[known], spin)
    weights = dict(zip(clues, fitted.coef_[0].round(4).tolist(), strict=True))
    return {"style": {"weights": weights, "intercept": round(fitted.intercept_[0], 4)}}


def _bare(store: Store, gender: Gender, year: int) -> Records:
    """Without the attribute table, as the default model is."""
    return replace(_before(store, gender, year), attributes=None)


def _before(store: Store, gender: Gender, year: int) -> Records:
    if records := load_records(store, gender, date(year, 1, 1)):
        return records
    raise SelectorError(f"Tuning needs {gender.possessive} matches from before {year}.")


def tune_ball_model(store: Store, gender: Gender, say: Callable[[str], None]) -> dict[str, Any]:
    """The priors and the half-life."""
    known = {year: _bare(store, gender, year) for year in (*CHOOSING_YEARS, FIRST_TEST_YEAR)}
    records, rng = known[FIRST_TEST_YEAR], np.random.default_rng(0)
    window = design(records, survey(records), half_life=np.inf, span=5)
    covariances = priors.first_guess(window)
    for pace in PACES:
        covariances = priors.improve(window, covariances, rng, pace)

    def ball_loss(trial: Priors) -> float:
        models = {year: fit_model(known[year], trial, ball_only=True) for year in CHOOSING_YEARS}
        years = [BacktestYear(records, f, year, model, Rating(BALL)) for year, model in models.items() for f in Format]
        loss = float(pd.concat(year.ball_losses() for year in years).mean())
        say(f"{gender}, half-life {trial.half_life}: ball log loss {loss:.5f}")
        return loss

    chosen = min((Priors(years, covariances, ONES, ONES) for years in HALF_LIVES), key=ball_loss)
    roots = {name: root(c).round(4).tolist() for name, c in chosen.covariances.items()}
    return {"half_life": chosen.half_life, "prior_roots": roots}


def tune_ratings(store: Store, gender: Gender) -> dict[str, Any]:
    """Each rating's slope and doubt, and the blend's weights."""
    records, rows = _bare(store, gender, FIRST_TEST_YEAR), {format: list[list[pd.DataFrame]]() for format in Format}
    for number in BLENDING_YEARS:
        past = _bare(store, gender, number)
        model, scores = fit_model(past, ball_only=True), score(past, [*INDICES, *CLASSIFIERS])
        for format, signals in record_signals(past, model.directory.people).items():
            rows[format].append(
                season_rows(BacktestYear(records, format, number, model, Rating(BALL)), past, scores, signals)
            )
    return {"ratings": {format: weigh_ratings(own) for format, own in rows.items()}}


def tune_forecasts(store: Store, gender: Gender) -> dict[str, Any]:
    """For the default rating: the conditions, and the calibration of winners and of players' innings."""
    records = _bare(store, gender, FIRST_TEST_YEAR)
    unspread = replace(Priors.read(hyperparameters()[gender]), spread=ONES)
    models = {year: fit_model(_bare(store, gender, year), unspread) for year in CALIBRATING_YEARS}
    trials = [_forecasts(_years(records, models, dict.fromkeys(GROUPS, each))) for each in SPREADS]
    held = pd.DataFrame([_share_in_interval(made) for made in trials])
    spread = {group: round(float(np.interp(0.8, shares, SPREADS)), 2) for group, shares in held.items()}
    carry = _carry(_years(records, models, spread))
    years = _years(records, models, spread, carry)
    return {
        "spread": spread,
        "carry": carry,
        "calibration": _calibration(_forecasts(years).dropna(subset="won")),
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
    records: Records, models: dict[int, Model], spread: dict[str, float], carry: dict[str, float] = ONES
) -> list[BacktestYear]:
    """From models that were fitted with no added spread."""
    years = []
    for year, model in models.items():
        circuits, names = model.ball.circuits, model.ball.circuits.name.tolist()
        wider = circuits.conditions * by_circuit(names, spread)[:, None]
        circuits = replace(circuits, conditions=wider, carry=by_circuit(names, carry))
        spread_out = replace(model, ball=replace(model.ball, circuits=circuits))
        years += [BacktestYear(records, format, year, spread_out, rating_named(None)) for format in Format]
    return years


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
    for group, own in pd.DataFrame(rows, columns=["group", "same", "fresh"]).groupby("group"):
        right = np.outer(trials, own["same"]) + np.outer(1 - trials, own["fresh"])
        found[group] = round(float(trials[np.log(right + 1e-3).sum(axis=1).argmax()]), 2)
    return found


def _forecasts(years: list[BacktestYear]) -> pd.DataFrame:
    return pd.concat(year.match_forecasts().assign(format=year.format) for year in years)


def _share_in_interval(forecasts: pd.DataFrame) -> pd.Series:
    """By spread group. The spread is right where this is four in five."""
    full = forecasts.dropna(subset="total")
    groups = np.array(list(map(spread_group, full["kind"], full["format"], strict=True)))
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
