"""Whether a heading such as "Runs", "Avg" or "SR" is of batting or of bowling."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from selector.cricket.headings import BATTING, BOWLING, Heading
from selector.sheets.cells import parse_cells

RATE_TOLERANCE = 0.03  # the relative gap allowed between a rounded rate and the one that the totals give
BATTERS_RATE = 60  # a usual strike rate above this is runs per 100 balls, not balls per wicket
WORKLOAD = ("overs", "balls_bowled", "maidens")
# runs conceded = rate * count / per
CONCEDED = (("economy", "overs", 6), ("economy", "balls_bowled", 6), ("bowling_average", "wickets", 1))

Columns = list[str | None]
Cells = Sequence[Sequence[str]]  # [column][row]


def _numbers(column: str, cells: Sequence[str]) -> list[float]:
    values = parse_cells(column, cells)
    return [values[cell] if isinstance(values[cell], float) else 0.0 for cell in cells]


def _runs_are_conceded(cells_by_column: dict[str, Sequence[str]]) -> bool | None:
    """Whether the runs are the runs conceded that the bowling rates imply. None if there are no such rates."""
    for rate, count, per in CONCEDED:
        if {rate, count, "runs_conceded"} <= cells_by_column.keys():
            rows = zip(
                *(_numbers(column, cells_by_column[column]) for column in (rate, count, "runs_conceded")), strict=True
            )
            if gaps := [abs(1 - runs * per / (a * b)) for a, b, runs in rows if a * b]:
                return bool(median(gaps) < RATE_TOLERANCE)
    return None


def _bowling_by_figures(cells_by_column: dict[str, Sequence[str]]) -> dict[str, bool]:
    """For each column that its cells can settle, whether it is truly a bowling one.

    `cells_by_column` names every ambiguous column as though it were.
    """
    is_bowling = {} if (conceded := _runs_are_conceded(cells_by_column)) is None else {"runs_conceded": conceded}
    rates = list(filter(None, _numbers("bowling_strike_rate", cells_by_column.get("bowling_strike_rate", ()))))
    if rates and median(rates) > BATTERS_RATE and not conceded:
        is_bowling |= {"bowling_strike_rate": False, "bowling_average": False}
    return is_bowling


def assign_disciplines(heads: Sequence[Heading], cells: Cells, columns: Columns) -> None:
    """Fills in `columns` for the headings that batting and bowling share.

    Where neither the other columns nor the figures settle one, it goes with the columns to its left.
    """
    is_bowling = {at: column in BOWLING for at, column in enumerate(columns) if column in BATTING | BOWLING}
    shared = [at for at, head in enumerate(heads) if head.shared and not columns[at]]
    uses = Counter(heads[at].columns[1] for at in shared)
    single = {heads[at].columns[1]: cells[at] for at in shared if uses[heads[at].columns[1]] == 1}
    by_figures = _bowling_by_figures(single | {column: cells[at] for at, column in enumerate(columns) if column})
    only_bowling = set(is_bowling.values()) == {True}
    no_batting = only_bowling and len(single) == len(shared) and all(by_figures.values())
    for at in shared:
        batting, bowling = heads[at].columns
        if batting in columns or bowling in columns:
            bowls = is_bowling[at] = batting in columns
        elif bowling in single and bowling in by_figures:
            bowls = by_figures[bowling]
        else:
            bowls = next((is_bowling[left] for left in range(at, -1, -1) if left in is_bowling), False)
            bowls &= batting != "runs" or any(column in columns[:at] for column in WORKLOAD)
            bowls &= columns[at + 1 : at + 2] != ["not_outs"]
        columns[at] = bowling if bowls else batting
    if no_batting and "runs" not in columns:
        for at in shared:  # a bowling table, so those before its first plain bowling column are bowling's too
            columns[at] = heads[at].columns[1]
