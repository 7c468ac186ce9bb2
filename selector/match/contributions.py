"""What each player adds in each job, in runs a match above a replacement.

This is all that the searches know of how good a player is. `LineupEvaluator` measures it with the engine, and
`LinearValuation` to first order. A new source of value is added to the table of the job that it comes with.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.player import Player
from selector.cricket.side import Side

SOURCES = ("batting", "bowling", "fielding")


@dataclass(frozen=True)
class Fielding:
    """Runs saved in a match, by player."""

    in_field: Floats
    as_keeper: Floats  # on top of that, if he keeps

    @classmethod
    def none(cls, players: int) -> Self:
        return cls(np.zeros(players), np.zeros(players))

    @classmethod
    def recorded(cls, players: Sequence[Player], dismissal_runs: float) -> Self:
        """From each one's dismissals above the usual, and the runs that one of them saves."""
        in_field, keeping = np.reshape([player.fielding for player in players], (-1, 2)).T * dismissal_runs
        return cls(in_field, keeping - in_field)

    def of_side(self, side: Side) -> float:
        return float(self.in_field[sorted(side.picked - {side.only_bats})].sum() + self.as_keeper[side.keeper])

    def of_sides(self, sides: Ints, keepers: Ints) -> Floats:
        """For sides[side, member]. Where there are twelve, any of them may be the one who does not field."""
        return np.asarray(self.in_field[sides].mean(axis=1) * SIDE + self.as_keeper[keepers])


@dataclass(frozen=True)
class Contributions:
    """The same shape also holds their uncertainties: one standard deviation of each entry."""

    batting: Floats  # [player, position]
    bowling: Floats  # for one over: [player, over], or [player, phase]
    fielding: Fielding

    def with_bowling(self, bowling: Floats) -> Self:
        return replace(self, bowling=bowling)

    def in_jobs(self, positions: Ints, overs: Floats, keeps: Flags) -> Floats:
        """[source, player]: what each adds at his position, counted from 0, with overs shaped like `bowling`."""
        batting = self.batting[np.arange(len(positions)), positions]
        fielding = self.fielding.in_field + keeps * self.fielding.as_keeper
        return np.array([batting, (self.bowling * overs).sum(axis=1), fielding])


def usual_positions(players: Sequence[Player]) -> Ints:
    """Counted from 0."""
    return np.array([round(player.usual_position) - 1 for player in players], int)
