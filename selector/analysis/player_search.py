"""Searching every player on record, men and women, by a typed name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from selector.checking import public
from selector.cricket.formats import Gender
from selector.identity.names import NameEntry, person_fit
from selector.identity.resolver import search
from selector.ratings.loading import models_for
from selector.ratings.model import Model


@dataclass(frozen=True)
class FoundPlayer:
    id: str
    name: str
    gender: Gender
    detail: str  # the latest team and match, which tell namesakes apart


@lru_cache(maxsize=2)
def _genders(*models: Model) -> dict[NameEntry, Gender]:
    return {entry: model.gender for model in models for entry in model.directory.everyone}


@lru_cache(maxsize=2)
def _by_id(*models: Model) -> Mapping[str, NameEntry]:
    return MappingProxyType({str(entry.id): entry for entry in _genders(*models)})


def player_names() -> Mapping[str, NameEntry]:
    """Each player's names and how well known he is, by id, for searching among a subset of the players."""
    return _by_id(*models_for(None, None))


@public
def search_players(text: str, *, near_misses: bool = True) -> tuple[FoundPlayer, ...]:
    """The men and women whom a name may mean, the likeliest first.

    Args:
        text: A name, or its beginning.
        near_misses: Whether to return players with a similar spelling when `text` matches nobody.
    """
    genders = _genders(*models_for(None, None))
    found = search(text, list(genders), person_fit, near_misses=near_misses)
    return tuple(FoundPlayer(str(entry.id), entry.name, genders[entry], entry.detail) for entry in found)
