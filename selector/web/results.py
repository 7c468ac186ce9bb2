"""Any result's charts, and its files to download."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from nicegui import background_tasks, run, ui

from selector.reports.catalogue import charts
from selector.reports.files import contents, file_name
from selector.web.parts import as_control, box, button, card
from selector.web.work import Work

if TYPE_CHECKING:
    from selector.reports.charts.canvas import Chart

FILES = {".html": "Page to print", ".xlsx": "Excel", ".csv": "CSV"}
BREATH = 0.08  # seconds for the figures to reach the browser, before the rest of a page is made


class Charts:
    """A card for each chart. They are drawn after the figures are shown, and the old ones stay until then."""

    def __init__(self, classes: str = "charts") -> None:
        self.element, self._latest = box(classes), 0

    def show_of(self, result: object, *names: str) -> None:
        """All of a result's charts, or those of these names that it has."""
        self.show(lambda: {name: own for name, own in charts(result).items() if name in names or not names})

    def show(self, wanted: "Callable[[], Mapping[str, Chart]]") -> Awaitable[None]:
        self._latest += 1
        self.element.props["aria-busy"] = "true"
        return background_tasks.create(self._draw(self._latest, wanted))

    async def _draw(self, number: int, wanted: "Callable[[], Mapping[str, Chart]]") -> None:
        def drawn() -> "list[tuple[Chart, str]]":
            return [(chart, chart.svg()) for chart in wanted().values() if number == self._latest]

        await asyncio.sleep(BREATH)
        pictures = await run.io_bound(drawn)
        if number == self._latest and not self.element.is_deleted:
            self.element.props["aria-busy"] = "false"
            with self.element.clear():
                for chart, svg in pictures:
                    with card(chart.title, chart.caption, "chart" + (" wide" if chart.wide else "")):
                        ui.html(svg, sanitize=False)  # a chart escapes its own text


def downloads(result: object) -> None:
    def file(suffix: str) -> tuple[bytes, str]:
        return contents(result, suffix, wording=as_control), file_name(result, suffix)

    async def save(suffix: str) -> None:
        if made := await work.run("Writing the file", partial(file, suffix)):
            buttons.client.download(*made)

    with box("downloads", role="group", aria_label="Download") as buttons:
        for suffix, label in FILES.items():
            button(label, partial(save, suffix), "quiet", "download")
        work = Work()
