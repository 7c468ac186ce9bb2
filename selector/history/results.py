"""How matches came out."""

import numpy as np
import pandas as pd

from selector.cricket.formats import WICKETS, Format
from selector.history.records import Records


def results(records: Records, matches: pd.DataFrame) -> pd.DataFrame:
    """For each match with play: the side that batted `first`, whether it `won`, and its `total` if not cut short."""
    first = records.innings[records.innings["innings"] == 0].set_index("match")
    played = matches.join(first, how="inner")
    full = np.array([format.balls for format in Format])[played["format"]]
    won = played["winner"] == played["team_0"].where(played["side"] == 0, played["team_1"])
    complete = (played["balls"] >= full - 1) | ((played["wickets"] >= WICKETS) & (played["allowed"] == full))
    return played[["competition"]].assign(
        first=played["side"], won=won.astype(float).where(played["winner"] != ""), total=played["runs"].where(complete)
    )


def full_matches(records: Records, matches: pd.DataFrame) -> pd.DataFrame:
    """The `results` of the matches in which both sides had all their overs, and one of them won."""
    played, chases = results(records, matches), records.innings.query("innings == 1").set_index("match")
    full = pd.Series(np.array([format.balls for format in Format])[matches["format"]], matches.index)
    uninterrupted = (chases["allowed"].reindex(matches.index) == full) & (matches["method"] == "")
    return played[uninterrupted[played.index]].dropna()


def progress_at(balls: pd.DataFrame, ball: int) -> pd.DataFrame:
    """By `match` and `innings`, for those still going at this ball: `runs`, `wickets`, `needed` and the pair's rate.

    The pair is taken to be the last two strikers who were not out, and `pair_strike_rate` is the sum of theirs.
    """
    innings = ["match", "innings"]
    state = balls[balls["ball"] == ball].groupby(innings)[["score", "wickets", "needed"]].first()
    bowled = balls[balls["ball"] < ball]
    bowled = bowled.assign(faced=bowled["wides"] == 0, out=bowled["wicket"] + bowled["run_out"])
    batters = bowled.groupby([*innings, "batter"]).agg(
        runs=("runs", "sum"), faced=("faced", "sum"), out=("out", "last"), latest=("ball", "max")
    )
    pair = batters[batters["out"] == 0].sort_values("latest", kind="stable").groupby(innings).tail(2)
    rates = (100.0 * pair["runs"] / pair["faced"].clip(lower=1)).groupby(innings).sum()
    return state.rename(columns={"score": "runs"}).assign(pair_strike_rate=rates.reindex(state.index, fill_value=0))
