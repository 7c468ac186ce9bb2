"""The positions and overs that each player may be given.

An optimiser would carry a finisher's record to the top of the order, give a part-timer four overs, or bowl spin
throughout because captains bowl it when it suits. So players and the attack stay near what has been done, unless
the user frees them or no side can be made otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import Flags, Ints
from selector.cricket.formats import PHASES, SIDE, Quota
from selector.cricket.player import Style
from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.match.context import MatchContext

ALL_PHASES = len(PHASES)
STRAY = 3.0  # runs charged for each position or over beyond a player's usual ones, where the players are given


@dataclass(frozen=True)
class Eligibility:
    positions: Flags  # [player, position]
    overs: Ints  # [player, phase], with the limit for the whole innings last
    spans: Flags  # [player, over]: from the earliest that he bowls to the latest
    phases: Ints  # [over]
    spinners: Flags  # [player]
    most_spin: int  # overs, for the side as a whole
    quota: Quota

    @classmethod
    def of(cls, rules: Rules, context: MatchContext, free: bool = False) -> Self:
        """Each player's usual positions and overs, or any if `free`. A rule on where he bats overrides these."""
        format, overs, players = context.format, context.overs, rules.players
        spinners = np.array([player.style is Style.SPIN for player in players])
        like, quota = format.equivalent_overs(overs), rules.quota
        phases = format.phases[like]
        spans = np.array([(p.earliest_over <= like + 1) & (like < p.latest_over) for p in players])
        place = np.arange(1, SIDE + 1)
        positions = np.array([(p.highest_position <= place) & (place <= p.lowest_position) for p in players])
        limits = np.array([(*p.most_phase_overs, p.most_overs) for p in players])
        lengths = np.append(np.bincount(phases, minlength=ALL_PHASES), overs)
        # A bowler's limits shrink with each phase, but less where a short game allows more than a fifth of the overs.
        scaled = -(-limits * lengths * quota.attack_overs // (overs * np.array([*format.phase_lengths, format.overs])))
        scaled[:, ALL_PHASES] = np.minimum(scaled[:, ALL_PHASES], quota.most)
        most_spin = overs if free else round(overs * context.model.directory.most_spin[format.axis])
        positions[[free and not p.positions_stated for p in players]] = True
        positions = np.where(rules.positions.all(axis=1, keepdims=True), positions, rules.positions)
        unlimited = [free and not p.overs_stated for p in players]
        scaled[unlimited], spans[unlimited] = quota.most, True
        return cls(positions, np.minimum(scaled, scaled[:, ALL_PHASES:]), spans, phases, spinners, most_spin, quota)

    @property
    def bowls(self) -> Flags:
        """[player, over]: whether he may bowl it."""
        return np.asarray(self.overs[:, self.phases] > 0) & self.spans

    def distance(self) -> Ints:
        """[player, position]: how many places it is from the nearest at which he may bat."""
        gaps = np.abs(np.arange(SIDE)[:, None] - np.arange(SIDE))
        return np.asarray(np.where(self.positions[:, None], gaps, SIDE).min(axis=2))

    def narrowed(self, members: Sequence[int]) -> Self:
        """For just these players, in this order."""
        arrays = {name: getattr(self, name)[list(members)] for name in ("positions", "overs", "spans", "spinners")}
        return replace(self, **arrays)

    def freed(self) -> Self:
        """With no limits but the laws of the game."""
        most, overs = np.full_like(self.overs, self.quota.most), len(self.phases)
        return replace(self, positions=self.positions | True, overs=most, spans=self.spans | True, most_spin=overs)

    def stretched_to(self, side: Side) -> Self:
        """Widened just enough to allow this side's order and plan."""
        positions, bowled = self.positions.copy(), np.zeros_like(self.overs)
        positions[side.order, range(SIDE)] = True
        spans = self.spans.copy()
        plan = np.array(side.plan, int)
        spans[plan, np.arange(len(plan))] = True
        np.add.at(bowled, (plan, self.phases[: len(plan)]), 1)
        bowled[:, ALL_PHASES] = bowled.sum(axis=1)
        spin = max(self.most_spin, int(self.spinners[plan].sum()))
        return replace(self, positions=positions, overs=np.maximum(self.overs, bowled), spans=spans, most_spin=spin)
