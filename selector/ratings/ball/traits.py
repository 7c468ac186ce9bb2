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
from selector.history.roles import usual_overs, usual_position
from selector.ratings.circuits import level_of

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
    levels: sparse.csr_array  # [row, level]: the share of his matches
    level_names: pd.Index
    tiers: sparse.csr_array  # [level, tier]: full member, Associate, franchise league or domestic
    career: Ints  # [row]: his cell in CAREERS over the year to come
    careers: pd.Series  # the same, by match and player

    def career_in(self, match: Ints, player: Ints) -> Ints:
        return np.asarray(self.careers.reindex(pd.MultiIndex.from_arrays([match, player]), fill_value=0))


def _career(matches: Floats, years: Floats) -> Ints:
    cell = (np.searchsorted(MATCHES_PLAYED, matches, "right"), np.searchsorted(YEARS_PLAYED, years))
    return np.asarray(np.ravel_multi_index(cell, CAREERS))


def _tier(level: str, international: bool) -> int:
    if international:
        return int(level not in FULL_MEMBERS)
    return 2 + (catalogue.competition(level).kind == "domestic")


def traits_of(records: Records, people: People, weight: Floats) -> Traits:
    sheet = records.appearances.drop_duplicates(["match", "player"])
    player, age = sheet["player"].to_numpy(), records.age[sheet["match"]]
    level, names = pd.Series(list(map(level_of, sheet["competition"], sheet["team"]))).factorize()
    international = sheet["international"].groupby(level).first()
    share = weight[sheet["match"]] / records.per_player(player, weight[sheet["match"]])[player]
    levels = sparse.csr_array((share, (player, level)), (len(records.players), len(names)))

    debut = np.zeros(len(records.players))
    np.maximum.at(debut, player, age)
    careers = _career(sheet.groupby("player").cumcount().to_numpy(), debut[player] - age)
    career = _career(records.per_player(player) + NEWCOMERS_MATCHES, debut + 0.5)

    added = SIDE + len(names)
    overs = np.stack([usual_overs(people.bowling[:, f.axis], f).sum(axis=1) * 5 / f.overs for f in Format], axis=1)
    positions = np.concatenate([np.arange(1, SIDE + 1), np.ones(len(names))])
    return Traits(
        position=np.vstack([usual_position(people.positions, overs), np.tile(positions[:, None], len(Format))]),
        workload=np.vstack([overs.clip(max=1), np.full((added, len(Format)), 0.75)]),
        spin=np.concatenate([people.style == Style.SPIN, np.arange(SIDE) % 2, np.zeros(len(names), int)]),
        levels=sparse.vstack([levels, sparse.csr_array((SIDE, len(names))), sparse.eye_array(len(names))], "csr"),
        level_names=names,
        tiers=sparse.eye_array(4, format="csr")[list(map(_tier, names, international))],
        career=np.concatenate([career, _career(np.full(added, NEWCOMERS_MATCHES), np.zeros(added))]),
        careers=pd.Series(careers, pd.MultiIndex.from_frame(sheet[["match", "player"]])),
    )
