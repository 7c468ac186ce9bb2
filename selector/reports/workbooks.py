"""A report as an xlsx workbook: a sheet for each table, then one for the rest."""

import io
import re
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from selector.reports.spreadsheets import (
    SUMMARY_HEADINGS,
    SpreadsheetCell,
    summary_rows,
    table_cells,
    unique_headings,
    unique_name,
)
from selector.reports.text import Part, Table

NOT_IN_A_NAME = re.compile(r"[\\/*?:\[\]']")
LONGEST_NAME = 27  # Excel allows 31, and a repeated name gains a number
WIDEST = 50  # characters


def _add_sheet(
    book: Any, name: str, headings: Sequence[str], rows: Sequence[Sequence[SpreadsheetCell]], widest: int = WIDEST
) -> Any:
    name = NOT_IN_A_NAME.sub("", name)[:LONGEST_NAME].strip() or "Table"
    sheet, widths = book.create_sheet(unique_name(name, book.sheetnames)), [0] * len(headings)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line, row in enumerate([list(map(SpreadsheetCell, headings)), *rows], start=1):
        for at, each in enumerate(row):
            cell = sheet.cell(line, at + 1, each.value)
            if isinstance(each.value, str):
                # openpyxl takes "=1+1" for a formula, and Excel would again if the cell were edited.
                cell.data_type, cell.quotePrefix = "s", True
                if len(each.value) > widest:
                    cell.alignment = wrapped
            else:
                cell.number_format = each.format
            length = len(str(round(each.value, 2) if isinstance(each.value, float) else each.value))
            widths[at] = max(widths[at], length + 3)
    for at, cell in enumerate(sheet[1]):
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True, color="FFFFFF"), PatternFill("solid", "17694F")
        sheet.column_dimensions[get_column_letter(at + 1)].width = min(widths[at], widest) + 2
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    return sheet


def as_xlsx(parts: Sequence[Part], name: str) -> bytes:
    """The workbook's bytes. An untitled table's sheet takes `name` if it is the first, or else its first heading."""
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = "Selector"
    for place, table in enumerate(part for part in parts if isinstance(part, Table)):
        headings = unique_headings(table)
        sheet = _add_sheet(book, table.title or (headings[0] if place else name), headings, table_cells(table))
        sheet.auto_filter.ref = sheet.dimensions
    summary = _add_sheet(book, "Summary", SUMMARY_HEADINGS, summary_rows(parts), 80)
    for row in summary.iter_rows():
        for cell in row:
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
    book.save(file := io.BytesIO())
    return file.getvalue()
