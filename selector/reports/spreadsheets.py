"""A report's cells for a spreadsheet, and its CSV file. Numbers are numbers, and text is never a formula."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from numbers import Integral, Real

from selector.cricket.money import UNITS
from selector.reports.text import Cell, Fact, Line, Part, Table, as_typed
from selector.sheets.grid import FORMULA_STARTS

FIGURE = re.compile(r"([-+]?)((?:0|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,14})(?:\.([0-9]+))?)(%| cr| lakh|)")
SCALES: dict[str, int | Decimal] = {"": 1, "%": Decimal("0.01"), " cr": UNITS["cr"], " lakh": UNITS["lakh"]}

RANGE = re.compile(r"[0-9]{1,2}-[0-9]{1,2}")
SUMMARY_HEADINGS = ("Item", "Value", "In words")
DIGITS = 10  # significant ones, past which a fraction is the noise of arithmetic

Value = str | int | float | date | None


@dataclass(frozen=True)
class SpreadsheetCell:
    value: Value
    format: str = "General"  # Excel's, to show it as the report does


def _excel_format(text: str) -> str:
    """The Excel number format that shows a figure as this text does."""
    if not (figure := FIGURE.fullmatch(text)):
        return "0%" if text.endswith("%") else "General"
    sign, digits, places, unit = figure.groups("")
    if unit.strip() in UNITS:
        return "#,##0"
    pattern = ("#,##0" if "," in digits else "0") + (f".{'0' * len(places)}" if places else "") + unit
    return f"+{pattern};-{pattern};{pattern}" if sign else pattern


def to_cell(cell: object, numeric: bool) -> SpreadsheetCell:
    """A report's cell for a spreadsheet. If `numeric`, text such as "52%" or "2 cr" becomes the number."""
    value, text = cell.value if isinstance(cell, Cell) else cell, str(cell)
    if isinstance(value, bool):
        return SpreadsheetCell("yes" if value else "no")
    if isinstance(value, str) and numeric and (figure := FIGURE.fullmatch(value)):
        value = float(Decimal(figure[1] + figure[2].replace(",", "")) * SCALES[figure[4]])
    if isinstance(value, Real):
        if not math.isfinite(value):
            return SpreadsheetCell(None)
        whole = isinstance(value, Integral) or float(value).is_integer()
        number = round(float(value)) if whole else float(f"{value:.{DIGITS}g}")
        return SpreadsheetCell(number, _excel_format(text) if isinstance(cell, str) else "General")
    if isinstance(value, date):
        return SpreadsheetCell(value, "yyyy-mm-dd")
    return SpreadsheetCell(None if value in (None, "") or (numeric and value == "-") else as_typed(value))


def unique_headings(table: Table) -> list[str]:
    """The table's headings, with none blank or repeated, as a program that reads the file needs."""
    names: list[str] = []
    for before, column in zip((None, *table.columns), table.columns, strict=False):
        name = f"{before.heading} ±" if before and column.heading == "±" else column.heading or "Note"
        names.append(unique_name(name, names))
    return names


def unique_name(name: str, taken: Sequence[str]) -> str:
    """The name, numbered if need be to differ from those taken, whatever their case."""
    numbered = (name + (f" {count}" if count > 1 else "") for count in range(1, len(taken) + 2))
    return next(each for each in numbered if each.casefold() not in map(str.casefold, taken))


def table_cells(table: Table) -> list[list[SpreadsheetCell]]:
    return [
        [to_cell(cell, column.numeric) for cell, column in zip(row, table.columns, strict=True)] for row in table.rows
    ]


def summary_rows(parts: Sequence[Part]) -> list[list[SpreadsheetCell]]:
    """A row for each line and fact, under `SUMMARY_HEADINGS`.

    A line has no label. A fact whose figure is part of a sentence gives both the figure and the sentence.
    """
    rows = []
    for part in parts:
        if isinstance(part, Line):
            rows.append([SpreadsheetCell(None), SpreadsheetCell(part.text), SpreadsheetCell(None)])
        elif isinstance(part, Fact):
            in_words = isinstance(part.value, Cell) and not FIGURE.fullmatch(part.value)
            rows.append(
                [
                    SpreadsheetCell(part.label),
                    to_cell(part.value, numeric=True),
                    SpreadsheetCell(as_typed(part.value) if in_words else None),
                ]
            )
    return rows


def _csv_safe(value: Value) -> Value:
    """Escape text that a spreadsheet would misread: it would run "=1+1", and take positions 1-4 for a date."""
    if not isinstance(value, str):
        return value
    if RANGE.fullmatch(value):
        return value.replace("-", "\N{EN DASH}")
    return ("'" if value.lstrip().startswith(FORMULA_STARTS) else "") + value


def _record(names: Sequence[str], row: Sequence[SpreadsheetCell]) -> dict[str, Value]:
    return {name: cell.value for name, cell in zip(names, row, strict=True)}


def as_csv(parts: Sequence[Part]) -> bytes:
    """One row of headings, then the rows. Several main tables share it, and a first column says which is whose."""
    tables = [part for part in parts if isinstance(part, Table)]
    tables = [table for table in tables if table.main] or tables[:1]
    rows: list[dict[str, Value]] = []
    columns = (["Table"] if len(tables) > 1 else []) + [name for table in tables for name in unique_headings(table)]
    for table in tables:
        names = unique_headings(table)
        rows += [{"Table": table.title} | _record(names, row) for row in table_cells(table)]
    if not tables:
        columns, rows = list(SUMMARY_HEADINGS), [_record(SUMMARY_HEADINGS, row) for row in summary_rows(parts)]
    columns, file = list(dict.fromkeys(columns)), io.StringIO()
    csv.writer(file).writerows(map(_csv_safe, line) for line in [columns, *(map(row.get, columns) for row in rows)])
    return file.getvalue().encode("utf-8-sig")
