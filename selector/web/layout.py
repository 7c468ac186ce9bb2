"""The masthead, navigation and styles that surround every page."""

from functools import cache
from importlib.resources import files

from nicegui import ui

import selector
from selector.reports.text import as_typed
from selector.web.elements import box, text
from selector.web.tasks import TaskRunner
lazy from selector.api.menus import Menu

SECTIONS = {
    "Pick the XI": "/",
    "Squad": "/squad",
    "Trade-offs": "/trade-offs",
    "Players": "/players",
    "Uncapped": "/uncapped",
    "Auction room": "/auction",
}


@cache
def _style() -> str:
    return files("selector.web").joinpath("style.css").read_text(encoding="utf-8")


async def start_page(section: str) -> tuple[ui.element, Menu | None]:
    """Draw the masthead and wait for the browser to connect.

    Returns the container for the page's content, and the menu, which is None if the model could not be read.
    """
    ui.page_title(f"{as_typed(section)} · Selector")
    ui.add_css(_style())
    ui.colors(primary="#17694f", negative="#b3403a")
    with box("masthead", "header"):
        text("Selector", "brand")
        with box(tag="nav", aria_label="Sections"):
            for name, path in SECTIONS.items():
                text(name, tag="a").props.update({"href": path, "aria-current": "page" if name == section else "false"})
        dated = text("", "dated")
    with box("page") as main:
        runner = TaskRunner()
    await ui.context.client.connected()
    if menu := await runner.run("Opening the records", lambda: selector.menu()):
        dated.text = f"Latest match on record: {menu.as_of.day} {menu.as_of:%B %Y}"
    return main, menu
