"""Training a classifier of runs or wickets, and turning its votes into calibrated chances."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression, PoissonRegressor, SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import DISCIPLINES, Format
from selector.cricket.innings import CLASS_STARTS, ClassForecasts, class_of
from selector.errors import TooLittleHistoryError
from selector.history.records import Records
from selector.ratings.classes.attributes import CONTEXT, attributes, past_innings
from selector.ratings.classes.weights import Weights

FEWEST_INNINGS, MOST_INNINGS = 500, 60_000  # the latest are used
CALIBRATING = 0.25  # the share of them, again the latest, that is held out for calibration
NEIGHBOURS = 5
FLOOR = 0.01  # added to a chance before its logarithm is taken

LEARNERS: dict[str, Callable[[], Any]] = {
    "naive-bayes": lambda: GaussianNB(var_smoothing=0.05),
    "tree": lambda: DecisionTreeClassifier(criterion="entropy", min_samples_leaf=0.004, random_state=0),
    "forest": lambda: RandomForestClassifier(60, min_samples_leaf=25, max_samples=0.15, random_state=0),
    # An exact solution would take hours on these rows, so the RBF kernel and the hinge loss's optimum are approximated.
    "svm": lambda: make_pipeline(
        Nystroem(gamma=0.01, n_components=80, random_state=0), SGDClassifier(average=True, random_state=0)
    ),
}


def oversampled(rows: Floats, classes: Ints) -> tuple[Floats, Ints]:
    """SMOTE, up to the size of the largest class. A class too small to have neighbours is left as it is."""
    counts = np.bincount(classes)
    wanted = {label: int(counts.max()) for label in np.flatnonzero(counts > NEIGHBOURS).tolist()}
    more: tuple[Floats, Ints] = SMOTE(sampling_strategy=wanted, k_neighbors=NEIGHBOURS, random_state=0).fit_resample(
        rows, classes
    )
    return more


def votes(learner: Any, rows: Floats) -> Floats:
    """[row, class]: the learner's scores, on a scale like log-odds. A margin between two classes has one column."""
    if hasattr(learner, "predict_proba"):
        return np.asarray(np.log(learner.predict_proba(rows) + FLOOR), float)
    return np.asarray(learner.decision_function(rows).reshape(len(rows), -1), float)


@dataclass(frozen=True)
class Classifier:
    """A fitted pipeline from an innings' attributes to the chance of each class, and the expected outcome."""

    discipline: str
    prepare: Any
    learner: Any
    calibration: Any
    mean: Any  # regresses outcomes on the chances, as class means would give the worst batter ten runs an innings

    @staticmethod
    def train(name: str, table: pd.DataFrame, outcomes: Ints, discipline: str) -> Classifier:
        """Train the learner `name` on rows in date order.

        Oversampling distorts chances, so they are calibrated on later, real innings.
        """
        classes, cut = class_of(outcomes, discipline), int(len(table) * (1 - CALIBRATING))
        if len(table) < FEWEST_INNINGS or min(len(set(part)) for part in (classes[:cut], classes[cut:])) < 2:
            raise TooLittleHistoryError(
                f"Too little history for '{name}': it needs {FEWEST_INNINGS} varied {discipline} innings in the"
                f" format, and there are {len(table)}. Add matches with `selector update`."
            )
        prepare = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler()).fit(table[:cut])
        rows = prepare.transform(table).astype(np.float32)
        learner = LEARNERS[name]().fit(*oversampled(rows[:cut], classes[:cut]))
        class_votes = votes(learner, rows[cut:])
        calibration = LogisticRegression(solver="newton-cholesky").fit(class_votes, classes[cut:])
        mean = PoissonRegressor(alpha=1e-3, solver="newton-cholesky")
        mean.fit(np.log(calibration.predict_proba(class_votes) + FLOOR), outcomes[cut:])
        return Classifier(discipline, prepare, learner, calibration, mean)

    def forecast(self, table: pd.DataFrame) -> ClassForecasts:
        class_votes = votes(self.learner, self.prepare.transform(table).astype(np.float32))
        calibrated, chances = (
            self.calibration.predict_proba(class_votes),
            np.zeros((len(table), len(CLASS_STARTS[self.discipline]))),
        )
        chances[:, self.calibration.classes_] = calibrated
        return ClassForecasts(self.mean.predict(np.log(calibrated + FLOOR)), chances)


def train(records: Records, format: Format, name: str, weights: Sequence[Weights] = ()) -> dict[str, Classifier]:
    """A classifier for each discipline."""
    trained = {}
    for discipline in DISCIPLINES:
        innings = past_innings(records, format, discipline, weights).tail(MOST_INNINGS)
        table = attributes(records, innings, discipline, format, weights)
        trained[discipline] = Classifier.train(name, table, innings["outcome"].to_numpy(), discipline)
    return trained


def scores(records: Records, format: Format, trained: dict[str, Classifier], weights: Sequence[Weights] = ()) -> Floats:
    """[player, discipline]: expected runs and wickets in an innings, in his usual role and an average match."""
    queries = records.everyone(format).assign(opponent="?", ground="?", country="?", **dict.fromkeys(CONTEXT, np.nan))
    expected = []
    for discipline, classifier in trained.items():
        table = attributes(records, queries, discipline, format, weights)
        expected.append(np.where(table["consistency"].notna(), classifier.forecast(table).expected, np.nan))
    return np.column_stack(expected)
