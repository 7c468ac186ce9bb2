"""A report as one HTML page, with its styles and charts inside it and no script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, takewhile

from jinja2 import Environment, PackageLoader, StrictUndefined

from selector.checking import public
from selector.reports import catalogue
from selector.reports.text import Fact, Line, Outlet, Part, Table, as_typed, parts_for, plain
lazy from selector.reports.charts.canvas import Chart

LONG_TABLE = 18  # rows: charts that followed it would be off the first page
NARROW_TABLE = 60  # characters

Block = tuple[str, Sequence[object]]  # a kind that the template knows, and a run of parts of that kind


@cache
def _templates() -> Environment:
    loader = PackageLoader("selector.reports", ".")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters["as_typed"] = as_typed
    return templates


def _block_kind(part: Part) -> str:
    if isinstance(part, Line):
        return {"bold": "heading", "dim": "small"}.get(part.style, "text")
    if isinstance(part, Fact):
        return "notes" if part.label == "Note" else "facts"
    return "table" if isinstance(part, Table) else "gap"


def _charts_index(blocks: Sequence[Block]) -> int:
    """The index of the block before which the charts go.

    That is after the first table and its notes; or before it, if it is long or is one of a series with headings.
    """
    kinds = [kind for kind, _ in blocks]
    if "table" not in kinds:
        return len(blocks)
    at = kinds.index("table")
    if kinds[at - 1 : at] == ["heading"]:
        return at - 1
    if any(isinstance(part, Table) and len(part.rows) > LONG_TABLE for part in blocks[at][1]):
        return at
    at += 1 + (kinds[at + 1 : at + 2] == ["small"])
    return at + len(list(takewhile(("gap", "facts").__contains__, kinds[at:])))


def _with_table_titles(parts: Sequence[Part]) -> Iterator[Part]:
    """Add a heading for each titled table after the first, unless one comes just before it."""
    first = next((part for part in parts if isinstance(part, Table)), None)
    for before, part in zip(("", *parts), parts, strict=False):
        if isinstance(part, Table) and part is not first and part.title and _block_kind(before) != "heading":
            yield plain(part.title, "bold")
        yield part


def _is_narrow(table: object) -> bool:
    if not isinstance(table, Table):
        return False
    lines = [[column.heading for column in table.columns], *table.texts]
    return sum(max(map(len, cells)) + 2 for cells in zip(*lines, strict=True)) <= NARROW_TABLE


def _with_charts(blocks: list[Block], charts: Sequence[Chart]) -> list[Block]:
    """Insert the charts, two abreast. A narrow table that follows fills the space beside an odd one."""
    at = _charts_index(blocks)
    before, after = blocks[:at], [block for block in blocks[at:] if block[0] != "gap"]
    odd = sum(not chart.wide for chart in charts) % 2 and not charts[-1].wide
    length = 1 + (bool(after) and after[0][0] == "heading")
    beside = after[:length] if odd and len(after) >= length and all(map(_is_narrow, after[length - 1][1])) else []
    return [*before, ("charts", [charts, beside]), *after[len(beside) :]]


@dataclass(frozen=True)
class Page:
    """A result with its tables and charts. In a notebook it shows as it would print."""

    kind: str
    title: str
    parts: list[Part] = field(repr=False)
    charts: dict[str, Chart] = field(repr=False)

    def _render(self, template: str) -> str:
        parts = parts_for(Outlet.PAGE, self.parts)
        parts = parts[parts[0] == Line(self.title, "bold") :]
        lead = list(takewhile(lambda part: _block_kind(part) == "text", parts))
        blocks: list[Block] = [
            (kind, list(run)) for kind, run in groupby(_with_table_titles(parts[len(lead) :]), _block_kind)
        ]
        if self.charts:
            blocks = _with_charts(blocks, list(self.charts.values()))
        return _templates().get_template(template).render(page=self, lead=lead, blocks=blocks)

    def html(self) -> str:
        """The whole document."""
        return self._render("page.html")

    def _repr_html_(self) -> str:
        return self._render("report.html")


@public
def page(result: object, parts: Sequence[Part] | None = None) -> Page:
    """A result's report and charts, which shows as a page in a notebook.

    Args:
        result: That of any function, such as `pick_xi`.
        parts: The report as a command showed it, if not the whole one.
    """
    parts = list(parts) if parts else catalogue.report(result)
    return Page(catalogue.kind_name(result), catalogue.title(result, parts), parts, catalogue.charts(result))
