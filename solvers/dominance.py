"""Ruling out candidates that others beat in every respect."""

import numpy as np

from solvers.arrays import Values


def contenders(merits: Values, places: int) -> list[int]:
    """The rows of merits[candidate, criterion] that fewer than `places` others match or beat on every criterion.

    Some best choice of so many places uses these alone: any other could be swapped for a better one that
    was left out. Of equal rows the first are kept.
    """
    order = np.lexsort(-merits.T[::-1])  # a row comes after all that dominate it
    ahead = np.empty(merits.shape)
    kept: list[int] = []
    for row in order.tolist():
        if (ahead[: len(kept)] >= merits[row]).all(axis=1).sum() < places:
            ahead[len(kept)] = merits[row]
            kept.append(row)
    return sorted(kept)
