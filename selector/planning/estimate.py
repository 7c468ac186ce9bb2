"""What many sides at once are worth in contributions, each with its best order and share of overs. It takes a few
microseconds a side, and knows nothing of limits on the order or the overs, or of which overs are consecutive."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.rules import Rules
from selector.match.contributions import Contributions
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
    fielding: Floats
    strays: Ints  # places and overs beyond reach

    @property
    def runs_added(self) -> Floats:
        return self.batting + self.bowling + self.fielding - STRAY * self.strays


@dataclass(frozen=True)
class Estimator:
    contributions: Contributions  # with bowling by phase
    distance: Floats  # [player, position]
    most: Ints  # [player, phase], and then in all
    gloves: Floats  # [player]: his rank as a keeper; the lowest in a side keeps wicket
    spinners: Flags
    most_spin: int
    lengths: Ints  # [phase]

    @classmethod
    def of(cls, rules: Rules, eligibility: Eligibility, by_over: Contributions) -> Self:
        in_phase = np.eye(ALL_PHASES)[eligibility.phases]
        usable = eligibility.bowls @ in_phase
        most = eligibility.overs.copy()
        most[:, :ALL_PHASES] = np.minimum(most[:, :ALL_PHASES], -(-usable // 2))
        keeping = np.array([player.keeping for player in rules.players])
        return cls(
            by_over.with_bowling((by_over.bowling * eligibility.bowls) @ in_phase / usable.clip(1)),
            np.where(rules.positions, eligibility.distance(), BARRED),
            most,
            np.where(rules.keepers, most[:, ALL_PHASES] + 1 / (2 + keeping), np.inf),
            eligibility.spinners,
            eligibility.most_spin,
            in_phase.sum(axis=0).astype(int),
        )

    def shifted(self, batting: Floats, bowling: Floats) -> Self:
        """With these runs added to the contributions."""
        old = self.contributions
        return replace(self, contributions=replace(old, batting=old.batting + batting, bowling=old.bowling + bowling))

    @property
    def _batting_less_strays(self) -> Floats:
        return self.contributions.batting - STRAY * self.distance

    @property
    def full_spells(self) -> Floats:
        """[player, phase]: all the overs that he may bowl, spread over his phases; none if he would add nothing."""
        by_phase = self.most[:, :ALL_PHASES]
        spells = by_phase / by_phase.sum(axis=1, keepdims=True).clip(1) * self.most[:, ALL_PHASES:]
        return np.asarray(spells * ((spells * self.contributions.bowling).sum(axis=1, keepdims=True) > 0))

    @property
    def best_job_values(self) -> Floats:
        """[source, player]: what each adds at his best position, with a full spell, and as keeper if he can keep."""
        charged = replace(self.contributions, batting=self._batting_less_strays.clip(-100))
        return charged.in_jobs(charged.batting.argmax(axis=1), self.full_spells, np.isfinite(self.gloves))

    def jobs(self, sides: Ints) -> LineupBatch:
        """Each of sides[side, member] with its best order, keeper and share of overs."""
        values, sheets = self.contributions, best_orders(self._batting_less_strays, sides)
        keepers = sheets[np.arange(len(sheets)), self.gloves[sheets].argmin(axis=1)]
        bowlers = np.where(sheets == keepers[:, None], -1, sheets)
        overs = best_shares(values.bowling, self.most, self.spinners.astype(int), self.most_spin, self.lengths, bowlers)
        order, bowled = (sheets[:, :SIDE], np.arange(SIDE)), overs.sum(axis=2)
        strays = self.distance[order].sum(axis=1) + self.lengths.sum() - bowled.sum(axis=1)
        batting, bowling = values.batting[order].sum(axis=1), np.einsum("smp,smp->s", overs, values.bowling[sheets])
        fielding = values.fielding.of_sides(sheets, keepers)
        return LineupBatch(sheets, keepers, bowled, batting, bowling, fielding, strays.astype(int))
