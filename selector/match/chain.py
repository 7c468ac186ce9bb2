"""The innings as a Markov chain on (ball, wickets down, who is in, who is on strike): exact expected runs.

It is solved backwards one partnership at a time. A partnership needs only what the innings is worth, after each
ball, on the arrival of the next batter. That batter is given by a fixed order, or is the best one left in the
relaxed problem, whose value bounds that of every order. A new batter takes the striker's end.
"""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.match.innings import CROSS, PARTNER_OUT, STAY, STEP_RUNS, STRIKER_OUT
from selector.ratings.profiles import InningsConditions
from solvers.jit import inlined, kernel

Over = tuple[int, int]  # an `OverShape` as a plain tuple, which numba dispatches on faster


@inlined
def _step(steps: Floats, over: int, condition: int, batter: int, down: int) -> tuple[float, ...]:
    return (
        steps[over, condition, batter, down, STEP_RUNS],
        steps[over, condition, batter, down, STAY],
        steps[over, condition, batter, down, CROSS],
        steps[over, condition, batter, down, STRIKER_OUT],
        steps[over, condition, batter, down, PARTNER_OUT],
    )


@inlined
def _ball(step: tuple[float, ...], same: float, crossed: float, striker_out: float, partner_out: float) -> float:
    """The expected runs to come before a ball, from its `step` and the runs to come after each of its four results."""
    return step[0] + step[3] * striker_out + step[4] * partner_out + step[1] * same + step[2] * crossed


@inlined
def _partnership(
    steps: Floats,
    shape: Over,
    condition: int,
    down: int,
    pair: tuple[int, int],
    worth: Floats,
    rows: tuple[int, int, int, int],
) -> None:
    """Solves one pair's partnership backwards, in four `rows` of worth[row, balls bowled], the expected runs to come.

    It reads two rows: those for after the first batter, and after the second, is out. It writes the other two: those
    for when the first, and when the second, is at the striker's end.
    """
    first_out, second_out, first_facing, second_facing = rows
    first = second = 0.0
    balls, per_end = shape
    for over in range(len(steps) - 1, -1, -1):
        one, other = (_step(steps, over, condition, pair[0], down), _step(steps, over, condition, pair[1], down))
        for left in range(balls):
            after = np.uint64((over + 1) * balls - left)  # unsigned, so that numba checks no sign
            worth[first_facing, after], worth[second_facing, after] = first, second
            lost_first, lost_second = worth[first_out, after], worth[second_out, after]
            first, second = (
                _ball(one, first, second, lost_first, lost_second),
                _ball(other, second, first, lost_second, lost_first),
            )
        if per_end == 1 or over % per_end == 0:  # the bowling changes ends
            first, second = second, first
    worth[first_facing, 0], worth[second_facing, 0] = second, first


@kernel
def _runs(steps: Floats, shape: Over, weights: Floats, order: Ints, beyond: Floats) -> float:
    """An order's expected total. beyond[condition, survivor, balls bowled] is the runs to come once it has run out."""
    size, total = len(order), 0.0
    worth = np.empty((2 * size + 1, beyond.shape[2]))
    for condition in range(len(weights)):
        if weights[condition] == 0:
            continue
        later, now = 0, size
        for survivor in range(size):
            for ball in range(beyond.shape[2]):
                worth[survivor, ball] = beyond[condition, survivor, ball]
        for newest in range(size - 1, 0, -1):
            for survivor in range(newest):
                rows = (later + survivor, later + newest, now + survivor, 2 * size)
                _partnership(steps, shape, condition, newest - 1, (order[newest], order[survivor]), worth, rows)
            later, now = now, later
        total += weights[condition] * worth[2 * size, 0]
    return total


@kernel
def _relax(steps: Floats, shape: Over, condition: int, allowed: Flags, row: Ints, worth: Floats) -> None:
    """Fills worth[row[batters used, survivor], balls bowled] with the runs to come if the best batter comes in next.

    Row 0 is for all out, and rows 1 and 2 are scratch space.
    """
    size = len(allowed)
    members = np.empty(size, np.int64)
    for used in range(len(row) - 1, 0, -1):
        count = 0
        for batter in range(size):
            if row[used, batter] >= 0:
                members[count] = batter
                count += 1
        for one in range(count if count > 2 else 0):
            for other in range(one):
                pair = (members[one], members[other])
                _partnership(
                    steps, shape, condition, count - 2, pair, worth, (row[used, pair[1]], row[used, pair[0]], 1, 2)
                )
                for end in range(2):
                    earlier = row[used ^ (1 << pair[end]), pair[1 - end]]
                    if earlier >= 0 and allowed[pair[end], count - 1]:
                        for ball in range(worth.shape[1]):
                            worth[earlier, ball] = max(worth[earlier, ball], worth[1 + end, ball])


