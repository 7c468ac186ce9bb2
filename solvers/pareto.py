"""Fronts of objectives that are all to be made large."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from solvers.arrays import Numbers, Values

T = TypeVar("T")

RESOLUTION = 2e-5  # of an objective's scale; the solver cannot tell closer points apart


def undominated(scores: Values) -> Numbers:
    """The rows of scores[point, objective] that no other matches or beats throughout, by the first objective."""
    scores = scores.round(9)
    left, kept = np.lexsort(-scores.T[::-1]), []
    while len(left):
        kept.append(left[0])
        left = left[(scores[left] > scores[left[0]]).any(axis=1)]
    return np.array(kept, np.int64)


def knee(front: Values) -> int:
    """The point farthest beyond the chord, once each objective is scaled from 0 to 1."""
    return int((front / np.ptp(front, axis=0).clip(1e-12)).sum(axis=1).argmax())


def exact_front(best_above: Callable[[Values], tuple[T, Values] | None], scales: Values) -> Iterator[tuple[T, Values]]:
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
        known = [own for lower, own in solved if (lower <= floors).all() and (own is None or (own[1:] >= floors).all())]
        if not known:
            found = best_above(floors)
            known = [found[1] if found else None]
            solved.append((floors, known[0]))
            if found:
                yield found
        for axis in range(len(floors)) if known[0] is not None else ():
            raised = floors.copy()
            raised[axis] = max(floors[axis], known[0][axis + 1]) + RESOLUTION * scales[axis + 1]  # type: ignore[index]
            waiting.append(raised)
