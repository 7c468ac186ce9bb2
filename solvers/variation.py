"""Crossover, mutation and repair of ordered subsets under linear limits, a population at a time."""

import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import inlined, kernel
from solvers.subsets import Limits

REPAIR_STEPS = 25


def crossed(mothers: Numbers, fathers: Numbers, rng: np.random.Generator) -> Numbers:
    """Each place goes to the father's member half the time, unless the mother has him already."""
    new = (fathers[:, :, None] != mothers[:, None, :]).all(axis=2)
    return np.where(new & (rng.random(mothers.shape) < 0.5), fathers, mothers)


def mutated(subsets: Numbers, candidates: int, rng: np.random.Generator) -> Numbers:
    """In each, one place goes to anyone, unless he is in it already."""
    changed, rows = subsets.copy(), np.arange(len(subsets))
    place, comer = rng.integers(subsets.shape[1], size=len(rows)), rng.integers(candidates, size=len(rows))
    new = (subsets != comer[:, None]).all(axis=1)
    changed[rows[new], place[new]] = comer[new]
    return changed


@inlined
def _excess(sums: Values, weights: Values, bounds: Values, goes: int, comes: int, enough: float) -> float:
    """How far outside the limits a swap would leave the sums. It stops counting once that is more than `enough`."""
    excess = 0.0
    for limit in range(len(sums)):
        total = sums[limit] - weights[goes, limit] + weights[comes, limit]
        excess += max(bounds[0, limit] - total, total - bounds[1, limit], 0.0)
        if excess > enough:
            break
    return excess


@kernel
def _swap(subsets: Numbers, weights: Values, bounds: Values, liking: Values, climbs: int, excess: Values) -> None:
    """Makes the swap that most lowers the excess, and of equals the best liked, until it is legal.

    Then it makes up to `climbs` more that keep it legal and are liked.
    """
    inside, sums = np.empty(len(weights), np.bool_), np.empty(weights.shape[1])
    for row in range(len(subsets)):
        inside[:], sums[:], climbed = False, 0, 0
        for member in subsets[row]:
            inside[member] = True
            sums += weights[member]
        excess[row] = _excess(sums, weights, bounds, 0, 0, np.inf)
        for _ in range(REPAIR_STEPS + climbs):
            if excess[row] == 0 and climbed == climbs:
                break
            climbed += excess[row] == 0
            least, gain, best = excess[row], 0.0, (-1, -1)
            for place in range(subsets.shape[1]):
                goes = subsets[row, place]
                for comes in range(len(weights)):
                    liked = liking[row, comes] - liking[row, goes]
                    if not inside[comes] and (least > 0 or liked > gain):
                        trial = _excess(sums, weights, bounds, goes, comes, least + 1e-12)
                        if trial < least - 1e-12 or trial == 0 < least or (trial <= least + 1e-12 and liked > gain):
                            least, gain, best = trial, liked, (place, comes)
            if best[0] < 0:
                break
            inside[subsets[row, best[0]]], inside[best[1]] = False, True
            sums += weights[best[1]] - weights[subsets[row, best[0]]]
            subsets[row, best[0]], excess[row] = best[1], least


def repaired(subsets: Numbers, limits: Limits, liking: Values, climbs: int = 0) -> tuple[Numbers, Values]:
    """Each made legal by few swaps, guided by liking[subset, candidate]; and how far each still falls short."""
    mended, excess, scaled = subsets.astype(np.int64, order="C"), np.empty(len(subsets)), limits.scaled()
    _swap(
        mended,
        scaled.weights.T.copy(),
        np.array([scaled.least, scaled.most]),
        np.ascontiguousarray(liking),
        climbs,
        excess,
    )
    return mended, excess


@inlined
def _beaten(scores: Values, front: Values, first: int) -> bool:
    """Whether some point of the front is as good throughout. The search starts from the likeliest."""
    for step in range(len(front)):
        point = first + (step + 1) // 2 * (1 if step % 2 else -1)
        for objective in range(len(scores)):
            if front[point % len(front), objective] < scores[objective]:
                break
        else:
            return True
    return False


@kernel
def _explore(
    subsets: Numbers, front: Values, rows: Numbers, weights: Values, bounds: Values, guide: Values, found: Numbers
) -> int:
    inside, sums, trial = np.empty(len(weights), np.bool_), np.empty(weights.shape[1]), np.empty(front.shape[1])
    count = 0
    for row in rows:
        inside[:], sums[:] = False, 0
        for member in subsets[row]:
            inside[member] = True
            sums += weights[member]
        for place in range(subsets.shape[1]):
            goes = subsets[row, place]
            for comes in range(len(weights)):
                if inside[comes] or _excess(sums, weights, bounds, goes, comes, 0.0) > 0:
                    continue
                for objective in range(len(trial)):
                    trial[objective] = front[row, objective] + guide[comes, objective] - guide[goes, objective] - 1e-9
                if count < len(found) and not _beaten(trial, front, row):
                    for each in range(subsets.shape[1]):
                        found[count, each] = comes if each == place else subsets[row, each]
                    count += 1
    return count


def promising(subsets: Numbers, front: Values, rows: Numbers, limits: Limits, guide: Values, most: int) -> Numbers:
    """Legal subsets one swap from these rows of a front, which by guide[objective, candidate] would add to it."""
    found, scaled = np.empty((most, subsets.shape[1]), np.int64), limits.scaled()
    tables = (scaled.weights.T.copy(), np.array([scaled.least, scaled.most]), guide.T.copy())
    return found[: _explore(np.ascontiguousarray(subsets), np.ascontiguousarray(front), rows, *tables, found)]
