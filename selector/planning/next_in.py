"""Whom to send in next, from the relaxed innings in which the captain chooses as each wicket falls."""

from itertools import groupby

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.formats import SIDE
from selector.match.chain import RelaxedInnings
from selector.ratings.profiles import InningsConditions

PROMOTION = 2  # places above his usual positions that a batter may be sent in the second half of the innings
WORTH_CHANGING = 0.2  # runs; for less, the order stands


def send_in_next(steps: Floats, setting: InningsConditions, allowed: Flags) -> list[tuple[int, int, int, int]]:
    """(wickets down, first over, last over, batter), for batters numbered by their place in the order.

    Each holds if the order has been followed so far, the wicket falls in mid-over and the newest batter survives.
    """
    overs, balls, promoted = len(steps), setting.over.balls, allowed.copy()
    for places in range(1, PROMOTION + 1):
        promoted[:, 2:-places] |= allowed[:, 2 + places :]
    relaxed, advice = RelaxedInnings(steps, setting, promoted), []
    late = np.arange(overs) >= overs / 2
    for down in range(1, SIDE - 1):
        start = range(down + 1)
        options = relaxed.candidates(start)
        runs = np.array([relaxed.on_arrival(start, batter)[balls // 2 :: balls] for batter in options])
        # Which bowler is on makes close options flicker from over to over, so three overs are taken together.
        padded = np.pad(runs, ((0, 0), (1, 1)), mode="edge")
        runs = (padded[:, :-2] + runs + padded[:, 2:]) / 3
        runs[0] += WORTH_CHANGING  # the first option is the next in the order
        best = np.where(allowed[options, down + 1, None] | late, runs, -np.inf).argmax(axis=0)
        for option, run in groupby(range(overs), key=best.__getitem__):
            span = list(run)
            advice.append((down, span[0] + 1, span[-1] + 1, options[option]))
    return advice
