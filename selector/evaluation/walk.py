"""One step of a walk forward: a model fitted on 1 January, and its forecasts for that year."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import BALLS_PER_OVER, SIDE, Format
from selector.cricket.player import Role
from selector.history.progress import report
from selector.history.records import Records
from selector.history.roles import newcomer, player_of
from selector.history.teams import Venue, recorded_venue
from selector.match.fixtures import usual_innings
from selector.match.forecast import forecast
from selector.match.innings import players_odds
from selector.match.rates import Yardstick
from selector.match.stage import Stage
from selector.ratings.ball.design import OUTCOME_OF_RUNS
from selector.ratings.circuits import kind_of
from selector.ratings.model import Model
from selector.ratings.profiles import pressure_cell
from selector.ratings.registry import Rating


def scored_class(balls: pd.DataFrame) -> Ints:
    """The seven classes that ball forecasts are scored on: 0, 1, 2, 3, 4-5, 6 and a bowler's wicket."""
    return np.where(balls["wicket"] > 0, outcomes.WICKET, OUTCOME_OF_RUNS[balls["runs"].clip(upper=6)])


def year_matches(records: Records, format: Format, year: int) -> pd.DataFrame:
    matches = records.matches
    return matches[(matches["date"].dt.year == year) & (matches["format"] == format.axis)]


def faced_balls(records: Records, matches: pd.DataFrame) -> pd.DataFrame:
    """Every ball of the matches but wides, with the striker's `position`."""
    balls = records.balls[records.balls["match"].isin(matches.index) & (records.balls["wides"] == 0)]
    sheet = records.appearances.drop_duplicates(["match", "player"]).set_index(["match", "player"])
    position = sheet["position"].reindex(pd.MultiIndex.from_frame(balls[["match", "batter"]]), fill_value=SIDE)
    return balls.assign(position=position.to_numpy().clip(1, SIDE))


def named_sides(records: Records, matches: pd.DataFrame) -> dict[tuple[int, int], Ints]:
    """The players on each (match, side) team sheet."""
    sheet = records.appearances[records.appearances["match"].isin(matches.index)]
    return {key: players.to_numpy() for key, players in sheet.groupby(["match", "side"])["player"]}


def results(records: Records, matches: pd.DataFrame) -> pd.DataFrame:
    """For each match with play: the side that batted `first`, whether it `won`, and its `total` if not cut short."""
    first = records.innings[records.innings["innings"] == 0].set_index("match")
    played = matches.join(first, how="inner")
    full = np.array([format.overs * BALLS_PER_OVER for format in Format])[played["format"]]
    won = played["winner"] == played["team_0"].where(played["side"] == 0, played["team_1"])
    complete = (played["balls"] >= full - 1) | ((played["wickets"] >= 10) & (played["allowed"] == full))
    return played[["competition"]].assign(
        first=played["side"], won=won.astype(float).where(played["winner"] != ""), total=played["runs"].where(complete)
    )


@dataclass(frozen=True)
class Year:
    """`records` holds the year itself, and serves only to say who played, where, and what came of it."""

    records: Records
    format: Format
    year: int
    model: Model
    rating: Rating

    def __post_init__(self) -> None:
        if self.model.as_of.year >= self.year:
            raise ValueError("the model has seen the year that it is to forecast")

    @cached_property
    def matches(self) -> pd.DataFrame:
        return year_matches(self.records, self.format, self.year)

    def _stage(self, match: int) -> Stage:
        row = self.matches.loc[match]
        venue = recorded_venue(self.model.directory, row["ground"], row["city"])
        return Stage(
            self.model, self.format, self.format.overs, row["competition"], (row["team_0"], row["team_1"]), venue
        )

    def match_forecasts(self) -> pd.DataFrame:
        """`results`, with what was forecast at the toss."""
        actual, sides, rows = results(self.records, self.matches), named_sides(self.records, self.matches), []
        for done, (match, first) in enumerate(actual["first"].items(), start=1):
            stage = self._stage(match)
            innings = usual_innings(
                stage, [self.records.players[sides.get((match, s), [])] for s in (0, 1)], self.rating
            )
            made = forecast(innings[first], innings[1 - first], stage.calibration)
            rows.append(
                (kind_of(stage.circuit), made.log_odds, made.win_probability, made.total.mean, *made.total.interval)
            )
            report(f"Forecasting {self.year}", done, len(actual))
        return actual.join(pd.DataFrame(rows, actual.index, ["kind", "log_odds", "chance", "mean", "low", "high"]))

    def ball_losses(self) -> pd.Series:
        """The log loss on each of `faced_balls`, from the engine's probabilities mixed over its conditions."""
        balls = faced_balls(self.records, self.matches)
        losses = [self._innings_losses(match, side, own) for (match, side), own in balls.groupby(["match", "side"])]
        return pd.concat(losses)[balls.index]

    def _innings_losses(self, match: int, side: int, balls: pd.DataFrame) -> pd.Series:
        stage, people, ids = self._stage(match), self.model.directory.people, self.records.players
        setting, profiles, index = stage.setting(side), [], []
        for who, team in (("batter", side), ("bowler", 1 - side)):
            numbers, first, each = np.unique(balls[who], return_index=True, return_inverse=True)
            players = [
                newcomer("", Role.BOWLER, self.format, position) if row is None else player_of(people, row, self.format)
                for row, position in zip(map(people.row, ids[numbers]), balls["position"].iloc[first], strict=True)
            ]
            profiles.append(self.rating(self.model, players, self.format, stage.level(team)))
            index.append(each)
        (batting, bowling), (batter, bowler) = (profiles[0].batting, profiles[1].bowling), index
        phase, needed = balls["phase"].to_numpy(), balls["needed"].to_numpy()
        odds = setting.odds[balls["wickets"], balls["over"]] + players_odds(
            batting.odds[batter, phase],
            batting.against_spin[batter],
            bowling.odds[bowler, phase],
            bowling.spin[bowler, phase],
            setting.turn,
        )
        odds += setting.pressure[pressure_cell(balls["balls_left"].to_numpy(), needed)] * (needed > 0)[:, None]
        chance = np.tensordot(setting.weights, outcomes.chances(np.exp(odds + setting.conditions[:, None])), 1)
        chance[:, outcomes.DOT] += chance[:, outcomes.RUN_OUT]
        return pd.Series(-np.log(chance[np.arange(len(balls)), scored_class(balls)]), balls.index)

    def player_rates(self, competition: str) -> Floats:
        """[player in `records`, discipline]: the rates that `selector rank` gave on 1 January; NaN if unrated."""
        people = self.model.directory.people
        stage = Stage(self.model, self.format, self.format.overs, competition, ("", ""), Venue())
        players = [player_of(people, row, self.format) for row in range(len(people.id))]
        rates = Yardstick(stage).rates(players, self.rating(self.model, players, self.format, stage.level(0)))
        return np.asarray(pd.DataFrame({0: rates.batting, 1: rates.bowling}, people.id).reindex(self.records.players))
