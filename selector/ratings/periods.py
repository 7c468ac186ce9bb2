"""Which of a model's matches are meant by a competition, a format and a season."""

import numpy as np

from selector.cricket.arguments import Day
from selector.cricket.arrays import Flags
from selector.cricket.formats import Format
from selector.errors import SelectorError
from selector.history import catalogue
from selector.ratings.loading import models_for
from selector.ratings.model import Model


def periods_of(model: Model, competition: str | None, format: Format | None) -> Flags:
    """Which of the model's periods are of this competition and format."""
    periods = model.totals.periods
    wanted = np.ones(len(periods.year), bool)
    if competition:
        wanted &= periods.competition == catalogue.competition(competition).key
    if format:
        wanted &= periods.format == format.axis
    return wanted


def no_such_matches(models: list[Model], competition: str | None, format: Format | None) -> SelectorError:
    known = sorted({key for m in models for key in m.totals.periods.competition[periods_of(m, None, format)].tolist()})
    whose = f"{models[0].gender.possessive} " if len(models) == 1 else ""
    asked = f"{whose}{f'{format.name} ' if format else ''}matches{f' of {competition!r}' if competition else ''}"
    return SelectorError(f"The records have no {asked}. They have: {', '.join(known) or 'none'}.")


def model_with(
    competition: str | None, format: Format | None, gender: str | None, as_of: Day
) -> tuple[Model, Flags, Format]:
    """The first model that has such matches, their periods and their format, which with no competition is T20."""
    tried = []
    for model in models_for(gender, as_of):
        if (wanted := periods_of(model, competition, format or (None if competition else Format.T20))).any():
            chosen = list(Format)[model.totals.periods.format[wanted][0]]
            return model, wanted & periods_of(model, None, chosen), chosen
        tried.append(model)
    raise no_such_matches(tried, competition, format or (None if competition else Format.T20))


def in_season(models: list[Model], wanted: list[Flags], season: str | int | None) -> list[Flags]:
    """Those of each model's wanted periods that are in a calendar year, or in a season labelled like "2024/25"."""
    label = str(season or "").strip().replace("-", "/")
    found = [
        model_periods
        & ((model.totals.periods.year.astype(str) if label.isdigit() else model.totals.periods.season) == label)
        for model, model_periods in zip(models, wanted, strict=True)
    ]
    if label and not any(periods.any() for periods in found):
        raise SelectorError(f"No such matches were played in season '{season}'. Give a year, or a label like 2024/25.")
    return found if label else wanted
