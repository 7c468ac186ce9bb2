"""The parts that describe a result, once, for the terminal, the page and the spreadsheet.

Users' text is shown as typed: never as markup or as control codes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Self

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from selector.advice import Advice, Message, Wording
from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import percent
from selector.cricket.money import money_text
from selector.errors import SelectorError

# Controls, line and direction marks, and what UTF-8 or XML cannot hold.
UNPRINTABLE = ((0, 0x20), (0x7F, 0xA0), (0x2028, 0x202F), (0x2066, 0x206A), (0xD800, 0xE000), (0xFFFE, 0x10000))
CONTROL_CODES = {code: "?" for span in UNPRINTABLE for code in range(*span)}


def as_typed(text: object) -> str:
    """The text with control codes replaced by "?". A `Message` keeps its advice."""
    if isinstance(text, Message):
        return Message(*(part if isinstance(part, Advice) else as_typed(part) for part in text.parts))
    return str(text).translate(CONTROL_CODES)


class Outlet(Enum):
    """Where a report is shown. A column may be for only one of these."""

    TERMINAL, PAGE, SPREADSHEET = auto(), auto(), auto()


ONLY_FOR = {"~": Outlet.SPREADSHEET, "!": Outlet.TERMINAL}  # by the start of a heading


class Cell(str):
    """Text for a reader, with the `value` that a spreadsheet gets in its place, such as the unrounded number."""

    value: object

    def __new__(cls, text: str, value: object) -> Self:
        cell = super().__new__(cls, text)
        cell.value = value
        return cell


@dataclass(frozen=True)
class Line:
    """A line of text."""

    text: str
    style: str  # "bold" for a heading, "dim" for small print

    def __rich__(self) -> Text:
        return Text(self.text, self.style)


@dataclass(frozen=True)
class Fact:
    """A label and its value, such as "Captain: Rohit Sharma"."""

    label: str
    value: object

    def __rich__(self) -> Text:
        return Text.assemble((f"{self.label}: ", "bold"), as_typed(self.value))


@dataclass(frozen=True)
class Column:
    heading: str
    numeric: bool
    outlets: frozenset[Outlet]


@dataclass(frozen=True)
class Table:
    """Rows under columns, as made by `table`."""

    columns: tuple[Column, ...]
    rows: tuple[tuple[object, ...], ...]
    title: str
    main: bool

    def cut_for(self, outlet: Outlet) -> Self:
        """The table with only the columns that this outlet shows."""
        places = [place for place, column in enumerate(self.columns) if outlet in column.outlets]
        rows = tuple(tuple(row[at] for at in places) for row in self.rows)
        return replace(self, columns=tuple(self.columns[at] for at in places), rows=rows)

    @property
    def texts(self) -> list[list[str]]:
        return [["" if cell is None else as_typed(cell) for cell in row] for row in self.rows]

    def __rich__(self) -> Grid:
        grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
        shown = self.cut_for(Outlet.TERMINAL)
        for column in shown.columns:
            grid.add_column(Text(column.heading), justify="right" if column.numeric else "left", overflow="fold")
        for row in shown.texts:
            grid.add_row(*map(Text, row))
        return grid


Part = Line | Fact | Table | str  # "" separates one section from the next
Report = Iterator[Part]


def parts_for(outlet: Outlet, parts: Iterable[Part]) -> list[Part]:
    """The parts without the columns, and so perhaps whole tables, of other outlets. Bare text becomes a line."""
    cut = (
        part.cut_for(outlet) if isinstance(part, Table) else plain(part) if part and isinstance(part, str) else part
        for part in parts
    )
    return [part for part in cut if not isinstance(part, Table) or part.columns]


def reworded(parts: Iterable[Part], wording: Wording) -> list[Part]:
    """The parts, with the advice in their notes worded for one interface."""

    def reword(part: Part) -> Part:
        if isinstance(part, Line):
            return plain(Message(part.text).worded(wording), part.style)
        if isinstance(part, Fact) and isinstance(part.value, Message):
            return replace(part, value=part.value.worded(wording))
        return part

    return list(map(reword, parts))


def plain(text: object, style: str = "") -> Line:
    return Line(as_typed(text), style)


def labelled(label: str, text: object) -> Fact:
    return Fact(as_typed(label), text)


def note_facts(notes: Iterable[str]) -> list[Fact]:
    return [labelled("Note", note) for note in notes]


def gender_and_format(gender: Gender, format: Format) -> str:
    """Such as "Women's T20"."""
    return f"{gender.possessive.capitalize()} {format.name}"


def spreadsheet_only(headings: Iterable[str]) -> list[str]:
    """The headings, marked for `table` so that their columns are only in spreadsheets."""
    return [f"~{heading.removeprefix('~')}" for heading in headings]


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    title: str = "",
    *,
    main: bool = False,
) -> Table:
    """A table whose headings carry their columns' settings. One that starts with ">" is of numbers.

    Before that may come "~", for a column that is only in spreadsheets, or "!", for one only in the terminal. The
    `title` names its sheet in a workbook. A CSV file holds the `main` tables, or if none is, the first.
    """
    columns = []
    for heading in headings:
        only = ONLY_FOR.get(heading[:1])
        name = heading[bool(only) :]
        columns.append(
            Column(as_typed(name.removeprefix(">")), name.startswith(">"), frozenset([only] if only else Outlet))
        )
    filled = tuple((*row, *[None] * (len(columns) - len(row))) for row in rows)
    return Table(tuple(columns), filled, as_typed(title), main)


def signed(number: float, places: int = 1) -> Cell:
    return Cell(f"{round(number, places) + 0.0:+.{places}f}", number)


def fixed(number: float, places: int = 1) -> Cell:
    return Cell(f"{number:.{places}f}", number)


def share(part: float, places: int = 0) -> Cell:
    """A fraction as a percentage. Unlike a `chance`, it may show as 0% or 100%."""
    return Cell(f"{part:.{places}%}", part)


def chance(probability: float) -> Cell:
    return Cell(percent(probability), probability)


def money(amount: float) -> Cell:
    return Cell(money_text(amount), amount)


def innings_score(runs: int, out: bool | None) -> str:
    return str(runs) if out else f"{runs}*"


def starred(name: str, overseas: bool) -> Cell:
    """The name, with "*" if he is overseas."""
    return Cell(name + (" *" if overseas else ""), name)


def check_chart_name(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SelectorError(f"Cannot save a chart as '{path.name}': end the name in .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise SelectorError(f"Cannot save the chart: there is no folder '{path.parent}'.")
    return path
