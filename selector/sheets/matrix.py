"""A matrix of pairwise comparisons, from a sheet."""

import re
from pathlib import Path

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.errors import SelectorError
from selector.cricket.innings import MEASURES
from selector.cricket.names import squashed
from selector.sheets.table import read_grid

NUMBER = r"[0-9]{1,3}(?:[.,][0-9]{1,20})?|[.,][0-9]{1,20}"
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


def _is_row(cells: list[str]) -> bool:
    return any(CELL.fullmatch(cell.strip()) for cell in cells[1:])


def _number(cell: str, place: str) -> float:
    if not cell.strip("- "):
        return np.nan
    if not (parts := CELL.fullmatch(cell)) or not float((parts[2] or "1").replace(",", ".")):
        hint = " A spreadsheet may have taken a fraction for a date: type =1/3." if re.search(r"\d-|-\d", cell) else ""
        raise SelectorError(f"{place}: '{cell[:20]}' is not a number or a fraction.{hint}")
    return float(parts[1].replace(",", ".")) / float((parts[2] or "1").replace(",", "."))


def read_matrix(path: Path) -> Floats:
    """In the order of MEASURES, with NaN for an empty cell. Rows and columns are in that order unless labelled."""
    grid = read_grid(path, lambda grid: sum(bool(CELL.fullmatch(cell.strip())) for row in grid for cell in row))
    grid = [[cell.strip() for cell in row] for row in grid]
    rows = {number: row for number, row in enumerate(grid, start=1) if _is_row(row)}
    if not rows:
        raise SelectorError(f"{path.name} has no rows of numbers.")
    above = ([LABELS.get(squashed(cell), cell) for cell in row if cell] for row in grid[: min(rows) - 1])
    headers = [names for names in above if len(names) >= len(rows)]
    left = min(next(at for at, cell in enumerate(row) if CELL.fullmatch(cell)) for row in rows.values())
    labels = [LABELS.get(squashed(text), text) for row in rows.values() if (text := " ".join(row[:left]).strip())]
    size = len(rows)
    if any(any(row[left + size :]) for row in rows.values()):
        raise SelectorError(f"{path.name} has {size} rows of numbers but more columns. An AHP matrix is square.")
    matrix = np.array(
        [[_number(c, f"{path.name}, row {n}") for c in (row[left:] + [""] * size)[:size]] for n, row in rows.items()]
    )
    wanted = next((names for names in MEASURES.values() if len(names) == size), None)
    columns = headers[-1][-size:] if headers else labels
    if wanted is None or not columns:
        return matrix
    for names in (labels or columns, columns):
        if set(names) != set(wanted):
            raise SelectorError(f"{path.name}: the rows and columns must be headed {', '.join(wanted)}, in any order.")
    return np.asarray(
        matrix[np.ix_(*([names.index(name) for name in wanted] for names in (labels or columns, columns)))]
    )
