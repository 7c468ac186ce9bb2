"""The papers' classifiers of who wins a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from selector.cricket.arrays import Flags, Floats
from selector.cricket.formats import DIVISIONS, Format
from selector.cricket.odds import logistic
from selector.cricket.player import Style
from selector.errors import TooLittleHistoryError
from selector.history.records import Records
from selector.history.results import results
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.match.strengths import match_features
from selector.ratings.cache import cached, cards_of
from selector.ratings.classes.classifier import CALIBRATING, votes
from selector.ratings.model import Model

FEWEST_MATCHES, MOST_MATCHES = 100, 3000  # with more than the most, the latest are used
PLOTTED_MATCHES, GRID = 1000, 100
STRENGTH = ("strength", "toss", "venue")

# name -> its features and its learner. Those with the same features are shown side by side.
METHODS: dict[str, tuple[Sequence[str], Callable[[], Any]]] = {
    "svm": (DIVISIONS, lambda: SVC(kernel="rbf")),
    "svm-linear": (DIVISIONS, lambda: SVC(kernel="linear")),
    "svm-poly": (DIVISIONS, lambda: SVC(kernel="poly")),
    "knn": (STRENGTH, lambda: KNeighborsClassifier(4)),
    "logistic": (STRENGTH, LogisticRegression),
    "naive-bayes": (STRENGTH, GaussianNB),
    "tree": (STRENGTH, lambda: DecisionTreeClassifier(min_samples_leaf=0.02, random_state=0)),
    "forest": (STRENGTH, lambda: RandomForestClassifier(60, min_samples_leaf=0.01, random_state=0)),
    "svm-strength": (STRENGTH, lambda: SVC(kernel="rbf")),
}


def spinners(model: Model, ids: Sequence[str]) -> Flags:
    """[id]: whether each of these players bowls spin."""
    people = model.directory.people
    return np.isin(np.asarray(ids, str), people.id[people.style == Style.SPIN])


def past_matches(records: Records, model: Model, matches: pd.DataFrame) -> pd.DataFrame:
    """A row for each of the `matches` that had play: its features as of the day before, and whether side 0 `won`."""
    played, cards = results(records, matches), records.cards.rows
    sides = cards[cards["match"].isin(played.index)]
    known = played.assign(toss=1 - 2 * played["first"], venue=matches["home"])
    features = match_features(records.cards, sides, spinners(model, records.players)[sides["player"]], known)
    return features.assign(won=(played["won"] - played["first"]).abs())


def both_ways(rows: Floats, won: Floats) -> tuple[Floats, Floats]:
    """The features and results twice over: from side 0's view, then negated and reversed for side 1's."""
    return np.vstack([rows, -rows]), np.concatenate([won, 1 - won])


@dataclass(frozen=True)
class Winner:
    """A trained classifier of who wins a match, with the slope that turns its scores into chances."""

    features: list[str]
    learner: Any
    slope: float  # log-odds per unit of `_leads`, fitted on held-out later matches; 0 if it predicted nothing

    @staticmethod
    def train(name: str, table: pd.DataFrame) -> Winner:
        """Trains one of the METHODS on the earlier rows of a `past_matches` table, and fits the slope on the rest."""
        features, make = METHODS[name]
        rows, won, cut = (
            table[list(features)].to_numpy(float),
            table["won"].to_numpy(),
            int(len(table) * (1 - CALIBRATING)),
        )
        learner = make_pipeline(StandardScaler(), make()).fit(*both_ways(rows[:cut], won[:cut]))
        later = both_ways(_leads(learner, rows[cut:])[:, None], won[cut:])
        return Winner(list(features), learner, max(LogisticRegression(fit_intercept=False).fit(*later).coef_.item(), 0))

    def chances(self, table: pd.DataFrame) -> Floats:
        """[match]: the chance that side 0 wins, for each row of features."""
        return logistic(self.slope * _leads(self.learner, table[self.features].to_numpy(float)))


def _leads(learner: Any, rows: Floats) -> Floats:
    """[match]: the learner's score for side 0 less side 1's. arcsinh draws in a polynomial kernel's long tails."""
    return np.asarray(np.arcsinh(2 * (votes(learner, rows)[:, -1] - votes(learner, -rows)[:, -1])))


