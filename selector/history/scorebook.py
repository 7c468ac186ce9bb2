"""The scorer's rules: each player's figures in each match, and their totals."""

import numpy as np
import pandas as pd

from selector.history.parse import BOWLERS_WICKETS
from selector.history.records import Records
from selector.history.survey import texts
from selector.history.totals import FIGURES, Periods, Totals


def scorecards(records: Records) -> pd.DataFrame:
    """FIGURES for each player in each match."""
    balls, outs, sheet = records.balls, records.dismissals, records.appearances
    boundaries = balls["runs"] * balls["boundary"]
    batting = {
        "runs": balls["runs"],
        "balls_faced": balls["wides"] == 0,  # a no-ball is faced; a wide is not
        "fours": boundaries == 4,
        "sixes": boundaries == 6,
    }
    bowling = {
        "balls_bowled": balls["legal"],
        "runs_conceded": balls["runs"] + balls["wides"] + balls["noballs"],  # byes are not the bowler's
    }
    parts = [
        (sheet, "player", {"matches": sheet["position"] >= 0, "innings": sheet["position"] > 0}),
        (balls, "batter", batting),
        (balls, "bowler", bowling),
        (outs, "player", {"dismissals": outs["kind"] != ""}),
        (
            outs,
            "bowler",
            {"wickets": outs["kind"].isin(BOWLERS_WICKETS), "return_catches": outs["kind"] == "caught and bowled"},
        ),
        (outs, "fielder", {"catches": outs["kind"] == "caught", "stumpings": outs["kind"] == "stumped"}),
    ]
    sums = [
        pd.DataFrame(figures).groupby([rows["match"], rows[who].rename("player")]).sum() for rows, who, figures in parts
    ]
    cards = pd.concat(sums, axis=1).fillna(0).astype(int)
    cards["catches"] += cards.pop("return_catches")
    return cards[list(FIGURES)].reset_index().query("player >= 0")


def add_up(records: Records) -> Totals:
    matches = records.matches.assign(year=records.matches["date"].dt.year)
    grouped = matches.groupby(["competition", "format", "season", "year"])
    periods, cards = grouped.size().reset_index(), scorecards(records)
    cards["period"] = grouped.ngroup().to_numpy()[cards["match"]]
    sums = cards.groupby(["player", "period"], as_index=False)[list(FIGURES)].sum()
    return Totals(
        Periods(
            texts(periods["competition"]),
            periods["format"].to_numpy(),
            texts(periods["season"]),
            periods["year"].to_numpy(),
        ),
        sums["player"].to_numpy(np.int32),
        sums["period"].to_numpy(np.int32),
        np.ascontiguousarray(sums[list(FIGURES)].to_numpy(np.int32).T),
    )
