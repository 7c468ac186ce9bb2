"""A matrix of pairwise comparisons, from a sheet."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.innings import MEASURES
from selector.errors import SelectorError
from selector.identity.names import squashed
from selector.sheets.grid import read_grids

Matrix = str | Path | Sequence[Sequence[float | None]]

NUMBER = r"[0-9]{0,3}[.,]?[0-9]{1,20}(?:[eE][-+]?[0-9]{1,2})?"
CELL = re.compile(rf"=?({NUMBER})(?: ?/ ?({NUMBER}))?")
OTHER_NAMES = {
    "average": ("avg", "ave", "batting average", "bowling average"),
    "innings": ("inns", "no of innings"),
    "strike rate": ("sr", "batting strike rate", "bowling strike rate"),
    "hundreds": ("centuries", "100s"),
    "fifties": ("50s",),
    "ducks": ("zeros", "zeroes", "0s"),
    "overs": (),
    "hauls": ("four five wicket haul", "four five wickets haul", "4w", "ff"),
}
LABELS = {squashed(text): name for name, others in OTHER_NAMES.items() for text in (name, *others)}


def _has_numbers(cells: list[str]) -> bool:
    return any(CELL.fullmatch(cell.strip()) for cell in cells)


def _number(cell: str, place: str) -> float:
    if not cell.strip("- "):
        return np.nan
    if parts := CELL.fullmatch(cell):
        numerator, denominator = (float(part.replace(",", ".")) for part in parts.groups("1"))
        if denominator:
            return numerator / denominator
    hint = " A spreadsheet may have taken a fraction for a date: type =1/3." if re.search(r"\d-|-\d", cell) else ""
    raise SelectorError(f"{place}: '{cell[:20]}' is not a number or a fraction.{hint}")


def _in_usual_order(path: Path, rows: dict[int, list[str]], header: list[str | None]) -> dict[int, list[str]]:
    """The measures' rows and columns in their usual order. Any others, such as totals and weights, are left out."""
    wanted = max(MEASURES.values(), key=lambda names: len(set(names) & set(header)))
    named = {number: label for number, row in rows.items() for cell in row if (label := LABELS.get(squashed(cell)))}
    named = named or dict(zip(rows, filter(None, header), strict=False))
    if any(sorted(names) != sorted(wanted) for names in (named.values(), filter(None, header))):
        raise SelectorError(f"{path.name}: the rows and columns must be headed {', '.join(wanted)}, in any order.")
    numbers = sorted(named, key=lambda number: wanted.index(named[number]))
    return {number: [(rows[number] + [""] * len(header))[header.index(name)] for name in wanted] for number in numbers}


def read_matrix(path: Path) -> Floats:
    """A sheet's matrix in the order of MEASURES, with NaN for an empty cell. Without headings, that is its order."""
    grid = read_grids(path, lambda top: sum(bool(CELL.fullmatch(cell)) for row in top for cell in row))[0].lines
    rows = {number: [cell.strip() for cell in row] for number, row in enumerate(grid, start=1) if _has_numbers(row)}
    if not rows:
        raise SelectorError(f"{path.name} has no rows of numbers.")
    above = ([LABELS.get(squashed(cell)) for cell in row] for row in grid[: min(rows) - 1])
    if header := next((row for row in above if sum(map(bool, row)) > 2), None):
        rows = _in_usual_order(path, rows, header)
    elif any(any(row[len(rows) :]) for row in rows.values()):
        raise SelectorError(
            f"{path.name} has {len(rows)} rows of numbers but more columns. Head them, or make it square."
        )
    cells = {number: (row + [""] * len(rows))[: len(rows)] for number, row in rows.items()}
    return np.array([[_number(cell, f"{path.name}, row {number}") for cell in row] for number, row in cells.items()])


def matrix_of(source: Matrix) -> Floats:
    if isinstance(source, str | Path):
        return read_matrix(Path(source).expanduser())
    try:
        return np.array(source, float)
    except TypeError, ValueError:
        raise SelectorError("An AHP matrix is rows of numbers, all of one length.") from None
