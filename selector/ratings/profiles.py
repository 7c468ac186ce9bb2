"""What a rating hands to the engine. Each part is log-odds over the outcomes, and the parts of a ball add up."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import ArrayTable, Floats, Ints
from selector.cricket.formats import Format, OverShape
from selector.cricket.outcomes import EXTRA, OUTCOMES, RUN_OUT, RUNS, WICKET, WICKET_PRICE, chances

STAGE_ENDS = np.array([6, 12, 18, 30, 48, 72, 100, 150, 220])  # balls left
RATE_EDGES = np.geomspace(0.25, 4, 28)  # runs needed a ball
PRESSURES = (len(STAGE_ENDS) + 1, len(RATE_EDGES) + 1)


def pressure_cell(balls_left: Ints, needed: Ints | Floats) -> tuple[Ints, Ints]:
    """The stage of a chase and the band of its required rate."""
    return np.searchsorted(STAGE_ENDS, balls_left), np.searchsorted(RATE_EDGES, needed / balls_left)


def pressure_at(pressure: Floats, par: float) -> Floats:
    """A table of pressure[stage, rate, outcome] for where scoring is `par` times as quick as it was fitted for."""
    bands = np.arange(PRESSURES[1])
    felt = (bands - np.log(par) / np.log(RATE_EDGES[1] / RATE_EDGES[0])).clip(0, bands[-1])
    return np.asarray(np.maximum(1 - np.abs(felt[:, None] - bands), 0) @ pressure)


def plain_rates(odds: Floats, format: Format) -> Floats:
    """[..., 2]: the runs and the wickets in 100 balls spread over an innings, from log-odds[..., phase, outcome]."""
    chance = np.divide(format.phase_lengths, format.overs) @ chances(np.exp(odds))
    return np.asarray(100 * np.stack([chance @ RUNS, chance[..., WICKET] + chance[..., RUN_OUT]], axis=-1))


def shift_to(odds: Floats, wanted: Floats, format: Format) -> Floats:
    """[..., 1, outcome]: what to add to log-odds[..., phase, outcome] to give them the wanted `plain_rates`."""
    # By the root of a shot's runs: slow scorers have more dots, and still hit some boundaries.
    directions = np.array([np.where(np.arange(OUTCOMES) == EXTRA, 0, np.sqrt(RUNS)), np.eye(OUTCOMES)[WICKET]])
    shift = np.zeros((*odds.shape[:-2], 1, OUTCOMES))
    for _ in range(12):
        now = np.log(plain_rates(odds + shift, format))
        slopes = np.stack([np.log(plain_rates(odds + shift + 1e-5 * way, format)) - now for way in directions], axis=-1)
        steps = np.linalg.solve(slopes / 1e-5, (np.log(wanted) - now)[..., None])
        shift += steps.clip(-0.5, 0.5).swapaxes(-1, -2) @ directions
    return shift


def net_of(rates: Floats, format: Format) -> Floats:
    """The runs of `plain_rates`, less the price of the wickets."""
    return np.asarray(rates @ np.array([1.0, -WICKET_PRICE[format]]))


def net_rate(odds: Floats, format: Format) -> Floats:
    return net_of(plain_rates(odds, format), format)


@dataclass(frozen=True)
class Batting(ArrayTable):
    odds: Floats  # [batter, phase, outcome]
    against_spin: Floats  # [batter, outcome]: against spin less against pace
    left_handed: Floats  # [batter]: 1 for a left-hander and 0 for a right-hander, less the usual share of left-handers


@dataclass(frozen=True)
class Bowling(ArrayTable):
    odds: Floats  # [bowler, phase, outcome]
    spin: Floats  # [bowler, phase]: 1 for spin, 0 for pace, and between for a mixture
    against_left: Floats  # [bowler, outcome]: to a left-hander less to a right-hander


@dataclass(frozen=True)
class Profiles:
    batting: Batting
    bowling: Bowling

    @property
    def odds(self) -> tuple[Floats, Floats]:
        return self.batting.odds, self.bowling.odds


@dataclass(frozen=True)
class InningsConditions:
    """All that acts on an innings but the players."""

    odds: Floats  # [wickets down, over, outcome]: the situation, competition, ground and home advantage
    phases: Ints  # [over]
    turn: Floats  # [outcome]: the ground's effect on spin less that on pace
    conditions: Floats  # [condition, outcome]: the pitch and the day
    weights: Floats  # [condition]
    carry: float  # the chance that the chase has the same condition, and not one drawn afresh
    pressure: Floats  # [stage, rate, outcome]: added in a chase
    over: OverShape

    @property
    def overs(self) -> int:
        return len(self.phases)
