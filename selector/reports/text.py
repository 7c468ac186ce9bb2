"""Building blocks for the terminal. Users' text is shown as typed: never as markup or as control codes."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from selector.cricket.errors import SelectorError

Report = Iterator[RenderableType]

CONTROL_CODES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], "?")


def plain(text: object, style: str = "") -> Text:
    return Text(str(text).translate(CONTROL_CODES), style)


def labelled(label: str, text: str) -> Text:
    return Text.assemble((f"{label}: ", "bold"), plain(text))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A heading that starts with ">" is of a column of numbers, which is set to the right."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for heading in headings:
        grid.add_column(
            plain(heading.removeprefix(">")), justify="right" if heading.startswith(">") else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(plain("" if cell is None else cell) for cell in row))
    return grid


def signed(number: float, places: int = 1) -> str:
    return f"{round(number, places) + 0.0:+.{places}f}"


def check_chart_name(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SelectorError(f"Cannot save a chart as '{path.name}': end the name in .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise SelectorError(f"Cannot save the chart: there is no folder '{path.parent}'.")
    return path
