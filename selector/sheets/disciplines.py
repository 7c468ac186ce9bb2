"""Whether a heading such as "Runs", "Avg" or "SR" is of batting or of bowling."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from selector.cricket.headings import BATTING, BOWLING, Heading
from selector.sheets.cells import readings

AGREES = 0.03  # how far a rounded rate may be from the totals' own
BATTERS_RATE = 60  # a usual strike rate above this is runs per 100 balls, not balls per wicket
WORKLOAD = ("overs", "balls_bowled", "maidens")
# runs conceded = rate * count / per
CONCEDED = (("economy", "overs", 6), ("economy", "balls_bowled", 6), ("bowling_average", "wickets", 1))

Columns = list[str | None]
Cells = Sequence[Sequence[str]]  # [column][row]


def _numbers(column: str, cells: Sequence[str]) -> list[float]:
    read = readings(column, cells)
    return [read[cell] if isinstance(read[cell], float) else 0.0 for cell in cells]


def _conceded(own: dict[str, Sequence[str]]) -> bool | None:
    """Whether the runs are what the bowling figures add up to. None if those do not tell."""
    for rate, count, per in CONCEDED:
        if {rate, count, "runs_conceded"} <= own.keys():
            rows = zip(*(_numbers(column, own[column]) for column in (rate, count, "runs_conceded")), strict=True)
            if gaps := [abs(1 - runs * per / (a * b)) for a, b, runs in rows if a * b]:
                return bool(median(gaps) < AGREES)
    return None


def _by_figures(own: dict[str, Sequence[str]]) -> dict[str, bool]:
    """Whether each column is truly bowling's, where the cells tell. `own` has them as though all were."""
    told = {} if (conceded := _conceded(own)) is None else {"runs_conceded": conceded}
    rates = list(filter(None, _numbers("bowling_strike_rate", own.get("bowling_strike_rate", ()))))
    if rates and median(rates) > BATTERS_RATE and not conceded:
        told |= {"bowling_strike_rate": False, "bowling_average": False}
    return told


def share_out(heads: Sequence[Heading], cells: Cells, found: Columns) -> None:
    """Fill those in. Where neither the other columns nor the figures tell, it goes with the columns to its left."""
    marks = {at: column in BOWLING for at, column in enumerate(found) if column in BATTING | BOWLING}
    shared = [at for at, head in enumerate(heads) if head.shared and not found[at]]
    times = Counter(heads[at].columns[1] for at in shared)
    single = {heads[at].columns[1]: cells[at] for at in shared if times[heads[at].columns[1]] == 1}
    told = _by_figures(single | {column: cells[at] for at, column in enumerate(found) if column})
    no_batting = any(marks.values()) and all(marks.values()) and len(single) == len(shared) and all(told.values())
    for at in shared:
        batting, bowling = heads[at].columns
        if batting in found or bowling in found:
            bowls = marks[at] = batting in found
        elif bowling in single and bowling in told:
            bowls = told[bowling]
        else:
            bowls = next((marks[left] for left in range(at, -1, -1) if left in marks), False)
            bowls &= batting != "runs" or any(column in found[:at] for column in WORKLOAD)
            bowls &= found[at + 1 : at + 2] != ["not_outs"]
        found[at] = bowling if bowls else batting
    if no_batting and "runs" not in found:
        for at in shared:  # a bowling table, so those before its first mark are bowling's too
            found[at] = heads[at].columns[1]
