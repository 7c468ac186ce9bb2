"""The scorer's rules: each player's figures in each match."""

import pandas as pd

from selector.history.parse import BOWLERS_WICKETS
from selector.history.totals import FIGURES


def scorecards(appearances: pd.DataFrame, balls: pd.DataFrame, outs: pd.DataFrame) -> pd.DataFrame:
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
    kind = outs["kind"]
    parts = [
        (appearances, "player", {"matches": appearances["position"] >= 0, "innings": appearances["position"] > 0}),
        (balls, "batter", batting),
        (balls, "bowler", bowling),
        (outs, "player", {"dismissals": kind != ""}),
        (outs, "bowler", {"wickets": kind.isin(BOWLERS_WICKETS), "return_catches": kind == "caught and bowled"}),
        (outs, "fielder", {"catches": kind == "caught", "stumpings": kind == "stumped"}),
    ]
    sums = [
        pd.DataFrame(figures).groupby([rows["match"], rows[player_column].rename("player")]).sum()
        for rows, player_column, figures in parts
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
