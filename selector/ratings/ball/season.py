"""How far a competition's scoring has lately run above its forecast level.

The ball model's levels move from year to year. Pitches, balls and tactics also change within a season, so each match
moves a running correction a little towards what it showed, and the correction fades while no matches are played.
"""

from typing import NamedTuple

import numpy as np
lazy import pandas as pd

from selector.cricket.arrays import Floats, Ints


class Season(NamedTuple):
    gain: float  # the share of a full match's surprise that is taken on
    half_life: float  # days

    def faded(self, level: Floats, days: Ints | int) -> Floats:
        """A correction after so many days with no match."""
        return np.asarray(level * 0.5 ** (np.maximum(days, 0) / self.half_life))

    def follow(self, matches: pd.DataFrame, start: Floats, first_day: int, last_day: int) -> tuple[Floats, Floats]:
        """The correction on the morning of each match, and each circuit's on the `last_day`, in runs per 100 balls.

        `matches` are in date order. Each has its `circuit`, its `day`, its `length` as a share of a full match, and its
        `surprise`: the net runs per 100 balls above a forecast with no correction. `start` is on the `first_day`.
        """
        level, since, before = start.astype(float), np.full(len(start), first_day), np.zeros(len(matches))
        morning = level.copy()
        rows = zip(*(matches[name].tolist() for name in ("circuit", "day", "surprise", "length")), strict=True)
        for number, (circuit, day, surprise, length) in enumerate(rows):
            if day > since[circuit]:
                morning[circuit] = level[circuit] = self.faded(level[circuit], day - since[circuit])
                since[circuit] = day
            before[number] = morning[circuit]
            level[circuit] += self.gain * length * (surprise - level[circuit])
        return before, self.faded(level, last_day - since)
