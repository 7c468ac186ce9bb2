"""A player's career figures."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from selector.api.arguments import Day, format_of, models_for
from selector.cricket.arrays import Flags
from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format
from selector.cricket.names import find, person_fit
from selector.history import catalogue
from selector.history.totals import FIGURES
from selector.ratings.model import Model


@dataclass(frozen=True)
class Stats:
    id: str
    name: str
    team: str  # the one that he has played for most
    scope: str
    as_of: date
    matches: int
    innings: int
    runs: int
    balls_faced: int
    dismissals: int
    fours: int
    sixes: int
    balls_bowled: int
    runs_conceded: int
    wickets: int
    catches: int
    stumpings: int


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


def stats(
    player: str,
    *,
    competition: str | None = None,
    season: str | int | None = None,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
) -> Stats:
    """Totals in limited-overs cricket, super overs left out. `season` is a calendar year or a label like "2024/25"."""
    models, chosen = list(models_for(gender, as_of)), format_of(format)
    wanted = [periods_of(model, competition, chosen) for model in models]
    if not any(periods.any() for periods in wanted):
        raise no_such_matches(models, competition, chosen)
    if season:
        label = str(season).strip().replace("-", "/")
        for model, periods in zip(models, wanted, strict=True):
            periods &= (
                model.totals.periods.year.astype(str) if label.isdigit() else model.totals.periods.season
            ) == label
        if not any(periods.any() for periods in wanted):
            raise SelectorError(
                f"No such matches were played in season '{season}'. Give a year, or a label like 2024/25."
            )

    counted = [periods[model.totals.period] for model, periods in zip(models, wanted, strict=True)]
    people = [(which, entry) for which, model in enumerate(models) for entry in model.directory.everyone]
    played = [set(model.totals.player[rows].tolist()) for model, rows in zip(models, counted, strict=True)]
    everyone = [replace(entry, key=key) for key, (_, entry) in enumerate(people)]
    likely = [entry for entry, (which, own) in zip(everyone, people, strict=True) if own.key in played[which]]
    which, entry = people[find(player, [likely, everyone], person_fit, "player in the match records")]
    totals = models[which].totals
    sums = totals.figures[:, counted[which] & (totals.player == entry.key)].sum(axis=1).tolist()
    parts = [competition and catalogue.competition(competition).name, chosen and chosen.name, season and str(season)]
    scope = " ".join(filter(None, parts)) or "all T20 and one-day cricket"  # type: ignore[arg-type]
    return Stats(
        str(entry.id),
        entry.name,
        models[which].directory.team_of(entry.key),
        scope,
        models[which].as_of,
        **dict(zip(FIGURES, sums, strict=True)),
    )
