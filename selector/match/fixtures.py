"""Forecasting a match between two named sides, who bat and bowl as they usually do."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE
from selector.cricket.player import Player, Role
from selector.history.roles import newcomer, player_of
from selector.match.forecast import Innings
from selector.match.innings import Attack
from selector.match.stage import Stage
from selector.ratings.profiles import Batting, Bowling
from selector.ratings.registry import Rating


@dataclass(frozen=True)
class UsualSide:
    batting: Batting  # in order
    bowling: Bowling
    shares: Floats  # [bowler, phase]


def _named_players(stage: Stage, ids: Sequence[str]) -> list[Player]:
    """Players with no record, and any missing from a short list, fill the positions that the rest leave open."""
    people = stage.model.directory.people
    known = [player_of(people, row, stage.format) for id in sorted(ids) if (row := people.row(id)) is not None]
    vacant = list(range(1, max(len(ids), SIDE) + 1))
    for player in known:
        vacant.remove(min(vacant, key=lambda position: abs(position - player.usual_position)))
    roles = [Role.BATTER if at < 6 else Role.ALL_ROUNDER if at < 8 else Role.BOWLER for at in vacant]
    return known + [newcomer("", role, stage.format, min(at, SIDE)) for role, at in zip(roles, vacant, strict=True)]


def usual_side(stage: Stage, side: int, ids: Sequence[str], rating: Rating) -> UsualSide:
    """The order of the list is ignored: in a match file it is the order in which they went on to bat."""
    players = _named_players(stage, ids)
    profiles = rating(stage.model, players, stage.format, stage.level(side))
    order = np.argsort([player.usual_position for player in players], kind="stable")[:SIDE]
    overs = np.array([player.usual_overs for player in players]) + 1e-3
    for _ in range(5):  # scale to fill each phase, and to keep each bowler within his fifth of the innings
        overs *= stage.format.phase_lengths / overs.sum(axis=0)
        overs /= np.maximum(1, overs.sum(axis=1, keepdims=True) * 5 / stage.format.overs)
    return UsualSide(profiles.batting.take(order), profiles.bowling, overs / overs.sum(axis=0))


def usual_innings(stage: Stage, ids: Sequence[Sequence[str]], rating: Rating) -> list[Innings]:
    """Each team's innings, from the ids of each team's players."""
    sides = [usual_side(stage, side, ids[side], rating) for side in (0, 1)]
    settings = [stage.setting(side) for side in (0, 1)]
    return [
        Innings(batters.batting, Attack.shared(fielders.bowling, fielders.shares, setting), setting)
        for batters, fielders, setting in zip(sides, sides[::-1], settings, strict=True)
    ]
