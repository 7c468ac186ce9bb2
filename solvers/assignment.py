"""The exact assignment of a dozen or so candidates to slots, by dynamic programming over subsets.

SciPy does this for any size, but importing it takes a third of a second, and this is called in short commands.
"""

import numpy as np
from numpy.typing import NDArray

from solvers.jit import kernel


@kernel
def _assign_by_subsets(
    value: NDArray[np.float64], openings: NDArray[np.bool_], best: NDArray[np.float64], chosen: NDArray[np.int64]
) -> float:
    """Returns the best total, and puts each slot's candidate in `chosen`.

    best[set] becomes the most that a set of candidates, as a bit mask, can score in the first slots.
    """
    candidates, slots = value.shape
    winner, last = 0, np.zeros(len(best), np.int64)
    for used in range(len(best)):
        filled = 0
        for candidate in range(candidates if best[used] > -np.inf else 0):
            filled += used >> candidate & 1
        if filled == slots and (winner == 0 or best[used] > best[winner]):
            winner = used
        for candidate in range(candidates if best[used] > -np.inf and filled < slots else 0):
            more, total = used | 1 << candidate, best[used] + value[candidate, filled]
            if more != used and openings[more] and total > best[more]:
                best[more], last[more] = total, candidate
    total = best[winner] if winner else -np.inf
    for slot in range(slots - 1, -1, -1):
        chosen[slot] = last[winner]
        winner ^= 1 << last[winner]
    return total


def assign(value: NDArray[np.float64], openings: NDArray[np.bool_] | None = None) -> NDArray[np.int64] | None:
    """The candidate for each slot that maximises the total of value[candidate, slot], or None if there is no way.

    Minus infinity forbids a pairing. `openings` says, for each set of candidates as a bit mask, whether it may hold the
    first slots.
    """
    best, chosen = np.full(1 << len(value), -np.inf), np.zeros(value.shape[1], np.int64)
    best[0], allowed = 0, np.ones(len(best), bool) if openings is None else openings
    return chosen if _assign_by_subsets(np.ascontiguousarray(value), allowed, best, chosen) > -np.inf else None
