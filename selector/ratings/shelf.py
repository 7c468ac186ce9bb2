"""Which model answers a question: the user's or the default, or a refit for an earlier date."""

from datetime import date
from functools import lru_cache
from pathlib import Path

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Gender
from selector.history import store
from selector.history.catalogue import DATA
from selector.ratings.model import Model, read_model, save_models

DEFAULT_MODEL = DATA / "model.npz"


@lru_cache(maxsize=8)
def _read(path: Path, gender: Gender) -> Model | None:
    """A stored model never changes, as each update writes a new folder."""
    if not path.is_file():
        raise SelectorError(f"The model {path} is missing. Run `selector update --refit`.")
    return read_model(path.read_bytes(), gender)


def find_model(gender: Gender, as_of: date | None = None) -> Model | None:
    """The latest model that has seen nothing dated on or after `as_of`; None if there is no match to fit it on."""
    stored = store.current()
    latest = _read(stored.model if stored else DEFAULT_MODEL, gender)
    if latest is None or as_of is None or latest.as_of < as_of:
        return latest
    stored = store.required(f"The default model has seen matches up to {latest.as_of}, so going back to {as_of}")
    return _earlier(stored.folder, gender, as_of)


@lru_cache(maxsize=8)
def _earlier(folder: Path, gender: Gender, as_of: date) -> Model | None:
    if not (path := folder / f"model-{gender}-before-{as_of}.npz").exists():
        from selector.ratings.fitting import fit_models

        models = fit_models(store.Store(folder.name), [gender], as_of, default_countries())
        with store.if_writable():
            save_models(path, models)
        if not path.exists():
            return next(iter(models), None)
    return _read(path, gender)


def load_model(gender: Gender, as_of: date | None = None) -> Model:
    if model := find_model(gender, as_of):
        return model
    when = f" before {as_of}" if as_of else ""
    raise SelectorError(f"Your history has no {gender.possessive} matches{when}. Add some with `selector update`.")


def _defaults() -> list[Model]:
    return [model for gender in Gender if (model := _read(DEFAULT_MODEL, gender))]


def default_matches() -> int:
    """How many matches the default model was fitted on."""
    return sum(model.matches for model in _defaults())


def default_countries() -> dict[str, str]:
    """Each player's country in the default model, by id."""
    everyone = (model.directory.people for model in _defaults())
    return {
        str(id): str(country) for each in everyone for id, country in zip(each.id, each.country, strict=True) if country
    }
