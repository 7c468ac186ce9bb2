"""A sheet's cells, in and out, as CSV or xlsx."""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from selector.cricket.errors import SelectorError
from selector.cricket.names import words

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
LARGEST_FILE, LARGEST_UNPACKED = 2 * 2**20, 20 * 2**20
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

    def error(self, problem: str) -> SelectorError:
        return SelectorError(f"{self.place}: {problem}" if self.place else problem)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    unused: list[str]  # headings that mean nothing here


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


def read_table(path: Path) -> Table:
    grid = read_grid(path, lambda grid: _header(grid)[0])
    named, start = _header(grid)
    if not named:
        raise SelectorError(f"{path.name} has no column headed 'name'.")
    header, columns = grid[start], _columns(grid[start])
    if repeated := [column for column in columns if column and columns.count(column) > 1]:
        raise SelectorError(f"{path.name} has two columns for '{repeated[0]}'. Remove one.")
    rows = []
    for number, line in enumerate(grid[start + 1 :], start=start + 2):
        cells = [" ".join(cell.split()).removeprefix("'") for cell in line]
        row = Row(
            f"{path.name}, row {number}", {c: cell for c, cell in zip(columns, cells, strict=False) if c and cell}
        )
        if any(cells[len(header) :]):
            raise row.error("it has more cells than the header. Is there a stray separator?")
        if row.cells and _columns(line) != columns:
            rows.append(row)
    return Table(
        rows, [text.strip() for text, column in zip(header, columns, strict=True) if text.strip() and not column]
    )


def write_table(path: Path, rows: list[dict[str, str]]) -> None:
    """Text that a spreadsheet would run as a formula is written with a leading apostrophe, which reading removes."""
    grid = [list(HEADINGS)] + [["'" * row[c].startswith(FORMULA_STARTS) + row[c] for c in HEADINGS] for row in rows]
    if path.suffix.lower() == ".xlsx":
        import pandas as pd

        pd.DataFrame(grid).to_excel(path, header=False, index=False)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",").writerows(grid)
