"""What is presumed of a player before his own figures count: his role, level, kind and career."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format
from selector.cricket.player import FULL_MEMBERS, Style
from selector.history import catalogue
from selector.history.directory import People
from selector.history.records import Records
from selector.history.roles import usual_overs, usual_position, workload_of
from selector.ratings.ball.careers import Careers, careers_of, newcomers_career
from selector.ratings.circuits import NATIONS, level_of, wider_level
from selector.ratings.matchups import bowling_kinds, hand_numbers


@dataclass(frozen=True)
class Traits:
    """A row for each player, then for a newcomer at each batting position, then for an opener at each level.

    The added rows have no balls, so their ratings are the priors. Newcomers alternate between pace and spin.
    """

    position: Floats  # [row, format]
    spin: Ints
    hand: Ints  # a place in HANDS
    bowling_kind: Ints  # a place in BOWLING_KINDS
    levels: dict[str, sparse.csr_array]  # term -> [row, coefficient], by the share of his matches at each level
    level_names: pd.Index
    level_shares: sparse.csr_array  # [row, level]
    career: Ints  # [row, format]: his cell in CAREERS over the year to come
    careers: Careers


def _level_terms(names: pd.Index, matches: Floats) -> dict[str, sparse.csr_array]:
    """[level, coefficient] for each of the groupings that a level's standard is drawn from."""
    group, team = (np.array(part) for part in zip(*(name.split(":", 1) for name in names), strict=True))
    nation = group == NATIONS
    full_member = nation & np.isin(team, ["", *FULL_MEMBERS])
    associate = nation & ~full_member
    domestic = ~nation & np.array([catalogue.competition(key).kind == "domestic" for key in group])
    # Associates range from World Cup sides to beginners, and the weaker ones play less.
    tiers = [full_member, associate, domestic, ~nation & ~domestic, associate * np.log1p(matches) / 4]
    terms = {
        "tier": np.column_stack(tiers),
        "level": pd.get_dummies(np.where(nation, names, group)).to_numpy(float),
        "club": np.diag(1.0 * (domestic & (team != ""))),
    }
    return {name: sparse.csr_array(matrix) for name, matrix in terms.items()}


def traits_of(records: Records, people: People, weight: Floats) -> Traits:
    sheet = records.appearances.drop_duplicates(["match", "player"])
    player = sheet["player"].to_numpy()
    level, names = pd.Series(list(map(level_of, sheet["competition"], sheet["team"], strict=True))).factorize()
    names = names.append(names.map(wider_level)).append(pd.Index([f"{NATIONS}:"])).unique()
    level_matches = np.bincount(level, weight[sheet["match"]], len(names)) / SIDE
    share = weight[sheet["match"]] / records.per_player(player, weight[sheet["match"]])[player]
    levels = sparse.csr_array((share, (player, level)), (len(records.players), len(names)))

    careers, added = careers_of(records, people), SIDE + len(names)
    overs = np.stack([workload_of(usual_overs(people.bowling[:, f.axis], f), f) for f in Format], axis=1)
    positions = np.concatenate([np.arange(1, SIDE + 1), np.ones(len(names))])
    shares = sparse.vstack([levels, sparse.csr_array((SIDE, len(names))), sparse.eye_array(len(names))], "csr")
    return Traits(
        position=np.vstack([usual_position(people.positions, overs), np.tile(positions[:, None], len(Format))]),
        spin=np.concatenate([people.style == Style.SPIN, np.arange(SIDE) % 2, np.zeros(len(names), int)]),
        hand=np.pad(hand_numbers(people.hand), (0, added)),
        bowling_kind=np.pad(bowling_kinds(people.bowling_arm, people.bowling_type), (0, added)),
        levels={name: shares @ term for name, term in _level_terms(names, level_matches).items()},
        level_names=names,
        level_shares=shares,
        career=np.vstack([careers.ahead, np.full((added, len(Format)), newcomers_career())]),
        careers=careers,
    )
