"""One step of a walk forward: a model fitted on 1 January, and its forecasts for that year."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
import pandas as pd

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format, Gender
from selector.cricket.player import Player, Role
from selector.history.catalogue import hyperparameters
from selector.history.progress import report
from selector.history.records import Records
from selector.history.results import results
from selector.history.roles import newcomer
from selector.history.teams import Venue, recorded_venue
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide, recorded_player, usual_sides
from selector.match.innings import Attack, players_odds
from selector.match.live import MatchAtToss
from selector.match.valuation import LinearValuation
from selector.ratings.ball.season import Season
from selector.ratings.circuits import kind_of, with_associate
from selector.ratings.model import Model
from selector.ratings.profiles import Batting, Profiles, pressure_cell
from selector.ratings.registry import BALL, Rating
from solvers.parallel import parallel_map

T = TypeVar("T")
U = TypeVar("U")


def each[T, U](stage: str, work: Callable[[T], U], items: Iterable[T], jobs: int | None) -> list[U]:
    """Maps with progress, on threads: the engine's kernels let go of the interpreter, and the history is held once."""
    return parallel_map(work, items, jobs=jobs, threads=True, progress=partial(report, stage))


def strong_competitions(gender: Gender, format: Format) -> list[str]:
    """The competitions in which players are judged. Ratings are taken in the first."""
    if format is Format.ODI:
        return ["odi"]
    return ["ipl", "bbl", "psl", "sa20", "ilt20"] if gender is Gender.MALE else ["wbbl", "wpl"]


def strong_matches(records: Records, format: Format) -> pd.DataFrame:
    """Of the strong competitions, less Associates' matches; or all of the format, in a history that has none."""
    matches = records.matches[records.matches["format"] == format.axis]
    strong = matches[matches["competition"].isin(strong_competitions(records.gender, format))]
    return strong[~with_associate(strong)] if len(strong) else matches


def year_matches(records: Records, format: Format, year: int) -> pd.DataFrame:
    matches = records.matches
    return matches[(matches["date"].dt.year == year) & (matches["format"] == format.axis)]


def faced_balls(records: Records, matches: pd.DataFrame) -> pd.DataFrame:
    """Every ball of the matches but wides, with the striker's `position`."""
    balls = records.balls
    return with_positions(records, balls[balls["match"].isin(matches.index) & (balls["wides"] == 0)])


def net_of_balls(balls: pd.DataFrame, format: Format) -> pd.Series:
    """Each ball's runs off the bat, less the price of a bowler's wicket."""
    return 1.0 * balls["runs"] - outcomes.WICKET_PRICE[format] * balls["wicket"]


def with_positions(records: Records, balls: pd.DataFrame) -> pd.DataFrame:
    sheet = records.appearances.drop_duplicates(["match", "player"]).set_index(["match", "player"])
    position = sheet["position"].reindex(pd.MultiIndex.from_frame(balls[["match", "batter"]]), fill_value=SIDE)
    return balls.assign(position=position.to_numpy().clip(1, SIDE))


def named_sides(records: Records, matches: pd.DataFrame) -> dict[tuple[int, int], list[int]]:
    """The players on each (match, side) team sheet."""
    sheet = records.appearances[records.appearances["match"].isin(matches.index)]
    return {key: players.tolist() for key, players in sheet.groupby(["match", "side"])["player"]}


