"""The chain with a runs axis: the chance of scoring at least so many, for a first innings or a chase."""

from functools import lru_cache
from math import prod

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.outcomes import DOT, EXTRA, FOUR, ONE, OUTCOMES, RUN_OUT, SIX, THREE, TWO, WICKET
from selector.match.chain import Over
from selector.ratings.profiles import PRESSURES, InningsConditions, pressure_cell
from solvers.jit import inlined, kernel

WON = 8  # slots at the start of the runs axis for "none needed", as one ball can overshoot by six and an extra
BLOCK = 32  # the runs axis is worked in blocks, which suits vector instructions
NEGLIGIBLE = 1e-8  # the axis is extended once the chance near its end passes this

Start = tuple[int, int, tuple[int, ...]]
"""Balls bowled, wickets down, and which of the last two batters in may be facing: 0 the later, 1 the earlier."""
OPENING: Start = (0, 0, (1,))


@inlined
def _face(
    odds: Floats, tilt: Floats, later: Floats, rows: tuple[int, int, int, int], top: int, work: Floats, now: Floats
) -> None:
    """Steps back one ball: fills now[runs needed] from four `rows` of `later`, the values after the ball.

    The rows are for the same striker, a crossing, the striker out and his partner out.
    """
    same, crossed, striker_out, partner_out = rows
    dot, one, two, three, four, six = odds[DOT], odds[ONE], odds[TWO], odds[THREE], odds[FOUR], odds[SIX]
    wicket, run_out, extra, half = odds[WICKET], odds[RUN_OUT], odds[EXTRA], np.float32(0.5)
    for n in range(top):
        p0, p1, p2, p3 = dot * tilt[DOT, n], one * tilt[ONE, n], two * tilt[TWO, n], three * tilt[THREE, n]
        p4, p6, out, run = (
            four * tilt[FOUR, n],
            six * tilt[SIX, n],
            wicket * tilt[WICKET, n],
            run_out * tilt[RUN_OUT, n],
        )
        scale = np.float32(1) / (p0 + p1 + p2 + p3 + p4 + p6 + out + run)
        work[0, n + 1] = scale * (
            p0 * later[same, n + WON]
            + p1 * later[crossed, n + (WON - 1)]
            + p2 * later[same, n + (WON - 2)]
            + p3 * later[crossed, n + (WON - 3)]
            + p4 * later[same, n + (WON - 4)]
            + p6 * later[same, n + (WON - 6)]
            + (out + half * run) * later[striker_out, n + WON]
            + half * run * later[partner_out, n + WON]
        )
        work[1, n] = min(scale * extra * tilt[EXTRA, n], np.float32(1))
    for n in range(top):  # an extra comes first, and leaves one run fewer to get from the ball
        now[n + WON] = work[0, n + 1] + work[1, n] * (work[0, n] - work[0, n + 1])


@inlined
def _state(newest: int, survivor: int, facing: int) -> int:
    """The index of a pair and its striker on the state axis. `facing` is 0 when the newest batter is on strike."""
    return newest * (newest - 1) + 2 * survivor + facing


