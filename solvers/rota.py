"""A rota in which nobody works two slots running, by simulated annealing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import inlined, kernel

FORBIDDEN = -4.0  # in spreads of the values, so that no gain makes up for it


@dataclass(frozen=True)
class Loads:
    """How much each worker may do."""

    period: Numbers  # [slot]
    most: Numbers  # [worker, period], with the limit over all periods last
    usual: int  # only `exceptions` workers may do more slots than this
    exceptions: int
    rationed: Numbers  # [group, worker]: 1 for those who between them may do only the group's ration of slots
    rations: Numbers

    def limits(self) -> tuple[Numbers, Numbers]:
        """Every limit in one list, and [worker, slot, :]: the limits that each assignment counts towards.

        The list ends with the rations, then a limit that never binds, then the exceptions.
        """
        places, groups = np.arange(self.most.size).reshape(self.most.shape), len(self.rations)
        shared = self.most.size + np.where(self.rationed, np.arange(groups)[:, None], groups)[..., None]
        towards = np.stack(np.broadcast_arrays(places[:, -1:], places[:, self.period], *shared), axis=2)
        limits = np.concatenate([self.most.ravel(), self.rations, [groups * len(self.period), self.exceptions]])
        return limits, np.ascontiguousarray(towards)


@inlined
def _draw_on(spare: Numbers, limit: int, amount: int) -> int:
    """Draw on a limit, and return how much further it is overdrawn."""
    before = spare[limit]
    spare[limit] -= amount
    return int(min(before, 0) - min(spare[limit], 0))


@inlined
def _change_assignment(
    rota: Numbers, spare: Numbers, done: Numbers, towards: Numbers, slot: int, worker: int, sign: int
) -> int:
    """Add or remove one assignment, and return how many more rules are broken. `done` is slots less `usual`."""
    broken = sign * (int(rota[slot] == worker) + int(rota[slot + 2] == worker))
    for limit in range(towards.shape[2]):
        broken += _draw_on(spare, towards[worker, slot, limit], sign)
    exception = int(done[worker] + sign > 0) - int(done[worker] > 0)
    done[worker] += sign
    rota[slot + 1] = worker
    return broken + _draw_on(spare, len(spare) - 1, exception)


@kernel
def _anneal(value: Values, spare: Numbers, towards: Numbers, done: Numbers, draws: Values, best: Numbers) -> None:
    """Each move exchanges two slots' workers, or gives one slot to anyone and passes its worker on to another."""
    workers, slots = value.shape
    rota = np.full(slots + 2, -1)  # padded with nobody at both ends
    total, broken, record = 0.0, 0, -np.inf
    for slot in range(slots):
        total += value[slot % workers, slot]
        broken += _change_assignment(rota, spare, done, towards, slot, slot % workers, 1)
    for move in range(len(draws)):
        pair = (int(draws[move, 0] * slots), int(draws[move, 1] * slots))
        was = (rota[pair[0] + 1], rota[pair[1] + 1])
        anyone, kind = int(draws[move, 2] * workers), draws[move, 3]
        now = (was[1], was[0]) if kind < 0.5 else (was[1], anyone) if kind < 0.75 else (was[0], anyone)
        gain = value[now[0], pair[0]] + value[now[1], pair[1]] - value[was[0], pair[0]] - value[was[1], pair[1]]
        least_gain, penalty = draws[move, 4], draws[move, 5]
        if pair[0] == pair[1] or gain + penalty * broken < least_gain:
            continue
        change = 0
        for step in range(8):  # four steps make the move, and four more take it back
            if step == 4 and gain - penalty * change >= least_gain:
                total, broken = total + gain, broken + change
                break
            which, adding = step >> 1 & 1, step & 1
            worker = now[which] if adding != step >> 2 else was[which]
            change += _change_assignment(rota, spare, done, towards, pair[which], worker, 2 * adding - 1)
        if broken == 0 and total > record:
            record = total
            for slot in range(slots):
                best[slot] = rota[slot + 1]


@lru_cache(maxsize=4)
def _draws(moves: int, seed: int) -> Values:
    """For each move: four random numbers, the least gain to accept, and the penalty for a broken rule."""
    draws = np.random.default_rng(seed).random((moves, 6))
    draws[:, 4] = np.log1p(-draws[:, 4]) * np.geomspace(0.15, 0.002, moves)
    draws[:, 5] = np.geomspace(0.3, 1.5, moves)
    return draws


def plan_rota(value: Values, loads: Loads, moves: int, seed: int = 0) -> Numbers | None:
    """A worker for each slot, with a high total of value[worker, slot], where minus infinity forbids.

    None if no legal rota was found.
    """
    allowed, totals = np.isfinite(value), loads.most[:, -1]
    capacity = ((1 - loads.rationed) @ totals + np.minimum(loads.rationed @ totals, loads.rations)).min()
    if capacity < value.shape[1] or not allowed.any(axis=0).all():
        return None
    centred = value - np.mean(value, axis=0, where=allowed)
    scaled = np.ascontiguousarray(np.where(allowed, centred / (np.ptp(centred[allowed]) + 1e-9), FORBIDDEN))
    best = np.full(value.shape[1], -1)
    _anneal(scaled, *loads.limits(), np.full(len(value), -loads.usual), _draws(moves, seed), best)
    return best if best[0] >= 0 and allowed[best, range(len(best))].all() else None
