"""A sheet's cells as text, in and out: CSV, TSV, xlsx or a DataFrame. Reading avoids the slow import of pandas."""

import csv
import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy from openpyxl import load_workbook

from selector.cricket.arguments import Sheet
from selector.cricket.headings import TRAITS
from selector.errors import SelectorError

Lines = list[list[str]]

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
LARGEST_FILE, LARGEST_UNPACKED = 5 * 2**20, 30 * 2**20
MOST_ROWS, MOST_COLUMNS = 20_000, 100
LONGEST_CELL = 32_767  # as in Excel
HEADER_ROWS = 30  # the header is looked for in this many rows from the top
SEPARATORS = ",;\t|"
FORMULA_STARTS = ("=", "+", "-", "@")
FRAME_NAME = "the table"


@dataclass(frozen=True)
class Grid:
    name: str  # of the file, and of the worksheet if it has several
    lines: Lines  # all of one length
    separator: str = ""  # of a text file

    def __post_init__(self) -> None:
        for row, line in enumerate(self.lines, 1):
            if max(map(len, line), default=0) > LONGEST_CELL:
                raise SelectorError(
                    f"{self.name}, row {row}: a cell has more than the limit, {LONGEST_CELL:,} characters."
                    " Check the quotation marks."
                )


def is_sheet(source: object) -> bool:
    return hasattr(source, "columns") or str(source).lower().endswith(
        (*SUFFIXES, ".xls", ".xlsm", ".ods", ".pdf", ".numbers")
    )


def name_of(sheet: Sheet) -> str:
    return Path(sheet).name if isinstance(sheet, str | Path) else FRAME_NAME


def _check_size(name: str, rows: int, columns: int) -> None:
    for count, most, what in ((rows - HEADER_ROWS, MOST_ROWS, "rows"), (columns, MOST_COLUMNS, "columns")):
        if count > most:
            raise SelectorError(f"{name} has more than the limit for a sheet, {most:,} {what}. Delete the spare ones.")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 30.4 and 2, not 30.400000000000002 and 2.0
    return f"{cell:%Y-%m-%d}" if isinstance(cell, date) else str(cell)


def _frame_lines(name: str, frame: pd.DataFrame) -> Lines:
    _check_size(name, *frame.shape)
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return [[_text(cell).strip() for cell in line] for line in cells]


