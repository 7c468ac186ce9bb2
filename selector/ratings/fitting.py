"""Fitting a model from the stored history."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from threadpoolctl import threadpool_limits

from selector.cricket.formats import Gender
from selector.history.catalogue import hyperparameters
from selector.history.records import Records, load_records
from selector.history.store import Store
from selector.history.survey import add_up, survey
from selector.ratings.ball.fit import Priors, fit_ball_model
from selector.ratings.model import Model
from selector.ratings.registry import INDICES
from selector.ratings.scoring import blends_classifiers, mark, score
from selector.ratings.signals import record_signals


def fit_model(
    records: Records, priors: Priors | None = None, countries: Mapping[str, str] | None = None, ball_only: bool = False
) -> Model:
    directory, totals = survey(records, countries), add_up(records)
    priors = priors or Priors.read(hyperparameters()[records.gender])
    others = [] if ball_only else [*INDICES, *blends_classifiers(records.gender)]
    signals = None if ball_only else record_signals(records, directory.people)
    # The matrices are thin, so threads only slow BLAS down, and would make its sums depend on the machine.
    with threadpool_limits(1), ThreadPoolExecutor(1) as beside:
        scores = beside.submit(score, records, others)
        ball = fit_ball_model(records, directory, priors)
    marks = mark(records, ball, scores.result(), signals)
    return Model(records.gender, records.last_date, len(records.matches), directory, totals, ball, marks)


def fit_models(store: Store, genders: list[Gender], before: date | None, countries: Mapping[str, str]) -> list[Model]:
    """A model for each of the genders that has a match before the date."""
    return [
        fit_model(records, None, countries) for gender in genders if (records := load_records(store, gender, before))
    ]
