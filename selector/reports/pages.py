"""A report as one HTML page, with its styles and charts inside it and no script."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from selector.reports import catalogue
from selector.reports.text import Fact, Line, Outlet, Part, Table, as_typed, parts_for

if TYPE_CHECKING:
    from selector.reports.charts.canvas import Chart

LONG_TABLE = 18  # rows: charts that followed it would be off the first page

Block = tuple[str, Sequence[object]]  # a kind that the template knows, and a run of parts of that kind


@cache
def _templates() -> Environment:
    loader = PackageLoader("selector.reports", ".")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters["as_typed"] = as_typed
    return templates


def _kind(part: Part) -> str:
    if isinstance(part, Line):
        return {"bold": "heading", "dim": "small"}.get(part.style, "text")
    if isinstance(part, Fact):
        return "notes" if part.label == "Note" else "facts"
    return "table" if isinstance(part, Table) else "gap"


def _place_for_charts(blocks: Sequence[Block]) -> int:
    """After the first table and what is said of it, unless that table is long."""
    tables = [place for place, (kind, _) in enumerate(blocks) if kind == "table"]
    if not tables:
        return len(blocks)
    if isinstance(first := blocks[tables[0]][1][0], Table) and len(first.rows) > LONG_TABLE:
        return tables[0] - (tables[0] > 0 and blocks[tables[0] - 1][0] == "heading")
    about = [kind for kind, _ in blocks[tables[0] + 1 :]]
    key = about[:1] == ["small"]
    return tables[0] + 1 + key + len(list(takewhile(("gap", "facts").__contains__, about[key:])))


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
        lead = list(takewhile(lambda part: _kind(part) == "text", parts))
        blocks: list[Block] = [(kind, list(run)) for kind, run in groupby(parts[len(lead) :], _kind)]
        if self.charts:
            blocks.insert(_place_for_charts(blocks), ("charts", list(self.charts.values())))
        return _templates().get_template(template).render(page=self, lead=lead, blocks=blocks)

    def html(self) -> str:
        """The whole document."""
        return self._render("page.html")

    def _repr_html_(self) -> str:
        return self._render("report.html")


def page(result: object, parts: Sequence[Part] | None = None) -> Page:
    """A result's report and charts. `parts` describes it, if not as the catalogue would."""
    described, kind = list(parts) if parts else catalogue.report(result), catalogue.kind_of(result)
    return Page(
        kind.name if kind else "Report", catalogue.title(result, described), described, catalogue.charts(result)
    )


def fragment(result: object) -> str:
    """To put inside another page. Its styles reach nothing else there."""
    return page(result)._repr_html_()
