"""The team in the records that a typed name means."""

import re

from selector.api.arguments import Day, models_for
from selector.cricket.errors import AmbiguousNameError, SelectorError, UnknownNameError
from selector.cricket.formats import Format, Gender
from selector.cricket.names import words
from selector.history import catalogue, teams
from selector.ratings.model import Model


def gendered(name: str) -> tuple[str, Gender | None]:
    """A name such as "India Women" as the team's and its gender."""
    if said := re.fullmatch(r"(.+) (wo)?men(?:'?s)?", name.strip(), re.IGNORECASE):
        return said[1], Gender.FEMALE if said[2] else Gender.MALE
    return name, None


def find_side(name: str, format: Format | None, gender: str | None, as_of: Day, competition: str) -> tuple[Model, int]:
    errors, (name, said) = [], gendered(name)
    for model in models_for(gender or said, as_of):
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
    known = model.directory.teams
    format = format or list(Format)[known.format[row]]
    competition = catalogue.INTERNATIONALS[format] if known.international[row] else str(known.competition[row])
    return str(known.name[row]), competition, format
