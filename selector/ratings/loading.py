"""Which model answers a question: the built-in one, the user's, or a refit for an earlier date."""

import logging
import zlib
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache, reduce
from pathlib import Path

from selector.cricket.arguments import Day, day
from selector.cricket.formats import Gender
from selector.errors import SelectorError
from selector.history import store
from selector.history.catalogue import DATA
from selector.history.store import Store
from selector.ratings.model import Model, is_outdated, read_model, save_models
lazy from selector.ratings.fitting import model_of_history

DEFAULT_MODEL = DATA / "model.npz"
MOSTLY = 0.9  # of a model's matches: with fewer in the history, methods that learn from it are not offered unasked


@cache
def _built_in_file() -> bytes:
    return DEFAULT_MODEL.read_bytes()


@cache
def built_in_edition() -> int:
    """A checksum of the built-in model. What was fitted on top of another edition is fitted again."""
    return zlib.crc32(_built_in_file())


@cache
def code_edition() -> int:
    """A checksum of the code, the tables and the built-in model. What other code fitted and kept is fitted again."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    tables = sorted(path for pattern in ("*.csv", "*.json") for path in DATA.glob(pattern))
    return reduce(lambda so_far, path: zlib.crc32(path.read_bytes(), so_far), sources + tables, built_in_edition())


@cache
def built_in_model(gender: Gender) -> Model | None:
    return read_model(_built_in_file(), gender)


def fit_history(stored: Store, gender: Gender, before: date | None = None) -> Model | None:
    return model_of_history(stored, gender, built_in_model(gender), before)


def save_fitted(path: Path, models: list[Model | None]) -> None:
    save_models(path, list(filter(None, models)), built_in_edition())


def _stored_file(path: Path) -> bytes | None:
    """The bytes of a stored model, or None if it is missing or outdated and so must be fitted again."""
    content = path.read_bytes() if path.is_file() else None
    return None if content is None or is_outdated(content, built_in_edition()) else content


@lru_cache(maxsize=2)
def _refitted(folder: Path, stored: Store) -> dict[Gender, Model | None]:
    models = {gender: fit_history(stored, gender) for gender in Gender}
    with store.if_writable():
        save_fitted(stored.model, list(models.values()))
    return models


@lru_cache(maxsize=8)
def _latest(folder: Path, stored: Store, gender: Gender) -> Model | None:
    """An edition's model never changes, as each update writes a new `folder`. One of an older release is refitted."""
    content = _stored_file(stored.model)
    return read_model(content, gender) if content else _refitted(folder, stored)[gender]


@lru_cache(maxsize=8)
def _earlier(folder: Path, stored: Store, gender: Gender, as_of: date) -> Model | None:
    if content := _stored_file(path := folder / f"model-{gender}-before-{as_of}-{code_edition():08x}.npz"):
        model = read_model(content, gender)
    else:
        model = fit_history(stored, gender, as_of)
        with store.if_writable():
            save_fitted(path, [model])
    latest = _latest(folder, stored, gender)
    if model and latest and model.matches < MOSTLY * (known := latest.matches_before(as_of)):
        logging.getLogger(__name__).warning(
            f"The built-in model cannot go back to {as_of}, so this rests on your {model.matches:,} earlier"
            f" {gender.possessive} matches alone, of the {known:,} that it knows. `selector update` fetches the rest."
        )
    return model


def find_model(gender: Gender, as_of: date | None = None) -> Model | None:
    """The latest model that has seen nothing dated on or after `as_of`; None if there is no match to fit it on."""
    stored = store.current()
    latest = _latest(stored.folder, stored, gender) if stored else built_in_model(gender)
    if latest is None or as_of is None or latest.as_of < as_of:
        return latest
    stored = store.required(f"The built-in model has seen matches up to {latest.as_of}, so going back to {as_of}")
    return _earlier(stored.folder, stored, gender, as_of)


def load_model(gender: Gender, as_of: date | None = None) -> Model:
    if model := find_model(gender, as_of):
        return model
    when = f" before {as_of}" if as_of else ""
    raise SelectorError(f"Your history has no {gender.possessive} matches{when}. Add some with `selector update`.")


def models_for(gender: str | None, as_of: Day) -> Iterator[Model]:
    """The gender's model; or with none given, the men's and then the women's."""
    found = False
    for each in () if gender else Gender:
        if model := find_model(each, day(as_of)):
            found = True
            yield model
    if not found:
        yield load_model(Gender.parse(gender or Gender.MALE), day(as_of))


def has_history(model: Model) -> bool:
    """Whether the user's history holds most of the model's matches, ball by ball."""
    return model.in_history >= MOSTLY * model.matches


def history_notes(model: Model) -> tuple[str, ...]:
    """A note for an answer that is worked out from the history, if that lacks some of the model's matches."""
    if model.in_history >= model.matches:
        return ()
    return (
        f"This rests on your history, which holds {model.in_history:,} of the model's {model.matches:,}"
        f" {model.gender.possessive} matches. `selector update` fetches the rest.",
    )
