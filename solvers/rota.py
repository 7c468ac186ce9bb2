"""A rota in which nobody works two slots running, by simulated annealing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solvers.jit import inlined, kernel

FORBIDDEN = -4.0  # in spreads of the values, so that no gain makes up for it

Values, Numbers = NDArray[np.float64], NDArray[np.int64]


@dataclass(frozen=True)
class Loads:
    """How much each worker may do."""

    period: Numbers  # [slot]
    most: Numbers  # [worker, period], with the limit over all periods last
    usual: int  # only `exceptions` workers may do more slots than this
    exceptions: int


@inlined
def _put(
    rota: Numbers, done: Numbers, most: Numbers, period: Numbers, usual: int, slot: int, worker: int
) -> int:
    """Give the slot to the worker, and return how many more limits are broken. done[-1, 0] counts exceptions."""
    leaver, broken = rota[slot + 1], 0
    for neighbour in (rota[slot], rota[slot + 2]):
        broken += int(neighbour == worker) - int(neighbour == leaver)
    total = most.shape[1] - 1
    done[len(most), 0] -= int(done[leaver, total] == usual + 1)
    for column in (period[slot], total):
        broken -= int(done[leaver, column] > most[leaver, column])
        done[leaver, column] -= 1
        done[worker, column] += 1
        broken += int(done[worker, column] > most[worker, column])
    done[len(most), 0] += int(done[worker, total] == usual + 1)
    rota[slot + 1] = worker
    return broken


@kernel
def _anneal(
    value: Values,
    most: Numbers,
    period: Numbers,
    usual: int,
    exceptions: int,
    draws: Values,
    heat: Values,
    best: Numbers,
) -> None:
    """Each move passes one slot to another's worker, whose own slot goes to the displaced worker or to anyone."""
    workers, slots = value.shape
    # Worker 0 starts with every slot. The rota is padded with nobody at both ends.
    rota, done = np.zeros(slots + 2, np.int64), np.zeros((workers + 1, most.shape[1]), np.int64)
    rota[0] = rota[slots + 1] = -1
    total, broken, record = 0.0, slots - 1, -np.inf
    for slot in range(slots):
        total += value[0, slot]
        for column in (period[slot], most.shape[1] - 1):
            done[0, column] += 1
            broken += int(done[0, column] > most[0, column])
    done[workers, 0] = int(slots > usual)
    for move in range(len(draws)):
        one, other = int(draws[move, 0] * slots), int(draws[move, 1] * slots)
        was = (rota[one + 1], rota[other + 1])
        anyone, kind = int(draws[move, 2] * workers), draws[move, 3]
        now = (was[1], was[0]) if kind < 0.5 else (was[1], anyone) if kind < 0.75 else (was[0], anyone)
        if one == other:
            continue
        gain = value[now[0], one] + value[now[1], other] - value[was[0], one] - value[was[1], other]
        excess = max(done[workers, 0] - exceptions, 0)
        change = _put(rota, done, most, period, usual, one, now[0]) + _put(
            rota, done, most, period, usual, other, now[1]
        )
        change += max(done[workers, 0] - exceptions, 0) - excess
        if gain - heat[move, 1] * change < heat[move, 0]:
            _put(rota, done, most, period, usual, other, was[1])
            _put(rota, done, most, period, usual, one, was[0])
            continue
        total, broken = total + gain, broken + change
        if broken + max(int(slots > usual) - exceptions, 0) == 0 and total > record:
            record = total
            for slot in range(slots):
                best[slot] = rota[slot + 1]


@lru_cache(maxsize=8)
def _schedule(moves: int, seed: int) -> tuple[Values, Values]:
    """Each move's random draws; and the loss that it may incur and the penalty for a broken limit, in spreads."""
    rng = np.random.default_rng(seed)
    losses = -rng.exponential(size=moves) * np.geomspace(0.15, 0.002, moves)
    return rng.random((moves, 4)), np.column_stack([losses, np.geomspace(0.8, 2.5, moves)])


def plan_rota(value: Values, loads: Loads, moves: int, seed: int = 0) -> Numbers | None:
    """A worker for each slot that makes much of value[worker, slot], where minus infinity forbids.

    None if no legal rota was found.
    """
    allowed = np.isfinite(value)
    if loads.most[:, -1].sum() < value.shape[1] or not allowed.any(axis=0).all():
        return None
    centred = value - np.mean(value, axis=0, where=allowed)
    best = np.full(value.shape[1], -1)
    scaled = np.ascontiguousarray(np.where(allowed, centred / (np.ptp(centred[allowed]) + 1e-9), FORBIDDEN))
    _anneal(scaled, loads.most, loads.period, loads.usual, loads.exceptions, *_schedule(moves, seed), best)
    return best if best[0] >= 0 and allowed[best, range(len(best))].all() else None