@kernel
def _reach(
    odds: Floats, shape: Over, tilts: Floats, tilt_of: Ints, start: tuple[int, int, int], chance: Floats, work: Floats
) -> None:
    """Fills chance[balls bowled % 2, state, WON - 1 + needed], from the last ball of `tilt_of` back to `start`.

    `start` is the balls bowled, the wickets down, and the width of the runs axis that the ending needs.
    """
    size, balls, widest = odds.shape[1], len(tilt_of), tilts.shape[2]
    first_ball, down, top = start[0], start[1], np.full(size + 1, start[2])
    for ball in range(balls - 1, first_ball - 1, -1):
        now, later, tilt = chance[ball % 2], chance[1 - ball % 2], tilts[tilt_of[ball]]
        change_ends = int(ball > 0 and ball % (shape[0] * shape[1]) == 0)
        for newest in range(min(size - 1, down + 1 + ball - first_ball), down, -1):
            width = top[newest] = max(top[newest], top[newest + 1])
            for survivor in range(newest):
                gone = (_state(newest + 1, survivor, 0), _state(newest + 1, newest, 0))
                for facing in range(2):
                    state = _state(newest, survivor, facing)
                    striker = odds[ball // shape[0], survivor if facing else newest, newest - 1]
                    rows = (state, state ^ 1, gone[facing], gone[1 - facing])
                    _face(striker, tilt, later, rows, width, work, now[state ^ change_ends])
                    if now[state ^ change_ends, width] > NEGLIGIBLE:
                        top[newest] = min(width + BLOCK, widest)


def _most_runs(overs: int) -> int:
    """A total that no real innings nears: 512 in T20, and 800 in fifty overs."""
    return (10 * overs + 320) // BLOCK * BLOCK


@lru_cache(maxsize=8)
def _pressure_cells(overs: int, balls: int) -> Ints:
    """[ball, outcome, needed - 1]: indices into the flattened table pressure[stage, rate, outcome]."""
    left = np.arange(balls, 0, -1)[:, None]
    cell = np.ravel_multi_index(pressure_cell(left, np.arange(1, _most_runs(overs) + 1)), PRESSURES)
    return np.asarray(cell[:, None] * OUTCOMES + np.arange(OUTCOMES)[:, None])


class Chain:
    """The distribution of an innings' runs, from the `ball_odds` of a batting order.

    In a `chase`, the odds shift with the pressure of the required rate. `length` is the most balls that the innings
    may last, if it stops before the last of its overs is complete.
    """

    def __init__(
        self, odds: Floats, setting: InningsConditions, chase: bool = False, length: int | None = None
    ) -> None:
        self.odds, balls = odds.swapaxes(0, 1).astype(np.float32, order="C"), length or len(odds) * setting.over.balls
        self.shape = (*setting.over,)
        if chase:  # the pressure depends on the balls that are left
            self.tilts = np.exp(setting.pressure, dtype=np.float32).take(_pressure_cells(setting.overs, balls))
        else:
            self.tilts = np.ones((1, OUTCOMES, _most_runs(len(odds))), np.float32)
        self.tilt_of = np.arange(balls) % len(self.tilts)

    def _worked_back(self, ending: Floats, start: Start, end: int | None) -> Floats:
        """[condition, needed at `start`]: the expected ending[wickets down, needed] at the close, or at ball `end`."""
        size, widest, (ball, down, facing) = self.odds.shape[2], self.tilts.shape[2], start
        slots = np.zeros((size, WON + widest), np.float32)
        slots[:, :WON], slots[:, WON:][:, : ending.shape[1] - 1] = ending[:, :1], ending[:, 1 : widest + 1]
        by_state = slots.repeat(2 * np.arange(1, size + 1), axis=0)
        span = (ball, down, min(-(-ending.shape[1] // BLOCK) * BLOCK, widest))
        # The table holds the pair as it stood after the last ball, before any change of ends.
        states = [down * (down + 3) + (each ^ (ball > 0 and ball % prod(self.shape) == 0)) for each in facing]
        found = np.empty((len(self.odds), widest + 1))
        for odds, row in zip(self.odds, found, strict=True):
            chance, work = np.array([by_state, by_state]), np.full((2, widest + 1), ending[0, 0], np.float32)
            _reach(odds, self.shape, self.tilts, self.tilt_of[:end], span, chance, work)
            row[:] = chance[ball % 2, states, WON - 1 :].mean(axis=0)
        return found

    def worth(self, ending: Floats, start: Start = OPENING, end: int | None = None) -> Floats:
        """[condition]: the expected ending[wickets down, runs needed] at the close, or at ball `end`.

        The last column of `ending` is for the runs that are needed at `start`.
        """
        found = self._worked_back(ending, start, end)
        return found[:, min(ending.shape[1], found.shape[1]) - 1]

    def reaching(self, one_short: float, start: Start = OPENING, end: int | None = None) -> Floats:
        """[condition, runs]: the chance of at least so many more runs. Ending one run short counts as `one_short`."""
        return self._worked_back(np.tile([1, one_short], (self.odds.shape[2], 1)), start, end)

    def totals(self, start: Start = OPENING, end: int | None = None) -> Floats:
        """[condition, runs]: the chance of exactly so many more runs, in a first innings."""
        return -np.diff(self.reaching(0, start, end), append=0)


def total_chances(odds: Floats, setting: InningsConditions, length: int | None = None) -> Floats:
    """[condition, runs]: the chance of each first-innings total."""
    return Chain(odds, setting, False, length).totals()


def chase_chances(odds: Floats, setting: InningsConditions, length: int | None = None) -> Floats:
    """[condition, runs]: the chance of beating each total. A tie counts as half."""
    return np.pad(Chain(odds, setting, True, length).reaching(0.5)[:, 1:], ((0, 0), (0, 1)))
