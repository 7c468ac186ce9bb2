"""Models as they would have been fitted on 1 January of past years, for tuning by rolling origin."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from pathlib import Path

from joblib import Memory

from selector.cricket.formats import Format, Gender
from selector.errors import SelectorError
from selector.evaluation.walk import BacktestYear
from selector.history.catalogue import hyperparameters
from selector.history.records import Records, load_records
from selector.history.store import Store
from selector.ratings.ball.priors import Priors
from selector.ratings.fitting import fit_model
from selector.ratings.model import Model
from selector.ratings.registry import BALL, CLASSIFIERS, INDICES, Rating
from selector.ratings.scoring import Scores, offsets_of, score
from selector.ratings.signals import record_signals
from solvers.parallel import parallel_map

FIRST_TEST_YEAR = 2025  # nothing from this year on is read in tuning


def records_before(store: Store, gender: Gender, year: int) -> Records:
    if records := load_records(store, gender, date(year, 1, 1)):
        return records
    raise SelectorError(f"Tuning needs {gender.possessive} matches from before {year}.")


def _ball_model(store: Store, gender: Gender, priors: Priors, year: int) -> Model:
    return fit_model(records_before(store, gender, year), priors, ball_only=True)


def _scores(store: Store, gender: Gender, year: int) -> Scores:
    return score(records_before(store, gender, year), [*INDICES, *CLASSIFIERS])


@dataclass(frozen=True)
class Origins:
    """Fits run side by side, and are kept in the `cache` folder. Empty that after changing the ball model's code."""

    store: Store
    gender: Gender
    cache: Path | None

    @cached_property
    def records(self) -> Records:
        return self.before(FIRST_TEST_YEAR)

    @property
    def priors(self) -> Priors:
        return Priors.read(hyperparameters()[self.gender])

    def before(self, year: int) -> Records:
        return records_before(self.store, self.gender, year)

    def ball_models(self, years: Iterable[int], priors: Priors | None = None) -> dict[int, Model]:
        """With the ball model alone, and with no spread added to its conditions."""
        given, latest_first = priors or self.priors, sorted(years, reverse=True)
        ones = dict.fromkeys(given.spread, 1.0)
        fit = Memory(self.cache, verbose=0).cache(_ball_model)
        fit_year = partial(fit, self.store, self.gender, replace(given, spread=ones, carry=ones))
        return dict(zip(latest_first, parallel_map(fit_year, latest_first), strict=True))

    def scores(self, years: Iterable[int]) -> dict[int, Scores]:
        """Of every index and classifier."""
        score_year = partial(Memory(self.cache, verbose=0).cache(_scores), self.store, self.gender)
        return dict(zip(years, parallel_map(score_year, years), strict=True))

    def models(self, years: Iterable[int]) -> dict[int, Model]:
        """The `ball_models`, with the blend as it is now tuned."""
        models, scores = self.ball_models(years), self.scores(years)
        for year, model in models.items():
            past = self.before(year)
            offsets = offsets_of(past, model.ball, scores[year], record_signals(past, model.directory.people))
            models[year] = replace(model, offsets=offsets)
        return models

    def backtests(self, models: dict[int, Model], rating: str = BALL) -> list[BacktestYear]:
        """For each year and format."""
        years = [BacktestYear(self.records, f, y, model, Rating(rating)) for y, model in models.items() for f in Format]
        return [year for year in years if len(year.matches)]