def _split(name: str, text: str, separator: str, rows: int) -> Lines:
    """The first `rows` rows of a text file, padded to one width, as a title is shorter than a header."""
    lines, width = [], 1
    for line in islice(csv.reader(io.StringIO(f"{text}\n\n"), delimiter=separator, skipinitialspace=True), rows + 1):
        _check_size(name, 0, len(line) // 2)  # a spreadsheet may write empty cells far beyond its last column
        lines.append(line)
        width = max(width, next((at for at in range(len(line), 0, -1) if line[at - 1]), 0))
    if lines.pop() and len(lines) < rows:  # the blank line added above was swallowed
        raise csv.Error("unclosed quotation mark")
    _check_size(name, len(lines), width)
    return [[cell.strip() for cell in line[:width]] + [""] * (width - len(line)) for line in lines]


def _text_grid(path: Path, score_lines: Callable[[Lines], int]) -> Grid:
    text = path.read_text(encoding="utf-8-sig")
    scores = dict.fromkeys(filter(text.__contains__, SEPARATORS), 0) or {",": 0}
    _check_size(path.name, 0, max(map(text.partition("\n")[0].count, SEPARATORS)) // 2)
    for separator in scores if len(scores) > 1 else ():
        with suppress(csv.Error):  # quotes that make no sense with this separator
            scores[separator] = score_lines(_split(path.name, text, separator, HEADER_ROWS))
    separator = max(scores, key=scores.__getitem__)
    try:
        lines = _split(path.name, text.rstrip(f"\n {separator}"), separator, MOST_ROWS + HEADER_ROWS + 1)
    except csv.Error as error:
        raise SelectorError(
            f"Cannot read {path.name}: it has a quotation mark that is never closed, or a cell of more than"
            f" {csv.field_size_limit():,} characters. Fix it, or save the sheet as xlsx."
        ) from error
    return Grid(path.name, lines, separator)


def _worksheet_lines(name: str, sheet: Any) -> Lines:
    """A worksheet's cells as text. Its size is checked row by row, as it may be unstated or stated wrongly."""
    _check_size(name, sheet.max_row or 0, sheet.max_column or 0)
    sheet.reset_dimensions()
    lines: Lines = []
    for row in sheet.rows:
        _check_size(name, len(lines) + 1, len(row))
        lines.append(["" if cell.value is None or cell.data_type == "e" else _text(cell.value).strip() for cell in row])
    while lines and not any(lines[-1]):
        lines.pop()
    width = max((at + 1 for line in lines for at, cell in enumerate(line) if cell), default=0)
    return [(line + [""] * width)[:width] for line in lines]


def _worksheets(path: Path) -> list[Grid]:
    filled, cells = {}, 0
    with path.open("rb") as file:
        parts = zipfile.ZipFile(file)
        if sum(part.file_size for part in parts.infolist()) > LARGEST_UNPACKED:
            raise SelectorError(f"{path.name} unpacks to more than the limit, {LARGEST_UNPACKED >> 20} MB.")
        if damaged := parts.testzip():  # which also finds a part that understates its size
            raise SelectorError(f"{path.name} is damaged, in its part {damaged[:40]}. Save it again.")
        for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
            if sheet.sheet_state == "visible" and (lines := _worksheet_lines(path.name, sheet)):
                filled[sheet.title], cells = lines, cells + len(lines) * len(lines[0])
            if cells > (MOST_ROWS + HEADER_ROWS) * MOST_COLUMNS:
                raise SelectorError(f"{path.name} has more than the limit, {MOST_ROWS * MOST_COLUMNS:,} cells in all.")
    grids = [
        Grid(f"{path.name} ({title})" if len(filled) > 1 else path.name, grid_lines)
        for title, grid_lines in filled.items()
    ]
    return grids or [Grid(path.name, [])]


def _frame_grid(source: Any) -> Grid:
    """A DataFrame's cells, with a named index as a column. The header is row 1, as in a spreadsheet."""
    frame = source.reset_index(allow_duplicates=True) if any(source.index.names) else source
    header = [_text(each[-1] if isinstance(each, tuple) else each).strip() for each in frame.columns]
    # pandas makes up a heading for a column that has none.
    return Grid(
        FRAME_NAME,
        [["" if each.startswith("Unnamed: ") else each for each in header], *_frame_lines(FRAME_NAME, frame)],
    )


def read_grids(sheet: Sheet, score_lines: Callable[[Lines], int]) -> list[Grid]:
    """A grid for each worksheet.

    A text file's separator is the one under which its first rows get the highest `score_lines`.
    """
    if not isinstance(sheet, str | Path):
        return [_frame_grid(sheet)]
    path = Path(sheet).expanduser()
    if path.suffix.lower() not in SUFFIXES:
        raise SelectorError(f"{path.name}: save the sheet as CSV or xlsx.")
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise SelectorError(f"{path.name} is larger than the limit for a sheet, {LARGEST_FILE >> 20} MB.")
        return _worksheets(path) if path.suffix.lower() == ".xlsx" else [_text_grid(path, score_lines)]
    except UnicodeDecodeError:
        raise SelectorError(f"{path.name} is not UTF-8 text. Save it as 'CSV UTF-8' or as xlsx.") from None
    except SelectorError:
        raise
    except Exception as error:  # openpyxl has no error class: a bad file raises whatever its parser meets
        raise SelectorError(f"Cannot read {path}: {getattr(error, 'strerror', None) or str(error).strip()}.") from error


def write_table(path: Path, rows: list[dict[str, str]]) -> None:
    """Writes rows as CSV, TSV or xlsx.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which reading removes.
    """
    headings = list(dict.fromkeys([*TRAITS, *(heading for row in rows for heading in row)]))
    grid = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    grid = [[("'" if cell.startswith(FORMULA_STARTS) else "") + cell for cell in line] for line in grid]
    if path.suffix.lower() == ".xlsx":
        pd.DataFrame(grid).to_excel(path, header=False, index=False)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",").writerows(grid)
