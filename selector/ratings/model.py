"""Everything fitted from the history up to one date, and its file."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from selector.cricket.arrays import Dates, Ints, Texts
from selector.cricket.formats import Gender
from selector.cricket.stored import stored_as, stored_keys
from selector.errors import SelectorError
from selector.history.directory import Directory
from selector.history.files import replacing
from selector.history.totals import Totals
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.offsets import RatingOffsets

FORMAT_VERSION = 3


@stored_as("gender as_of match_ids match_days fingerprints in_history directory totals ball marks")
@dataclass(frozen=True, eq=False)
class Model:
    """Men's or women's cricket."""

    gender: Gender
    as_of: date  # the day of the latest match that it has seen
    match_ids: Texts  # of all that it has seen
    match_days: Dates
    fingerprints: Ints  # by which a copy of one is known under another id
    in_history: int  # how many of those the user's history holds, ball by ball
    directory: Directory
    totals: Totals
    ball: BallRatings
    offsets: RatingOffsets

    @property
    def matches(self) -> int:
        return len(self.match_ids)

    def matches_before(self, day: date) -> int:
        return int(np.count_nonzero(self.match_days < np.datetime64(day)))

    def data_to(self, competition: str) -> date:
        """The day of its latest match of a competition; or if it has seen none, of any."""
        periods = self.totals.periods
        return max(periods.last_day[periods.competition == competition].tolist(), default=self.as_of)


def _flattened(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for name, key in stored_keys(type(value)).items():
            yield from _flattened(getattr(value, name), f"{path}.{key}")
    else:
        yield path, np.asarray(str(value) if isinstance(value, date | Gender) else value)


def _rebuilt(kind: Any, path: str, arrays: Mapping[str, Any]) -> Any:
    if is_dataclass(kind) and isinstance(kind, type):
        keys = stored_keys(kind)
        return kind(*(_rebuilt(field.type, f"{path}.{keys[field.name]}", arrays) for field in fields(kind)))
    scalars: dict[Any, Callable[[Any], Any]] = {Gender: Gender, date: date.fromisoformat, int: int}
    return scalars[kind](arrays[path].item()) if kind in scalars else arrays[path]


def save_models(path: Path, models: list[Model], built_in_edition: int = 0) -> None:
    arrays = dict(pair for model in models for pair in _flattened(model, model.gender))
    with replacing(path) as draft:
        np.savez_compressed(draft, version=FORMAT_VERSION, built_in_edition=built_in_edition, **arrays)


@contextmanager
def _opened(content: bytes) -> Iterator[Mapping[str, Any]]:
    try:
        with np.load(io.BytesIO(content)) as arrays:
            if arrays["version"] > FORMAT_VERSION:
                raise SelectorError("The stored model was written by a newer Selector: upgrade to read it.")
            yield arrays
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise SelectorError(f"The stored model is damaged ({error}). Run `selector update --refit`.") from error


def is_outdated(content: bytes, built_in_edition: int) -> bool:
    """Whether a file is of an older format, or was fitted on top of another built-in model."""
    with _opened(content) as arrays:
        return bool(arrays["version"] < FORMAT_VERSION or arrays["built_in_edition"] != built_in_edition)


def read_model(content: bytes, gender: Gender) -> Model | None:
    """The model in a file's bytes, or None if the file has no matches of this gender."""
    with _opened(content) as arrays:
        model: Model | None = _rebuilt(Model, gender, arrays) if f"{gender}.as_of" in arrays else None
    return model
