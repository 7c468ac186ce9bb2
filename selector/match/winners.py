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
from selector.ratings.cache import cards_of, kept
from selector.ratings.classes.classifier import CALIBRATING, votes
from selector.ratings.model import Model

FEWEST_MATCHES, MOST_MATCHES = 100, 3000  # the latest are used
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
    people = model.directory.people
    return np.isin(np.asarray(ids, str), people.id[people.style == Style.SPIN])


def past_matches(records: Records, model: Model, matches: pd.DataFrame) -> pd.DataFrame:
    """The features of those matches that had play, as of their eves, and whether side 0 `won`."""
    played, cards = results(records, matches), records.cards.rows
    sides = cards[cards["match"].isin(played.index)]
    known = played.assign(toss=1 - 2 * played["first"], venue=matches["home"])
    features = match_features(records.cards, sides, spinners(model, records.players)[sides["player"]], known)
    return features.assign(won=(played["won"] - played["first"]).abs())


def both_ways(rows: Floats, won: Floats) -> tuple[Floats, Floats]:
    """Each match as each side saw it."""
    return np.vstack([rows, -rows]), np.concatenate([won, 1 - won])


@dataclass(frozen=True)
class Winner:
    features: list[str]
    learner: Any
    slope: float  # of the log-odds on its votes, in later matches; 0 if they told nothing

    @staticmethod
    def train(name: str, table: pd.DataFrame) -> Winner:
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
        """That side 0 wins each."""
        return logistic(self.slope * _leads(self.learner, table[self.features].to_numpy(float)))


def _leads(learner: Any, rows: Floats) -> Floats:
    """Side 0's votes less side 1's. A polynomial kernel's margins have long tails, which are drawn in."""
    return np.asarray(np.arcsinh(2 * (votes(learner, rows)[:, -1] - votes(learner, -rows)[:, -1])))


def training_matches(model: Model, format: Format) -> pd.DataFrame:
    def make(records: Records) -> pd.DataFrame:
        decided = records.matches.query(f"format == {format.axis} and winner != ''").tail(MOST_MATCHES)
        if len(decided) < FEWEST_MATCHES:
            raise TooLittleHistoryError(
                f"Too little history to train on: it needs {FEWEST_MATCHES} {format.name} matches with a winner, and"
                f" there are {len(decided)}. Add some with `selector update`."
            )
        return past_matches(records, model, decided)

    return kept(model, "Comparing the sides of past matches", format, make)


def winner(model: Model, format: Format, name: str) -> Winner:
    table = training_matches(model, format)
    return kept(model, "Training on past matches", (format, name), lambda records: Winner.train(name, table))


def classified(
    fixtures: Sequence[tuple[MatchContext, Sequence[UsualSide], int | None]], method: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each fixture's features, and side 0's chance by each method that has the same ones as `method`.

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
    alike = [name for name, (own, _) in METHODS.items() if list(own) == features]
    chances = {name: np.mean([winner(model, format, name).chances(each) for each in tosses], axis=0) for name in alike}
    return table[features], pd.DataFrame(chances)


@dataclass(frozen=True)
class Boundary:
    """An SVM in the plane of the features' two principal components."""

    axes: Floats  # [component, step]: of a grid
    margins: Floats  # [second's step, first's step]: above zero where it says that side 0 wins
    past: Floats  # [match, component]
    won: Floats
    asked: Floats
    variance: Floats  # [component]: its share


def boundary_of(model: Model, format: Format, method: str, asked: pd.DataFrame) -> Boundary:
    table = training_matches(model, format).tail(PLOTTED_MATCHES)
    rows, won = both_ways(table[list(asked)].to_numpy(float), table["won"].to_numpy())
    plane = make_pipeline(StandardScaler(), PCA(2, random_state=0)).fit(rows)
    past, own = plane.transform(rows), plane.transform(asked.to_numpy(float))
    reach = 1.1 * np.maximum(np.quantile(np.abs(past), 0.995, axis=0), np.abs(own).max(axis=0))
    axes = np.linspace(-reach, reach, GRID).T
    margins = METHODS[method][1]().fit(past, won).decision_function(np.reshape(np.meshgrid(*axes), (2, -1)).T)
    shown = slice(len(table))
    return Boundary(
        axes, margins.reshape(GRID, GRID), past[shown], won[shown], own, plane[-1].explained_variance_ratio_
    )