def training_matches(model: Model, format: Format) -> pd.DataFrame:
    """The cached `past_matches` table of the format's latest matches that had a winner."""

    def make(records: Records) -> pd.DataFrame:
        decided = records.matches.query(f"format == {format.axis} and winner != ''").tail(MOST_MATCHES)
        if len(decided) < FEWEST_MATCHES:
            raise TooLittleHistoryError(
                f"Too little history to train on: it needs {FEWEST_MATCHES} {format.name} matches with a winner, and"
                f" there are {len(decided)}. Add some with `selector update`."
            )
        return past_matches(records, model, decided)

    return cached(model, "Comparing the sides of past matches", format, make)


def winner(model: Model, format: Format, name: str) -> Winner:
    """The classifier `name` for a format, trained on first use and then cached."""
    table = training_matches(model, format)
    return cached(model, "Training on past matches", (format, name), lambda records: Winner.train(name, table))


def classified(
    fixtures: Sequence[tuple[MatchContext, Sequence[UsualSide], int | None]], method: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Two tables with a row a fixture: its features, and side 0's chance by each method with `method`'s features.

    A fixture is its context, its sides and which bats first, if that is known. All are of one model and format.
    """
    model, format = fixtures[0][0].model, fixtures[0][0].format
    records, features = cards_of(model, f"The method '{method}'"), list(METHODS[method][0])
    named = [
        (at, side, p.key) for at, (_, both, _) in enumerate(fixtures) for side in (0, 1) for p in both[side].players
    ]
    sides = pd.DataFrame(named, columns=["match", "side", "id"]).assign(format=format.axis, day=records.today)
    sides["player"] = records.players.get_indexer(sides["id"])
    known = [(0 if first is None else 1 - 2 * first, context.home) for context, _, first in fixtures]
    table = match_features(
        records.cards, sides, spinners(model, sides["id"]), pd.DataFrame(known, columns=["toss", "venue"])
    )
    tosses = [table.assign(toss=table["toss"].replace(0, either)) for either in (1, -1)]
    alike = [name for name, (columns, _) in METHODS.items() if list(columns) == features]
    chances = {name: np.mean([winner(model, format, name).chances(each) for each in tosses], axis=0) for name in alike}
    return table[features], pd.DataFrame(chances)


@dataclass(frozen=True)
class Boundary:
    """An SVM's decision boundary in the plane of the features' first two principal components, for a chart."""

    axes: Floats  # [component, step]: the grid's coordinates
    margins: Floats  # [second component's step, first component's step]: above zero where side 0 is to win
    past: Floats  # [match, component]: the past matches
    won: Floats  # [match]: 1 if side 0 won, else 0
    asked: Floats  # [fixture, component]: the fixtures being forecast
    variance: Floats  # [component]: the share of the variance that it explains


def boundary_of(model: Model, format: Format, method: str, asked: pd.DataFrame) -> Boundary:
    """Refits an SVM `method` on two principal components of recent matches, and places the `asked` fixtures there."""
    table = training_matches(model, format).tail(PLOTTED_MATCHES)
    rows, won = both_ways(table[list(asked)].to_numpy(float), table["won"].to_numpy())
    plane = make_pipeline(StandardScaler(), PCA(2, random_state=0)).fit(rows)
    past, projected = plane.transform(rows), plane.transform(asked.to_numpy(float))
    reach = 1.1 * np.maximum(np.quantile(np.abs(past), 0.995, axis=0), np.abs(projected).max(axis=0))
    axes = np.linspace(-reach, reach, GRID).T
    margins = METHODS[method][1]().fit(past, won).decision_function(np.reshape(np.meshgrid(*axes), (2, -1)).T)
    shown = slice(len(table))
    return Boundary(
        axes, margins.reshape(GRID, GRID), past[shown], won[shown], projected, plane[-1].explained_variance_ratio_
    )