@kernel
def _arrive(
    steps: Floats, shape: Over, condition: int, down: int, pair: tuple[int, int], worth: Floats, rows: tuple[int, int]
) -> None:
    _partnership(steps, shape, condition, down, pair, worth, (rows[0], rows[1], 1, 2))


def expected_runs(steps: Floats, setting: InningsConditions, order: Sequence[int] | Ints) -> float:
    """The mean total when the batters come in this order."""
    all_out = np.zeros((len(setting.weights), len(order), len(steps) * setting.over.balls + 1))
    return _runs(steps, (*setting.over,), setting.weights, np.asarray(order, np.int64), all_out)


def usable_sets(allowed: Flags, openings: Flags | None = None) -> Flags:
    """For each set of batters, as a bit mask, whether some allowed[batter, position] order starts with it.

    Given `openings`, an order may start only with the sets that it marks.
    """
    size = len(allowed)
    sets = np.arange(1 << size)
    count, bits = np.bitwise_count(sets), 1 << np.arange(size)
    openings = sets >= 0 if openings is None else openings
    started, finishable = sets == 0, sets == sets[-1]
    for filled in range(1, size + 1):
        level = sets[count == filled][:, None]
        started[level[:, 0]] = (started[level ^ bits] & (level & bits > 0) & allowed[:, filled - 1]).any(axis=1)
        level = sets[count == size - filled][:, None]
        finishable[level[:, 0]] = (finishable[level | bits] & allowed[:, size - filled]).any(axis=1)
        started, finishable = started & openings, finishable & openings
    return np.asarray(started & finishable)


class RelaxedInnings:
    """The innings in which the captain picks each next batter on seeing the state and the conditions."""

    def __init__(
        self, steps: Floats, setting: InningsConditions, allowed: Flags, openings: Flags | None = None
    ) -> None:
        self.steps, self.weights, self.shape, self.allowed = steps, setting.weights, (*setting.over,), allowed
        self.usable = usable_sets(allowed, openings)
        # Only sets that can be reached are stored: otherwise the table for an unrestricted one-day order would double.
        present = (np.arange(len(self.usable))[:, None] >> np.arange(len(allowed)) & 1 > 0) & self.usable[:, None]
        self.row = np.where(present, present.cumsum().reshape(present.shape) + 2, -1)
        self.worth = np.zeros((len(self.weights), present.sum() + 3, len(steps) * setting.over.balls + 1))
        self.row[-1] = 0
        for condition, worth in enumerate(self.worth):
            _relax(steps, self.shape, condition, allowed, self.row, worth)

    def candidates(self, start: Sequence[int]) -> list[int]:
        """The batters who may follow `start`, such that an allowed order can still be completed."""
        used = sum(1 << batter for batter in start)
        free = (batter for batter in range(len(self.allowed)) if batter not in start)
        return [batter for batter in free if self.allowed[batter, len(start)] and self.usable[used | 1 << batter]]

    def bound(self, start: Sequence[int]) -> float:
        """An upper bound on the expected runs of any order that begins with `start`, which has two batters or more."""
        order = np.array(start)
        beyond = self.worth.take(self.row[sum(1 << batter for batter in start), order], axis=1)
        return _runs(self.steps, self.shape, self.weights, order, beyond)

    def on_arrival(self, start: Sequence[int], batter: int) -> Floats:
        """[balls bowled]: the runs to come if `batter` joins the last of `start`, the others being out."""
        row = self.row[sum(1 << each for each in (*start, batter))]
        for condition, worth in enumerate(self.worth):
            rows = row[start[-1]], row[batter]
            _arrive(self.steps, self.shape, condition, len(start) - 1, (batter, start[-1]), worth, rows)
        return np.asarray(self.weights @ self.worth[:, 1])
