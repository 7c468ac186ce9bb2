"""Matches and players grouped by the standard of play."""

from typing import Any

import numpy as np

from selector.cricket.arrays import Flags
from selector.cricket.formats import Format
from selector.cricket.player import FULL_MEMBERS
from selector.history import catalogue

NATIONS = "nations"
KINDS = ("international", "associate", "franchise", "domestic")


def is_international(competition: str) -> bool:
    return competition in catalogue.INTERNATIONALS.values()


def circuit_of(competition: str, format: Format, *teams: str) -> str:
    """Matches that share a scoring level: a competition, with Associates' internationals set apart."""
    associate = is_international(competition) and not FULL_MEMBERS.issuperset(teams)
    return f"{format}:{competition}{':associate' if associate else ''}"


def match_circuits(matches: Any) -> list[str]:
    """For a frame of the records' matches."""
    formats = np.array(list(Format), object)[matches["format"]]
    return list(map(circuit_of, matches["competition"], formats, matches["team_0"], matches["team_1"], strict=True))


def with_associate(matches: Any) -> Flags:
    return np.array([kind_of(circuit) == "associate" for circuit in match_circuits(matches)], bool)


def is_top_level(matches: Any) -> Flags:
    """For a frame of the records' matches: those of franchise leagues, and those between Full Members."""
    return np.array([kind_of(circuit) in ("international", "franchise") for circuit in match_circuits(matches)], bool)


def format_of(circuit: str) -> Format:
    return Format(circuit.split(":")[0])


def spread_group(kind: str, format: Format) -> str:
    """Matches whose totals are about equally hard to forecast. Little is known of many Associates' players."""
    return kind if kind == "associate" else format


def kind_of(circuit: str) -> str:
    """One of KINDS. The engine's chances are calibrated for each, as sides are more evenly matched in some."""
    _, competition, *associate = circuit.split(":")
    return "associate" if associate else catalogue.competition(competition).kind


def level_of(competition: str, team: str) -> str:
    """Players presumed alike until they show otherwise: a nation's, a domestic side's or a franchise league's.

    Franchises share one market for players, so they share a level. Domestic sides differ as nations do.
    """
    if is_international(competition):
        return f"{NATIONS}:{team}"
    return f"{competition}:{team if catalogue.competition(competition).kind == 'domestic' else ''}"


def wider_level(level: str) -> str:
    """The level that stands in for a team with no record. A nation that has none is a new Associate."""
    group, team = level.split(":", 1)
    return f"{group}:{'new' if group == NATIONS and team not in FULL_MEMBERS else ''}"
