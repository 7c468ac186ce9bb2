"""Where the tables are in a grid: each header and its rows, apart from titles, totals and footnotes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from selector.cricket.headings import NAMES, heading
from selector.identity.names import squashed
from selector.sheets.grid import HEADER_ROWS, Lines

FIGURE_COLUMNS = ("runs", "wickets", "overs", "catches")  # any of these shows that a table is one of figures
TOTALS = re.compile(r"(grand|team|sub)?totals?|sum|extras")
SECTIONS = re.compile(r"batting|bowling|fielding|(batter|bowler|allrounder|(wicket)?keeper|spinner|seamer)s|batsmen")
REMARK = re.compile(
    r"[*#†(]|.*:|(notes?|source|generated|exported|last updated|page [0-9]+)\b|(\S+ ){7}", re.IGNORECASE
)


@dataclass(frozen=True)
class RowBlock:
    header: list[str]
    lines: dict[int, list[str]] = field(default_factory=dict)  # by the row's number in the sheet
    skipped: dict[int, str] = field(default_factory=dict)  # the first cell of each row that is no player's


def _meanings(line: Sequence[str], overrides: Mapping[str, str]) -> list[tuple[str, bool]]:
    """For each cell read as a heading: its likeliest column or "", and whether the heading has other meanings."""
    heads = ((overrides.get(squashed(cell)), heading(cell[:80])) for cell in line)
    return [
        (override, False) if override else (head.columns[0] if head.name and head.columns else "", head.loose)
        for override, head in heads
    ]


def _name_column(line: Sequence[str], overrides: Mapping[str, str]) -> int | None:
    """Where the names would be, were this line a header. "Batter" heads names only in a table of figures."""
    meanings = _meanings(line, overrides)
    has_figures = any(column in FIGURE_COLUMNS for column, _ in meanings)
    named = [
        (loose, at)
        for at, (column, loose) in enumerate(meanings)
        if column in NAMES and (not loose or has_figures or squashed(line[at]) == "fullname")
    ]
    return min(named)[1] if named else None


def _count_known_columns(line: Sequence[str], overrides: Mapping[str, str]) -> int:
    """How many different columns the line names, read as a header."""
    return len({column for column, _ in _meanings(line, overrides)} - {""})


def header_of(lines: Lines, overrides: Mapping[str, str]) -> tuple[int, int]:
    """How many columns the header names (0 if there is no header), and its row's index."""
    found = [
        (_count_known_columns(line, overrides), at)
        for at, line in enumerate(lines[:HEADER_ROWS])
        if _name_column(line, overrides) is not None
    ]
    return max(found, key=lambda pair: (min(pair[0], 2), sum(map(bool, lines[pair[1]])) > 1), default=(0, 0))


def _same_cells(line: Sequence[str], other: Sequence[str]) -> bool:
    return all(squashed(cell) == squashed(other_cell) for cell, other_cell in zip(line, other, strict=True))


def _is_header(line: list[str], header: list[str], name_column: int, overrides: Mapping[str, str]) -> bool:
    """Whether a line below `header` is a header too: the same again, or a new table's."""
    if _same_cells(line, header):
        return True
    early = (cell for cell in line[: name_column + 2] if cell)
    if not any(column in NAMES for column, _ in _meanings(list(early), overrides)):
        return False
    at = _name_column(line, overrides)
    return (
        at is not None
        and (at == name_column or not heading(line[at]).loose)
        and _count_known_columns(line, overrides) > 1
    )


def _is_aside(line: list[str], name_column: int, below_table: bool) -> bool:
    """Whether a line is no player's: a total, a section's title, or a remark under the table."""
    filled = list(filter(None, line))
    if TOTALS.fullmatch(squashed(line[name_column] or filled[0])):
        return True
    return len(filled) == 1 and bool(
        SECTIONS.fullmatch(squashed(filled[0])) or (below_table and REMARK.match(filled[0]))
    )


def blocks_of(lines: Lines, overrides: Mapping[str, str]) -> list[RowBlock]:
    """The tables in a grid. A repeated header, as on each page of a list, continues its table; a new one starts one."""
    column_count, start = header_of(lines, overrides)
    if not column_count:
        return []
    blocks, name_column = [RowBlock(lines[start])], _name_column(lines[start], overrides) or 0
    titles = [line for line in lines[:start] if any(line)]
    end = max(at for at, line in enumerate(lines) if sum(map(bool, line)) > 1 or at == start)
    for at, line in enumerate(lines[start + 1 :], start + 1):
        block = blocks[-1]
        if not any(map(squashed, line)) or line in titles:
            continue
        if _is_header(line, block.header, name_column, overrides):
            if not _same_cells(line, block.header):
                above = max(block.lines, default=0)
                if above >= at - 1 > 0 and not any(lines[above - 2]) and sum(map(bool, block.lines[above])) == 1:
                    block.skipped[above] = max(block.lines.pop(above))  # the new table's title
                blocks.append(RowBlock(line))
                name_column = _name_column(line, overrides) or 0
        elif _is_aside(line, name_column, at > end):
            block.skipped[at + 1] = next(filter(None, line))
        else:
            block.lines[at + 1] = line
    return blocks
