"""A sheet's cells, in and out, as CSV or xlsx."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from selector.cricket.errors import SelectorError
from selector.cricket.money import UNITS, has_unit
from selector.cricket.names import squashed, words

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
LARGEST_FILE, LARGEST_UNPACKED = 2 * 2**20, 20 * 2**20
NOT_STATED = ("-", "n/a", "na")
SEPARATORS = ",;\t|"
FORMULA_STARTS = ("=", "+", "-", "@")

# column -> its other headings, in any letter case or punctuation
HEADINGS = {
    "name": ("player", "player name", "full name"),
    "id": ("cricsheet id",),
    "role": ("playing role",),
    "keeper": ("wicket keeper", "wk"),
    "overseas": (),
    "style": ("bowling style",),
    "hand": ("batting hand", "batting style", "bats"),
    "highest_position": (),
    "lowest_position": (),
    "most_overs": (),
    "most_powerplay_overs": (),
    "most_middle_overs": (),
    "most_death_overs": (),
    "earliest_over": (),
    "latest_over": (),
    "last_played": (),
    "team": (),
    "format": (),
    "gender": (),
}
COLUMNS = {"".join(words(text)): column for column, others in HEADINGS.items() for text in (column, *others)}


@dataclass(frozen=True)
class Row:
    place: str  # the file and the row's number, for messages; empty for a typed name
    cells: dict[str, str]  # only those that are filled
    facts: tuple[tuple[str, str], ...] = ()  # the other columns' headings and cells

    def error(self, problem: str) -> SelectorError:
        return SelectorError(f"{self.place}: {problem}" if self.place else problem)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    unused: list[str]  # the headings of the facts


def is_sheet(text: str) -> bool:
    return text.lower().endswith((*SUFFIXES, ".xls", ".ods"))


def _columns(cells: Sequence[str]) -> list[str | None]:
    return [COLUMNS.get("".join(words(cell))) for cell in cells]


def _header(grid: list[list[str]]) -> tuple[int, int]:
    """How many columns the header names, and its row: the fullest, of the first rows, that has a name column."""
    found = [
        (len(set(columns) - {None}), row) for row, columns in enumerate(map(_columns, grid[:30])) if "name" in columns
    ]
    return max(found, key=lambda pair: pair[0], default=(0, 0))


def _grid(path: Path, sense: Callable[[list[list[str]]], int]) -> list[list[str]]:
    if path.suffix.lower() not in SUFFIXES:
        raise SelectorError(f"{path.name}: save the sheet as CSV or xlsx.")
    if path.stat().st_size > LARGEST_FILE:
        raise SelectorError(f"{path.name} is larger than the limit for a sheet, {LARGEST_FILE >> 20} MB.")
    if path.suffix.lower() == ".xlsx":
        import pandas as pd

        with zipfile.ZipFile(path) as parts:
            if sum(part.file_size for part in parts.infolist()) > LARGEST_UNPACKED:
                raise SelectorError(f"{path.name} unpacks to more than the limit, {LARGEST_UNPACKED >> 20} MB.")
        frame = pd.read_excel(path, header=None, dtype=str, na_filter=False, engine="openpyxl")
        return list(frame.to_numpy().tolist())
    text = path.read_text(encoding="utf-8-sig")
    grids = (list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in SEPARATORS)
    return max(grids, key=sense)


def read_grid(path: Path, sense: Callable[[list[list[str]]], int]) -> list[list[str]]:
    """The cells. A text file's separator is the one that makes the most `sense` of them."""
    try:
        return _grid(path, sense)
    except UnicodeDecodeError:
        raise SelectorError(f"{path.name} is not UTF-8 text. Save it as 'CSV UTF-8' or as xlsx.") from None
    except (OSError, ValueError, KeyError, csv.Error, zipfile.BadZipFile) as error:
        raise SelectorError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def _heading(text: str) -> tuple[str, str]:
    """A column's name, and the unit of money that its heading gives, as in "Price (cr)"."""
    *name, unit = words(text)
    name = [word for word in name if word not in ("in", "rs", "inr")]
    return (" ".join(name), unit) if name and unit in UNITS else (" ".join(text.split()), "")


def _with_unit(cell: str, unit: str) -> str:
    cell = "" if cell.lower() in NOT_STATED else cell
    return f"{cell} {unit}" if cell and unit and not has_unit(cell) else cell


def read_table(path: Path) -> Table:
    grid = read_grid(path, lambda grid: _header(grid)[0])
    named, start = _header(grid)
    if not named:
        raise SelectorError(f"{path.name} has no column headed 'name'.")
    header, columns = grid[start], _columns(grid[start])
    if repeated := [column for column in columns if column and columns.count(column) > 1]:
        raise SelectorError(f"{path.name} has two columns for '{repeated[0]}'. Remove one.")
    others = {at: _heading(text) for at, text in enumerate(header) if words(text) and not columns[at]}
    if repeated := [
        name for name, count in Counter(squashed(name) for name, _ in others.values()).items() if count > 1
    ]:
        raise SelectorError(f"{path.name} has two columns for '{repeated[0]}'. Remove or rename one.")
    rows = []
    for number, line in enumerate(grid[start + 1 :], start=start + 2):
        cells = [" ".join(cell.split()).removeprefix("'") for cell in line]
        named_cells = {c: cell for c, cell in zip(columns, cells, strict=False) if c and cell}
        cells += [""] * (len(header) - len(cells))
        facts = tuple((name, _with_unit(cells[at], unit)) for at, (name, unit) in others.items())
        row = Row(f"{path.name}, row {number}", named_cells, facts)
        if any(cells[len(header) :]):
            raise row.error("it has more cells than the header. Is there a stray separator?")
        if row.cells and _columns(line) != columns:
            rows.append(row)
    return Table(rows, [name for name, _ in others.values()])


def write_table(path: Path, rows: list[dict[str, str]]) -> None:
    """Text that a spreadsheet would run as a formula is written with a leading apostrophe, which reading removes."""
    headings = list(dict.fromkeys([*HEADINGS, *(heading for row in rows for heading in row)]))
    grid = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    grid = [["'" * cell.startswith(FORMULA_STARTS) + cell for cell in line] for line in grid]
    if path.suffix.lower() == ".xlsx":
        import pandas as pd

        pd.DataFrame(grid).to_excel(path, header=False, index=False)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",").writerows(grid)
