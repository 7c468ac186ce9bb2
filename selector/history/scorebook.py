"""The scorer's rules: each player's figures in each match."""

import pandas as pd

from selector.history.parse import BOWLERS_WICKETS
from selector.history.totals import FIGURES


def scorecards(sheet: pd.DataFrame, balls: pd.DataFrame, outs: pd.DataFrame) -> pd.DataFrame:
    """FIGURES for each `player` in each `match`, from the tables of appearances, balls and dismissals."""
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
    cards = cards.assign(
        catches=cards["catches"] + cards["return_catches"],
        hundreds=cards["runs"] >= 100,
        fifties=cards["runs"].between(50, 99),
        ducks=(cards["runs"] == 0) & (cards["dismissals"] > 0),
        innings_bowled=cards["balls_bowled"] > 0,
        four_fors=cards["wickets"] >= 4,
        five_fors=cards["wickets"] >= 5,
    )
    return cards[list(FIGURES)].astype("int32").reset_index().query("player >= 0")
