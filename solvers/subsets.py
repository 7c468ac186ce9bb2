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

    @property
    def bounds(self) -> Values:
        """[(least, most), limit], as the kernels take them."""
        return np.array([self.least, self.most])

    def above(self, weights: Values, floors: Values) -> Self:
        """These limits, and also weights @ chosen >= floors."""
        ends = np.append(self.least, floors), np.append(self.most, floors + np.inf)
        return type(self)(self.size, np.vstack([self.weights, weights]), *ends)

    def scaled(self) -> Self:
        """The same limits, scaled so that no weight is above 1, with bounds that allow for rounding error."""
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


def _least_sums(weights: Values, size: int) -> Values:
    """[first candidate, count, limit]: the least sum of the weights of `count` candidates from the first onwards."""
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
        candidate, left = chosen[depth], size - depth
        if candidate + left > count or priced[depth] + running[candidate + left] - running[candidate] <= floor:
            depth -= 1
            continue
        for limit in range(limits):
            total = sums[depth + 1, limit] = sums[depth, limit] + weights[candidate, limit]
            if (
                total + reach[0, candidate + 1, left - 1, limit] > bounds[1, limit]
                or total + reach[1, candidate + 1, left - 1, limit] < bounds[0, limit]
            ):
                break
        else:
            if left > 1:
                priced[depth + 1] = priced[depth] + running[candidate + 1] - running[candidate]
                depth += 1
                chosen[depth] = candidate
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
    """[subset, member]: the `wanted` subsets with the highest total values, best first.

    There are fewer only if no more are legal. It is None if the search takes too long.
    """
    limits, spread = limits.scaled(), float(np.ptp(values)) or 1.0
    prices = _prices(values, limits)
    paid = float(prices @ np.where(prices > 0, limits.most, np.where(prices < 0, limits.least, 0)))
    # Shared among the members, the payment makes the priced sum a bound; the last term ends the search of ties.
    priced = values - prices @ limits.weights + (paid - 1e-7 * spread) / limits.size
    order = np.argsort(-priced, kind="stable")
    weights, running = limits.weights[:, order], np.append(0, priced[order].cumsum())
    reach = np.array([_least_sums(weights, limits.size), -_least_sums(-weights, limits.size)])
    for gap in (*spread * 2.0 ** np.arange(-7, 5), np.inf):  # the search widens until it holds enough
        best, scores = np.full((wanted, limits.size), -1), np.full(wanted, running[min(limits.size, len(values))] - gap)
        tables = (values[order], running, weights.T.copy(), limits.bounds, reach)
        if _search(*tables, best, scores) >= MOST_NODES:
            return None
        if best.min() >= 0:
            break
    ranked = best[np.argsort(-scores, kind="stable")]
    return np.asarray(order[ranked[ranked[:, 0] >= 0]])
