"""Whether ratings are right for every kind of player: slopes, misses by group, values and intervals."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import norm

from selector.cricket.formats import DISCIPLINES, SIDE
from selector.cricket.player import BowlingType, Player, Style
from selector.evaluation.baselines import net_above_par
from selector.evaluation.seasons import WHO, is_stand_in, judged_balls, player_years
from selector.evaluation.trial import Findings, Trial
from selector.evaluation.walk import BacktestYear, faced_balls, strong_matches
from selector.history.directory import in_years
from selector.history.records import Records
from selector.match.fixtures import recorded_player
from selector.ratings.circuits import is_top_level
from selector.ratings.offsets import SIGNS
from selector.ratings.signals import above_par

FEWEST_PLAYERS = 15  # in a group, for it to be judged
FEWEST_BALLS = 30  # in a year, for a player's interval to be judged
STAND_IN_YEARS = 5  # over which real stand-ins are measured, as one season has too few
MISS = "runs per 100 balls better than rated"
POSITIONS = {"bats 1-3": 3.5, "bats 4-7": 7.5, "bats 8-11": np.inf}
AGES = {"under 25": 25, "25 to 29": 30, "30 to 33": 34, "34 and over": np.inf}
IDLE_YEARS = {"idle under 3 months": 0.25, "idle 3 to 12 months": 1, "idle over a year": np.inf}
RECORDS = {"thin record": 2, "middling record": 8, "thick record": np.inf}  # in innings' worth of balls, the old faded


def _bands(values: pd.Series, upper_ends: dict[str, float]) -> pd.Series:
    return pd.cut(values, [-np.inf, *upper_ends.values()], right=False, labels=list(upper_ends))


def _rated_players(year: BacktestYear, players: list[int], axis: int) -> pd.DataFrame:
    """By player: his `rate` and its `uncertainty` on 1 January, and his group in each other column.

    One who had no record has only a level.
    """
    model, format, records = year.model, year.format, year.records
    known: dict[int, Player] = {n: who for n in players if (who := recorded_player(model, year.ids[n], format))}
    rates, rows = year.valuation.rates(list(known.values())), year.model_rows[list(known)]
    earlier = records.appearances[records.appearances["date"].dt.year < year.year]
    has_top_level = np.isin(list(known), earlier.loc[is_top_level(records.matches)[earlier["match"]], "player"])
    facts = pd.DataFrame([(p.usual_position, p.bowls, p.style or Style.PACE) for p in known.values()])
    people = model.directory.people
    table = pd.DataFrame(
        {
            "rate": (rates.batting, rates.bowling)[axis],
            "uncertainty": (rates.batting_uncertainty, rates.bowling_uncertainty)[axis],
            "role": facts[2].astype(str).where(facts[1], "part-timers") if axis else _bands(facts[0], POSITIONS),
            "age": _bands(pd.Series(year.year + 0.5 - people.births[rows]), AGES),
            "idle": _bands(pd.Series(year.year - in_years(people.last_played[rows])), IDLE_YEARS),
            "record": _bands(pd.Series(model.ball.balls[rows, axis].sum(axis=(1, 2)) / format.balls), RECORDS),
            "level": np.where(has_top_level, "has played at the top level", "new to the top level"),
        }
    )
    return table.set_axis(list(known)).reindex(players).fillna({"level": "no record"})


def _seasons(year: BacktestYear, balls: pd.DataFrame, axis: int) -> pd.DataFrame:
    """`player_years` with `_rated_players`, and the sums from which slopes are found."""
    table = player_years(balls, axis)
    table = table.join(_rated_players(year, table.index.tolist(), axis))
    rated = balls.assign(rate=table["rate"].reindex(balls[WHO[axis]]).to_numpy()).dropna(subset="rate")
    lead = above_par(year.records, rated, rated["rate"])
    products = (SIGNS[axis] * rated[["result", "miss"]]).mul(lead, axis=0).assign(lead=lead**2)
    return table.join(products.groupby(rated[WHO[axis]]).sum().add_prefix("lead times "))


def _slopes(trial: Trial, seasons: pd.DataFrame, discipline: str) -> Findings:
    """Against par alone; and allowing for opponents, grounds and the state of each match, as the ball model does."""
    rated = seasons.dropna(subset="lead times lead")
    spread = rated["lead times lead"].to_frame(trial.rating.name)
    for how, product in (
        ("against par", rated["lead times result"]),
        ("adjusted", rated["lead times miss"] + spread.iloc[:, 0]),
    ):
        sums = product.to_frame(trial.rating.name)
        yield from trial.means("Slope of results on ratings", f"{discipline}, {how}", sums, rated.index, 0, spread)


def _groups(seasons: pd.DataFrame, *columns: str) -> Iterator[tuple[str, pd.DataFrame]]:
    groups = (pair for column in columns for pair in seasons.groupby(column, observed=True))
    return ((str(name), rows) for name, rows in groups if len(rows) >= FEWEST_PLAYERS)


def _misses(trial: Trial, seasons: pd.DataFrame, discipline: str) -> Findings:
    question, name = f"{discipline.capitalize()}: {MISS}", trial.rating.name
    for group, rows in _groups(seasons, "role", "age", "idle", "level"):
        total = (rows["miss"] * rows["balls"]).to_frame(name)
        yield from trial.means(question, group, total, rows.index, 0, rows["balls"].to_frame(name))


def _coverage(trial: Trial, seasons: pd.DataFrame, discipline: str) -> Findings:
    """A year's rate strays from the true one by luck as well, which the interval takes in."""
    for group, rows in _groups(seasons[seasons["balls"] >= FEWEST_BALLS], "record"):
        held = rows["miss"].abs() < norm.ppf(0.9) * np.sqrt(rows["uncertainty"] ** 2 + rows["luck"])
        table = held.to_frame(trial.rating.name)
        yield from trial.means(
            "Next year's rate: share in the 80% interval", f"{discipline}, {group}", table, rows.index, 0
        )


