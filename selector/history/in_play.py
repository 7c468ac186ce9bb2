"""The score of an innings from its balls so far."""

from collections.abc import Sequence

import pandas as pd

from selector.cricket.formats import BALLS_PER_OVER
from selector.cricket.score import Score
from selector.errors import SelectorError
from selector.history.archive import MatchFile
from selector.history.cricsheet import Match
from selector.history.parse import Tables


def score_after(
    bowled: pd.DataFrame,
    come_in: Sequence[str],
    out: Sequence[str],
    runs: int,
    balls: int,
    length: int,
    target: int | None,
) -> Score:
    """The score after the balls `bowled`, which are the innings' rows of the balls table, with players' ids.

    `come_in` is the batters so far, in order, and `out` those dismissed. `length` is the balls that the innings may
    last.
    """
    pair, striker = tuple(batter for batter in come_in if batter not in out)[-2:], None
    if len(bowled) and len(pair) == 2 and (last := bowled.iloc[-1])["batter"] in pair and not last["run_out"]:
        # The penalty for a wide or a no-ball is not run.
        ran, legal = last["total"] - (last["wides"] + last["noballs"] > 0), last["wides"] + last["noballs"] == 0
        striker = pair[(pair.index(last["batter"]) + ran + (legal and balls % BALLS_PER_OVER == 0)) % 2]
    faced = bowled[(bowled["wides"] == 0) & bowled["batter"].isin(pair)]
    spells = bowled["bowler"][bowled["wides"] + bowled["noballs"] == 0].value_counts().to_dict()
    rate = float(100 * faced.groupby("batter")["runs"].mean().sum())
    return Score(runs, len(out), balls, length, target, tuple(out), pair, striker, spells, rate)


def latest_score(file: MatchFile, match: Match, length: int | None) -> tuple[int, Score]:
    """The side that is batting in a match file, and its score.

    `length` is the balls that the innings may last, if the file does not have that right.
    """
    info, tables = match.info, Tables()
    scheduled = BALLS_PER_OVER * min(info.overs or info.format.overs, info.format.overs)
    if all(innings.super_over for innings in match.innings):
        if not info.batting_first:
            raise SelectorError("it has no toss and no play, so use `selector predict`")
        return info.teams.index(info.batting_first), Score(0, 0, 0, length or scheduled)
    tables.add(file, match)
    frames = {name: table.to_pandas() for name, table in tables.to_arrow().items()}
    first, current = frames["innings"].iloc[0], frames["innings"].iloc[-1]
    balls, outs = (frames[name][frames[name]["innings"] == current["innings"]] for name in ("balls", "dismissals"))
    batters = frames["appearances"].query(f"side == {current['side']} and position > 0").sort_values("position")
    target = int(current["target"] or first["runs"] + 1) if current["innings"] else None
    length = length or int(current["target_balls"]) or scheduled
    bowled = balls.astype({"batter": str, "bowler": str})
    come_in, out = batters["player"].tolist(), outs["player"].tolist()
    score = score_after(bowled, come_in, out, int(current["runs"]), int(current["balls"]), length, target)
    return int(current["side"]), score
