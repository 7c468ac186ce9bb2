"""Roles and contributions of the debutants of 2021-25, and the time that a recommendation takes.

Needs the full history (`selector update`). The first run fits a model for each year, at about a minute each.
With --fit, it first rewrites data/scouting.json from the matches before 2021.
"""

import json
import sys
import time
from datetime import date, timedelta

import numpy as np
import pandas as pd

import selector
from selector.cricket.formats import Gender
from selector.evaluation import debutants
from selector.evaluation.scouting_fit import fit_scouting
from selector.evaluation.trial import RESAMPLES, compared
from selector.history import store
from selector.history.records import load_records
from selector.ratings.loading import load_model
from selector.ratings.scouting.jobs import CONSTANTS
from selector.sheets.estimates import with_estimates

YEARS = range(2021, 2026)
METHODS = ["selector", "from figures alone", "the paper's method", "same role as before"]


def scout(players, model, competition):
    own = selector.Pool(
        "", tuple(players), debutants.FORMAT, model.gender, "", competition, "", model.as_of + timedelta(1)
    )
    done = {player.name: player for player in with_estimates(own).players}
    return [done[player.name] for player in players]


def report(title, table, weights, better, form, power=1):
    """Weighted means, with intervals from resampling the players."""
    times = np.random.default_rng(0).multinomial(len(table), np.full(len(table), 1 / len(table)), RESAMPLES) * weights
    draws = pd.DataFrame(times @ table.to_numpy(float) / times.sum(axis=1, keepdims=True), columns=table.columns)
    means = pd.Series(np.average(table.astype(float), axis=0, weights=weights), table.columns)
    print(f"  {title}")

    def shown(value, interval):
        return f"{value:{form}} ({interval[0]:{form}} to {interval[1]:{form}})"

    for score in compared("", "", len(table), means**power, draws**power, better):
        lead = "" if score.lead is None else f"; the first leads by {shown(score.lead, score.lead_interval)}"
        print(f"    {score.method:24}{shown(score.value, score.interval)}{lead}")


def backtest():
    roles, worth = [], []
    for gender in Gender:
        records = load_records(store.required("The backtest"), gender)
        for year in YEARS:
            model = load_model(gender, date(year, 1, 1))
            starts = debutants.debuts(records, model)
            roles.append(debutants.role_places(records, starts, model, load_model(gender)))
            worth.append(debutants.contributions(records, starts, model, scout).join(starts.asked["competition"]))
    roles, worth = pd.concat(roles), pd.concat(worth).query("before > 0 and matches > 0")
    print(f"{len(roles)} debuts, {(roles['before'] > 0).mean():.0%} with an earlier record")
    for sample, rows in (
        ("three earlier appearances or more", "before >= 3"),
        ("an earlier record, and three matches after the debut", "before > 0 and after >= 3"),
    ):
        own = roles.query(rows)
        print(f"Roles of the {len(own)} with {sample} (mean confidence {own['confidence'].mean():.1%})")
        report("first suggestion (target 72%)", own[METHODS] == 0, np.ones(len(own)), 1, ".1%")
        report("first two (target 90%)", own[METHODS[:-1]] <= 1, np.ones(len(own)), 1, ".1%")
        print(
            "  first suggestion by competition:",
            (own["selector"] == 0).groupby(own["competition"]).mean().round(3).to_dict(),
        )
    print(f"Contributions of the {len(worth)} with an earlier record, in runs a match above replacement")
    worth["the mean, in hindsight"] = mean = np.average(worth["added"], weights=worth["matches"])
    print(f"  mean added {mean:+.2f}")
    for method in ("from his record", "from figures alone"):
        errors = worth[[method, "replacement level", "the mean, in hindsight"]].sub(worth["added"], axis=0) ** 2
        title = f"root mean square error (correlation {worth[method].corr(worth['added']):.2f})"
        title += f", mean {np.average(worth[method], weights=worth['matches']):+.2f}"
        report(title, errors, worth["matches"].to_numpy(), -1, ".3f", 0.5)
        for competition, rows in worth.groupby("competition").indices.items():
            report(f"{competition} alone", errors.iloc[rows, :2], worth["matches"].to_numpy()[rows], -1, ".3f", 0.5)


def speed():
    figures = {"matches": 14, "innings": 14, "not_outs": 2, "runs": 520, "balls_faced": 380, "level": "club"}
    for label, ask in (
        ("role, from figures", lambda: selector.role(figures)),
        ("role, by name", lambda: selector.role("Tilak Varma", competition="ipl")),
        ("similar, by name", lambda: selector.similar("Jasprit Bumrah")),
    ):
        times = []
        for _ in range(11):
            start = time.process_time()
            ask()
            times.append(1000 * (time.process_time() - start))
        print(f"{label}: {np.median(times):.1f} ms (target 50); the first call {times[0]:.0f} ms")


if __name__ == "__main__":
    if "--fit" in sys.argv:
        cutoff, history = date(YEARS[0], 1, 1), store.required("Fitting")
        fitted = fit_scouting([(load_records(history, each, cutoff), load_model(each, cutoff)) for each in Gender])
        CONSTANTS.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
    speed()
    backtest()
