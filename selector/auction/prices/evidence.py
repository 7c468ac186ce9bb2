"""What bidders can see of a player before an auction, as named columns of about unit size."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from selector.auction.prices.features import Columns, record_features
from selector.cricket.arrays import Flags, Floats
from selector.cricket.player import Player
from selector.ratings.model import Model

UNIFORM_SHARE = (
    0.9  # where this share of a list has one base price, that is the league's floor and not the players' choice
)
NUMBERED_SET = re.compile(r"([a-z]+) ?([0-9]{0,2})", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Evidence:
    columns: Columns
    bases: Floats  # [player]: 0 for one who has no base price
    chose_base: Flags  # [player]: whether he chose it, so that it is evidence of his price
    in_set: Flags  # [player]: whether he is in a numbered set, such as M1


def evidence_of(players: Sequence[Player], model: Model, competition: str) -> Evidence:
    bases = np.array([player.listing.base_price or 0 for player in players], float)
    counts = Counter(bases[bases > 0].tolist())
    chose_base = (bases > 0) & (max(counts.values(), default=0) < UNIFORM_SHARE * counts.total())
    marquee, number = np.array([_set_of(player.listing.set) for player in players], float).T
    columns = record_features(players, model, competition) | {"marquee": marquee, "late set": np.log(number.clip(1))}
    return Evidence(columns, bases, chose_base, chose_base & (number > 0))


def _set_of(name: str) -> tuple[bool, int]:
    """Whether a set is a marquee one, and which of its kind it is: 0 unless it is named like M1 or UBA2."""
    if not (found := NUMBERED_SET.fullmatch(name.strip())):
        return False, 0
    marquee = found[1].upper() in ("M", "MARQUEE")
    return marquee, 1 if marquee else int(found[2] or 0)
