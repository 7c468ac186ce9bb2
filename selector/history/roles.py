"""From a player's habits to his role, and to the positions and overs that he is eligible for."""

from dataclasses import replace

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE, Format, bowling_quota
from selector.cricket.player import Basis, BowlingType, Player, Role, Style
from selector.history import catalogue
from selector.history.directory import People, to_date

REGULAR = 0.35  # the share of a full quota, on average, from which a player is a regular bowler
RARELY = 0.1  # a share of innings too small to count as a position that he plays
ALL_ROUNDERS_LOWEST = 7.9  # mean position

# What is presumed of a player known only by his role: position, highest, lowest, and share of a quota.
TYPICAL = {
    Role.BATTER: (4.0, 1, 7, 0.0),
    Role.KEEPER: (5.0, 1, 8, 0.0),
    Role.ALL_ROUNDER: (7.0, 4, 9, 0.6),
    Role.BOWLER: (10.0, 8, 11, 0.9),
}


def usual_overs(shares: Floats, format: Format) -> Floats:
    """[..., phase]: overs a match, from shares of his side's overs."""
    return np.asarray(shares.astype(float) * format.phase_lengths)


def workload_of(overs: Floats, format: Format) -> Floats:
    """Overs[..., phase] as a share of a full quota."""
    return np.asarray(overs.sum(axis=-1) / bowling_quota(format.overs)[0])


def usual_position(shares: Floats, workload: Floats | float) -> Floats:
    """The mean of shares[..., position]. One who has never batted is a tail-ender if he bowls."""
    shares = shares.astype(float)
    total = shares.sum(axis=-1)
    mean = shares @ np.arange(1, SIDE + 1) / np.maximum(total, 1e-9)
    return np.where(total > 0, mean, np.where(workload >= REGULAR, 10.0, 7.0))


def position_range(shares: Floats, usual: float) -> tuple[int, int]:
    """(highest, lowest) position that he may bat at, from shares[position] of his innings and his `usual` one.

    The top three are specialists; below them he may move a place either way.
    """
    if not shares.any():
        return round(usual) - 1, SIDE
    cumulative = np.cumsum(shares, dtype=float) / shares.sum(dtype=float)
    high, low = (int(np.searchsorted(cumulative, share)) + 1 for share in (RARELY, 1 - RARELY))
    highest = 1 if high <= 2 else high - (high > 4)
    return highest, SIDE if usual >= 7.5 else min(max(low, 2) + (usual > 3.9), SIDE)


def over_limits(overs: Floats, format: Format) -> tuple[int, tuple[int, ...]]:
    """The most overs that he may bowl, in all and in each phase: about 1.5 times his usual overs[phase]."""
    quota, _ = bowling_quota(format.overs)
    most = min(int(1.5 * overs.sum() + 0.6), quota)
    phases = np.minimum(1.4 * overs + 0.7, most).astype(int)
    if overs.sum() < REGULAR * quota:  # a part-timer's few death overs are seldom by choice
        phases[-1] = 0
    return most, tuple(phases.tolist())


def role_of(position: float, workload: float, keeper: bool) -> Role:
    if workload >= REGULAR:
        return Role.ALL_ROUNDER if position <= ALL_ROUNDERS_LOWEST else Role.BOWLER
    return Role.KEEPER if keeper else Role.BATTER


def player_of(people: People, row: int, format: Format) -> Player:
    """The `Player` at a row of the directory, with his role and limits in the format."""
    overs = usual_overs(people.bowling[row, format.axis], format)
    workload = float(workload_of(overs, format))
    position = float(usual_position(people.positions[row, format.axis], workload))
    return Player(
        str(people.id[row]),
        str(people.name[row]),
        role_of(position, workload, bool(people.keeper[row])),
        bool(people.keeper[row]),
        Style(people.style[row]) if people.style[row] else None,
        position,
        tuple(overs.tolist()),
        *position_range(people.positions[row, format.axis], position),
        *over_limits(overs, format),
        earliest_over=int(people.spans[row, format.axis, 0]),
        latest_over=int(people.spans[row, format.axis, 1]),
        country=str(people.country[row]),
        keeping=float(people.keeping[row]),
        last_played=to_date(people.last_played[row]),
        aliases=catalogue.listed(people.aliases[row]),
        scorecard_name=str(people.scorecard_name[row]),
        hand=str(people.hand[row]),
        bowling_arm=str(people.bowling_arm[row]),
        bowling_type=BowlingType(people.bowling_type[row]) if people.bowling_type[row] else None,
        birth_year=int(people.birth_year[row]) or None,
        fielding=(float(people.fielding[row, 0]), float(people.fielding[row, 1])),
    )


def newcomer(name: str, role: Role, format: Format, position: float | None = None) -> Player:
    """A player with no record."""
    typical, highest, lowest, workload = TYPICAL[role]
    overs = usual_overs(np.full(3, workload / 5), format)
    limits = over_limits(overs, format)
    return Player(
        None,
        name,
        role,
        role is Role.KEEPER,
        None,
        position or typical,
        tuple(overs.tolist()),
        highest,
        lowest,
        *limits,
        basis=Basis.REPLACEMENT,
    )


def recast(player: Player, role: Role, format: Format) -> Player:
    """The player in another role: a batter or a keeper stops bowling, and a new bowler gets a typical load."""
    changed, typical = (
        replace(player, role=role, keeper=player.keeper or role is Role.KEEPER),
        newcomer("", role, format),
    )
    if changed.bowls == player.bowls:
        return changed
    return replace(changed, most_overs=typical.most_overs, most_phase_overs=typical.most_phase_overs)
