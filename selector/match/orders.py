"""The best batting order, proven by branch and bound on the relaxed innings."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.match.chain import RelaxedInnings
from selector.ratings.profiles import InningsConditions

TOLERANCE = 1e-7  # runs; rounding error in the bounds is far smaller
MOST_BOUNDS = 200_000  # a few seconds' work, after which the best order so far is returned unproven


@dataclass(frozen=True)
class BestOrder:
    """The best batting order found, its expected runs, and whether the search proved that none is better."""

    order: tuple[int, ...]
    runs: float
    proven: bool
    bounds: int  # how many bounds the search computed


def search_orders(
    steps: Floats,
    setting: InningsConditions,
    allowed: Flags,
    most_bounds: int = MOST_BOUNDS,
    openings: Flags | None = None,
) -> BestOrder | None:
    """The order with the most expected runs that allowed[batter, position] permits, or None if it permits none."""
    relaxed, size = RelaxedInnings(steps, setting, allowed, openings), len(allowed)
    # Batters who are alike in every way are interchangeable, so they are tried in one order only.
    likeness = [steps[:, :, batter].tobytes() + allowed[batter].tobytes() for batter in range(size)]
    if openings is not None and not openings.all():
        likeness = [bytes([batter]) for batter in range(size)]
    best: tuple[int, ...] = ()
    most, bounds = -np.inf, 0
    waiting: list[tuple[float, tuple[int, ...]]] = [(np.inf, ())]
    while waiting and (bounds < most_bounds or not best):
        bound, start = waiting.pop()
        if bound <= most + TOLERANCE:
            continue
        if len(start) == size:
            best, most = start, bound
            continue
        distinct = {likeness[batter]: batter for batter in reversed(relaxed.candidates(start))}
        longer = [(*start, batter) for batter in distinct.values()]
        bounds += len(longer)
        waiting += sorted((relaxed.bound(order) if start else np.inf, order) for order in longer)
    proven = all(bound <= most + TOLERANCE for bound, _ in waiting)
    return BestOrder(best, most, proven, bounds) if best else None
