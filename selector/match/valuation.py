"""Each player's worth in a typical match: runs per 100 balls above average, and runs a match above replacement.

The engine plays the circuit's average side against itself to find the balls that each position faces and the
price of a wicket in each phase. A player's figures follow from those, to first order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import ORDER_DIVISIONS, PHASES, SIDE, WICKETS
from selector.cricket.outcomes import chances, net_runs
from selector.cricket.player import Player, Style
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.contributions import Contributions, Fielding, usual_positions
from selector.match.fixtures import UsualSide
from selector.match.innings import STAY, STEP_RUNS, STRIKER_OUT, Attack, players_odds, steps_of
from selector.ratings.profiles import Batting, Bowling, Profiles

NUDGE = 1e-4


@dataclass(frozen=True)
class Rates:
    """One entry a player. Higher is better throughout; a `doubt` is one standard deviation."""

    value: Floats
    value_doubt: Floats
    batting: Floats
    batting_doubt: Floats
    bowling: Floats
    bowling_doubt: Floats


class LinearValuation:
    """The typical full-length match in a context."""

    def __init__(self, context: MatchContext) -> None:
        context = replace(context, overs=context.format.overs)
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
        self.batter = Batting(odds[None], (self.faced.sum(axis=1) @ against_spin)[None] / self.balls.sum())
        self.bowler, self.turn = average.bowling, setting.turn

    def _odds(self, batting: Batting, bowling: Bowling) -> Floats:
        odds = players_odds(batting.odds, batting.against_spin[:, None], bowling.odds, bowling.spin, self.turn)
        return np.asarray(odds + self.situation)

    @property
    def ordinary(self) -> Floats:
        """[phase, outcome]: the log-odds of the average bowler's ball to the average batter."""
        return np.asarray(self._odds(self.batter, self.bowler)[0])

    def _net(self, batting: Batting, bowling: Bowling) -> Floats:
        """[player, phase]: runs a ball, less the price of the wickets."""
        worth = np.array([net_runs(price) for price in self.wicket_price])
        return np.asarray((chances(np.exp(self._odds(batting, bowling))) * worth).sum(axis=2))

    def divisions(self, side: UsualSide) -> Floats:
        """The runs a match by which each of the DIVISIONS is better than the average side's."""
        own, average = side.profiles, self.context.average
        batting = self._net(own.batting.take(list(range(SIDE))), self.bowler) - self._net(average.batting, self.bowler)
        saved = (self._net(self.batter, self.bowler) - self._net(self.batter, own.bowling)) * side.shares * self.balls
        spin = own.bowling.spin
        by_order = np.bincount(ORDER_DIVISIONS, (batting * self.faced).sum(axis=1))
        return np.append(by_order, [(saved * (1 - spin)).sum(), (saved * spin).sum()])

    def doubts(self, players: Sequence[Player]) -> Floats:
        """[player, discipline]: the standard deviation of his rate, in runs per 100 balls."""
        model, price = self.context.model, self.wicket_price @ self.balls / self.balls.sum()
        rows = model.ball.rows(model.directory.people, players)
        moments = model.ball.doubt[rows, [0, 1], self.context.format.axis].astype(float)
        added = self.context.rating.doubts(model, self.context.format)
        # A sheet's figures narrow nothing: an estimate is at least as doubtful as a newcomer.
        spread = np.array([[player.estimate.spread if player.estimate else 1] for player in players])
        return np.asarray(spread * np.sqrt(moments @ [1, -2 * price, price**2] + added**2))

    def _nets(self, profiles: Profiles) -> tuple[Floats, Floats]:
        return self._net(profiles.batting, self.bowler), self._net(self.batter, profiles.bowling)

    def _above_replacement(self, players: Sequence[Player], batting: Floats, bowling: Floats) -> Contributions:
        context, spin = self.context, np.array([player.style is Style.SPIN for player in players], int)
        scores, concedes = self._nets(context.model.ball.replacements(context.format, context.level(0)))
        by_position = batting @ self.faced.T - (self.faced * scores).sum(axis=1)
        return Contributions(
            by_position, context.format.over.balls * (concedes[spin] - bowling), context.fielding(players)
        )

    def contributions(self, players: Sequence[Player]) -> Contributions:
        """With bowling by phase."""
        return self._above_replacement(players, *self._nets(self.context.profiles(players, 0)))

    def uncertainty(self, players: Sequence[Player], overs: int) -> Contributions:
        """One standard deviation of the `contributions`, in an innings of so many overs."""
        batting, bowling = self.doubts(players).T / 100
        faced = self.faced.sum(axis=1) * overs / self.context.format.overs
        by_phase = np.outer(bowling, np.full(len(PHASES), self.context.format.over.balls))
        return Contributions(np.outer(batting, faced), by_phase, Fielding.none(len(players)))

    def _above_average(self, batting: Floats, bowling: Floats) -> tuple[Floats, Floats]:
        par = self._net(self.batter, self.bowler)
        return 100 * (batting - par), 100 * (par - bowling)

    def by_phase(self, players: Sequence[Player]) -> tuple[Floats, Floats]:
        """Runs per 100 balls better than average: batting[player, phase] and bowling[player, phase]."""
        return self._above_average(*self._nets(self.context.profiles(players, 0)))

    def rates(self, players: Sequence[Player]) -> Rates:
        """Everyone's rates are over the same balls, those of a whole innings. His value is over his own."""
        batting, bowling = self._nets(self.context.profiles(players, 0))
        overs, keeps = np.array([p.usual_overs for p in players]), np.array([p.keeper for p in players])
        jobs = usual_positions(players), overs, keeps
        (bats, bowls), doubt = self._above_average(batting, bowling), self.doubts(players)
        return Rates(
            self._above_replacement(players, batting, bowling).in_jobs(*jobs).sum(axis=0),
            np.linalg.norm(self.uncertainty(players, self.context.overs).in_jobs(*jobs), axis=0),
            np.average(bats, axis=1, weights=self.balls),
            doubt[:, 0],
            np.average(bowls, axis=1, weights=self.balls),
            doubt[:, 1],
        )
