"""A pitch that the user describes: its par score, and its help for spin."""

from dataclasses import replace

import numpy as np

from selector.cricket.formats import SIDE
from selector.errors import SelectorError
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.innings import Attack, steps_of
from selector.ratings.offsets import tilted
from selector.ratings.profiles import net_rate

MOST_HELP = 50  # runs per 100 balls
PARS = (3, 14)  # runs an over


def par_of(context: MatchContext) -> float:
    """The par score: the average side's expected first-innings total against itself, with neither at home."""
    average, setting = context.average, replace(context, host=0).setting(0)
    steps = steps_of(average.batting, Attack.planned(average.bowling, 0, setting), setting)
    return expected_runs(steps, setting, range(SIDE))


def with_pitch(context: MatchContext, par: float | None, spin: float) -> MatchContext:
    """The context on a pitch with this `par` score, if one is given, and this help for `spin`.

    `spin` is how many more runs per 100 balls spin saves against pace than it usually does there.
    """
    if not abs(spin) <= MOST_HELP:
        raise SelectorError(f"Help for spin is in runs per 100 balls, from -{MOST_HELP} to {MOST_HELP}, not {spin:g}.")
    least, most = (rate * context.overs for rate in PARS)
    if par is not None and not least <= par <= most:
        raise SelectorError(f"A par score in {context.overs} overs is from {least} to {most}, not {par:g}.")
    if spin:
        usual, odds = context.model.ball.usual[1, context.format.axis], context.average.bowling.odds
        turned = tilted(odds, usual, net_rate(odds + usual, context.format) - spin, context.format)
        context = replace(context, turn=(turned - odds)[0, 0])
    if par is None:
        return context
    # The pitch shifts the log-odds in the same direction as match conditions do. Newton's method finds how far,
    # working on the log of the total, as the total is close to exponential in the shift.
    direction, step = context.setting(0).conditions[-1], 0.0
    for _ in range(8):
        now, nudged = (np.log(par_of(replace(context, pace=(step + more) * direction))) for more in (0, 1e-3))
        step += (np.log(par) - now) * 1e-3 / (nudged - now)
    return replace(context, pace=step * direction)
