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
    """Each player's job, from his median position (NaN if he never batted), his share of a quota and his style."""
    bowler = np.where(position <= LOWEST_ALL_ROUNDER, ALL_ROUNDER, np.where(spin > 0.5, SPIN, PACE))
    batter = np.select([position <= LOWEST_TOP, position <= LOWEST_MIDDLE], [TOP, MIDDLE], FINISHER)
    return np.where(workload >= BOWLS, bowler, batter)


@dataclass(frozen=True)
class Destination:
    """Where the players are to play next."""

    gender: Gender
    format: Format
    weight: Floats | float  # the weight of that level
    international: Floats | bool
    matches: Floats | float = 0.0  # how many each has already played there


def clues(dossiers: Dossiers, levels: Levels, step: Destination) -> Floats:
    """[player, clue]: the features from which a job is predicted, with NaN for what is not known."""
    rates, workload = dossiers.rates(levels), dossiers.per("quotas", "matches")
    columns = [
        *dossiers.positions.cumsum(axis=1).T[1:-2],
        dossiers.position,
        *dossiers.overs.T,
        np.sqrt(dossiers.overs @ step.format.phase_lengths / step.format.overs),
        *(dossiers.spin, dossiers.keeper),
        *(
            np.log1p(dossiers["matches"]),
            dossiers.per("innings", "matches", 0.7),
            dossiers.per("outs", "innings", 0.75, 2),
        ),
        *(np.sqrt(dossiers.per("stay", "matches")), np.sqrt(dossiers.per("stay", "innings", 0.1))),
        *(dossiers.per("boundary_runs", "runs", 0.5, 30), np.sqrt(dossiers.per("stumpings", "matches"))),
        *(workload, np.sqrt(workload)),
        *rates.T,
        np.log(step.weight) - dossiers.per("standard", "matches", prior=1e-9),
        *(np.log(step.weight), step.international, np.log1p(step.matches)),
        *(step.gender is Gender.FEMALE, step.format.axis),
    ]
    return np.column_stack(np.broadcast_arrays(*columns)).astype(float)


def inputs(features: Floats, mean: Floats, spread: Floats) -> Floats:
    """The network's inputs: the features standardised, and then a flag for each that says whether it is unknown."""
    return np.hstack([np.nan_to_num((features - mean) / spread).clip(-4, 4), np.isnan(features)])


def with_style(chances: Floats, spin: Floats) -> Floats:
    """Chances[player, job] in which a bowler keeps his own style, where it is known."""
    by_style = chances[:, PACE:].sum(axis=1, keepdims=True) * np.column_stack([1 - spin, spin])
    return np.hstack([chances[:, :PACE], np.where(np.isnan(by_style), chances[:, PACE:], by_style)])


def job_chances(dossiers: Dossiers, levels: Levels, step: Destination) -> Floats:
    """[player, job]: the chance of each job, from a small neural network that is trained to allow missing clues.

    For one whose habits are known, its chances are averaged with those of a multinomial logit.
    """
    fitted = {name: np.array(values) for name, values in constants()["jobs"].items()}
    network_inputs = inputs(clues(dossiers, levels, step), fitted["mean"], fitted["spread"])
    hidden = np.tanh(network_inputs @ fitted["hidden"] + fitted["hidden_bias"])
    odds = np.exp(
        [hidden @ fitted["out"] + fitted["out_bias"], network_inputs @ fitted["logit"] + fitted["logit_bias"]]
    )
    chances = odds / odds.sum(axis=2, keepdims=True)
    return with_style(np.where(np.isnan(dossiers.overs[:, :1]), chances[0], chances.mean(axis=0)), dossiers.spin)
