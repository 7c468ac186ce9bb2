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
    """The row's totals, or None if it has no figures beyond matches, innings and a position."""
    values = dict(row.values)
    if "overs" in values:
        values.setdefault("balls_bowled", values["overs"])  # overs are parsed into balls
    if "innings" in values and "not_outs" in values:
        if values["not_outs"] > values["innings"]:
            raise row.error(
                f"{row.name} has more not outs than innings. If a heading was misread, use ", Advice("columns"), "."
            )
        values["dismissals"] = values["innings"] - values["not_outs"]
    for top, rate, bottom, per in RATIOS * 2:
        if values.get(rate) and bottom in values and top not in values:
            values[top] = float(round(values[rate] * values[bottom] / per))
        elif values.get(rate) and top in values and bottom not in values:
            values[bottom] = float(round(per * values[top] / values[rate]))
    if "runs" not in values:  # then they are a fielder's dismissals and innings
        values.pop("dismissals", None)
    totals = {column: values[column] for column in TOTALS if column in values}
    if totals.keys() <= {"matches", "innings", "position"}:
        return None
    return Figures(level or str(values.get("level", "")).lower(), **totals)
