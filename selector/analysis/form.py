"""One player at a glance: his latest matches, his years, and how good he is in each phase."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from selector.cricket.fixture import Fixture
from selector.cricket.formats import BALLS_PER_OVER, PHASES, Format, Gender
from selector.cricket.lineup import Tabular
from selector.cricket.player import BowlingType, Pool, Role, Style
from selector.history import catalogue
from selector.history.totals import FIGURES
from selector.match.valuation import LinearValuation
from selector.planning.match_setup import match_context
from selector.ratings.cache import cards_of
from selector.ratings.loading import history_notes
from selector.ratings.model import Model
from selector.ratings.registry import Rating

LATEST = 20  # matches
SELDOM = 0.05  # overs a match in one phase; one who bowls fewer is given no bowling rate for it


@dataclass(frozen=True)
class Appearance:
    """A player's batting and bowling figures in one match."""

    date: date
    opponent: str
    runs: int | None  # None if he did not bat
    balls: int
    out: bool
    wickets: int | None  # None if he did not bowl
    balls_bowled: int
    runs_conceded: int


@dataclass(frozen=True)
class YearTotals:
    """A player's totals in one calendar year. A rate is None where its divisor is zero."""

    year: int
    matches: int
    innings: int
    runs: int
    balls_faced: int
    dismissals: int
    balls_bowled: int
    runs_conceded: int
    wickets: int
    average: float | None
    strike_rate: float | None
    economy: float | None


@dataclass(frozen=True)
class Phase:
    """A player's rating in one phase of the innings, in runs per 100 balls better than average, net of wickets."""

    name: str
    batting: float
    bowling: float | None  # None where he seldom bowls


@dataclass(frozen=True)
class PlayerForm(Tabular):
    """A player's details, value and form. `innings` and `years` cover all his cricket in the format."""

    id: str | None
    name: str
    scorecard_name: str | None
    country: str
    role: Role
    style: Style | None
    hand: str  # his batting hand: "left" or "right", if known
    bowling_arm: str
    bowling_type: BowlingType | None
    birth_year: int | None
    format: Format
    gender: Gender
    rating: str
    yardstick: str  # the competition whose average and replacement players he is measured against
    value: float  # runs a match above a replacement
    value_doubt: float  # one standard deviation of `value`
    innings: tuple[Appearance, ...]  # oldest first; none without the match history
    years: tuple[YearTotals, ...]
    phases: tuple[Phase, ...]
    as_of: date
    data_to: date  # the day of the latest match of this competition
    notes: tuple[str, ...]

    @property
    def has_bowled(self) -> bool:
        return any(year.balls_bowled for year in self.years)

    def _rows(self) -> tuple[YearTotals, ...]:
        return self.years


def _latest(model: Model, id: str | None, format: Format) -> tuple[Appearance, ...]:
    records = cards_of(model)
    cards = records.cards.rows
    his_cards = cards[(cards["player"] == records.players.get_loc(id)) & (cards["format"] == format.axis)]
    return tuple(
        Appearance(
            date(1970, 1, 1) + timedelta(card.day),
            card.opponent,
            card.runs if card.innings else None,
            card.balls_faced,
            card.dismissals > 0,
            card.wickets if card.balls_bowled else None,
            card.balls_bowled,
            card.runs_conceded,
        )
        for card in his_cards.tail(LATEST).itertuples()
    )


def _year(year: int, sums: dict[str, int]) -> YearTotals:
    def ratio(of: str, to: str, per: int) -> float | None:
        return per * sums[of] / sums[to] if sums[to] else None

    return YearTotals(
        year,
        **{name: total for name, total in sums.items() if name in YearTotals.__annotations__},
        average=ratio("runs", "dismissals", 1),
        strike_rate=ratio("runs", "balls_faced", 100),
        economy=ratio("runs_conceded", "balls_bowled", BALLS_PER_OVER),
    )


def _years(model: Model, id: str | None, format: Format) -> tuple[YearTotals, ...]:
    totals = model.totals
    is_his = (totals.player == model.directory.people.row(id)) & (totals.periods.format == format.axis)[totals.period]
    years, figures = totals.periods.year[totals.period[is_his]], totals.figures[:, is_his]
    return tuple(
        _year(year, dict(zip(FIGURES, figures[:, years == year].sum(axis=1).tolist(), strict=True)))
        for year in np.unique(years).tolist()
    )


def player_form(pool: Pool, rating: str | Rating | None) -> PlayerForm:
    """The form of the pool's only player, with his value measured against the pool's competition."""
    (who,), context = pool.players, match_context(pool, Fixture(), rating)[0]
    model, needs_history = context.model, ("Form match by match needs the match history: run `selector update`.",)
    valuation = LinearValuation(replace(context, teams=("", "")))
    rates, (batting, bowling) = valuation.rates([who]), (by_phase[0].tolist() for by_phase in valuation.by_phase([who]))
    bowling = [rate if overs >= SELDOM else None for rate, overs in zip(bowling, who.usual_overs, strict=True)]
    return PlayerForm(
        who.id,
        who.name,
        who.scorecard_name,
        who.country,
        who.role,
        who.style,
        who.hand,
        who.bowling_arm,
        who.bowling_type,
        who.birth_year,
        pool.format,
        pool.gender,
        context.rating.name,
        catalogue.competition(pool.competition).name,
        float(rates.value[0]),
        float(rates.value_uncertainty[0]),
        _latest(model, who.id, pool.format) if model.in_history else (),
        _years(model, who.id, pool.format),
        tuple(map(Phase, PHASES, batting, bowling, strict=True)),
        model.as_of,
        model.data_to(pool.competition),
        (*pool.notes, *(history_notes(model) if model.in_history else needs_history)),
    )
