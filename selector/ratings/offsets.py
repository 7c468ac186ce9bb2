"""What a rating other than the ball model says of each player, and the profile that follows from it."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats, Ints, Texts
from selector.cricket.formats import SIDE, Format
from selector.cricket.outcomes import WICKET_PRICE, net_runs
from selector.cricket.stored import stored_as
from selector.ratings.profiles import net_rate

STEP = 0.25  # runs per 100 balls: the unit that shifts are kept in
SIGNS = np.array([1, -1])  # by discipline: whether the batting side's runs are to his credit
POSITIONS = np.arange(1, SIDE + 1)
NEWTON_STEPS, NUDGE, LONGEST_STEP = 12, 1e-6, 0.15


@stored_as("names scores shifts centres circuit_means level_means")
@dataclass(frozen=True)
class RatingOffsets:
    """Players are the directory's. A rate is in runs per 100 balls, net of wickets, and higher is better."""

    names: Texts
    scores: Floats  # [rating, format, discipline, player]: in the method's own terms; NaN with no record
    shifts: Ints  # [rating, format, discipline, player]: his rate less the ball model's, in STEPs
    centres: Floats  # [rating, circuit, job]: the mean shift there at each batting position, and then in bowling
    circuit_means: Floats  # [rating, circuit, discipline]: the mean shift over all its balls
    level_means: Floats  # [rating, level, format, discipline]: the same for each level; NaN with no balls

    def centred(self, rating: int, format: Format, circuit: int, players: Ints, positions: Floats) -> Floats:
        """[discipline, player]: their shifts, less the circuit's mean in the same job.

        So no rating moves a circuit's scoring level, and its average side holds under all of them.
        """
        *batting, bowling = self.centres[rating, circuit]
        centres = np.broadcast_arrays(np.interp(positions, POSITIONS, batting), bowling)
        return np.asarray(self.shifts[rating, format.axis][:, players] * STEP - centres)


def tilted(odds: Floats, usual: Floats, wanted: Floats, format: Format) -> Floats:
    """odds[player, phase, outcome], each moved until it has the wanted `net_rate`.

    Moving each outcome's log-odds in step with its worth is the least change that will do. A wicket is taken at half
    its price, as scoring is the more lasting skill; that forecast the balls of 2018 to 2022 best.
    """
    tilt, direction = np.zeros((len(odds), 1, 1)), net_runs(WICKET_PRICE[format] / 2)
    for _ in range(NEWTON_STEPS):
        now, nudged = net_rate(odds + usual + np.stack([tilt, tilt + NUDGE]) * direction, format)
        if np.abs(wanted - now).max(initial=0) < STEP / 10:
            break
        tilt[:, 0, 0] += ((wanted - now) * NUDGE / np.maximum(nudged - now, 1e-9)).clip(-LONGEST_STEP, LONGEST_STEP)
    return odds + tilt * direction
