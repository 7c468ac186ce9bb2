"""Pareto fronts, with every objective maximised."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Numbers, Values
from solvers.jit import kernel

T = TypeVar("T")

RESOLUTION = 2e-5  # of an objective's scale; the solver cannot tell closer points apart


@kernel
def _mark_undominated(ordered: Values, kept: NDArray[np.bool_]) -> None:
    """Flag the undominated points in `kept`. They are in descending order, so only an earlier one can dominate."""
    for point in range(len(ordered)):
        kept[point] = True
        for earlier in range(point - 1, -1, -1):
            better = False
            for objective in range(ordered.shape[1]):
                better |= ordered[point, objective] > ordered[earlier, objective]
            if not better:
                kept[point] = False
                break


def undominated(scores: Values) -> Numbers:
    """The rows of scores[point, objective] that no other dominates, best first by the first objective."""
    scores = scores.round(9)
    order, kept = np.lexsort(-scores.T[::-1]), np.zeros(len(scores), bool)
    _mark_undominated(np.ascontiguousarray(scores[order], float), kept)
    return np.asarray(order[kept])


def knee(front: Values) -> int:
    """The row of the front's knee: the point farthest beyond the chord, once each objective is scaled from 0 to 1."""
    return int((front / np.ptp(front, axis=0).clip(1e-12)).sum(axis=1).argmax())


def exact_front[T](
    best_above: Callable[[Values], tuple[T, Values] | None], scales: Values
) -> Iterator[tuple[T, Values]]:
    """Every point of the front, and perhaps a few that tie with one, by the epsilon-constraint method.

    `best_above` maximises the first objective with floors under the others, and gives a solution and its scores.
    """
    waiting, solved = [np.full(len(scales) - 1, -np.inf)], list[tuple[Values, Values | None]]()
    seen = set()
    while waiting:
        floors = waiting.pop()
        if (key := floors.tobytes()) in seen:
            continue
        seen.add(key)
        # An answer under lower floors that meets these is the answer here too.
        known = [
            scores
            for lower, scores in solved
            if (lower <= floors).all() and (scores is None or (scores[1:] >= floors).all())
        ]
        if not known:
            found = best_above(floors)
            known = [found[1] if found else None]
            solved.append((floors, known[0]))
            if found:
                yield found
        if (point := known[0]) is None:
            continue
        for axis in range(len(floors)):
            raised = floors.copy()
            raised[axis] = max(floors[axis], point[axis + 1]) + RESOLUTION * scales[axis + 1]
            waiting.append(raised)
