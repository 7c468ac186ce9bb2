"""Which column each heading of a table stands for, from the table of headings, its neighbours and its cells."""

from collections.abc import Mapping, Sequence
from statistics import median

from selector.cricket.errors import SelectorError
from selector.cricket.headings import BATTING, BOWLING, HEADINGS, MONEY, OTHER, Heading, heading, label
from selector.cricket.names import squashed
from selector.history.countries import countries_named
from selector.sheets.cells import ORIGINS, meaning, readings

SUITS = 0.8  # the share of a loosely headed column's cells that must read
AGREES = 0.03  # how far a rounded rate may be from the totals' own
WORKLOAD = ("overs", "balls_bowled", "maidens")

Columns = list[str | None]
Cells = Sequence[Sequence[str]]  # [column][row]


def mapped(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's own headings, squashed, with the columns that they stand for."""
    own = {squashed(label(column)): column for column in (*HEADINGS, OTHER)}
    found = {}
    for text, meant in columns.items():
        if not (column := own.get(squashed(meant)) or next(iter(heading(meant).columns if meant else ()), None)):
            raise SelectorError(f"There is no column '{meant[:40]}' to map to. Use: {', '.join(own.values())}.")
        found[squashed(str(text)) or str(text)] = column
    return found


def letter(at: int) -> str:
    """What a column with no heading is called."""
    return f"column {chr(64 + at // 26) * (at >= 26)}{chr(65 + at % 26)}"


def _suits(column: str, head: Heading, cells: Sequence[str], at: int, found: Columns) -> bool:
    filled = list(filter(None, cells))
    if column == "not_outs" and not {"innings", "runs"} & set(found[:at]) and "name" not in found[:at]:
        return False  # "No." before the name numbers the rows
    if column == "matches" and "overs" in found[:at][-1:]:
        return False  # O M R W
    if column == "country" and head.columns[0] != column:
        return any(filled) and all(countries_named(cell) or meaning(ORIGINS, cell) for cell in filled)
    if column in MONEY:
        return not filled or any(character.isdigit() for cell in filled for character in cell)
    read = readings(column, filled)
    good = sum(not isinstance(read[cell], ValueError) for cell in filled)
    return good >= SUITS * len(filled) and bool(filled or head.name)


def _numbers(column: str, cells: Sequence[str]) -> list[float]:
    read = readings(column, cells)
    return [read[cell] if isinstance(read[cell], float) else 0.0 for cell in cells]


def _conceded(heads: Sequence[Heading], cells: Cells, found: Columns) -> bool | None:
    """Whether the one column of runs is what the bowling figures add up to. None if they do not tell."""
    own = {column: cells[at] for at, column in enumerate(found) if column}
    own |= {head.columns[1]: cells[at] for at, head in enumerate(heads) if head.shared and not found[at]}
    for rate, count, per in (
        ("economy", "overs", 6),
        ("economy", "balls_bowled", 6),
        ("bowling_average", "wickets", 1),
    ):
        if {rate, count, "runs_conceded"} <= own.keys():
            rows = zip(*(_numbers(column, own[column]) for column in (rate, count, "runs_conceded")), strict=True)
            if gaps := [abs(a * b / per - runs) / (a * b / per) for a, b, runs in rows if a * b]:
                return bool(median(gaps) < AGREES)
    return None


def _share_out(heads: Sequence[Heading], cells: Cells, found: Columns) -> None:
    """Give each heading such as "Runs" or "SR" to batting or to bowling."""
    marks = {at: column in BOWLING for at, column in enumerate(found) if column in BATTING | BOWLING}
    shared = [at for at, head in enumerate(heads) if head.shared and not found[at]]
    twice = {
        heads[at].columns for at in shared if sum(heads[other].columns == heads[at].columns for other in shared) > 1
    }
    conceded = None if twice or "runs_conceded" in found else _conceded(heads, cells, found)
    bowling_only = any(marks.values()) and all(marks.values()) and not twice and "runs_conceded" not in found
    has_runs = any(heads[at].columns[0] == "runs" for at in shared) or "runs" in found
    for at in shared:
        batting, bowling = heads[at].columns
        after_bowling = next((marks[left] for left in range(at, -1, -1) if left in marks), False)
        if batting in found or bowling in found:
            bowls = batting in found
        elif bowling_only and (conceded or (not has_runs and "role" not in found)):
            bowls = True
        elif batting == "runs" and conceded is not None:
            bowls = conceded
        else:
            bowls = after_bowling and (batting != "runs" or any(column in found[:at] for column in WORKLOAD))
        found[at] = bowling if bowls else batting
    if bowling_only and "runs_conceded" in found:  # so those before the first mark are bowling's too
        for at in shared:
            found[at] = heads[at].columns[1]


def _place_loose(heads: Sequence[Heading], cells: Cells, found: Columns) -> None:
    loose = [at for at, head in enumerate(heads) if head.loose and not found[at]]
    # A plain heading comes before a dated one, the latest season first, and a total after its parts.
    order = sorted(loose, key=lambda at: (-(heads[at].year or 9999), not heads[at].name, len(heads[at].name)))
    for at in order:
        head, options = heads[at], heads[at].columns
        if head.year and options == ("team",) and {"team", "base_price"} & set(found):
            options = ("former_team",)
        if options == ("name",) and {"first_name", "surname"} <= set(found):
            continue
        free = (column for column in options if column not in found)
        found[at] = next((column for column in free if _suits(column, head, cells[at], at, found)), None)


def columns_of(name: str, header: Sequence[str], cells: Cells, given: Mapping[str, str]) -> Columns:
    """None for one that is only a fact. Those `given` by the user come first."""
    heads = [heading(text) for text in header]
    found: Columns = [given.get(squashed(text or letter(at)) or text) for at, text in enumerate(header)]
    chosen = set(found)
    for at, head in enumerate(heads):
        if not found[at] and head.columns and not head.shared and not head.loose and head.columns[0] not in chosen:
            found[at] = head.columns[0]
    _place_loose(heads, cells, found)
    _share_out(heads, cells, found)
    found = [None if column == OTHER else column for column in found]
    for at, column in enumerate(found):
        if column and (first := found.index(column)) < at:
            raise SelectorError(
                f"{name} has two columns for '{label(column)}': '{header[first]}' and '{header[at]}'."
                f" Remove or rename one, or add --column '{header[at]}={OTHER}'."
            )
    return found
