"""Who will play well next year: ratings on 1 January beside that year's results."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format, Gender
from selector.cricket.player import FULL_MEMBERS
from selector.evaluation.baselines import above_par
from selector.evaluation.walk import Year, faced_balls

FEWEST_BALLS = 60
DISCIPLINES = ("batting", "bowling")


def strong_competitions(gender: Gender, format: Format) -> list[str]:
    """Those in which players are judged. Ratings are taken in the first."""
    if format is Format.ODI:
        return ["odi"]
    return ["ipl", "bbl", "psl", "sa20", "ilt20"] if gender is Gender.MALE else ["wbbl", "wpl"]


def next_year(year: Year, rivals: dict[str, Floats]) -> pd.DataFrame:
    """A row for each player with a record, in each discipline: his `result`, and each rating's view of him.

    Each of `rivals` is rates[player, discipline].
    """
    records, leagues = year.records, strong_competitions(year.records.gender, year.format)
    matches = year.matches[year.matches["competition"].isin(leagues)]
    # Results are not adjusted for the opposition, so Associates' matches would flatter their players.
    strong = ~matches["international"] | matches[["team_0", "team_1"]].isin(FULL_MEMBERS).all(axis=1)
    balls = faced_balls(records, matches[strong])
    above, ratings = above_par(records, balls), {"selector": year.player_rates(leagues[0])} | rivals
    tables = []
    for axis, who in enumerate(("batter", "bowler")):
        count = records.per_player(balls[who])
        result = records.per_player(balls[who], above) / count.clip(1) * (-1) ** axis
        table = pd.DataFrame({"result": result} | {name: rates[:, axis] for name, rates in ratings.items()})
        judged = (count >= FEWEST_BALLS) & np.isfinite(table["selector"])
        tables.append(table[judged].assign(discipline=DISCIPLINES[axis], year=year.year))
    return pd.concat(tables, ignore_index=True)
