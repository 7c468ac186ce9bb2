"""The job that a player will be given in a side, and the chance of each."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Format, Gender
from selector.history.catalogue import DATA
from selector.ratings.scouting.dossiers import Dossiers
from selector.ratings.scouting.levels import Levels

JOBS = ("top order", "middle order", "finisher", "all-rounder", "pace", "spin")
TOP, MIDDLE, FINISHER, ALL_ROUNDER, PACE, SPIN = range(len(JOBS))
BOWLS = 0.25  # of a quota, on average: an over a match in T20
LOWEST_TOP, LOWEST_MIDDLE, LOWEST_ALL_ROUNDER = 3, 5, 7
CONSTANTS = DATA / "scouting.json"


@cache
def constants() -> dict[str, Any]:
    """What `benchmarks/scouting.py --fit` fitted on matches before 2021."""
    return dict(json.loads(CONSTANTS.read_text(encoding="utf-8")))


def job_of(position: Floats, workload: Floats, spin: Floats) -> Ints:
    """From his median position, which is NaN if he never batted, and the share of a quota that he bowls."""
    bowler = np.where(position <= LOWEST_ALL_ROUNDER, ALL_ROUNDER, np.where(spin > 0.5, SPIN, PACE))
    batter = np.select([position <= LOWEST_TOP, position <= LOWEST_MIDDLE], [TOP, MIDDLE], FINISHER)
    return np.where(workload >= BOWLS, bowler, batter)


@dataclass(frozen=True)
class Step:
    """Where the players are to play next."""

    gender: Gender
    format: Format
    weight: Floats | float  # of that level
    international: Floats | bool
    matches: Floats | float = 0.0  # that each has had there


def clues(who: Dossiers, levels: Levels, step: Step) -> Floats:
    """[player, clue], with NaN for what is not known."""
    rates, workload = who.rates(levels), who.per("quotas", "matches")
    columns = [
        *who.positions.cumsum(axis=1).T[1:-2],
        who.position,
        *who.overs.T,
        np.sqrt(who.overs @ step.format.phase_lengths / step.format.overs),
        *(who.spin, who.keeper),
        *(np.log1p(who["matches"]), who.per("innings", "matches", 0.7), who.per("outs", "innings", 0.75, 2)),
        *(np.sqrt(who.per("stay", "matches")), np.sqrt(who.per("stay", "innings", 0.1))),
        *(who.per("boundary_runs", "runs", 0.5, 30), np.sqrt(who.per("stumpings", "matches"))),
        *(workload, np.sqrt(workload)),
        *rates.T,
        np.log(step.weight) - who.per("standard", "matches", prior=1e-9),
        *(np.log(step.weight), step.international, np.log1p(step.matches)),
        *(step.gender is Gender.FEMALE, step.format.axis),
    ]
    return np.column_stack(np.broadcast_arrays(*columns)).astype(float)


def inputs(found: Floats, mean: Floats, spread: Floats) -> Floats:
    """Clues on one scale, each beside a flag for being unknown."""
    return np.hstack([np.nan_to_num((found - mean) / spread).clip(-4, 4), np.isnan(found)])


def with_style(chances: Floats, spin: Floats) -> Floats:
    """Chances[player, job] in which a bowler keeps his own style, where it is known."""
    by_style = chances[:, PACE:].sum(axis=1, keepdims=True) * np.column_stack([1 - spin, spin])
    return np.hstack([chances[:, :PACE], np.where(np.isnan(by_style), chances[:, PACE:], by_style)])


def job_chances(who: Dossiers, levels: Levels, step: Step) -> Floats:
    """[player, job], by a small neural network that has learnt to do without any of the clues.

    For one whose habits are known, its chances are averaged with those of a multinomial logit.
    """
    fitted = {name: np.array(values) for name, values in constants()["jobs"].items()}
    given = inputs(clues(who, levels, step), fitted["mean"], fitted["spread"])
    hidden = np.tanh(given @ fitted["hidden"] + fitted["hidden_bias"])
    odds = np.exp([hidden @ fitted["out"] + fitted["out_bias"], given @ fitted["logit"] + fitted["logit_bias"]])
    chances = odds / odds.sum(axis=2, keepdims=True)
    return with_style(np.where(np.isnan(who.overs[:, :1]), chances[0], chances.mean(axis=0)), who.spin)
