"""What many sides at once are worth in contributions, each with its best order and share of overs. It takes a few
microseconds a side, and knows nothing of limits on the order or the overs, or of which overs are consecutive."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.rules import Rules
from selector.planning.eligibility import ALL_PHASES, STRAY, Eligibility
from solvers.batches import best_orders, best_shares

BARRED = 1e4


def swaps(side: Ints, others: Ints) -> Ints:
    """[swap, member]: the side with each one of the others in each one place."""
    sides = np.tile(side, (len(side), len(others), 1))
    sides[range(len(side)), :, range(len(side))] = others
    return sides.reshape(-1, len(side))


@dataclass(frozen=True)
class LineupBatch:
    """Some sides, a row each."""

    sheets: Ints  # [side, member], in batting order
    keepers: Ints
    overs: Ints  # [side, member]
    batting: Floats
    bowling: Floats
    strays: Ints  # places and overs beyond reach

    @property
    def worth(self) -> Floats:
        return self.batting + self.bowling - STRAY * self.strays


@dataclass(frozen=True)
class Estimator:
    batting: Floats  # [player, position]
    bowling: Floats  # [player, phase]: for each over
    distance: Floats  # [player, position]
    most: Ints  # [player, phase], and then in all
    gloves: Floats  # [player]: the side's keeper is whoever has the least
    spinners: Flags
    most_spin: int
    lengths: Ints  # [phase]

    @classmethod
    def of(cls, rules: Rules, eligibility: Eligibility, batting: Floats, bowling: Floats) -> Self:
        """`bowling` is [player, over]."""
        in_phase = np.eye(ALL_PHASES)[eligibility.phases]
        usable = eligibility.bowls @ in_phase
        most = eligibility.overs.copy()
        most[:, :ALL_PHASES] = np.minimum(most[:, :ALL_PHASES], -(-usable // 2))
        keeping = np.array([player.keeping for player in rules.players])
        return cls(
            batting,
            (bowling * eligibility.bowls) @ in_phase / usable.clip(1),
            np.where(rules.positions, eligibility.distance(), BARRED),
            most,
            np.where(rules.keepers, most[:, ALL_PHASES] + 1 / (2 + keeping), np.inf),
            eligibility.spinners,
            eligibility.most_spin,
            in_phase.sum(axis=0).astype(int),
        )

    def shifted(self, batting: Floats, bowling: Floats) -> Self:
        return replace(self, batting=self.batting + batting, bowling=self.bowling + bowling)

    @property
    def best_job_values(self) -> Floats:
        """[discipline, player]: about what each adds in his best job."""
        rate = (self.bowling * self.most[:, :ALL_PHASES]).sum(axis=1) / self.most[:, :ALL_PHASES].sum(axis=1).clip(1)
        batting = (self.batting - STRAY * self.distance).max(axis=1).clip(-100)
        return np.array([batting, rate.clip(0) * self.most[:, ALL_PHASES]])

    def jobs(self, sides: Ints) -> LineupBatch:
        sheets = best_orders(self.batting - STRAY * self.distance, sides)
        keepers = np.take_along_axis(sheets, self.gloves[sheets].argmin(axis=1)[:, None], axis=1)
        bowlers = np.where(sheets == keepers, -1, sheets)
        overs = best_shares(self.bowling, self.most, self.spinners.astype(int), self.most_spin, self.lengths, bowlers)
        order, bowled = (sheets[:, :SIDE], np.arange(SIDE)), overs.sum(axis=2)
        strays = self.distance[order].sum(axis=1) + self.lengths.sum() - bowled.sum(axis=1)
        bowling = np.einsum("smp,smp->s", overs, self.bowling[sheets])
        return LineupBatch(sheets, keepers[:, 0], bowled, self.batting[order].sum(axis=1), bowling, strays.astype(int))
