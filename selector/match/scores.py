"""The chain with a runs axis: the chance of scoring at least so many, for a first innings or a chase."""

from functools import cache

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import BALLS_PER_OVER
from selector.cricket.outcomes import DOT, EXTRA, FOUR, ONE, OUTCOMES, RUN_OUT, SIX, THREE, TWO, WICKET
from selector.ratings.profiles import PRESSURES, Setting, pressure_cell
from solvers.jit import inlined, kernel

WON = 8  # slots at the start of the runs axis for "none needed", as one ball can overshoot by six and an extra
BLOCK = 32  # the runs axis is worked in blocks, which suits vector instructions
NEGLIGIBLE = 1e-8  # the axis is extended once the chance near its end passes this


@inlined
def _face(
    odds: Floats, tilt: Floats, later: Floats, rows: tuple[int, int, int, int], top: int, work: Floats, now: Floats
) -> None:
    """One ball: now[needed] from the rows of `later` for the same striker, a crossing, and either batter out."""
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
    for n in range(top):  # an extra comes first, and leaves one fewer to get from the ball
        now[n + WON] = work[0, n + 1] + work[1, n] * (work[0, n] - work[0, n + 1])


@inlined
def _state(newest: int, survivor: int, facing: int) -> int:
    """`facing` is 0 when the newest batter is at the striker's end."""
    return newest * (newest - 1) + 2 * survivor + facing


@kernel
def _reach(odds: Floats, tilts: Floats, tilt_of: Ints, chance: Floats, work: Floats) -> None:
    """Works chance[balls bowled % 2, state, WON - 1 + needed] back from the end of the innings to its start."""
    size, balls, widest = odds.shape[1], len(tilt_of), tilts.shape[2]
    top = np.full(size + 1, BLOCK)
    for ball in range(balls - 1, -1, -1):
        now, later, tilt = chance[ball % 2], chance[1 - ball % 2], tilts[tilt_of[ball]]
        change_ends = int(ball > 0 and ball % BALLS_PER_OVER == 0)
        for newest in range(min(size - 1, ball + 1), 0, -1):
            width = top[newest] = max(top[newest], top[newest + 1])
            for survivor in range(newest):
                gone = (_state(newest + 1, survivor, 0), _state(newest + 1, newest, 0))
                for facing in range(2):
                    state = _state(newest, survivor, facing)
                    striker = odds[ball // BALLS_PER_OVER, survivor if facing else newest, newest - 1]
                    rows = (state, state ^ 1, gone[facing], gone[1 - facing])
                    _face(striker, tilt, later, rows, width, work, now[state ^ change_ends])
                    if now[state ^ change_ends, width] > NEGLIGIBLE:
                        top[newest] = min(width + BLOCK, widest)


def _most_runs(overs: int) -> int:
    """A total that no real innings nears: 512 in T20, and 800 in fifty overs."""
    return (10 * overs + 320) // BLOCK * BLOCK


def _chances(odds: Floats, tilts: Floats, tilt_of: Ints, one_short: float) -> Floats:
    size, widest = odds.shape[2], tilts.shape[2]
    reached = np.ones((odds.shape[1], widest + 1))
    for condition, row in enumerate(reached):
        chance = np.zeros((2, size * (size + 1), WON + widest), np.float32)
        chance[..., :WON], chance[..., WON] = 1, one_short
        _reach(odds[:, condition].astype(np.float32), tilts, tilt_of, chance, np.ones((2, widest + 1), np.float32))
        row[1:] = chance[0, 1, WON:]  # state 1: no wicket down, and the first batter facing
    return reached


def total_chances(odds: Floats) -> Floats:
    """[condition, runs]: the chance of each first-innings total, from `ball_odds` for a batting order."""
    level = np.ones((1, OUTCOMES, _most_runs(len(odds))), np.float32)
    at_least = _chances(odds, level, np.zeros(len(odds) * BALLS_PER_OVER, np.int64), 0)
    return -np.diff(at_least, append=0)


@cache
def _pressure_cells(overs: int) -> Ints:
    """[ball, outcome, needed - 1]: flat places in a table of pressure[stage, rate, outcome]."""
    left = np.arange(overs * BALLS_PER_OVER, 0, -1)[:, None]
    cell = np.ravel_multi_index(pressure_cell(left, np.arange(1, _most_runs(overs) + 1)), PRESSURES)
    return np.asarray(cell[:, None] * OUTCOMES + np.arange(OUTCOMES)[:, None])


def chase_chances(odds: Floats, setting: Setting) -> Floats:
    """[condition, runs]: the chance of beating each total. A tie counts as half."""
    tilts = np.exp(setting.pressure, dtype=np.float32).take(_pressure_cells(setting.overs))
    return np.pad(_chances(odds, tilts, np.arange(len(tilts)), 0.5)[:, 1:], ((0, 0), (0, 1)))
