"""The team or the player that a typed name means, in the men's model or the women's."""

import re
from dataclasses import replace
from functools import lru_cache

from selector.cricket.arguments import Day
from selector.cricket.arrays import Flags
from selector.cricket.formats import Format, Gender
from selector.errors import AmbiguousNameError, SelectorError, UnknownNameError
from selector.history import catalogue, teams
from selector.identity.names import NameEntry, words
from selector.identity.resolver import resolve
from selector.ratings.loading import models_for
from selector.ratings.model import Model
from selector.ratings.periods import periods_of


def gendered(name: str) -> tuple[str, Gender | None]:
    """Split a name such as "India Women" into the team's name and its gender, which is None if it does not say."""
    if suffix := re.fullmatch(r"(.+) (wo)?men(?:'?s)?", name.strip(), re.IGNORECASE):
        return suffix[1], Gender.FEMALE if suffix[2] else Gender.MALE
    return name, None


def find_team_and_model(
    name: str, format: Format | None, gender: str | None, as_of: Day, competition: str
) -> tuple[Model, int]:
    """The model that has the team meant, and the team's row in its directory."""
    errors, (name, named_gender) = [], gendered(name)
    for model in models_for(gender or named_gender, as_of):
        try:
            return model, teams.find_team(model.directory, name, format, competition)
        except AmbiguousNameError:
            raise
        except UnknownNameError as error:
            errors.append(error)
    if words(name) == ("afghanistan",):
        raise SelectorError("Cricsheet withholds Afghanistan's matches. List the players in a sheet instead.")
    raise max(errors, key=lambda error: bool(error.candidates))


def identity_of(model: Model, row: int, format: Format | None) -> tuple[str, str, Format]:
    """A team's name, its competition and the format, which is its own unless one is given."""
    all_teams = model.directory.teams
    format = format or list(Format)[all_teams.format[row]]
    competition = catalogue.INTERNATIONALS[format] if all_teams.international[row] else str(all_teams.competition[row])
    return str(all_teams.name[row]), competition, format


@lru_cache(maxsize=4)
def _everyone(*models: Model) -> tuple[list[NameEntry], list[tuple[int, int]]]:
    """The players of all the models in one list, and each one's model and row."""
    people = [(which, entry) for which, model in enumerate(models) for entry in model.directory.everyone]
    return [replace(entry, key=key) for key, (_, entry) in enumerate(people)], [
        (which, entry.key) for which, entry in people
    ]


def resolve_player(player: str, models: list[Model], wanted: list[Flags]) -> tuple[int, int, tuple[str, ...]]:
    """The index of the model that has the player, his row in it, and any notes on how the name was read.

    wanted[model] flags periods. Those who played in them are searched first.
    """
    everyone, locations = _everyone(*models)
    played = [
        set(m.totals.player[periods[m.totals.period]].tolist()) for m, periods in zip(models, wanted, strict=True)
    ]
    likely = [entry for entry, (which, row) in zip(everyone, locations, strict=True) if row in played[which]]
    found = resolve(player, [likely, everyone], "player in the match records")
    return *locations[found.key], found.notes


def find_player(
    player: str, gender: str | None, as_of: Day, competition: str | None, format: Format | None
) -> tuple[Model, int, tuple[str, ...]]:
    """The model that has the player, his row in it, and any notes on how the name was read."""
    models = list(models_for(gender, as_of))
    lately = [periods_of(m, competition, format) & (m.totals.periods.year >= m.as_of.year - 1) for m in models]
    which, row, notes = resolve_player(player, models, lately)
    return models[which], row, notes
