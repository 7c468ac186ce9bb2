"""Any result's charts, and its files to download."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from nicegui import background_tasks, run, ui

from selector.reports.catalogue import charts
from selector.reports.files import contents, file_name
from selector.web.elements import box, button, card, word_advice
from selector.web.tasks import TaskRunner
lazy from selector.reports.charts.canvas import Chart

FILES = {".html": "Page to print", ".xlsx": "Excel", ".csv": "CSV"}
PAINT_DELAY = 0.08  # seconds for the figures to reach the browser, before the rest of a page is made


class Charts:
    """A card for each chart. They are drawn after the figures are shown, and the old ones stay until then."""

    def __init__(self, classes: str = "charts") -> None:
        self.element, self._latest = box(classes), 0

    def show_result(self, result: object, *names: str) -> None:
        """All of a result's charts, or those of these names that it has."""
        self.show(lambda: {name: chart for name, chart in charts(result).items() if name in names or not names})

    def show(self, make_charts: Callable[[], Mapping[str, Chart]]) -> Awaitable[None]:
        """Draw the charts in the background. A later call supersedes this one."""
        self._latest += 1
        self.element.props["aria-busy"] = "true"
        return background_tasks.create(self._draw(self._latest, make_charts))

    async def _draw(self, number: int, make_charts: Callable[[], Mapping[str, Chart]]) -> None:
        def render() -> list[tuple[Chart, str]]:
            return [(chart, chart.svg()) for chart in make_charts().values() if number == self._latest]

        await asyncio.sleep(PAINT_DELAY)
        rendered = await run.io_bound(render)
        if number == self._latest and not self.element.is_deleted:
            self.element.props["aria-busy"] = "false"
            with self.element.clear():
                for chart, svg in rendered:
                    with card(chart.title, chart.caption, "chart" + (" wide" if chart.wide else "")):
                        ui.html(svg, sanitize=False)  # a chart escapes its own text


def downloads(result: object) -> None:
    """A button for each format in which the result can be saved."""

    def file(suffix: str) -> tuple[bytes, str]:
        return contents(result, suffix, wording=word_advice), file_name(result, suffix)

    async def save(suffix: str) -> None:
        if download := await runner.run("Writing the file", partial(file, suffix)):
            buttons.client.download(*download)

    with box("downloads", role="group", aria_label="Download") as buttons:
        for suffix, label in FILES.items():
            button(label, partial(save, suffix), "quiet", "download")
        runner = TaskRunner()