@dataclass(frozen=True)
class BacktestYear:
    """`records` holds the year itself, and serves only to say who played, where, and what came of it."""

    records: Records
    format: Format
    year: int
    model: Model
    rating: Rating  # the one under test
    jobs: int | None = None  # the most threads to use; else one a core

    def __post_init__(self) -> None:
        if self.model.as_of.year >= self.year:
            raise ValueError("the model has seen the year that it is to forecast")

    @cached_property
    def matches(self) -> pd.DataFrame:
        return year_matches(self.records, self.format, self.year)

    @cached_property
    def strong(self) -> pd.DataFrame:
        return self.matches[self.matches.index.isin(strong_matches(self.records, self.format).index)]

    @cached_property
    def balls(self) -> pd.DataFrame:
        return faced_balls(self.records, self.matches)

    @cached_property
    def ids(self) -> list[str]:
        return list(self.records.players)

    @cached_property
    def model_rows(self) -> Ints:
        """Each player's row in the model's directory, or -1."""
        return np.asarray(pd.Index(self.model.directory.people.id).get_indexer(self.records.players))

    @cached_property
    def named(self) -> dict[tuple[int, int], list[str]]:
        sides = named_sides(self.records, self.matches)
        return defaultdict(list, {key: [self.ids[player] for player in side] for key, side in sides.items()})

    @cached_property
    def _contexts(self) -> dict[int, MatchContext]:
        """Each match's context, with no correction for the season."""
        contexts, format = {}, self.format
        for match in self.matches.itertuples():
            venue, teams = recorded_venue(self.model.directory, match.ground, match.city), (match.team_0, match.team_1)
            context = MatchContext(self.model, self.rating, format, format.overs, match.competition, teams, venue)
            contexts[match.Index] = replace(context, host=context.home, season=0)
        return contexts

    @cached_property
    def surprises(self) -> pd.DataFrame:
        """By match, what `Season.follow` takes."""
        above = (self.net_runs - self.expected_net_runs(Rating(BALL))).groupby(self.balls["match"])
        table = pd.DataFrame({"surprise": 100 * above.mean(), "length": above.size() / (2 * self.format.balls)})
        table = table.reindex(self.matches.index, fill_value=0)
        return table.assign(day=self.matches["day"], circuit=[context.circuit for context in self._contexts.values()])

    @cached_property
    def _season(self) -> pd.Series:
        """By match: the correction to its scoring level that an update on that morning would have made."""
        circuit, names = self.surprises["circuit"].factorize()
        start = self.model.ball.circuits.season[list(map(self.model.ball.circuit, names))]
        known_to = int(np.datetime64(self.model.as_of).astype(int))
        season = Season(**hyperparameters()[self.model.gender]["season"])
        before, _ = season.follow(self.surprises.assign(circuit=circuit), start, known_to, known_to)
        return pd.Series(before, self.matches.index)

    def context(self, match: int, rating: Rating | None = None) -> MatchContext:
        """With the players as rated on 1 January, and the scoring level as the season's earlier days had shown it."""
        return replace(self._contexts[match], rating=rating or self.rating, season=self._season[match])

    def sides(self, match: int, rating: Rating | None = None) -> list[UsualSide]:
        return usual_sides(self.context(match, rating), [dict.fromkeys(self.named[match, side], "") for side in (0, 1)])

    def player(self, number: int, position: float, role: Role = Role.BOWLER) -> Player:
        """A player of the records as the model knew him, or a newcomer if it did not."""
        known = recorded_player(self.model, self.ids[number], self.format)
        return known or newcomer("", role, self.format, position)

    def match_forecasts(self, rating: Rating | None = None) -> pd.DataFrame:
        """`results`, with what was forecast at the toss."""
        actual, _ = results(self.records, self.matches), self._season  # once, before the threads share it

        def row(played: tuple[int, int]) -> tuple[str | float, ...]:
            match, first = played
            context = self.context(match, rating)
            made = MatchAtToss.of(context, self.sides(match, rating), first).forecast
            return kind_of(context.circuit), made.log_odds, made.win_probability, made.total.mean, *made.total.interval

        rows = each(
            f"Forecasting {self.year} by {(rating or self.rating).name}", row, actual["first"].items(), self.jobs
        )
        return actual.join(pd.DataFrame(rows, actual.index, ["kind", "log_odds", "chance", "mean", "low", "high"]))

    @cached_property
    def _settings(self) -> tuple[Floats, Floats, Floats]:
        """For each of `balls`: all its log-odds but the players'; the ground's turn; and the spread of conditions."""
        odds, turn, conditions = np.zeros((3, len(self.balls), outcomes.OUTCOMES))
        wickets, over, left, needed = self.balls[["wickets", "over", "balls_left", "needed"]].to_numpy().T
        for (match, side), places in self.balls.groupby(["match", "side"]).indices.items():
            setting = self._contexts[match].setting(side, planned=False)
            pressure = setting.pressure[pressure_cell(left[places], needed[places])] * (needed[places] > 0)[:, None]
            odds[places] = setting.odds[wickets[places], over[places]] + pressure
            turn[places], conditions[places] = setting.turn, setting.conditions[-1]
        return odds, turn, conditions

    def _alike(self, who: str) -> Iterator[tuple[MatchContext, int, pd.DataFrame]]:
        """The balls, numbered, in groups whose batters or bowlers share a circuit and a level."""
        balls = self.balls.reset_index(drop=True)
        balls["side"] = balls["side"] if who == "batter" else 1 - balls["side"]
        levels = {(m, side): f"{at.circuit} {at.level(side)}" for m, at in self._contexts.items() for side in (0, 1)}
        for _, rows in balls.groupby(
            pd.Series(levels).reindex(pd.MultiIndex.from_frame(balls[["match", "side"]])).array
        ):
            yield self._contexts[rows["match"].iloc[0]], rows["side"].iloc[0], rows

    def _profiles(self, who: str, rating: Rating) -> tuple[Profiles, Ints]:
        """Those of the batters or of the bowlers, and the row among them for each of `balls`."""
        groups, row, count = [], np.zeros(len(self.balls), int), 0
        for context, side, rows in self._alike(who):
            jobs = rows[who] * (SIDE + 1) + rows["position"] * (who == "batter")
            distinct, places = np.unique(jobs, return_inverse=True)
            players = [self.player(number, at or SIDE) for number, at in zip(*divmod(distinct, SIDE + 1), strict=True)]
            groups.append(replace(context, rating=rating).profiles(players, side))
            row[rows.index], count = count + places, count + len(players)
        batting, bowling = zip(*((group.batting, group.bowling) for group in groups), strict=True)
        return Profiles(batting[0].followed_by(*batting[1:]), bowling[0].followed_by(*bowling[1:])), row

    def ball_chances(self, rating: Rating | None = None) -> Floats:
        """[ball, class]: the engine's probabilities for each of `balls`, mixed over its conditions."""
        (odds, turn, spread), phase = self._settings, self.balls["phase"].to_numpy()
        (batters, batter), (bowlers, bowler) = (self._profiles(w, rating or self.rating) for w in ("batter", "bowler"))
        batting, bowling = batters.batting, bowlers.bowling
        odds = odds + players_odds(
            Batting(batting.odds[batter, phase], batting.against_spin[batter], batting.left_handed[batter]),
            Attack(bowling.odds[bowler, phase], bowling.spin[bowler, phase], bowling.against_left[bowler]),
            turn,
        )
        weights = next(iter(self._contexts.values())).setting(0).weights
        chance = np.tensordot(weights, outcomes.chances(np.exp([odds - spread, odds, odds + spread])), 1)
        chance[:, outcomes.DOT] += chance[:, outcomes.RUN_OUT]
        return chance[:, : outcomes.WICKET + 1]

    @cached_property
    def net_runs(self) -> pd.Series:
        return net_of_balls(self.balls, self.format)

    def expected_net_runs(self, rating: Rating | None = None) -> Floats:
        worth = outcomes.net_runs(outcomes.WICKET_PRICE[self.format])[: outcomes.WICKET + 1]
        return np.asarray(self.ball_chances(rating) @ worth)

    def ball_losses(self, rating: Rating | None = None) -> pd.Series:
        seen = self.ball_chances(rating)[np.arange(len(self.balls)), outcomes.scored_class(self.balls)]
        return pd.Series(-np.log(seen), self.balls.index)

    def by_player(self, figures: Floats) -> Floats:
        """From the model's order of players to that of the records, with NaN for those that it does not know."""
        return np.where(self.model_rows[:, None] < 0, np.nan, figures[self.model_rows])

    def valuation_in(self, competition: str) -> LinearValuation:
        """That of `selector rank` on 1 January."""
        format = self.format
        return LinearValuation(
            MatchContext(self.model, self.rating, format, format.overs, competition, ("", ""), Venue())
        )

    @cached_property
    def valuation(self) -> LinearValuation:
        """In the strong competition with the most matches."""
        return self.valuation_in(self.strong["competition"].mode()[0] if len(self.strong) else "")

    def player_rates(self, rating: Rating | None = None) -> Floats:
        """[player, discipline]: the rates that `selector rank` gave on 1 January."""
        known = (recorded_player(self.model, id, self.format) for id in self.model.directory.people.id.tolist())
        valuation = LinearValuation(replace(self.valuation.context, rating=rating or self.rating))
        rates = valuation.rates(list(filter(None, known)))
        return self.by_player(np.column_stack([rates.batting, rates.bowling]))