def _matchups(trial: Trial, balls: pd.DataFrame) -> Findings:
    people, name = trial.years[-1].model.directory.people, trial.rating.name
    facts = pd.DataFrame({"hand": people.hand, "arm": people.bowling_arm, "type": people.bowling_type}, people.id)
    batter, bowler = (facts.reindex(trial.records.players[balls[who]], fill_value="").to_numpy() for who in WHO)
    turns_away = (batter[:, 0] != bowler[:, 1]) == (bowler[:, 2] == BowlingType.FINGER_SPIN)
    known = (batter[:, 0] != "") & (bowler[:, 1] != "")
    for kind in (BowlingType.FINGER_SPIN, BowlingType.WRIST_SPIN):
        for way, chosen in (("away from", turns_away), ("in to", ~turns_away)):
            rows = balls[known & chosen & (bowler[:, 2] == kind)]
            if rows["bowler"].nunique() >= FEWEST_PLAYERS:
                group, table = f"{kind} turning {way} the bat", -rows["miss"].to_frame(name)
                yield from trial.means(f"Bowling: {MISS}", group, table, rows["bowler"], 0)


def _jobs(records: Records, balls: pd.DataFrame, year: BacktestYear, axis: int) -> pd.DataFrame:
    """The balls, with the batter's or bowler's `role`, whether he was a `stand_in`, and his runs `above` par."""
    styles = year.by_player(year.model.directory.people.style[:, None] == Style.SPIN)[balls["bowler"], 0]
    role = pd.Series(styles, balls.index).map({0: "pace", 1: "spin"}) if axis else _bands(balls["position"], POSITIONS)
    above = SIGNS[axis] * net_above_par(records, balls, year.format)
    return balls.assign(role=role, stand_in=is_stand_in(records, balls, axis), above=above)


def _values(year: BacktestYear, axis: int) -> pd.DataFrame:
    """A row for each first choice's innings or spell: the runs that he was `rated` to add, and those he `achieved`."""
    records, strong = year.records, strong_matches(year.records, year.format)
    recent = strong[strong["date"].dt.year.between(year.year - STAND_IN_YEARS + 1, year.year)]
    balls = _jobs(records, faced_balls(records, recent), year, axis)
    stand_ins = balls[balls["stand_in"]].groupby("role", observed=True)["above"].mean()
    balls = balls[balls["match"].isin(year.strong.index) & ~balls["stand_in"]].dropna(subset="role")
    rated = pd.Series(0.0, balls.index)
    for competition, rows in balls.groupby(records.matches["competition"].to_numpy()[balls["match"]]):
        valuation, by_player = year.valuation_in(competition), rows.groupby(WHO[axis])["position"]
        positions, player = by_player.median(), by_player.ngroup()  # a debutant is a newcomer where he batted
        values = valuation.contributions([year.player(n, SIDE if axis else at) for n, at in positions.items()])
        if axis:
            rated[rows.index] = values.bowling[player, rows["phase"]] / year.format.over.balls
        else:
            rated[rows.index] = (values.batting / valuation.faced.sum(axis=1))[player, rows["position"] - 1]
    balls = balls.assign(rated=rated, achieved=balls["above"] - balls["role"].map(stand_ins).astype(float))
    innings = (
        balls.dropna(subset="achieved")
        .groupby([WHO[axis], "match", "role"], observed=True)[["rated", "achieved"]]
        .sum()
    )
    return innings.reset_index(["match", "role"])


def _above_stand_ins(trial: Trial, axis: int) -> Findings:
    innings = [_values(year, axis) for year in trial.years if len(year.strong)]
    for role, rows in _groups(pd.concat(innings), "role") if innings else ():
        table = rows[["rated", "achieved"]].rename(columns={"rated": trial.rating.name})
        yield from trial.means("Runs a match above real stand-ins", role, table, rows.index, 0)


def calibration(trial: Trial) -> Findings:
    """Intervals come from resampling whole players, as a rating that is wrong is wrong for all of his balls."""
    judged = [(year, judged_balls(year)) for year in trial.years]
    seasons = [pd.concat(_seasons(year, balls, axis) for year, balls in judged) for axis in range(len(WHO))]
    for measure in (_slopes, _misses):
        for table, discipline in zip(seasons, DISCIPLINES, strict=True):
            yield from measure(trial, table, discipline)
    yield from _matchups(trial, pd.concat(balls for _, balls in judged))
    for axis in range(len(WHO)):
        yield from _above_stand_ins(trial, axis)
    for table, discipline in zip(seasons, DISCIPLINES, strict=True):
        yield from _coverage(trial, table, discipline)
