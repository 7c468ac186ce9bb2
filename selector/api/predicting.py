"""Forecasts for fixtures given as Cricsheet files."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np

from selector.api.arguments import Day, day
from selector.cricket.errors import SelectorError
from selector.cricket.lineup import Tabular
from selector.history import catalogue
from selector.history.archive import CorruptMatchError, MatchFile, open_matches
from selector.history.cricsheet import Header, Info
from selector.history.progress import report
from selector.history.teams import recorded_venue
from selector.match.fixtures import usual_innings
from selector.match.forecast import Total, forecast
from selector.match.stage import Stage
from selector.ratings.model import Model
from selector.ratings.registry import Rating, rating_named
from selector.ratings.shelf import load_model


@dataclass(frozen=True)
class Prediction:
    id: str
    date: date
    win_probability: dict[str, float]  # by team
    batting_first: str | None  # None before the toss, when each side is as likely to
    first_innings_total: float
    first_innings_interval: tuple[int, int]  # holds four totals in five
    unrated_players: int


@dataclass(frozen=True)
class Predictions(Tabular):
    matches: tuple[Prediction, ...]
    skipped: dict[str, str]  # match -> why
    as_of: date

    def _rows(self) -> tuple[Prediction, ...]:
        return self.matches


def predict(fixtures: str | Path, *, as_of: Day = None, rating: str | None = None) -> Predictions:
    """Forecast each match in a zip, a folder or one file, from its teams, players, venue and toss alone."""
    rate, readable, skipped = rating_named(rating), [], {}
    with open_matches(Path(fixtures).expanduser()) as files:
        for file in files:
            try:
                info = file.decode(Header).info
            except CorruptMatchError as error:
                skipped[file.id] = f"corrupt: {error}"
                continue
            if info.unsupported:
                skipped[file.id] = info.unsupported
            else:
                readable.append((file, info))
    if not readable:
        reasons = "; ".join(f"{match}: {reason}" for match, reason in list(skipped.items())[:5])
        raise SelectorError(f"None of the fixtures can be forecast ({reasons}).")
    readable.sort(key=lambda pair: (min(pair[1].dates), pair[0].id))
    models = {gender: load_model(gender, day(as_of)) for gender in {info.gender for _, info in readable}}
    if seen := [(file, info) for file, info in readable if min(info.dates) <= models[info.gender].as_of]:
        file, info = seen[0]
        raise SelectorError(
            f"The model has seen matches to {models[info.gender].as_of}, so {len(seen)} of these are not new to it."
            f" The first is {file.id}: use --as-of {min(info.dates)}."
        )
    made = []
    for file, info in readable:
        made.append(_predict(file, info, models[info.gender], rate))
        report("Forecasting", len(made), len(readable))
    return Predictions(tuple(made), skipped, max(model.as_of for model in models.values()))


def _predict(file: MatchFile, info: Info, model: Model, rating: Rating) -> Prediction:
    competition = catalogue.competition_of(info.team_type == "international", info.format, file.code, info.event.name)
    venue = recorded_venue(model.directory, catalogue.ground_name(info.venue, info.city), info.city)
    home, away = (catalogue.team_name(team, info.event.name) for team in info.teams)
    stage = Stage(model, info.format, info.format.overs, competition, (home, away), venue)
    ids = [list({info.registry.people[name] for name in info.players[team]}) for team in info.teams]
    innings = usual_innings(stage, ids, rating)
    firsts = [info.teams.index(info.batting_first)] if info.batting_first else [0, 1]
    made = {first: forecast(innings[first], innings[1 - first], stage.calibration) for first in firsts}
    chance = float(
        np.mean([1 - each.win_probability if first else each.win_probability for first, each in made.items()])
    )
    total = Total(np.mean([each.total.chances for each in made.values()], axis=0))
    return Prediction(
        file.id,
        min(info.dates),
        dict(zip(info.teams, (chance, 1 - chance), strict=True)),
        info.batting_first or None,
        total.mean,
        total.interval,
        sum(model.directory.people.row(id) is None for side in ids for id in side),
    )
