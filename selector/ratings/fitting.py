"""Fitting a model from the stored history."""

from collections.abc import Mapping
from datetime import date

from threadpoolctl import threadpool_limits

from selector.cricket.formats import Gender
from selector.history.catalogue import hyperparameters
from selector.history.records import Records, load_records
from selector.history.scorebook import add_up
from selector.history.store import Store
from selector.history.survey import survey
from selector.ratings.ball.fit import Priors, fit_ball_model
from selector.ratings.model import Model


def fit_model(records: Records, priors: Priors | None = None, countries: Mapping[str, str] | None = None) -> Model:
    directory = survey(records, countries)
    priors = priors or Priors.read(hyperparameters()[records.gender])
    # The matrices are thin, so threads only slow BLAS down, and would make its sums depend on the machine.
    with threadpool_limits(1):
        ball = fit_ball_model(records, directory, priors)
    return Model(records.gender, records.last_date, len(records.matches), directory, add_up(records), ball)


def fit_models(store: Store, genders: list[Gender], before: date | None, countries: Mapping[str, str]) -> list[Model]:
    """A model for each of the genders that has a match before the date."""
    return [
        fit_model(records, None, countries) for gender in genders if (records := load_records(store, gender, before))
    ]
