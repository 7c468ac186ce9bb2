"""Forecasts of one player's next innings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from selector.cricket.fixture import Fixture
from selector.cricket.formats import DISCIPLINES, SIDE, Format
from selector.cricket.innings import ClassForecasts, class_names
from selector.cricket.lineup import Tabular
from selector.cricket.player import Player, Pool
from selector.errors import SelectorError
from selector.history.directory import to_date
from selector.identity.names import names_in
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.match.individual import FEWEST_OVERS, batters_runs, bowlers_wickets, calibrated
from selector.planning.match_setup import match_context, names_of, side_of
from selector.ratings.classes.weights import Weights
from selector.ratings.loading import has_history, history_notes, load_model
from selector.ratings.registry import CLASSIFIERS, DEFAULT_RATING, Rating, rating_named
lazy from selector.match.classified import by_classifier
lazy from selector.ratings.indices.markov import cached_chains, innings_forecast

THESIS_CHOICE = "forest"


@dataclass(frozen=True)
class InningsForecast:
    """One rating's forecast. Runs assume that he bats, and wickets that he bowls."""

    rating: str
    expected_runs: float
    run_classes: dict[str, float]
    expected_wickets: float | None  # None for one who seldom bowls
    wicket_classes: dict[str, float] | None


@dataclass(frozen=True)
class PlayerForecast(Tabular):
    """A player's runs and wickets in his next match, by one or more ratings."""

    id: str | None
    name: str
    scorecard_name: str | None
    team: str
    opponent: str
    venue: str | None
    format: Format
    position: int
    forecasts: tuple[InningsForecast, ...]
    attributes: dict[str, dict[str, float | None]]  # a classifier's four, by discipline; None with no such innings
    ahp: tuple[Weights, ...]  # where the user's weights replace the thesis's
    as_of: date
    data_to: date  # the day of the latest match of this competition
    notes: tuple[str, ...]

    def _rows(self) -> tuple[InningsForecast, ...]:
        return self.forecasts


def forecast_player(
    pool: Pool, fixture: Fixture, position: int | None, stage: str, rating: str | Rating | Sequence[str | Rating] | None
) -> PlayerForecast:
    """Forecasts the pool's one player. With no `rating`, it uses the default and, given a history, the forest."""
    notes: list[str] = []
    if position is not None and not 1 <= position <= SIDE:
        raise SelectorError(f"A batting position is from 1 to {SIDE}, not {position}.")
    if fixture.overs is not None:
        raise SelectorError("A player's innings is forecast only for a match of full length.")
    model = load_model(pool.gender, pool.as_of)
    if not rating and not has_history(model):
        notes.append("The classifiers need the match history: run `selector update`.")
        rating = DEFAULT_RATING
    requested = [rating] if isinstance(rating, str | Rating) else rating or [DEFAULT_RATING, THESIS_CHOICE]
    ratings = [
        rating_named(name) for each in requested for name in (names_in(each) if isinstance(each, str) else [each])
    ]
    notes += history_notes(model) if any(each.name in (*CLASSIFIERS, "markov") for each in ratings) else ()
    (player,), forecasts, attributes = pool.players, [], dict[str, dict[str, float | None]]()
    position, chasing = position or round(player.usual_position), fixture.batting_second
    for one_rating in ratings:
        context, opponent = match_context(pool, fixture, one_rating)
        # The classifiers know the opponent by name, and their strength by their players.
        opposing_side = side_of(context, 1, opponent)
        if one_rating.name in CLASSIFIERS:
            by_discipline, attributes = by_classifier(context, player, position, chasing, stage, opposing_side)
        else:
            by_discipline = _by_engine(context, player, position, chasing, opposing_side)
        forecasts.append(
            _innings_forecast(one_rating.name, by_discipline, bowls=sum(player.usual_overs) >= FEWEST_OVERS / 2)
        )
    people = model.directory.people
    if (last := to_date(people.last_played[people.id == player.id][0])) < model.as_of - timedelta(365):
        notes.append(f"{player.name} last played in {last:%B %Y}, so this rests on old figures.")
    return PlayerForecast(
        player.id,
        player.name,
        player.scorecard_name,
        pool.team,
        names_of(pool, opponent)[1],
        context.venue.name,
        pool.format,
        position,
        tuple(forecasts),
        attributes,
        next((each.ahp for each in ratings if each.ahp), ()),
        model.as_of,
        model.data_to(pool.competition),
        (*pool.notes, *notes, *(opponent.notes if opponent else ())),
    )


def _by_engine(
    context: MatchContext, player: Player, position: int, chasing: int | None, opposing_side: UsualSide
) -> list[ClassForecasts]:
    """The engine's forecasts of batting and of bowling, with a row for each way in which the toss could go."""
    turns = np.array([0.0, 1.0] if chasing is None else [chasing])
    means = (
        batters_runs(context, 0, [player], [position], opposing_side),
        bowlers_wickets(context, 0, [player], opposing_side),
    )
    by_discipline = [
        calibrated(mean.repeat(len(turns)), turns, context.model.gender, context.format, discipline)
        for mean, discipline in zip(means, DISCIPLINES, strict=True)
    ]
    if context.rating.name == "markov":
        rows = np.array([context.model.directory.people.row(player.id)])
        by_discipline[0] = innings_forecast(cached_chains(context.model, context.format), rows, order=2)
    return by_discipline


def _innings_forecast(rating: str, by_discipline: list[ClassForecasts], bowls: bool) -> InningsForecast:
    """Averages the forecasts of batting and of bowling over the ways in which the toss could go."""
    (runs, run_classes), (wickets, wicket_classes) = (
        (
            float(forecast.expected.mean()),
            dict(zip(class_names(discipline), forecast.chances.mean(axis=0).tolist(), strict=True)),
        )
        for forecast, discipline in zip(by_discipline, DISCIPLINES, strict=True)
    )
    return InningsForecast(rating, runs, run_classes, *((wickets, wicket_classes) if bowls else (None, None)))
