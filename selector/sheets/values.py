"""A column's cells as values for the players, and as facts for rules and objectives."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from selector.advice import Advice, Message
from selector.cricket.headings import BOWLING, MONEY, NAME_PARTS, NAMES, OTHER, TRAITS, heading, label
from selector.cricket.money import UNITS, has_unit, number_text
from selector.errors import SelectorError
from selector.sheets import prices
from selector.sheets.cells import FIGURES, NOT_STATED, parse_cells

FOREIGN = re.compile("[$£€]")
INVISIBLE = dict.fromkeys(map(ord, "\x00\u200b\ufeff"))


@dataclass(frozen=True)
class ParsedColumn:
    """One column of a table, with its cells parsed."""

    heading: str
    column: str
    cells: list[str]
    values: dict[str, Any]  # by cell: its value, None, or its ValueError. Empty for a column that is only a fact

    @property
    def first_error(self) -> tuple[int, str] | None:
        """The index of the first cell that failed to parse, and the message for it."""
        for row, cell in enumerate(self.cells):
            if isinstance(expected := self.values.get(cell), ValueError):
                return row, (
                    Message(
                        f"'{cell[:40]}' under '{self.heading}' should be {expected}. ",
                        "Correct it, or set the column aside with ",
                        Advice("columns", {self.heading: OTHER}),
                        ".",
                    )
                )
        return None

    @property
    def is_fact(self) -> bool:
        """Whether rules and objectives can name the column."""
        several_teams = self.column == "team" and len(set(self.cells) - {""}) > 1
        return several_teams or self.column not in TRAITS | NAME_PARTS

    @property
    def fact_name(self) -> str:
        """The name that rules use: its heading, unless that would mean something else in a rule or in another table."""
        head = heading(self.heading)
        misleads = self.column not in head.columns or (head.shared and self.column in BOWLING) or self.column == "team"
        keep_heading = self.column == OTHER or (head.year and self.column != "team") or not misleads
        return head.name if keep_heading else label(self.column)

    @property
    def facts(self) -> list[str]:
        """The cells as rules see them. Parsed numbers are rewritten plainly, so that a rule reads the same values."""
        unit, texts = heading(self.heading).unit, {}
        for cell in set(self.cells):
            if isinstance(value := self.values.get(cell), int | float) and self.column in (*MONEY, *FIGURES):
                texts[cell] = cell if self.column == "overs" else number_text(value)
            elif self.column == "high_score":
                texts[cell] = cell.rstrip("*")
            else:
                texts[cell] = f"{cell} {unit}" if unit and cell[:1].isdigit() and not has_unit(cell) else cell
        return [texts[cell] for cell in self.cells]


def cleaned(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(INVISIBLE).split()).removeprefix("'")


def stated_cells(cells: Sequence[str], column: str = OTHER) -> list[str]:
    """The cells cleaned, with placeholders such as "-" and "n/a" made empty. Names keep them: "Na" may be one."""
    tidy = {cell: cleaned(cell) for cell in set(cells)}
    tidy = {cell: "" if column not in NAMES and text.lower() in NOT_STATED else text for cell, text in tidy.items()}
    return [tidy[cell] for cell in cells]


def read_column(
    heading_text: str, column: str, raw: Sequence[str], places: Sequence[str], unit: int | None, auction: bool
) -> ParsedColumn:
    """Parses a column whose heading is `heading_text`.

    Outside an `auction`'s list, prices need no `unit`, as a budget can be in the same points.
    """
    cells = stated_cells(raw, column)
    if column not in MONEY:
        return ParsedColumn(heading_text, column, cells, {} if column == OTHER else parse_cells(column, cells))
    if FOREIGN.search("".join((heading_text, *cells))):  # not rupees, so only for a budget in the same money
        return ParsedColumn(heading_text, column, cells, {})
    unit = unit or (prices.infer_unit(cells) if column == "base_price" else None)
    try:
        return ParsedColumn(
            heading_text, column, cells, prices.parse_prices(cells, UNITS.get(heading(heading_text).unit), unit)
        )
    except prices.UnclearUnitError as error:
        if column == "price" and not auction and not any(map(has_unit, cells)):
            return ParsedColumn(heading_text, column, cells, {})
        (cell,) = error.args
        raise SelectorError(
            f"{places[cells.index(cell)]}: the unit of '{cell}' under '{heading_text}' is unclear. Add ",
            Advice("unit", "lakh"),
            ", ",
            Advice("unit", "crore"),
            " or ",
            Advice("unit", "rupees"),
            ", or put the unit in the heading.",
        ) from None
