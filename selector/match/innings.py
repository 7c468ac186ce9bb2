"""From profiles to the probabilities of each ball of an innings."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.outcomes import DOT, FOUR, ONE, OUTCOMES, RUN_OUT, RUNS, SIX, THREE, TWO, WICKET, chances
from selector.ratings.profiles import Batting, Bowling, InningsConditions

# A step of the chain: a ball's expected runs, and the chance of each thing that it can do to the pair.
STEP_RUNS, STAY, CROSS, STRIKER_OUT, PARTNER_OUT = range(5)
STEP = np.zeros((OUTCOMES, 5))
STEP[:, STEP_RUNS] = RUNS
STEP[[DOT, TWO, FOUR, SIX], STAY] = STEP[[ONE, THREE], CROSS] = STEP[WICKET, STRIKER_OUT] = 1
STEP[RUN_OUT, [STRIKER_OUT, PARTNER_OUT]] = 0.5

WICKET_RUNS_AN_OVER = 2.8  # about what the wickets of an over cost the batting side, in any format


@dataclass(frozen=True)
class Attack:
    """The bowling in each over."""

    odds: Floats  # [over, outcome]
    spin: Floats  # [over]
    against_left: Floats  # [over, outcome]

    @classmethod
    def planned(cls, bowling: Bowling, plan: Ints | tuple[int, ...] | int, setting: InningsConditions) -> Self:
        """`plan` is the bowler of each over, or one bowler for all of them."""
        bowlers, phases = np.broadcast_arrays(plan, setting.phases)
        return cls(bowling.odds[bowlers, phases], bowling.spin[bowlers, phases], bowling.against_left[bowlers])

    @classmethod
    def shared(cls, bowling: Bowling, shares: Floats, setting: InningsConditions) -> Self:
        """Each over is a blend of the bowlers, by shares[bowler, phase]."""
        odds, spin = (shares[..., None] * bowling.odds).sum(axis=0), (shares * bowling.spin).sum(axis=0)
        return cls(odds[setting.phases], spin[setting.phases], (shares.T @ bowling.against_left)[setting.phases])

    def backed_by_fielders(self, runs_saved: float) -> Self:
        """With as many more wickets as save about these runs in an innings."""
        runs_at_stake = WICKET_RUNS_AN_OVER * len(self.odds)
        return replace(self, odds=self.odds + np.eye(OUTCOMES)[WICKET] * runs_saved / runs_at_stake)


def players_odds(batting: Batting, bowling: Bowling | Attack, turn: Floats) -> Floats:
    """The log-odds that batters and bowlers bring to a ball, on a ground that takes `turn`.

    The arrays of both must broadcast against one another, once those that lack an outcome axis are given one.
    """
    by_style = (bowling.spin[..., None] - 0.5) * (batting.against_spin + turn)
    return batting.odds + bowling.odds + by_style + batting.left_handed[..., None] * bowling.against_left


def ball_odds(batting: Batting, attack: Attack, setting: InningsConditions) -> Floats:
    """[over, condition, batter, wickets down, outcome]: the odds on a ball of a first innings."""
    batters = replace(batting, odds=batting.odds[:, setting.phases].swapaxes(0, 1))
    bowlers = Attack(attack.odds[:, None], attack.spin[:, None], attack.against_left[:, None])
    players = players_odds(batters, bowlers, setting.turn)
    rest = setting.odds.swapaxes(0, 1)[:, None] + setting.conditions[:, None]
    return np.multiply(np.exp(players)[:, None, :, None], np.exp(rest)[:, :, None], order="C")


def steps_of(batting: Batting, attack: Attack, setting: InningsConditions) -> Floats:
    """[over, condition, batter, wickets down, step]."""
    chance = chances(ball_odds(batting, attack, setting))
    return (chance.reshape(-1, OUTCOMES) @ STEP).reshape(*chance.shape[:-1], -1)
