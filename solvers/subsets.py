"""Subsets of a fixed size under linear limits: the best few, found in one search.

The linear relaxation prices each limit. With those prices taken off the values, the best completion of a partial
subset is simply the next few in order, which bounds it tightly and at no cost.
"""

from dataclasses import dataclass
from typing import Self

import highspy
import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import kernel

SLACK = 1e-9
MOST_NODES = 30_000_000  # about a second


@dataclass(frozen=True)
class Limits:
    """least <= weights[limit, candidate] @ chosen <= most, for subsets of `size`."""

    size: int
    weights: Values
    least: Values
    most: Values

    def above(self, weights: Values, floors: Values) -> Self:
        """With more limits, which are floors."""
        ends = np.append(self.least, floors), np.append(self.most, floors + np.inf)
        return type(self)(self.size, np.vstack([self.weights, weights]), *ends)

    def scaled(self) -> Self:
        """With no weight above 1, and bounds that allow for rounding error."""
        scale = np.abs(self.weights).max(axis=1).clip(1e-12)
        return type(self)(
            self.size, self.weights / scale[:, None], self.least / scale - SLACK, self.most / scale + SLACK
        )


def _prices(values: Values, limits: Limits) -> Values:
    """Each limit's dual value. Any prices of the right sign give a true bound; these give the tightest."""
    highs, count = highspy.Highs(), len(values)  # type: ignore[no-untyped-call]
    highs.silent()
    highs.addVars(count, np.zeros(count), np.ones(count))
    highs.changeColsCost(count, np.arange(count), (-values).tolist())
    for row, least, most in [
        *zip(limits.weights, limits.least, limits.most, strict=True),
        (np.ones(count), limits.size, limits.size),
    ]:
        highs.addRow(least, most, count, np.arange(count), row)
    highs.run()
    prices = -np.array(highs.getSolution().row_dual)[:-1]
    return np.where(np.isfinite(np.where(prices > 0, limits.most, limits.least)), prices, 0)


def _reachable(weights: Values, size: int) -> Values:
    """[first candidate, how many, limit]: the least that so many of those from the first onwards can add up to."""
    least = np.full((weights.shape[1] + 1, size + 1, len(weights)), np.inf)
    least[:, 0] = 0
    for first in range(weights.shape[1] - 1, -1, -1):
        least[first, 1:] = np.minimum(least[first + 1, 1:], least[first + 1, :-1] + weights[:, first])
    return least


@kernel
def _search(
    values: Values, running: Values, weights: Values, bounds: Values, reach: Values, best: Numbers, scores: Values
) -> int:
    """Keeps in `best` the subsets that beat the least of `scores`, and returns the nodes visited.

    `running` is the cumulative priced values, and bounds[(least, most), limit] goes with reach[(least, most), ...].
    """
    count, size, limits = len(values), best.shape[1], weights.shape[1]
    chosen, sums, priced = np.full(size + 1, -1), np.zeros((size + 1, limits)), np.zeros(size + 1)
    depth, nodes, floor = 0, 0, scores.min()
    while depth >= 0 and nodes < MOST_NODES:
        chosen[depth] += 1
        nodes += 1
        next, left = chosen[depth], size - depth
        if next + left > count or priced[depth] + running[next + left] - running[next] <= floor:
            depth -= 1
            continue
        for limit in range(limits):
            total = sums[depth + 1, limit] = sums[depth, limit] + weights[next, limit]
            if (
                total + reach[0, next + 1, left - 1, limit] > bounds[1, limit]
                or total + reach[1, next + 1, left - 1, limit] < bounds[0, limit]
            ):
                break
        else:
            if left > 1:
                priced[depth + 1] = priced[depth] + running[next + 1] - running[next]
                depth += 1
                chosen[depth] = next
                continue
            score = 0.0
            for place in range(size):
                score += values[chosen[place]]
            if score > floor:
                worst = scores.argmin()
                scores[worst] = score
                for place in range(size):
                    best[worst, place] = chosen[place]
                floor = scores.min()
    return nodes


def best_subsets(values: Values, limits: Limits, wanted: int) -> Numbers | None:
    """[subset, member], best first, and fewer than wanted only if there are no more. None if that takes too long."""
    limits, spread = limits.scaled(), float(np.ptp(values)) or 1.0
    prices = _prices(values, limits)
    paid = float(prices @ np.where(prices > 0, limits.most, np.where(prices < 0, limits.least, 0)))
    # Shared among the members, the payment makes the priced sum a bound; the last term ends the search of ties.
    priced = values - prices @ limits.weights + (paid - 1e-7 * spread) / limits.size
    order = np.argsort(-priced, kind="stable")
    weights, running = limits.weights[:, order], np.append(0, priced[order].cumsum())
    reach = np.array([_reachable(weights, limits.size), -_reachable(-weights, limits.size)])
    for gap in (*spread * 2.0 ** np.arange(-7, 5), np.inf):  # the search widens until it holds enough
        best, scores = np.full((wanted, limits.size), -1), np.full(wanted, running[min(limits.size, len(values))] - gap)
        tables = (values[order], running, weights.T.copy(), np.array([limits.least, limits.most]), reach)
        if _search(*tables, best, scores) >= MOST_NODES:
            return None
        if best.min() >= 0:
            break
    ranked = best[np.argsort(-scores, kind="stable")]
    return np.asarray(order[ranked[ranked[:, 0] >= 0]])
