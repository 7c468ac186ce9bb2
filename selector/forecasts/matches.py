"""Forecasts of matches: between two teams or typed XIs, or given as Cricsheet files."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

import numpy as np
lazy import pandas as pd

from selector.advice import Advice
from selector.cricket.arguments import Source
from selector.cricket.fixture import Fixture
from selector.cricket.formats import DIVISIONS, Format, Gender
from selector.cricket.lineup import Tabular
from selector.cricket.player import Pool
from selector.errors import SelectorError
from selector.history.archive import CorruptMatchError, open_matches
from selector.history.cricsheet import Header
from selector.history.progress import report
from selector.history.teams import Venue
from selector.identity.names import squashed
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide, usual_innings
from selector.match.forecast import Total, forecast
from selector.match.valuation import LinearValuation
from selector.planning.match_setup import check_unseen, match_context, names_of, recorded, side_of
from selector.ratings.loading import history_notes, load_model
from selector.ratings.registry import Rating
lazy from selector.match.winners import METHODS, Boundary, boundary_of, classified

ENGINE = "engine"


@dataclass(frozen=True)
class Prediction:
    """The forecast of one match."""

    id: str
    date: date | None
    gender: Gender
    format: Format
    venue: str | None  # None for a neutral one, or one that the records lack
    win_probability: dict[str, float]  # by team
    batting_first: str | None  # None before the toss, when either side is as likely to bat first
    first_innings_total: float  # by the engine, whatever the method
    first_innings_interval: tuple[int, int]  # an 80% interval
    divisions: dict[str, dict[str, float]]  # by division and team: runs a match better than an average side's
    players: dict[str, tuple[str, ...]]  # by team, in batting order
    unrated_players: int
    features: dict[str, float] = field(default_factory=dict)  # a classifier's: the first team's minus the second's
    methods: dict[str, float] = field(default_factory=dict)  # the first team's chance by each classifier on them


@dataclass(frozen=True)
class Predictions(Tabular):
    """Forecasts of one or more matches, by one method."""

    matches: tuple[Prediction, ...]
    skipped: dict[str, str]  # match -> why
    method: str
    rating: str
    as_of: date
    data_to: date  # the day of the latest match of the competition; of several, the one that is furthest behind
    cutoff: date | None  # the `as_of` that was asked for
    notes: tuple[str, ...]

    def _rows(self) -> tuple[Prediction, ...]:
        return self.matches


@dataclass(frozen=True)
class _Match:
    id: str
    date: date | None
    teams: tuple[str, str]
    context: MatchContext
    sides: list[UsualSide]
    first: int | None  # the index of the side that bats first; None before the toss


def forecast_fixture(pool: Pool, fixture: Fixture, rating: Rating, method: str) -> Predictions:
    """Forecasts the match between the pool's best side and the opponent's."""
    context, opponent = match_context(pool, fixture, rating)
    if method != ENGINE and opponent is None:
        raise SelectorError(f"The method '{method}' compares two sides: name the opponent.")
    teams, sides = names_of(pool, opponent), [side_of(context, 0, pool), side_of(context, 1, opponent)]
    match = _Match(" v ".join(teams), None, teams, context, sides, fixture.batting_second)
    return _predictions([match], {}, rating, method, pool.as_of, (*pool.notes, *(opponent.notes if opponent else ())))


def forecast_files(source: Source, as_of: date | None, rating: Rating, method: str) -> Predictions:
    """Forecasts each match in a zip, a folder or one file."""
    skipped: dict[str, str] = {}
    matches, notes = _from_files(source, as_of, rating, skipped), []
    if unknown_ground := [
        match.id for match in matches if match.context.venue.name in (None, match.context.venue.country)
    ]:
        count, examples = len(unknown_ground), ", ".join(unknown_ground[:5])
        notes = [f"A ground that the records lack is taken as typical, in {count} of these: {examples}."]
    return _predictions(matches, skipped, rating, method, as_of, tuple(notes))


def _predictions(
    matches: Sequence[_Match],
    skipped: dict[str, str],
    rating: Rating,
    method: str,
    cutoff: date | None,
    notes: tuple[str, ...],
) -> Predictions:
    predictions, valuations = [], dict[tuple[Gender, str], LinearValuation]()
    for match in matches:
        if (key := (match.context.model.gender, match.context.circuit)) not in valuations:
            valuations[key] = LinearValuation(replace(match.context, venue=Venue(), host=0))
        predictions.append(_by_engine(match, valuations[key]))
        if len(matches) > 1:
            report("Forecasting", len(predictions), len(matches))
    if method != ENGINE:
        predictions = _by_classifier(matches, predictions, method)
    latest = max(match.context.model.as_of for match in matches)
    for model in dict.fromkeys(match.context.model for match in matches):
        notes += rating.notes(model) if method == ENGINE else history_notes(model)
    data_to = min(match.context.model.data_to(match.context.competition) for match in matches)
    return Predictions(tuple(predictions), skipped, method, rating.name, latest, data_to, cutoff, notes)


def method_named(name: str | None) -> str:
    if (key := squashed(name or ENGINE)) == ENGINE:
        return ENGINE
    if known := {squashed(each): each for each in METHODS}.get(key.replace("svmrbf", "svm")):
        return known
    raise SelectorError(f"Unknown method '{str(name)[:40]}'. The methods are: {', '.join([ENGINE, *METHODS])}.")


def _from_files(source: Source, as_of: date | None, rating: Rating, skipped: dict[str, str]) -> list[_Match]:
    """The matches that can be forecast, in date order. The rest are added to `skipped`, with the reason."""
    if not isinstance(source, str | Path) or not (path := Path(source).expanduser()).exists():
        raise SelectorError(
            f"There is no file or folder '{source}'. To forecast a team's match, name its opponent too."
        )
    readable = []
    with open_matches(path) as files:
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
    models, matches = {gender: load_model(gender, as_of) for gender in {info.gender for _, info in readable}}, []
    for file, info in readable:
        check_unseen(models[info.gender], file.id, info)
        context, sides = recorded(info, file.code, models[info.gender], rating)
        first = info.teams.index(info.batting_first) if info.batting_first else None
        matches.append(_Match(file.id, min(info.dates), info.teams, context, sides, first))
    return matches


def _by_engine(match: _Match, valuation: LinearValuation) -> Prediction:
    context, innings = match.context, usual_innings(match.context, match.sides)
    firsts = [0, 1] if match.first is None else [match.first]
    forecasts = [forecast(innings[first], innings[1 - first], context.calibration) for first in firsts]
    chance = float(np.mean([abs(first - each.win_probability) for first, each in zip(firsts, forecasts, strict=True)]))
    total, people = Total(np.mean([each.total.chances for each in forecasts], axis=0)), context.model.directory.people
    strengths = np.column_stack([valuation.divisions(side) for side in match.sides]).tolist()
    return Prediction(
        match.id,
        match.date,
        context.model.gender,
        context.format,
        context.venue.name,
        dict(zip(match.teams, (chance, 1 - chance), strict=True)),
        None if match.first is None else match.teams[match.first],
        total.mean,
        total.interval,
        {name: dict(zip(match.teams, runs, strict=True)) for name, runs in zip(DIVISIONS, strengths, strict=True)},
        {team: tuple(p.name for p in side.players) for team, side in zip(match.teams, match.sides, strict=True)},
        sum(people.row(player.id) is None for side in match.sides for player in side.players),
    )


def _by_classifier(matches: Sequence[_Match], predictions: list[Prediction], method: str) -> list[Prediction]:
    """The engine's predictions, with each chance of winning replaced by the classifier's."""
    for kind in {(each.gender, each.format) for each in predictions}:
        indices = [at for at, each in enumerate(predictions) if (each.gender, each.format) == kind]
        features, chances = classified(
            [(matches[p].context, matches[p].sides, matches[p].first) for p in indices], method
        )
        for at, match_features, methods in zip(
            indices, features.to_dict("records"), chances.to_dict("records"), strict=True
        ):
            teams = dict(zip(matches[at].teams, (methods[method], 1 - methods[method]), strict=True))
            predictions[at] = replace(predictions[at], win_probability=teams, features=match_features, methods=methods)
    return predictions


def boundary(predictions: Predictions) -> Boundary:
    """The decision boundary of the SVM that made the predictions, with where each match lies beside it."""
    if not predictions.method.startswith("svm"):
        raise SelectorError(
            "The plot is of an SVM's boundary. Add ", Advice("method", "svm"), ", svm-linear or svm-poly."
        )
    (gender, format), *others = {(match.gender, match.format) for match in predictions.matches}
    if others:
        raise SelectorError("Each gender and format has its own SVM. Plot the fixtures of one at a time.")
    model = load_model(gender, predictions.cutoff)
    return boundary_of(
        model, format, predictions.method, pd.DataFrame([match.features for match in predictions.matches])
    )
