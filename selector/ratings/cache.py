"""What is fitted from the history on first use, and kept beside it until the next update."""

import pickle
from collections.abc import Callable
from datetime import timedelta
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from selector.errors import TooLittleHistoryError
from selector.history import store
from selector.history.files import replacing
from selector.history.progress import report
from selector.ratings.loading import code_edition
from selector.ratings.model import Model
lazy from selector.history.records import Records, load_records

T = TypeVar("T")


@cache
def _versions() -> tuple[str, ...]:
    """A pickle holds only for the code and the libraries that wrote it."""
    return str(code_edition()), *map(version, ("numpy", "pandas", "scikit-learn"))


@lru_cache(maxsize=1)
def _records(folder: Path, model: Model) -> Records:
    day = model.as_of + timedelta(1)
    if records := load_records(store.Store(folder.name), model.gender, day, among=model.directory.people.id):
        return records
    raise TooLittleHistoryError(f"Your history has no {model.gender.possessive} matches. Run `selector update`.")


def records_of(model: Model, purpose: str) -> Records:
    """Those of the model's matches that the history holds. Its players are the model's."""
    return _records(store.required(purpose).folder, model)


@lru_cache(maxsize=32)
def _read_once(path: Path) -> list[Any]:
    """The one thing in the file. If that is missing or damaged, an empty list for `cached` to fill."""
    try:
        return [pickle.loads(path.read_bytes())]
    except Exception:  # a damaged pickle raises whatever its bytes lead to
        return []


def cached[T](model: Model, job: str, key: object, make: Callable[[Records], T]) -> T:
    """What `make` gives for the model's matches. `job` and the text of `key` tell it from all else in the cache."""
    digest = sha256(repr((job, key, _versions())).encode()).hexdigest()[:16]
    path = store.required(job).folder / f"kept-{model.gender}-{model.as_of}-{digest}.pickle"
    if not (held := _read_once(path)):
        report(job, 0, None)
        made = pickle.dumps(make(records_of(model, job)))
        with store.if_writable(), replacing(path) as draft:
            draft.write_bytes(made)
        held.append(pickle.loads(made))
        report(job, 1, 1)
    found: T = held[0]
    return found


def cards_of(model: Model, purpose: str = "This") -> Records:
    """The model's records with their `cards` but no balls, which load far sooner."""
    store.required(purpose)
    return cached(model, "Adding up the scorecards", (), lambda records: records.without_balls())
