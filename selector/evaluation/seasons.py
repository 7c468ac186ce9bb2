"""How each player's year went, beside what a rating on 1 January expected of it.

Only franchise leagues and matches between Full Members count, unless there are none. A ball's *net* is its runs less
the price of a bowler's wicket, and everything is measured against *par*: the mean for that competition, year and over.
"""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Flags
from selector.evaluation.walk import BacktestYear
from selector.history.records import Records
from selector.ratings.circuits import is_top_level
from selector.ratings.offsets import SIGNS
from selector.ratings.registry import Rating
from selector.ratings.signals import above_par

WHO = ("batter", "bowler")  # by discipline
OPENING_MATCHES = 2  # of a side's season: one who plays in none of them is a stand-in


def judged_balls(year: BacktestYear, rating: Rating | None = None) -> pd.DataFrame:
    """The year's balls at the top level, each with its `result` above par and its `miss`, per 100 balls.

    The miss is the part of the result that the rating did not expect, given the opponent, the ground and the state of
    the match. Both are to the batter's credit.
    """
    chosen = is_top_level(year.records.matches)[year.balls["match"]]
    chosen |= not chosen.any()
    balls, net = year.balls[chosen], year.net_runs[chosen]
    figures = pd.DataFrame({"result": net, "miss": net - year.expected_net_runs(rating)[chosen]})
    return balls.join(100 * above_par(year.records, balls, figures))


def player_years(balls: pd.DataFrame, axis: int) -> pd.DataFrame:
    """By player, from `judged_balls`: his `balls`, his mean `result` and `miss`, and the variance that is `luck`."""
    by_player = balls.groupby(WHO[axis])
    table = (SIGNS[axis] * by_player[["result", "miss"]].mean()).assign(balls=by_player.size())
    return table.assign(luck=balls["miss"].var() / table["balls"]).rename_axis("player")


def is_stand_in(records: Records, balls: pd.DataFrame, axis: int) -> Flags:
    """For each ball: whether its batter, or its bowler, was left out of the first matches of his side's season."""
    sheet = records.appearances.drop_duplicates(["match", "player"])
    sheet = sheet.assign(season=records.matches["season"].to_numpy()[sheet["match"]])
    side = ["competition", "season", "team"]
    sheet = sheet.assign(number=sheet.groupby(side)["match"].rank(method="dense"))
    joined_late = sheet.groupby([*side, "player"])["number"].transform("min") > OPENING_MATCHES
    by_match = joined_late.set_axis(pd.MultiIndex.from_frame(sheet[["match", "player"]]))
    return np.asarray(by_match.reindex(pd.MultiIndex.from_frame(balls[["match", WHO[axis]]]), fill_value=False))
