"""A player's career figures."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from selector.cricket.arrays import Flags
from selector.cricket.formats import Format
from selector.cricket.player import BowlingType
from selector.history import catalogue
from selector.history.contracts import contracted_team
from selector.history.roles import player_of
from selector.history.totals import FIGURES
from selector.identity.lookup import resolve_player
from selector.ratings.model import Model
from selector.ratings.periods import in_season, no_such_matches, periods_of


@dataclass(frozen=True)
class Stats:
    """A player's details, and his totals in the matches that `scope` describes."""

    id: str
    name: str
    scorecard_name: str
    team: str  # the last team that he played for in these matches, or the franchise that he has since joined
    country: str
    hand: str  # his batting hand; this and the next three are empty or None where not known
    bowling_arm: str
    bowling_type: BowlingType | None
    birth_year: int | None
    scope: str
    as_of: date
    data_to: date  # the day of the latest match of this competition and format
    matches: int
    innings: int
    runs: int
    balls_faced: int
    dismissals: int
    fours: int
    sixes: int
    hundreds: int
    fifties: int
    ducks: int
    innings_bowled: int
    balls_bowled: int
    runs_conceded: int
    wickets: int
    four_fors: int  # innings with four wickets or more
    five_fors: int
    catches: int
    stumpings: int
    notes: tuple[str, ...]


def _latest_team(model: Model, row: int, rows: Flags, past_season: bool, as_of: date | None) -> str:
    """The last team that he played for in these `rows` of the totals, or anywhere if there are none.

    Unless it is a `past_season`, a franchise that he has since joined takes its place.
    """
    totals, directory = model.totals, model.directory
    caps, played_for = directory.caps, np.unique(totals.team[rows])
    is_his = (caps.player == row) & np.isin(caps.team, played_for)
    team = int(caps.team[is_his][caps.last_played[is_his].argmax()] if is_his.any() else directory.people.team[row])
    return str(directory.teams.name[team if past_season else contracted_team(directory, row, team, as_of)])


def career_stats(
    player: str,
    models: list[Model],
    competition: str | None,
    season: str | int | None,
    format: Format | None,
    as_of: date | None,
) -> Stats:
    """A player's totals in the chosen matches. The name is looked up first among those who played in them."""
    wanted = [periods_of(model, competition, format) for model in models]
    if not any(periods.any() for periods in wanted):
        raise no_such_matches(models, competition, format)
    in_scope = in_season(models, wanted, season)
    which, row, notes = resolve_player(player, models, in_scope)
    model, totals = models[which], models[which].totals
    rows = in_scope[which][totals.period] & (totals.player == row)
    parts = [catalogue.competition(competition).name if competition else "", format.name if format else "", season]
    who = player_of(model.directory.people, row, format or Format.T20)
    return Stats(
        id=str(who.id),
        name=who.name,
        scorecard_name=str(who.scorecard_name),
        team=_latest_team(model, row, rows, bool(season), as_of),
        country=who.country,
        hand=who.hand,
        bowling_arm=who.bowling_arm,
        bowling_type=who.bowling_type,
        birth_year=who.birth_year,
        scope=" ".join(str(part) for part in parts if part) or "all T20 and one-day cricket",
        as_of=model.as_of,
        data_to=max(totals.periods.last_day[wanted[which]].tolist(), default=model.as_of),
        **dict(zip(FIGURES, totals.figures[:, rows].sum(axis=1).tolist(), strict=True)),
        notes=notes,
    )
