"""Players ranked by what they add to a side."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from selector.api.arguments import Day, format_of, models_for
from selector.api.figures import no_such_matches, periods_of
from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import Tabular
from selector.cricket.player import Role
from selector.history import catalogue
from selector.history.roles import player_of
from selector.history.teams import Venue
from selector.match.rates import Yardstick
from selector.match.stage import Stage
from selector.ratings.registry import rating_named


@dataclass(frozen=True)
class RankedPlayer:
    """Higher is better throughout. A `doubt` is one standard deviation."""

    id: str | None
    name: str
    country: str
    role: Role
    last_played: date | None
    overs: float  # that he usually bowls
    value: float  # runs a match above a replacement
    value_doubt: float
    batting_rate: float  # runs per 100 balls above average, net of wickets
    batting_doubt: float
    bowling_rate: float
    bowling_doubt: float


@dataclass(frozen=True)
class Ranking(Tabular):
    players: tuple[RankedPlayer, ...]
    yardstick: str  # the competition whose average and replacement players are the measure
    gender: Gender
    format: Format
    as_of: date

    def _rows(self) -> tuple[RankedPlayer, ...]:
        return self.players


def rank(
    *,
    competition: str | None = None,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    rating: str | None = None,
    years: int = 3,
) -> Ranking:
    """Everyone who played in the competition, or else the format, in its last `years` calendar years, best first."""
    if years < 1:
        raise SelectorError("The number of years must be at least 1.")
    rate, chosen, tried = rating_named(rating), format_of(format or (None if competition else Format.T20)), []
    for model in models_for(gender, as_of):
        if (wanted := periods_of(model, competition, chosen)).any():
            break
        tried.append(model)
    else:
        raise no_such_matches(tried, competition, chosen)
    periods, chosen = model.totals.periods, list(Format)[model.totals.periods.format[wanted][0]]
    wanted &= periods.year > periods.year[wanted].max() - years
    rows = np.unique(model.totals.player[wanted[model.totals.period]]).tolist()
    players = [player_of(model.directory.people, row, chosen) for row in rows]
    measure = catalogue.competition(competition or catalogue.INTERNATIONALS[chosen])
    stage = Stage(model, chosen, chosen.overs, measure.key, ("", ""), Venue())
    rates = Yardstick(stage).rates(players, rate(model, players, chosen, stage.level(0)))
    figures = np.column_stack(list(vars(rates).values())).tolist()
    ranked = [
        RankedPlayer(p.id, p.name, p.country, p.role, p.last_played, sum(p.usual_overs), *own)
        for p, own in zip(players, figures, strict=True)
    ]
    return Ranking(tuple(sorted(ranked, key=lambda p: -p.value)), measure.name, model.gender, chosen, model.as_of)
