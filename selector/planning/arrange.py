"""Making the most of a given set of players: who bats where, who keeps and who bowls when."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.side import Side
from selector.match.orders import BestOrder, search_orders
from selector.planning.contest import Contest
from selector.planning.reach import ALL_PHASES, Reach
from solvers.assignment import assign
from solvers.rota import Loads, plan_rota

QUICK_MOVES, FULL_MOVES = 300, 3000  # annealing moves for each over


@dataclass
class Arranger:
    contest: Contest
    reach: Reach
    batting: Floats  # [player, position]: contributions
    bowling: Floats  # [player, over]
    seed: int = 0
    _orders: dict[frozenset[int], BestOrder] = field(default_factory=dict)
    _plans: dict[tuple[tuple[int, ...], int], tuple[int, ...] | None] = field(default_factory=dict)

    def revalued(self, bowling: Floats) -> "Arranger":
        """With other bowling contributions. The orders already proven still hold."""
        return replace(self, bowling=bowling, _plans={})

    def sketch(self, picked: Collection[int], moves: int = QUICK_MOVES) -> Side | None:
        """The arrangement with the best contributions, or None if these players cannot fill every job."""
        members, players = sorted(picked), self.contest.players
        chosen = assign(np.where(self.reach.positions[members], self.batting[members], -np.inf))
        if chosen is None:
            return None
        order = tuple(members[index] for index in chosen)
        only_fields = next(iter(set(members) - set(order)), None)
        options = []
        for keeper in sorted((p for p in members if players[p].keeper), key=lambda p: -players[p].keeping):
            plan = self._plan(tuple(p for p in members if p != keeper and self.reach.overs[p, ALL_PHASES]), moves)
            if plan and (side := self._substituted(Side(order, plan, keeper, None, only_fields))):
                options.append(side)
                if not self.reach.overs[keeper, ALL_PHASES]:
                    break  # no other keeper could free a bowler
        return max(options, key=lambda side: self.bowling[side.plan, range(len(side.plan))].sum(), default=None)

    def _substituted(self, side: Side) -> Side | None:
        """With the batter who makes way for the Impact Player, or None if all are needed in the field.

        Fielding is not rated. Of those who offer least in the field, the first to bat is soonest free to go.
        """
        if side.only_fields is None:
            return side
        players, idle = self.contest.players, [p for p in side.order if p != side.keeper and p not in side.plan]
        least_missed = min(idle, key=lambda p: (players[p].most_overs, players[p].keeper), default=None)
        return None if least_missed is None else replace(side, only_bats=least_missed)

    def _plan(self, bowlers: tuple[int, ...], moves: int) -> tuple[int, ...] | None:
        if (bowlers, moves) not in self._plans:
            reach, own = self.reach, list(bowlers)
            loads = Loads(
                reach.phases, reach.overs[own], *reach.quota, reach.spinners[own].astype(np.int64), reach.most_spin
            )
            values = np.where(reach.bowls[own], self.bowling[own], -np.inf)
            rota = plan_rota(values, loads, moves * len(self.reach.phases), self.seed)
            self._plans[bowlers, moves] = None if rota is None else tuple(bowlers[index] for index in rota)
        return self._plans[bowlers, moves]

    def best_order(self, batters: Collection[int]) -> BestOrder:
        """For eleven who have at least one order within reach."""
        if (key := frozenset(batters)) not in self._orders:
            members = sorted(key)
            steps = self.contest.steps.take(members, axis=2)
            found = search_orders(steps, self.contest.weights, self.reach.positions[members])
            assert found is not None
            self._orders[key] = replace(found, order=tuple(members[index] for index in found.order))
        return self._orders[key]

    def finish(self, side: Side) -> Side:
        """The same players with a longer search for their plan, and their proven best order."""
        best = max(filter(None, [self.sketch(side.picked, FULL_MOVES), side]), key=self.contest.margin)
        ordered = replace(best, order=self.best_order(best.order).order)
        return self._substituted(ordered) or ordered
