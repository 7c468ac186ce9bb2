"""A row's figures as totals, with those that its rates imply."""

from selector.advice import Advice
from selector.cricket.listing import TOTALS, Figures
from selector.sheets.rows import Row

# top = rate * bottom / per, so that the rate and either total give the other
RATIOS = (
    ("runs", "batting_average", "dismissals", 1),
    ("runs", "batting_strike_rate", "balls_faced", 100),
    ("runs_conceded", "economy", "balls_bowled", 6),
    ("runs_conceded", "bowling_average", "wickets", 1),
    ("balls_bowled", "bowling_strike_rate", "wickets", 1),
)


def figures_of(row: Row, level: str) -> Figures | None:
    """None for a row with no figures but his matches or his position."""
    own = dict(row.values)
    if "overs" in own:
        own.setdefault("balls_bowled", own["overs"])  # which is read as balls
    if "innings" in own and "not_outs" in own:
        if own["not_outs"] > own["innings"]:
            raise row.error(
                f"{row.name} has more not outs than innings. If a heading was misread, use ", Advice("columns"), "."
            )
        own["dismissals"] = own["innings"] - own["not_outs"]
    for top, rate, bottom, per in RATIOS * 2:
        if own.get(rate) and bottom in own and top not in own:
            own[top] = float(round(own[rate] * own[bottom] / per))
        elif own.get(rate) and top in own and bottom not in own:
            own[bottom] = float(round(per * own[top] / own[rate]))
    if "runs" not in own:  # then they are a fielder's dismissals and innings
        own.pop("dismissals", None)
    totals = {column: own[column] for column in TOTALS if column in own}
    if totals.keys() <= {"matches", "innings", "position"}:
        return None
    return Figures(level or str(own.get("level", "")).lower(), **totals)
