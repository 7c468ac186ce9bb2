"""Everything fitted from the history up to one date, and its file."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Gender
from selector.history.directory import Directory
from selector.history.files import replacing
from selector.history.totals import Totals
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.marks import Marks

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Model:
    """Men's or women's cricket."""

    gender: Gender
    as_of: date  # the day of the latest match that it has seen
    matches: int
    directory: Directory
    totals: Totals
    ball: BallRatings
    marks: Marks


def _flattened(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _flattened(getattr(value, field.name), f"{path}.{field.name}")
    else:
        yield path, np.asarray(str(value) if isinstance(value, date | Gender) else value)


def _rebuilt(kind: Any, path: str, arrays: Mapping[str, Any]) -> Any:
    if is_dataclass(kind) and isinstance(kind, type):
        return kind(*(_rebuilt(field.type, f"{path}.{field.name}", arrays) for field in fields(kind)))
    scalars: dict[Any, Callable[[Any], Any]] = {Gender: Gender, date: date.fromisoformat, int: int}
    return scalars[kind](arrays[path].item()) if kind in scalars else arrays[path]


def save_models(path: Path, models: list[Model]) -> None:
    arrays = dict(pair for model in models for pair in _flattened(model, model.gender))
    with replacing(path) as draft:
        np.savez_compressed(draft, version=FORMAT_VERSION, **arrays)


def read_model(content: bytes, gender: Gender) -> Model | None:
    """The model in a file's bytes, or None if the file has no matches of this gender."""
    try:
        with np.load(io.BytesIO(content)) as arrays:
            if arrays["version"] > FORMAT_VERSION:
                raise SelectorError("The stored model was written by a newer Selector: upgrade to read it.")
            model: Model | None = _rebuilt(Model, gender, arrays) if f"{gender}.as_of" in arrays else None
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise SelectorError(f"The stored model is damaged ({error}). Run `selector update --refit`.") from error
    return model
