"""The published measures of everyone in a tournament or a period."""

from dataclasses import astuple, dataclass
from datetime import date
from typing import Any

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import Tabular
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.totals import FIGURES
from selector.identity.names import NameEntry, place_fit, squashed
from selector.identity.resolver import find
from selector.ratings.indices import measures as formulas
from selector.ratings.loading import history_notes
from selector.ratings.model import Model
from selector.ratings.periods import in_season
lazy from selector.ratings.cache import cards_of

LOWER_IS_BETTER = ("out_rate", "bowling_average", "economy", "bowling_strike_rate", "combined_bowling_rate")
BOWLING = ("bowl", "economy", "wickets")  # a measure with one of these in its name is a bowling measure


@dataclass(frozen=True)
class Measures(Tabular):
    """A table of players' totals and published measures in the chosen matches, sorted by one measure."""

    players: tuple[dict[str, Any], ...]  # each has `id`, `name`, the totals and the measures (None where undefined)
    by: str  # the measure sorted by, best first; players with under `fewest_balls` come last
    discipline: str
    fewest_balls: int
    scope: str
    gender: Gender
    format: Format
    as_of: date
    data_to: date  # the day of the latest match of this competition
    notes: tuple[str, ...]

    def _rows(self) -> tuple[dict[str, Any], ...]:
        return self.players


@dataclass(frozen=True)
class MatchChoice:
    """Which matches count. Choosing by `event`, `since` or `until` needs the history."""

    competition: str | None
    season: str | int | None
    event: str | None
    since: date | None
    until: date | None


def measures_of(model: Model, wanted: Flags, format: Format, choice: MatchChoice, by: str) -> Measures:
    """Every player's measures in the `wanted` periods' matches that fit `choice`, sorted by the measure `by`."""
    competition, season, event, since, until = astuple(choice)
    data_to = max(model.totals.periods.last_day[wanted].tolist())
    wanted &= in_season([model], [wanted], season)[0]
    if event or since or until:
        totals, event = _from_history(model, wanted, event, since, until)
    else:
        rows, count = wanted[model.totals.period], len(model.directory.people.id)
        totals = np.array(
            [np.bincount(model.totals.player[rows], column[rows], count) for column in model.totals.figures]
        )
    column = dict(zip(FIGURES, totals.astype(int), strict=True))
    table = column | formulas.measures(column, {name: each.sum() for name, each in column.items()}, format)
    key = {squashed(name): name for name in table}.get(squashed(by))
    if key is None:
        raise SelectorError(f"Unknown measure '{by[:40]}'. The measures are: {', '.join(table)}.")
    bowling = any(part in key for part in BOWLING) or key in ("runs_conceded", "four_fors", "five_fors")
    short = column["balls_bowled" if bowling else "balls_faced"] < (
        fewest := 0 if key in FIGURES else format.balls // 2
    )
    order = np.lexsort((table[key] * (1 if key in LOWER_IS_BETTER else -1), short))
    order, people = order[column["matches"][order] > 0], model.directory.people
    columns = {"id": people.id, "name": people.name, "scorecard_name": people.scorecard_name} | table
    cells = zip(
        *([None if cell != cell else cell for cell in each[order].tolist()] for each in columns.values()), strict=True
    )
    parts = [
        event,
        competition and catalogue.competition(competition).name,
        season,
        since and f"from {since}",
        until and f"to {until}",
    ]
    return Measures(
        tuple(dict(zip(columns, row, strict=True)) for row in cells),
        key,
        "bowling" if bowling else "batting",
        fewest,
        " ".join(map(str, filter(None, parts))) or "all matches on record",
        model.gender,
        format,
        model.as_of,
        data_to,
        history_notes(model) if event or since or until else (),
    )


def _from_history(
    model: Model, periods: Flags, event: str | None, since: date | None, until: date | None
) -> tuple[Floats, str | None]:
    """totals[figure, player] in the chosen matches, from the match history, and the event's name as recorded."""
    records = cards_of(model, "Choosing matches by event or date")
    known = model.totals.periods
    wanted = set(
        zip(
            *(column[periods].tolist() for column in (known.competition, known.format, known.season, known.year)),
            strict=True,
        )
    )
    matches = records.periods.filter(lambda period: period.name in wanted)
    matches = matches[matches["date"].dt.date.between(since or date.min, until or date.max)]
    if event and len(matches):
        names = sorted(set(matches["event"]) - {""})
        event = names[
            find(event, [[NameEntry(*each) for each in enumerate(names)]], place_fit, "tournament of those matches")
        ]
        matches = matches[matches["event"] == event]
    if matches.empty:
        raise SelectorError(" ".join(("No such match was played between those days.", *history_notes(model))))
    cards = records.cards.rows[records.cards.rows["match"].isin(matches.index)]
    return np.array([records.per_player(cards["player"], cards[name]) for name in FIGURES]), event
