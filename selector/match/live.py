"""The rest of a match in play, by the engine. The score so far is evidence of the conditions."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import WICKETS
from selector.cricket.score import Outlook, Score
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide, usual_innings
from selector.match.forecast import (
    QUANTILES,
    InningsSetup,
    MatchForecast,
    Total,
    beaten,
    chance_of,
    forecast,
    log_odds_of,
)
from selector.match.scores import Chain, chase_chances
from selector.ratings.ball.ratings import CONDITIONS
from selector.ratings.profiles import InningsConditions

UNLIKELIEST = 1e-30
FURTHEST = 4  # standard deviations


@dataclass(frozen=True)
class MatchAtToss:
    """A match at the toss. The sides and their settings are in the order in which they bat."""

    sides: list[UsualSide]
    settings: list[InningsConditions]
    forecast: MatchForecast

    @staticmethod
    def of(context: MatchContext, sides: list[UsualSide], first: int, length: int | None = None) -> MatchAtToss:
        """`length` is the balls in an innings, if the last of the context's overs is cut short."""
        innings, turns = usual_innings(context, sides), (first, 1 - first)
        made = forecast(innings[first], innings[1 - first], context.calibration, length)
        return MatchAtToss([sides[turn] for turn in turns], [innings[turn].setting for turn in turns], made)


def _updated(centre: float, variance: float, likelihood: Floats) -> tuple[float, float]:
    """A normal belief about the conditions, after evidence whose likelihood is known at the three usual points."""
    slow, true, fast = np.log(likelihood.clip(UNLIKELIEST))
    precision = 1 / variance + max(2 * true - slow - fast, 0) / CONDITIONS[-1] ** 2
    moved = (centre / variance + (fast - slow) / (2 * CONDITIONS[-1])) / precision
    return float(np.clip(moved, -FURTHEST, FURTHEST)), 1 / precision


class LiveMatch:
    def __init__(self, opening: MatchAtToss, score: Score) -> None:
        self.score, self.before, self.chasing = score, opening.forecast, int(score.target is not None)
        sides, settings, self.weights = opening.sides, opening.settings, opening.settings[0].weights
        innings = [
            sides[turn].innings(sides[1 - turn], settings[turn], score if turn == self.chasing else None)
            for turn in (0, 1)
        ]
        conditions = np.outer(self._conditions(innings[self.chasing]), settings[0].conditions[-1] / CONDITIONS[-1])
        self.innings = [replace(each, setting=replace(each.setting, conditions=conditions)) for each in innings]
        self.chain = self._chain(self.innings[self.chasing])
        # The striker is put last among those who have come in. If he is not known, either of the pair may face.
        self.start = (score.balls, score.wickets, (0,) if score.striker else (0, 1))

    def _chain(self, innings: InningsSetup) -> Chain:
        return Chain(innings.odds, innings.setting, bool(self.chasing), self.score.length)

    def _conditions(self, innings: InningsSetup) -> Floats:
        """The quadrature's points, in standard deviations, for a normal fit to what the scores say of them."""
        score, centre, variance = self.score, 0.0, 1.0
        if score.target is not None:
            centre, variance = _updated(0, 1, self.before.totals.take(score.target - 1, 1, mode="clip") / self.weights)
            carry = innings.setting.carry
            centre, variance = carry * centre, carry * variance + (1 - carry) * (1 + carry * centre**2)
        if score.balls and not (score.ended and self.chasing):
            aim = score.target or score.runs + 1
            ending = np.zeros((WICKETS + 1, aim + 1))
            ending[score.wickets, aim - score.runs] = 1
            centre, variance = _updated(centre, variance, self._chain(innings).worth(ending, end=score.balls))
        return np.asarray(centre + np.sqrt(variance) * CONDITIONS)

    def _in_chase(self, worth: Floats, end: int | None = None) -> float:
        """The mean of worth[runs still needed] when the chase stops."""
        return float(self.weights @ self.chain.worth(np.tile(worth, (WICKETS + 1, 1)), self.start, end))

    @cached_property
    def _needed(self) -> Floats:
        """Every number of runs that the chase could stop short by."""
        return np.arange(max((self.score.target or 0) - self.score.runs, 0) + 1.0)

    @cached_property
    def _totals(self) -> Floats:
        """[condition, runs], for a first innings."""
        more = np.ones((len(self.weights), 1)) if self.score.ended else self.chain.totals(self.start)
        return np.pad(more, ((0, 0), (self.score.runs, 0))) * self.weights[:, None]

    def runs_to_come(self, end: int) -> float:
        """The expected runs from now up to ball `end`. A chase is counted only as far as its target."""
        if self.chasing:
            return self._in_chase(self._needed[::-1], end)
        return Total(self.weights @ self.chain.totals(self.start, end)).mean

    def interval(self) -> tuple[int, int]:
        if not self.chasing or self.score.ended:
            return Total(self._totals.sum(axis=0)).interval
        more = self._needed[::-1]
        low, high = (
            bisect_left(range(int(more[0])), share, key=lambda runs: self._in_chase(1.0 * (more <= runs)))
            for share in QUANTILES
        )
        return self.score.runs + low, self.score.runs + high

    def win_probability(self) -> float:
        """The batting side's chance of winning; a tie counts as half."""
        score = self.score
        if score.target is not None:
            result = np.maximum(1 - self._needed / 2, 0)
            if score.ended:
                return float(result[-1])
            log_odds = -log_odds_of(self._in_chase(result))
        else:
            chase, runs = self.innings[1], np.arange(self._totals.shape[1])
            same, fresh = chase_chances(chase.odds, chase.setting, score.length), self.weights @ self.before.chases
            chances = same.take(runs, 1, mode="clip"), fresh.take(runs, mode="clip")
            log_odds = -log_odds_of(beaten(self._totals, *chances, chase.setting.carry))
        # The calibration before the match corrects the engine's view of the sides, which matters less as balls run out.
        to_come = (score.balls_left / (score.balls + score.balls_left) * (not score.ended) + 1 - self.chasing) / 2
        first_wins = chance_of(log_odds + to_come * (log_odds_of(self.before.win_probability) - self.before.log_odds))
        return 1 - first_wins if self.chasing else first_wins

    def outlook(self) -> Outlook:
        so_far = [0, *map(self.runs_to_come, self.score.block_ends)]
        return Outlook(tuple(np.diff(so_far).clip(0).tolist()), self.interval(), self.win_probability())
