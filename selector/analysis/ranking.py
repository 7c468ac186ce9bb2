"""Players ranked by what they add to a side."""

from dataclasses import dataclass
from datetime import date
from math import isnan

import numpy as np

from selector.cricket.arrays import Flags
from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import Tabular
from selector.cricket.player import Role
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.roles import player_of
from selector.history.teams import Venue
from selector.match.context import MatchContext
from selector.match.valuation import LinearValuation
from selector.ratings.model import Model
from selector.ratings.registry import Rating


@dataclass(frozen=True)
class RankedPlayer:
    """One row of a ranking. Higher is better throughout, and each `_doubt` is one standard deviation."""

    id: str | None
    name: str
    scorecard_name: str | None
    country: str
    role: Role
    last_played: date | None
    overs: float  # the overs that he usually bowls in a match
    value: float  # runs a match above a replacement
    value_doubt: float
    batting_rate: float  # runs per 100 balls above average, net of wickets
    batting_doubt: float
    bowling_rate: float
    bowling_doubt: float
    batting_score: float | None  # on the index's or classifier's own scale; None if the rating gives none
    bowling_score: float | None


@dataclass(frozen=True)
class Ranking(Tabular):
    """Players in order of value under one rating, best first."""

    players: tuple[RankedPlayer, ...]
    rating: str
    yardstick: str  # the competition whose average and replacement players they are measured against
    gender: Gender
    format: Format
    as_of: date
    data_to: date  # the day of the latest match of this competition
    notes: tuple[str, ...]

    def _rows(self) -> tuple[RankedPlayer, ...]:
        return self.players


def ranking(
    model: Model, wanted: Flags, format: Format, competition: str | None, rating: Rating, years: int
) -> Ranking:
    """Everyone who played in the last `years` calendar years of the `wanted` periods, best first."""
    if years < 1:
        raise SelectorError("The number of years must be at least 1.")
    periods = model.totals.periods
    wanted &= periods.year > periods.year[wanted].max() - years
    rows = np.unique(model.totals.player[wanted[model.totals.period]]).tolist()
    players = [player_of(model.directory.people, row, format) for row in rows]
    measure = catalogue.competition(competition or catalogue.INTERNATIONALS[format])
    rates = LinearValuation(MatchContext(model, rating, format, format.overs, measure.key, ("", ""), Venue())).rates(
        players
    )
    figures, scores = np.column_stack(list(vars(rates).values())).tolist(), rating.scores(model, format)
    known = np.full((len(rows), 2), np.nan) if scores is None else scores[rows]
    given = [[None if isnan(score) else score for score in pair] for pair in known.tolist()]
    ranked = [
        RankedPlayer(
            p.id, p.name, p.scorecard_name, p.country, p.role, p.last_played, sum(p.usual_overs), *rated, *score
        )
        for p, rated, score in zip(players, figures, given, strict=True)
    ]
    best_first = tuple(sorted(ranked, key=lambda player: -player.value))
    data_to = max(periods.last_day[wanted].tolist())
    return Ranking(
        best_first, rating.name, measure.name, model.gender, format, model.as_of, data_to, rating.notes(model)
    )
