"""One pool against one fixed opponent: the engine's verdict on any order or plan, and each player's contribution."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.fixture import Bat
from selector.cricket.formats import PHASES, SIDE
from selector.cricket.player import Player
from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.contributions import Contributions, Fielding
from selector.match.fixtures import UsualSide
from selector.match.forecast import Calibration, InningsSetup, MatchForecast, forecast
from selector.match.innings import STEP_RUNS, Attack, steps_of
from selector.match.orders import BestOrder, search_orders
from selector.planning.eligibility import Eligibility
from selector.ratings.profiles import Batting, InningsConditions, Profiles

BATCH = 64  # batters whose steps are worked out together, as the working takes several times the room of the result


@dataclass(frozen=True)
class Opponent:
    batting: Batting  # in order
    attack: Attack
    side: UsualSide | None = None  # None for the average side

    @staticmethod
    def average(profiles: Profiles, setting: InningsConditions) -> Opponent:
        return Opponent(profiles.batting, Attack.planned(profiles.bowling, 0, setting))


@dataclass(frozen=True)
class TossForecasts:
    setting: MatchForecast  # when we bat first
    chasing: MatchForecast  # when they do

    @property
    def chances(self) -> dict[Bat, float]:
        return {Bat.FIRST: self.setting.win_probability, Bat.SECOND: 1 - self.chasing.win_probability}

    def chance(self, bat: Bat | None) -> float:
        """Our chance of winning. Before the toss it is the mean of both, as its winner takes the better innings."""
        return self.chances[bat] if bat else sum(self.chances.values()) / 2


class LineupEvaluator:
    """Batters and bowlers are numbered as in the pool, then the replacements, then the average side."""

    def __init__(
        self,
        players: Sequence[Player],
        profiles: Profiles,
        replacements: Profiles,
        average: Profiles,
        fielding: Fielding,
        opponent: Opponent,
        settings: tuple[InningsConditions, InningsConditions],
    ) -> None:
        self.players, self.fielding, self.opponent = players, fielding, opponent
        self.batting_setting, self.bowling_setting = settings
        self.batting = profiles.batting.followed_by(replacements.batting, average.batting)
        self.bowling = profiles.bowling.followed_by(replacements.bowling, average.bowling)
        # A contribution only ranks candidates, so the likeliest condition alone will do, at a third of the work.
        likeliest = int(settings[0].weights.argmax())
        self._likeliest = replace(settings[0], weights=np.eye(len(settings[0].weights))[likeliest])
        self._trials = replace(settings[1], conditions=settings[1].conditions[[likeliest]], weights=np.ones(1))
        self._replacement, self._average_batter, self._average_bowler = (
            len(players),
            len(players) + SIDE,
            len(players) + 1,
        )
        self._spells: dict[tuple[int, bool], Floats] = {}
        self._orders: dict[tuple[bytes, ...], BestOrder] = {}

    @cached_property
    def steps(self) -> Floats:
        batters = np.arange(len(self.batting.odds))
        batches = (self.batting.take(batch) for batch in np.split(batters, batters[BATCH::BATCH]))
        return np.concatenate(
            [steps_of(batch, self.opponent.attack, self.batting_setting) for batch in batches], axis=2
        )

    def _spell(self, bowler: int, trial: bool = False) -> Floats:
        """The opponent's steps if he bowled every over. A `trial` is in the likeliest condition alone."""
        if (bowler, trial) not in self._spells:
            setting = self._trials if trial else self.bowling_setting
            attack = Attack.planned(self.bowling, bowler, setting)
            self._spells[bowler, trial] = steps_of(self.opponent.batting, attack, setting)
        return self._spells[bowler, trial]

    def _steps_against(self, plan: Sequence[int], trial: bool = False) -> Floats:
        return np.array([self._spell(bowler, trial)[over] for over, bowler in enumerate(plan)])

    def runs_for(self, order: Sequence[int]) -> float:
        return expected_runs(self.steps, self.batting_setting, order)

    def runs_against(self, plan: Sequence[int]) -> float:
        return expected_runs(self._steps_against(plan), self.bowling_setting, range(SIDE))

    def runs_conceded(self, side: Side) -> float:
        """The runs against its plan, less those that its fielders save."""
        return self.runs_against(side.plan) - self.fielding.of_side(side)

    def margin(self, side: Side) -> float:
        return self.runs_for(side.order) - self.runs_conceded(side)

    def attack(self, side: Side) -> Attack:
        planned = Attack.planned(self.bowling, side.plan, self.bowling_setting)
        return planned.backed_by_fielders(self.fielding.of_side(side))

    def best_order(self, batters: Collection[int], rules: Rules, eligibility: Eligibility) -> BestOrder:
        """The proven best order of eleven batters, who must be eligible for at least one order."""
        members = np.array(sorted(batters))
        allowed, openings = eligibility.positions[members], rules.allowed_prefixes(members.tolist())
        if (key := (members.tobytes(), allowed.tobytes(), openings.tobytes())) not in self._orders:
            found = search_orders(self.steps.take(members, axis=2), self.batting_setting, allowed, openings=openings)
            assert found is not None
            self._orders[key] = replace(found, order=tuple(members[list(found.order)].tolist()))
        return self._orders[key]

    def played(self, side: Side, calibration: Calibration) -> TossForecasts:
        ours = InningsSetup(self.batting.take(list(side.order)), self.opponent.attack, self.batting_setting)
        theirs = InningsSetup(self.opponent.batting, self.attack(side), self.bowling_setting)
        # The kernels let go of the interpreter, so the two ways of the toss are worked out side by side.
        with ThreadPoolExecutor(1) as beside:
            chasing = beside.submit(forecast, theirs, ours, calibration)
            return TossForecasts(forecast(ours, theirs, calibration), chasing.result())

    def as_usual(self, side: Side, context: MatchContext, team: int) -> UsualSide:
        """The side, with its overs counted by phase, as `context.teams[team]`."""
        overs, sheet = np.zeros((len(self.players), len(PHASES))), list(side.team_sheet)
        np.add.at(overs, (np.array(side.plan), self.bowling_setting.phases), 1)
        return UsualSide.of(context, team, [self.players[player] for player in sheet], overs[sheet])

    def contributions(self, positions: Flags, overs: Flags) -> Contributions:
        """Measured only for the wanted positions[player, position] and overs[player, over], and zero elsewhere."""
        return Contributions(self.batting_values(positions), self.bowling_values(overs), self.fielding)

    def batting_values(self, wanted: Flags) -> Floats:
        """[player, position]: the runs that he would add there to an average side; zero where not `wanted`."""
        values, order = np.zeros(wanted.shape), np.arange(SIDE) + self._average_batter
        for position in range(SIDE):
            trial, batters = order.copy(), np.flatnonzero(wanted[:, position])
            runs = []
            for batter in (self._replacement + position, *batters):
                trial[position] = batter
                runs.append(expected_runs(self.steps, self._likeliest, trial))
            values[batters, position] = np.subtract(runs[1:], runs[0])
        return values

    def bowling_values(self, wanted: Flags, around: Sequence[int] | None = None) -> Floats:
        """[player, over]: the runs that he would save in it, when the rest are as in `around` or else average."""
        plan = around or [self._average_bowler] * self.bowling_setting.overs
        values, steps, order = np.zeros(wanted.shape), self._steps_against(plan, trial=True), np.arange(SIDE)
        for over, usual in enumerate(plan):
            bowlers, runs = np.flatnonzero(wanted[:, over]), []
            for bowler in (self._replacement, *bowlers.tolist()):
                steps[over] = self._spell(bowler, trial=True)[over]
                runs.append(expected_runs(steps, self._trials, order))
            steps[over] = self._spell(usual, trial=True)[over]
            values[bowlers, over] = np.subtract(runs[0], runs[1:])
        return values

    def runs_added(self, side: Side, player: int) -> tuple[float, float, float]:
        """With the bat, with the ball and in the field: the side's loss if a replacement did exactly his jobs."""
        order = [self._replacement + at if batter == player else batter for at, batter in enumerate(side.order)]
        plan = [self._replacement if bowler == player else bowler for bowler in side.plan]
        fielding = self.fielding.in_field[player] + self.fielding.as_keeper[player] * (player == side.keeper)
        return (
            self.runs_for(side.order) - self.runs_for(order),
            self.runs_against(plan) - self.runs_against(side.plan),
            float(fielding) * (player != side.only_bats),
        )

    def balls_faced(self, side: Side, player: int) -> float:
        """The balls that he can expect to face, which is what one more run from each would add to the total."""
        steps = self.steps.take(side.order, axis=2)
        steps[:, :, np.equal(side.order, player), :, STEP_RUNS] += 1
        return expected_runs(steps, self.batting_setting, range(SIDE)) - self.runs_for(side.order)
