"""Each player's value in a typical match: runs per 100 balls above average, and runs a match above replacement.

The engine plays the circuit's average side against itself to find the balls that each position faces and the
price of a wicket in each phase. A player's figures follow from those, to first order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import ORDER_DIVISIONS, PHASES, SIDE, WICKETS
from selector.cricket.outcomes import chances, net_runs
from selector.cricket.player import Player, Role
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.contributions import Contributions, Fielding, usual_positions
from selector.match.fixtures import UsualSide
from selector.match.innings import STAY, STEP_RUNS, STRIKER_OUT, Attack, players_odds, steps_of
from selector.ratings.profiles import Batting, Bowling, Profiles

NUDGE = 1e-4


@dataclass(frozen=True)
class Rates:
    """One entry a player. Higher is better throughout; an uncertainty is one standard deviation."""

    value: Floats
    value_uncertainty: Floats
    batting: Floats
    batting_uncertainty: Floats
    bowling: Floats
    bowling_uncertainty: Floats


class LinearValuation:
    """The typical full-length match in a context."""

    def __init__(self, context: MatchContext) -> None:
        context = replace(context, overs=context.format.overs, season=0)
        self.context, average, setting = context, context.average, context.setting(0)
        steps = steps_of(average.batting, Attack.planned(average.bowling, 0, setting), setting)
        runs = expected_runs(steps, setting, range(SIDE))

        def gain(phase: int, batter: int | slice, down: int | slice, changes: dict[int, float]) -> float:
            nudged = steps.copy()
            for step, change in changes.items():
                nudged[setting.phases == phase, :, batter, down, step] += change * NUDGE
            return (expected_runs(nudged, setting, range(SIDE)) - runs) / NUDGE

        # One more run from each of some balls gains as many runs as there are such balls.
        phases, every, run = range(len(PHASES)), slice(None), {STEP_RUNS: 1.0}
        self.faced = np.array([[gain(phase, batter, every, run) for phase in phases] for batter in range(SIDE)])
        by_wickets = np.array([[gain(phase, every, down, run) for phase in phases] for down in range(WICKETS)])
        self.balls = self.faced.sum(axis=0)
        losses = [gain(phase, every, every, {STAY: -1, STRIKER_OUT: 1}) for phase in phases]
        self.wicket_price = -np.array(losses) / self.balls

        situations = np.stack([setting.odds[:, setting.phases == phase].mean(axis=1) for phase in phases], axis=1)
        self.situation = np.einsum("wp,wpk->pk", by_wickets / self.balls, situations)
        share = self.faced / self.balls
        odds, against_spin = (np.einsum("bp,bpk->pk", share, average.batting.odds), average.batting.against_spin)
        self.batter = Batting(odds[None], (self.faced.sum(axis=1) @ against_spin)[None] / self.balls.sum(), np.zeros(1))
        self.bowler, self.turn = average.bowling, setting.turn
        self.spin_flattery = context.spin_flattery * context.model.ball.one_run[context.format.axis]

    def _odds(self, batting: Batting, bowling: Bowling, planned: bool = True) -> Floats:
        """[player, phase, outcome]. Spin that is not `planned` keeps the edge that it has when it suits."""
        batters = Batting(batting.odds, batting.against_spin[:, None], batting.left_handed[:, None])
        bowlers = replace(bowling, against_left=bowling.against_left[:, None])
        flattery = (self.bowler.spin - bowling.spin)[..., None] * self.spin_flattery
        return np.asarray(players_odds(batters, bowlers, self.turn) + self.situation + (0 if planned else flattery))

    @property
    def ordinary(self) -> Floats:
        """[phase, outcome]: the log-odds of the average bowler's ball to the average batter."""
        return np.asarray(self._odds(self.batter, self.bowler)[0])

    def _net(self, batting: Batting, bowling: Bowling, planned: bool = True) -> Floats:
        """[player, phase]: runs a ball, less the price of the wickets."""
        worth = np.array([net_runs(price) for price in self.wicket_price])
        return np.asarray((chances(np.exp(self._odds(batting, bowling, planned))) * worth).sum(axis=2))

    def divisions(self, side: UsualSide) -> Floats:
        """The runs a match by which each of the DIVISIONS is better than the average side's."""
        profiles, average = side.profiles, self.context.average
        batting = self._net(profiles.batting.take(list(range(SIDE))), self.bowler) - self._net(
            average.batting, self.bowler
        )
        saved = (
            (self._net(self.batter, self.bowler) - self._net(self.batter, profiles.bowling)) * side.shares * self.balls
        )
        saved += side.runs_saved * side.shares * self.balls / self.balls.sum()  # its fielding goes with its bowling
        spin = profiles.bowling.spin
        by_order = np.bincount(ORDER_DIVISIONS, (batting * self.faced).sum(axis=1))
        return np.append(by_order, [(saved * (1 - spin)).sum(), (saved * spin).sum()])

    def rate_uncertainty(self, players: Sequence[Player]) -> Floats:
        """[player, discipline]: the standard deviation of his rate, in runs per 100 balls."""
        model, price = self.context.model, self.wicket_price @ self.balls / self.balls.sum()
        rows = model.ball.rows(model.directory.people, players)
        moments = model.ball.covariance[rows, [0, 1], self.context.format.axis].astype(float)
        added = self.context.rating.added_uncertainty(model, self.context.format)
        # A sheet's figures narrow nothing: an estimate is at least as uncertain as a newcomer.
        spread = np.array([[player.estimate.spread if player.estimate else 1] for player in players])
        return np.asarray(spread * np.sqrt(moments @ [1, -2 * price, price**2] + added**2))

    def _nets(self, profiles: Profiles, planned: bool = True) -> tuple[Floats, Floats]:
        return self._net(profiles.batting, self.bowler), self._net(self.batter, profiles.bowling, planned)

    def _above_replacement(self, players: Sequence[Player], profiles: Profiles) -> Contributions:
        context, (batting, bowling) = self.context, self._nets(profiles)
        scores, concedes = self._nets(context.replacements(0))
        by_position = batting @ self.faced.T - (self.faced * scores).sum(axis=1)
        return Contributions(by_position, context.format.over.balls * (concedes - bowling), context.fielding(players))

    def contributions(self, players: Sequence[Player]) -> Contributions:
        """What each player adds in each job above a stand-in, with bowling by phase."""
        return self._above_replacement(players, self.context.profiles(players, 0))

    def uncertainty(self, players: Sequence[Player], overs: int) -> Contributions:
        """One standard deviation of the `contributions`, in an innings of so many overs."""
        batting, bowling = self.rate_uncertainty(players).T / 100
        faced = self.faced.sum(axis=1) * overs / self.context.format.overs
        by_phase = np.outer(bowling, np.full(len(PHASES), self.context.format.over.balls))
        return Contributions(np.outer(batting, faced), by_phase, Fielding.none(len(players)))

    def _above_average(self, profiles: Profiles) -> tuple[Floats, Floats]:
        par, (batting, bowling) = self._net(self.batter, self.bowler), self._nets(profiles, planned=False)
        return 100 * (batting - par), 100 * (par - bowling)

    def by_phase(self, players: Sequence[Player]) -> tuple[Floats, Floats]:
        """Runs per 100 balls better than average: batting[player, phase] and bowling[player, phase]."""
        return self._above_average(self.context.profiles(players, 0))

    def standard_uncertainty(self, players: Sequence[Player]) -> Floats:
        """[player]: one standard deviation of his value, over the same workload for everyone.

        That is a bowler's full quota of balls, each as uncertain as the balls that he usually faces and bowls. Over his
        own workload, one who has hardly been used would seem the surest of all.
        """
        format = self.context.format
        faced = self.faced.sum(axis=1)[usual_positions(players)]
        bowled = np.array([sum(player.usual_overs) for player in players]) * format.over.balls
        variance = np.average(self.rate_uncertainty(players) ** 2, axis=1, weights=np.column_stack([faced, bowled]))
        return np.asarray(np.sqrt(variance) * self.context.quota.overs * format.over.balls / 100)

    @staticmethod
    def usual_values(players: Sequence[Player], contributions: Contributions) -> Floats:
        """[player]: what he adds in his usual job. One who is picked to bat is no worse for being able to bowl."""
        overs, keeps = np.array([p.usual_overs for p in players]), np.array([p.keeper for p in players])
        batting, bowling, fielding = contributions.in_jobs(usual_positions(players), overs, keeps)
        must_bowl = [player.role is Role.BOWLER for player in players]
        return np.asarray(batting + np.where(must_bowl, bowling, bowling.clip(0)) + fielding)

    def rates(self, players: Sequence[Player]) -> Rates:
        """Everyone's rates are over the same balls, those of a whole innings. His value is over his own."""
        profiles, uncertainty = self.context.profiles(players, 0), self.rate_uncertainty(players)
        bats, bowls = self._above_average(profiles)
        return Rates(
            self.usual_values(players, self._above_replacement(players, profiles)),
            self.standard_uncertainty(players),
            np.average(bats, axis=1, weights=self.balls),
            uncertainty[:, 0],
            np.average(bowls, axis=1, weights=self.balls),
            uncertainty[:, 1],
        )
