"""Fitting a model from the stored history."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import numpy as np
from threadpoolctl import threadpool_limits

from selector.cricket.arrays import Texts
from selector.cricket.formats import Gender
from selector.history.biographies import with_biographies
from selector.history.catalogue import hyperparameters
from selector.history.directory import People, texts
from selector.history.ingest import read_table
from selector.history.records import Records, load_records, load_tables
from selector.history.store import Store
from selector.history.survey import survey, totals_of
from selector.ratings.adding import with_matches
from selector.ratings.ball.fit import fit_ball_model
from selector.ratings.ball.priors import Priors
from selector.ratings.model import Model
from selector.ratings.registry import INDICES
from selector.ratings.scoring import blends_classifiers, offsets_of, score
from selector.ratings.signals import record_signals

MOST_WITHDRAWN = 0.05  # of the built-in model's matches: a later copy of all Cricsheet's that lacks more is not whole


def fit_model(
    records: Records, priors: Priors | None = None, built_in: People | None = None, ball_only: bool = False
) -> Model:
    """The model of these matches alone. `built_in` supplies only plain facts about players, such as their names."""
    directory, totals = survey(records, built_in), totals_of(records)
    priors = priors or Priors.read(hyperparameters()[records.gender])
    others = [] if ball_only else [*INDICES, *blends_classifiers(records.gender)]
    signals = None if ball_only else record_signals(records, directory.people)
    # The matrices are thin, so threads only slow BLAS down, and would make its sums depend on the machine.
    with threadpool_limits(1), ThreadPoolExecutor(1) as beside:
        scores = beside.submit(score, records, others)
        ball = fit_ball_model(records, directory, priors)
    offsets = offsets_of(records, ball, scores.result(), signals)
    ids, days = texts(records.matches["match"]), records.matches["date"].to_numpy("datetime64[D]")
    seen = (ids, days, records.matches["fingerprint"].to_numpy(), len(ids))
    return Model(records.gender, records.last_date, *seen, directory, totals, ball, offsets)


def model_of_history(store: Store, gender: Gender, built_in: Model | None, before: date | None = None) -> Model | None:
    """The model of the built-in model's matches and the store's together, as far as they were played before the date.

    It is fitted afresh if the store has all of the built-in model's matches, and otherwise by adding to that model.
    The store's matches stand alone if the user asked for that, or if the built-in model has seen past the date.
    """
    held = texts(read_table(store, "matches")["match"].to_pylist())
    if not built_in or store.only or (before and before <= built_in.as_of) or _holds_all(store, held, built_in):
        records = load_records(store, gender, before)
        return fit_model(records, None, built_in.directory.people if built_in else None) if records else None
    new = load_records(store, gender, before, without=built_in.match_ids.tolist(), known=built_in.fingerprints)
    model = with_matches(built_in, new) if new else built_in
    directory = with_biographies(model.directory, *load_tables(store), built_in.directory.people)
    return replace(model, directory=directory, in_history=int(np.isin(model.match_ids, held).sum()))


def _holds_all(store: Store, held: Texts, built_in: Model) -> bool:
    """Whether the store has all the built-in model's matches, but for a few that Cricsheet has since withdrawn."""
    missing = 1 - np.isin(built_in.match_ids, held).mean()
    is_recent = store.complete_to is not None and store.complete_to >= built_in.as_of
    return bool(missing <= (MOST_WITHDRAWN if is_recent else 0))
