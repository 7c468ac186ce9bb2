"""Crossover, mutation and repair of ordered subsets under linear limits, a population at a time."""

import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import inlined, kernel
from solvers.subsets import Limits

REPAIR_STEPS = 25


def crossed(mothers: Numbers, fathers: Numbers, rng: np.random.Generator) -> Numbers:
    """Uniform crossover: each place goes to the father's member half the time, unless the mother has him already."""
    new = (fathers[:, :, None] != mothers[:, None, :]).all(axis=2)
    return np.where(new & (rng.random(mothers.shape) < 0.5), fathers, mothers)


def mutated(subsets: Numbers, candidates: int, rng: np.random.Generator) -> Numbers:
    """The subsets, each with one random place given to a random candidate, unless he is in it already."""
    changed, rows = subsets.copy(), np.arange(len(subsets))
    place, entering = rng.integers(subsets.shape[1], size=len(rows)), rng.integers(candidates, size=len(rows))
    new = (subsets != entering[:, None]).all(axis=1)
    changed[rows[new], place[new]] = entering[new]
    return changed


@inlined
def _excess(sums: Values, weights: Values, bounds: Values, leaving: int, entering: int, enough: float) -> float:
    """How far outside the limits a swap would leave the sums. It stops counting once that is more than `enough`."""
    excess = 0.0
    for limit in range(len(sums)):
        total = sums[limit] - weights[leaving, limit] + weights[entering, limit]
        excess += max(bounds[0, limit] - total, total - bounds[1, limit], 0.0)
        if excess > enough:
            break
    return excess


@kernel
def _repair(subsets: Numbers, weights: Values, bounds: Values, preference: Values, climbs: int, excess: Values) -> None:
    """Repair each subset in place, by the swap that most lowers its excess, until it is legal.

    Ties go to the swap that gains most preference. Then up to `climbs` more swaps gain preference and keep it legal.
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
                leaving = subsets[row, place]
                for entering in range(len(weights)):
                    change = preference[row, entering] - preference[row, leaving]
                    if not inside[entering] and (least > 0 or change > gain):
                        trial = _excess(sums, weights, bounds, leaving, entering, least + 1e-12)
                        if trial < least - 1e-12 or trial == 0 < least or (trial <= least + 1e-12 and change > gain):
                            least, gain, best = trial, change, (place, entering)
            if best[0] < 0:
                break
            inside[subsets[row, best[0]]], inside[best[1]] = False, True
            sums += weights[best[1]] - weights[subsets[row, best[0]]]
            subsets[row, best[0]], excess[row] = best[1], least


def repaired(subsets: Numbers, limits: Limits, preference: Values, climbs: int = 0) -> tuple[Numbers, Values]:
    """The subsets made legal by few swaps, and how far each is still outside the limits: 0 if it is legal.

    preference[subset, candidate] guides the swaps, and up to `climbs` more swaps then improve on it.
    """
    swapped, excess, scaled = subsets.astype(np.int64, order="C"), np.empty(len(subsets)), limits.scaled()
    _repair(swapped, scaled.weights.T.copy(), scaled.bounds, np.ascontiguousarray(preference), climbs, excess)
    return swapped, excess


@inlined
def _is_dominated(scores: Values, front: Values, first: int) -> bool:
    """Whether some point of the front is as good in every objective. The search works outwards from `first`."""
    for step in range(len(front)):
        point = first + (step + 1) // 2 * (1 if step % 2 else -1)
        for objective in range(len(scores)):
            if front[point % len(front), objective] < scores[objective]:
                break
        else:
            return True
    return False


@kernel
def _find_promising(
    subsets: Numbers, front: Values, rows: Numbers, weights: Values, bounds: Values, guide: Values, found: Numbers
) -> int:
    """Fill `found` for `promising`, and return how many were found."""
    inside, sums, trial = np.empty(len(weights), np.bool_), np.empty(weights.shape[1]), np.empty(front.shape[1])
    count = 0
    for row in rows:
        inside[:], sums[:] = False, 0
        for member in subsets[row]:
            inside[member] = True
            sums += weights[member]
        for place in range(subsets.shape[1]):
            leaving = subsets[row, place]
            for entering in range(len(weights)):
                if inside[entering] or _excess(sums, weights, bounds, leaving, entering, 0.0) > 0:
                    continue
                for objective in range(len(trial)):
                    trial[objective] = (
                        front[row, objective] + guide[entering, objective] - guide[leaving, objective] - 1e-9
                    )
                if count < len(found) and not _is_dominated(trial, front, row):
                    for each in range(subsets.shape[1]):
                        found[count, each] = entering if each == place else subsets[row, each]
                    count += 1
    return count


def promising(subsets: Numbers, front: Values, rows: Numbers, limits: Limits, guide: Values, most: int) -> Numbers:
    """Legal subsets one swap from these rows of a front, which by guide[objective, candidate] would add to it."""
    found, scaled = np.empty((most, subsets.shape[1]), np.int64), limits.scaled()
    tables = (scaled.weights.T.copy(), scaled.bounds, guide.T.copy())
    return found[: _find_promising(np.ascontiguousarray(subsets), np.ascontiguousarray(front), rows, *tables, found)]
