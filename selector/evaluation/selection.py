"""Selection itself: how near real sides were to each rating's pick, and whether the nearer ones did better.

A squad is everyone who played for the team in that competition that year. Each rating picks one side from it, on
1 January, against an average opponent. Those with no record by then cannot be picked.
"""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from scipy.special import expit

from selector.cricket.formats import SIDE
from selector.cricket.player import Pool
from selector.evaluation.baselines import elo_leads
from selector.evaluation.trial import Findings, Trial
from selector.evaluation.walk import BacktestYear, each
from selector.history import catalogue
from selector.history.teams import Venue, team_member
from selector.match.context import MatchContext
from selector.planning.eligibility import Eligibility
from selector.planning.matchup import evaluator_for, rules_for, with_any_keeper
from selector.planning.search import programme_side
from selector.ratings.registry import Rating

AT_RANDOM = "at random"


def _picks(
    year: BacktestYear, ratings: list[Rating], competition: str, team: str, squad: Iterable[str]
) -> dict[str, set[str]]:
    """The ids of the players that each method picks from a squad; empty if the known players make no legal side."""
    directory, format = year.model.directory, year.format
    rows = [row for row in map(directory.people.row, sorted(squad)) if row is not None]
    players = tuple(team_member(directory, row, format, competition, team) for row in rows)
    if len(players) < SIDE:
        return {}
    pool = Pool(team, players, format, year.model.gender, team, competition, "", date(year.year, 12, 31))
    rules, picks = with_any_keeper(rules_for(pool, catalogue.preset_for(competition, format), format.overs)), {}
    for rating in ratings:
        context = MatchContext(year.model, rating, format, format.overs, competition, (team, ""), Venue())
        if (
            found := programme_side(evaluator_for(context, 0, rules.players), rules, Eligibility.of(rules, context), 0)
        ) is None:
            return {}
        picks[rating.name] = {rules.players[place].key for place in found[0].picked}
    seasoned = sorted(rows, key=lambda row: -directory.people.matches[row])[: rules.size]
    return picks | {"most experienced": set(directory.people.id[seasoned].tolist())}


def _shared(year: BacktestYear, ratings: list[Rating]) -> pd.DataFrame:
    """A row a match and side, a column a method: how many of the named players it had picked, scaled to eleven."""
    sides: dict[tuple[str, str], dict[tuple[int, int], set[str]]] = {}
    for match in year.strong.itertuples():
        for side, team in enumerate((match.team_0, match.team_1)):
            sides.setdefault((match.competition, team), {})[match.Index, side] = set(year.named[match.Index, side])

    def judge(team: tuple[str, str]) -> dict[tuple[int, int], dict[str, float]]:
        squad = set[str]().union(*sides[team].values())
        picks = _picks(year, ratings, *team, squad)
        return {
            key: {name: SIDE * len(picked & named) / len(named) for name, picked in picks.items()}
            | {AT_RANDOM: SIDE * len(picks[year.rating.name]) / len(squad)}
            for key, named in sides[team].items()
            if picks
        }

    found = each(f"Picking the sides of {year.year}", judge, sides, year.jobs)
    return pd.DataFrame.from_dict({key: row for picked in found for key, row in picked.items()}, "index")


def selection(trial: Trial) -> Findings:
    """How many of the real XI each method picks, and whether sides with more of its picks won more than forecast."""
    table = pd.concat(_shared(year, trial.ratings) for year in trial.years)
    if table.empty:
        return
    match = pd.Series(table.index.get_level_values(0), table.index)
    for sample, chosen in trial.samples(match):
        yield from trial.means("Selection: how many of the real XI it picks", sample, table[chosen], match[chosen], 1)

    played = trial.forecasts(trial.rating).dropna(subset="won")
    facing = 1 - 2 * played["first"]  # the sign that turns side 0's lead into that of the side that batted first
    nearer = (table.xs(0, level=1) - table.xs(1, level=1)).drop(columns=AT_RANDOM).mul(facing, axis=0).dropna()
    elo = elo_leads(trial.records.matches[trial.records.matches["format"] == trial.format.axis]) * facing
    forecasts = {"Elo, which knows no XI": expit(elo), "the engine, which knows both": played["chance"]}
    for sample, chance in forecasts.items() if len(nearer) else ():
        gains = nearer.mul((played["won"] - chance)[nearer.index], axis=0)
        question = "Selection: wins beyond the forecast, for each more of its picks than the opponent played"
        yield from trial.means(question, sample, gains, nearer.index, 0, over=nearer**2)
