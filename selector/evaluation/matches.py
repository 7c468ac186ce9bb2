"""Winners and first-innings totals, as forecast at the toss."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from selector.evaluation.trial import FEWEST_MATCHES, Findings, Trial, curve
from selector.evaluation.walk import BacktestYear, year_matches
from selector.history.results import results
from selector.match.winners import METHODS, past_matches, winner

KIND_NAMES = {
    "international": "full members",
    "associate": "with Associates",
    "franchise": "franchise leagues",
    "domestic": "domestic",
}
RECENT_TOTALS = 50


def _samples(trial: Trial, rows: pd.DataFrame, by: pd.Series) -> Iterator[tuple[str, pd.Index]]:
    """The groups that are large enough to judge, and the foremost league."""
    groups = {str(name): group.index for name, group in rows.groupby(by)}
    groups[trial.league.name] = rows.index[rows["competition"] == trial.league.key]
    return ((sample, matches) for sample, matches in groups.items() if len(matches) >= FEWEST_MATCHES)


def _rivals(trial: Trial, year: BacktestYear, methods: list[str]) -> pd.DataFrame:
    """The chance of the side batting first. The prototype's weights are fitted on the year before."""
    records, format, last = year.records, year.format, year.year - 1
    table = past_matches(records, year.model, year.matches)
    chances = {f"method {name}": winner(year.model, format, name).chances(table) for name in methods}
    found = pd.DataFrame(chances, table.index).sub(table["toss"] < 0, axis=0).abs()
    earlier, prototype = trial.prototypes([last, year.year])
    won = results(records, year_matches(records, format, last))["won"].dropna()
    weights = LogisticRegression().fit(earlier.match_features(records, format, last).loc[won.index], won)
    features = prototype.match_features(records, format, year.year)
    found["prototype with Elo"] = weights.predict_proba(features)[:, 1]
    return found.assign(**{"Elo": expit(features.iloc[:, -1]), "a coin": 0.5})


def _trained(name: str, year: BacktestYear) -> object:
    return winner(year.model, year.format, name)


def winners(trial: Trial) -> Findings:
    rows, ours = trial.forecasts(trial.rating).dropna(subset="won"), trial.rating.name
    methods = trial.possible("Training the classifiers of winners", list(METHODS), _trained)
    chances = pd.DataFrame({rating.name: trial.forecasts(rating)["chance"] for rating in trial.ratings})
    chances = chances.join(pd.concat(_rivals(trial, year, methods) for year in trial.years)).loc[rows.index]
    losses = -np.log(chances.where(rows["won"] == 1, 1 - chances, axis=0))
    for sample, chosen in _samples(trial, rows, rows["year"]):
        yield from trial.means("Winner log loss", sample, losses.loc[chosen], chosen)
    favourite = rows["chance"] > 0.5
    excess = (rows["chance"].where(favourite, 1 - rows["chance"]) - (rows["won"] == favourite)).to_frame(ours)
    for sample, chosen in _samples(trial, rows, rows["kind"].map(KIND_NAMES)):
        yield from trial.means("Favourite's chance less its share of wins", sample, excess.loc[chosen], chosen)
    toss = (rows["chance"] - rows["won"]).to_frame(ours)
    for sample, chosen in _samples(trial, rows, rows["kind"].map(KIND_NAMES)):
        yield from trial.means(
            "Chance of the side batting first less its share of wins", sample, toss.loc[chosen], chosen, 0
        )
    for method in chances.columns.intersection([ours, "method svm", "method knn", "Elo"]):
        yield curve("The side batting first wins", method, chances[method], rows["won"])


def _recent_totals(trial: Trial) -> pd.DataFrame:
    """The mean and the middle 80% of the competition's last few totals before each match's day, or the format's."""
    matches = trial.records.matches[trial.records.matches["format"] == trial.format.axis]
    past = results(trial.records, matches).dropna(subset="total").join(matches["day"])

    def before(rows: pd.DataFrame) -> pd.DataFrame:
        window = rows["total"].rolling(RECENT_TOTALS, min_periods=10)
        figures = pd.DataFrame({"mean": window.mean(), "low": window.quantile(0.1), "high": window.quantile(0.9)})
        return figures.reset_index(drop=True).reindex(rows["day"].searchsorted(rows["day"]) - 1).set_axis(rows.index)

    return pd.concat(before(rows) for _, rows in past.groupby("competition")).fillna(before(past))


def totals(trial: Trial) -> Findings:
    rows = trial.forecasts(trial.rating).dropna(subset="total")
    made = {rating.name: trial.forecasts(rating) for rating in trial.ratings} | {"recent totals": _recent_totals(trial)}
    measures: dict[str, tuple[int, Callable[[pd.DataFrame], pd.Series]]] = {
        "mean error": (-1, lambda subset: (subset["mean"] - rows["total"]).abs()),
        "bias": (0, lambda subset: subset["mean"] - rows["total"]),
        "share in the 80% interval": (0, lambda subset: rows["total"].between(subset["low"], subset["high"])),
    }
    for name, (better, measure) in measures.items():
        table = pd.DataFrame({method: measure(subset.loc[rows.index]) for method, subset in made.items()})
        shown = table if better else table.iloc[:, [0, -1]]
        for sample, subset in _samples(trial, rows, pd.Series("all", rows.index)):
            yield from trial.means(f"First-innings total: {name}", sample, shown.loc[subset], subset, better)
