"""What is presumed of a player before his own figures count: his role, his level and his experience."""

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
from selector.ratings.circuits import NATIONS, level_of, wider_level

MATCHES_PLAYED = np.array([2, 6, 15, 35, 80, 180])
YEARS_PLAYED = np.array([1, 3, 6, 9, 12, 15, 18])
CAREERS = (len(MATCHES_PLAYED) + 1, len(YEARS_PLAYED) + 1)
NEWCOMERS_MATCHES = 3  # a newcomer is rated as he would be a few matches into his first season


@dataclass(frozen=True)
class Traits:
    """A row for each player, then for a newcomer at each batting position, then for an opener at each level.

    The added rows have no balls, so their ratings are the priors. Newcomers alternate between pace and spin.
    """

    position: Floats  # [row, format]
    workload: Floats  # [row, format]: the share of a full quota that he bowls
    spin: Ints
    levels: dict[str, sparse.csr_array]  # term -> [row, coefficient], by the share of his matches at each level
    level_names: pd.Index
    level_shares: sparse.csr_array  # [row, level]
    career: Ints  # [row]: his cell in CAREERS over the year to come
    careers: pd.Series  # the same, by match and player

    def career_in(self, match: Ints, player: Ints) -> Ints:
        return np.asarray(self.careers.reindex(pd.MultiIndex.from_arrays([match, player]), fill_value=0))


def _career(matches: Floats, years: Floats) -> Ints:
    cell = (np.searchsorted(MATCHES_PLAYED, matches, "right"), np.searchsorted(YEARS_PLAYED, years))
    return np.asarray(np.ravel_multi_index(cell, CAREERS))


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
    player, age = sheet["player"].to_numpy(), records.age[sheet["match"]]
    level, names = pd.Series(list(map(level_of, sheet["competition"], sheet["team"], strict=True))).factorize()
    names = names.append(names.map(wider_level)).append(pd.Index([f"{NATIONS}:"])).unique()
    level_matches = np.bincount(level, weight[sheet["match"]], len(names)) / SIDE
    share = weight[sheet["match"]] / records.per_player(player, weight[sheet["match"]])[player]
    levels = sparse.csr_array((share, (player, level)), (len(records.players), len(names)))

    debut = np.zeros(len(records.players))
    np.maximum.at(debut, player, age)
    careers = _career(sheet.groupby("player").cumcount().to_numpy(), debut[player] - age)
    career = _career(records.per_player(player) + NEWCOMERS_MATCHES, debut + 0.5)

    added = SIDE + len(names)
    overs = np.stack([workload_of(usual_overs(people.bowling[:, f.axis], f), f) for f in Format], axis=1)
    positions = np.concatenate([np.arange(1, SIDE + 1), np.ones(len(names))])
    shares = sparse.vstack([levels, sparse.csr_array((SIDE, len(names))), sparse.eye_array(len(names))], "csr")
    return Traits(
        position=np.vstack([usual_position(people.positions, overs), np.tile(positions[:, None], len(Format))]),
        workload=np.vstack([overs.clip(max=1), np.full((added, len(Format)), 0.75)]),
        spin=np.concatenate([people.style == Style.SPIN, np.arange(SIDE) % 2, np.zeros(len(names), int)]),
        levels={name: shares @ term for name, term in _level_terms(names, level_matches).items()},
        level_names=names,
        level_shares=shares,
        career=np.concatenate([career, _career(np.full(added, NEWCOMERS_MATCHES), np.zeros(added))]),
        careers=pd.Series(careers, pd.MultiIndex.from_frame(sheet[["match", "player"]])),
    )
