"""One player's next innings by the engine, in an otherwise average side."""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format, Gender
from selector.cricket.innings import ClassForecasts
from selector.cricket.outcomes import EXTRA, RUN_OUT, RUNS, WICKET, chances
from selector.cricket.player import Player
from selector.history.catalogue import hyperparameters
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.match.innings import STEP_RUNS, Attack, ball_odds, steps_of
from selector.ratings.profiles import InningsConditions

FEWEST_OVERS = 1.0  # a match: one who usually bowls fewer is forecast as bowling this many


def _counted(steps: Floats, setting: InningsConditions, order: Ints, per_ball: Floats) -> float:
    """The expected total over an innings of per_ball[over, condition, batter, wickets down].

    It overwrites the runs in `steps`.
    """
    steps[..., STEP_RUNS] = per_ball
    return expected_runs(steps, setting, order)


def batters_runs(
    context: MatchContext, side: int, players: Sequence[Player], positions: Sequence[int], fielders: UsualSide
) -> Floats:
    """[player]: expected runs in a first innings at his position, counted from 1, given that he gets to bat."""
    setting, order, runs = context.setting(side), np.arange(SIDE), []
    batting, attack = (
        context.average.batting.followed_by(context.profiles(players, side).batting),
        fielders.attack(setting),
    )
    chance = chances(ball_odds(batting, attack, setting))
    steps, scored = steps_of(batting, attack, setting), chance[..., :EXTRA] @ RUNS[:EXTRA]
    falls = chance[..., WICKET] + chance[..., RUN_OUT]
    for player, position in enumerate(positions):
        batters = np.where(order == position - 1, SIDE + player, order)
        side_steps = steps.take(batters, axis=2)
        made = _counted(side_steps, setting, order, scored[:, :, batters] * (order == position - 1)[:, None])
        wicket_before = falls[:, :, batters] * (np.arange(falls.shape[-1]) == position - 3)
        runs.append(made / (_counted(side_steps, setting, order, wicket_before) if position > 2 else 1))
    return np.array(runs)


def bowlers_wickets(context: MatchContext, side: int, players: Sequence[Player], batters: UsualSide) -> Floats:
    """[player]: expected wickets in a first innings, if he bowls his usual overs."""
    setting, order, wickets = context.setting(1 - side), np.arange(SIDE), []
    batting, bowling = batters.profiles.batting.take(order), context.profiles(players, side).bowling
    steps = steps_of(batting, UsualSide.average(context).attack(setting), setting)
    for place, player in enumerate(players):
        overs = np.array(player.usual_overs) + 1e-3
        share = overs * max(1, FEWEST_OVERS / overs.sum()) / context.format.phase_lengths
        taken = chances(ball_odds(batting, Attack.planned(bowling, place, setting), setting))[..., WICKET]
        wickets.append(_counted(steps, setting, order, taken * share[setting.phases, None, None, None]))
    return np.array(wickets)


def terms_of(means: Floats, chasing: Floats) -> Floats:
    """[innings, 3]: the calibration's regressors, which are a constant, the log of the engine's mean, and `chasing`."""
    return np.column_stack([np.ones(len(means)), np.log(means), np.broadcast_to(chasing, len(means))])


def calibrated(means: Floats, chasing: Floats, gender: Gender, format: Format, discipline: str) -> ClassForecasts:
    """Each innings' expected runs or wickets and class chances, from the engine's `means` by a fit to past innings."""
    fitted, terms = hyperparameters()[gender]["innings"][format][discipline], terms_of(means, chasing)
    odds = np.exp(terms @ np.transpose(fitted["classes"]))
    return ClassForecasts(np.exp(terms @ fitted["mean"]), odds / odds.sum(axis=1, keepdims=True))
