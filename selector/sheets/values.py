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
from selector.sheets.cells import FIGURES, NOT_STATED, readings

FOREIGN = re.compile("[$£€]")
INVISIBLE = dict.fromkeys(map(ord, "\x00\u200b\ufeff"))


@dataclass(frozen=True)
class Read:
    heading: str
    column: str
    cells: list[str]
    said: dict[str, Any]  # by cell: its value, None, or its ValueError. Empty for a column that is only a fact

    @property
    def first_fault(self) -> tuple[int, str] | None:
        for row, cell in enumerate(self.cells):
            if isinstance(should := self.said.get(cell), ValueError):
                return row, (
                    Message(
                        f"'{cell[:40]}' under '{self.heading}' should be {should}. ",
                        "Correct it, or set the column aside with ",
                        Advice("columns", {self.heading: OTHER}),
                        ".",
                    )
                )
        return None

    @property
    def is_fact(self) -> bool:
        several_teams = self.column == "team" and len(set(self.cells) - {""}) > 1
        return several_teams or self.column not in TRAITS | NAME_PARTS

    @property
    def fact_name(self) -> str:
        """Its own heading, unless that would mean something else in a rule or beside another table's."""
        head = heading(self.heading)
        misleads = self.column not in head.columns or (head.shared and self.column in BOWLING) or self.column == "team"
        own = self.column == OTHER or (head.year and self.column != "team") or not misleads
        return head.name if own else label(self.column)

    @property
    def facts(self) -> list[str]:
        """Numbers that were read are written plainly, so that a rule sees the same ones."""
        unit, texts = heading(self.heading).unit, {}
        for cell in set(self.cells):
            if isinstance(value := self.said.get(cell), int | float) and self.column in (*MONEY, *FIGURES):
                texts[cell] = cell if self.column == "overs" else number_text(value)
            elif self.column == "high_score":
                texts[cell] = cell.rstrip("*")
            else:
                texts[cell] = f"{cell} {unit}" if unit and cell[:1].isdigit() and not has_unit(cell) else cell
        return [texts[cell] for cell in self.cells]


def cleaned(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(INVISIBLE).split()).removeprefix("'")


def stated(cells: Sequence[str], column: str = OTHER) -> list[str]:
    """With such as "-" and "n/a" made empty. "Na" or "Nan" may be a name, though."""
    tidy = {cell: cleaned(cell) for cell in set(cells)}
    tidy = {cell: "" if column not in NAMES and own.lower() in NOT_STATED else own for cell, own in tidy.items()}
    return [tidy[cell] for cell in cells]


def read_column(
    text: str, column: str, raw: Sequence[str], places: Sequence[str], unit: int | None, auction: bool
) -> Read:
    """Outside an `auction`'s list, prices may do without a `unit`: a budget can be in the same points."""
    cells = stated(raw, column)
    if column not in MONEY:
        return Read(text, column, cells, {} if column == OTHER else readings(column, cells))
    if FOREIGN.search("".join((text, *cells))):  # not rupees, so only for a budget in the same money
        return Read(text, column, cells, {})
    unit = unit or (prices.evident_unit(cells) if column == "base_price" else None)
    try:
        return Read(text, column, cells, prices.sums(cells, UNITS.get(heading(text).unit), unit))
    except prices.UnclearUnitError as error:
        if column == "price" and not auction and not any(map(has_unit, cells)):
            return Read(text, column, cells, {})
        raise SelectorError(
            f"{places[cells.index(error.args[0])]}: the unit of '{error.args[0]}' under '{text}' is unclear. Add ",
            Advice("unit", "lakh"),
            ", ",
            Advice("unit", "crore"),
            " or ",
            Advice("unit", "rupees"),
            ", or put the unit in the heading.",
        ) from None
