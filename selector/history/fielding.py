"""Catches, run-outs and stumpings above the usual. They show where a player fields as much as how well."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.history.habits import kept_wicket
from selector.history.records import Records, per_appearance

HALF_LIFE = 3.0  # years
MAIN_BOWLER = 0.12  # the share of his side's balls in a match from which he is one


def _is_main_bowler(records: Records, appearances: pd.DataFrame) -> pd.Series:
    balls = per_appearance(appearances, records.balls, "bowler")
    return balls > MAIN_BOWLER * balls.groupby([appearances["match"], appearances["side"]]).transform("sum")


def fielding(records: Records) -> Floats:
    """[player, 2]: dismissals a match above the usual share of his side's, in the field and as keeper.

    Bowlers rest where few catches go, as their stand-ins would, so the usual share is that of others in his job.
    Each is shrunk towards 0 by empirical Bayes: the more so, the more of the spread between players chance explains.
    """
    appearances = records.appearances[["match", "side", "player"]].assign(kept=kept_wicket(records))
    appearances["dismissals"] = per_appearance(appearances, records.dismissals, "fielder")
    appearances["side_dismissals"] = appearances.groupby(["match", "side"])["dismissals"].transform("sum")
    appearances["main_bowler"] = _is_main_bowler(records, appearances)
    # Where the keeper is not known, he would pass for a marvellous outfielder.
    appearances = appearances[appearances.groupby(["match", "side"])["kept"].transform("sum") == 1]
    rates = np.zeros((len(records.players), 2))
    for as_keeper, rows in appearances.groupby("kept"):
        weight, player = 0.5 ** (records.age[rows["match"]] / HALF_LIFE), rows["player"]
        in_job = rows.groupby("main_bowler")[["dismissals", "side_dismissals"]].transform("sum")
        usual = rows["side_dismissals"] * in_job["dismissals"] / in_job["side_dismissals"].clip(lower=1)
        residual = rows["dismissals"] - usual
        excess, matches = records.per_player(player, weight * residual), records.per_player(player, weight)
        chance_variance = records.per_player(player, weight**2 * residual**2)
        player_variance = max((excess**2 - chance_variance).sum() / (matches**2).sum(), 1e-9)
        rates[:, int(as_keeper)] = excess / (matches + (np.var(residual) + 1e-9) / player_variance)
    return rates
