"""The features that the papers' match classifiers use to compare two sides, as known before the day of a match.

Jayanth et al. (2018) compare six divisions by the ranking index. Jhanwar and Pudi (2016) compare whole sides.
"""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Flags
from selector.cricket.formats import BALLS_PER_OVER, DIVISIONS, ORDER_DIVISIONS, SIDE
from selector.history.ledger import Ledger
from selector.history.records import ROLE_MATCHES
from selector.history.totals import FIGURES
from selector.ratings.indices import measures
from selector.ratings.indices.scores import INDEX_DAYS

OWN, TEAM = ["player", "format"], ["match", "side"]
UNKNOWN_POSITION = 7.0


def division_leads(cards: Ledger, sides: pd.DataFrame, spin: Flags, days: int = INDEX_DAYS) -> pd.DataFrame:
    """A row a match: side 0's mean ranking index in each of the DIVISIONS, less side 1's.

    `sides` has a row for each `player` of each `match` and `side`, with the `day` and `format`.
    `spin` says, for each of those rows, whether the player bowls spin.
    """
    index = measures.ranking_index(*(cards.before(sides, by, FIGURES, days) for by in (OWN, ["format"])))
    role = cards.before(sides, OWN, ["position", "innings", "matches", "balls_bowled"], last=ROLE_MATCHES)
    usual = np.nan_to_num(measures.ratio(role["position"], role["innings"]), nan=UNKNOWN_POSITION)
    order = sides.assign(usual=usual).sort_values(["usual", "player"]).groupby(TEAM).cumcount()[sides.index]
    bowls = role["balls_bowled"] >= BALLS_PER_OVER * role["matches"].clip(lower=1)
    batting = sides.assign(division=ORDER_DIVISIONS[order.clip(upper=SIDE - 1)], index=index["batting_index"])
    bowling = sides.assign(division=ORDER_DIVISIONS[-1] + 1 + spin, index=index["bowling_index"])[bowls]
    means = (
        pd.concat([batting[order < SIDE], bowling]).fillna({"index": 0}).groupby([*TEAM, "division"])["index"].mean()
    )
    table = means.unstack().reindex(columns=range(len(DIVISIONS))).fillna(0).set_axis(DIVISIONS, axis=1)
    return table.xs(0, level="side") - table.xs(1, level="side")


def relative_strengths(cards: Ledger, sides: pd.DataFrame) -> pd.Series:
    """For each match, side 0's batting strength divided by side 1's bowling strength, less the reverse ratio."""
    career, recent = (cards.before(sides, OWN, FIGURES, last=last) for last in (None, measures.RECENT_MATCHES))
    parts = {"career": measures.career_score(career), "recent": measures.recent_score(recent)}
    scores = pd.DataFrame(parts | {"bowling": measures.bowler_score(career)}, sides.index).fillna(0)
    best = scores.groupby(sides["match"]).transform("max")
    scores["batting"] = measures.batter_score(scores["career"], scores["recent"], best["career"], best["recent"])
    scores = scores[["batting", "bowling"]]
    shares = (scores / scores.groupby(sides["match"]).transform("max")).fillna(0)
    sums = shares.groupby([sides["match"], sides["side"]]).sum()
    first, second = sums.xs(0, level="side"), sums.xs(1, level="side")
    # A side whose bowlers have no record would make the ratio infinite.
    return first["batting"] / second["bowling"].clip(lower=0.25) - second["batting"] / first["bowling"].clip(lower=0.25)


def match_features(cards: Ledger, sides: pd.DataFrame, spin: Flags, matches: pd.DataFrame) -> pd.DataFrame:
    """A row a match: the `toss` and `venue` given in `matches`, the division leads, and the relative `strength`.

    Every feature changes sign when the sides change places.
    """
    leads = division_leads(cards, sides, spin).assign(strength=relative_strengths(cards, sides))
    return matches[["toss", "venue"]].join(leads).fillna(0)
