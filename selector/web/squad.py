"""The squad for a series, and who covers whom."""

from collections.abc import Awaitable, Callable
from functools import partial

import selector
from selector.cricket.fixture import NEUTRAL
from selector.reports.catalogue import report
from selector.web.elements import box, button, card, dialog, dropdown, icon_button, show_parts, show_title, text, tile
from selector.web.layout import start_page
from selector.web.results import Charts, downloads
from selector.web.search_box import SearchBox
from selector.web.selection_form import SelectionForm
from selector.web.setup import Setup
lazy from selector import Squad
lazy from selector.api.menus import Menu

SIZES = range(12, 31)


def _squad(size: int, setup: Setup) -> Squad:
    return selector.squad(setup.pool(), setup.fixtures(), size=size, **setup.options)


class SquadPage:
    def __init__(self, menu: Menu) -> None:
        self.form = SelectionForm(menu, self.pick)
        with self.form.page_controls, box("rules"):
            self._size = dropdown("Squad of", {size: str(size) for size in SIZES}, 15, lambda _: self.pick())
            button("Add a match to the series", self._ask_for_match, "quiet", "add")
            self._series = box("chips", "ul", aria_label="The other matches")
        self._result = self.form.runner.result = box("result", "main")

    def _ask_for_match(self) -> None:
        async def add() -> None:
            match_dialog.close()
            await self.form.change(series=(*self.form.setup.series, (opponent.value or None, venue.value or NEUTRAL)))

        with dialog("Another match") as match_dialog, box("stack"):
            opponent = SearchBox("Against", self.form.opponents(), self.form.setup.opponent or "")
            venue = SearchBox("At", self.form.venues(), NEUTRAL)
            button("Add the match", add)

    async def pick(self) -> None:
        series = self.form.setup.series
        with self._series.clear():
            for at, (team, venue) in enumerate(series):
                match = f"v {team.name if team else 'an average side'}" + (f" at {venue}" if venue != NEUTRAL else "")
                with box("chip", "li"):
                    text(match, tag="span")
                    remove = partial(self.form.change, series=series[:at] + series[at + 1 :])
                    icon_button("close", f"Remove the match {match}", remove)
        if squad := await self.form.solve("Choosing the squad", partial(_squad, self._size.value)):
            with self._result.clear():
                _show(squad, self.form.add_rule)


def _show(squad: Squad, add_rule: Callable[[str], Awaitable[None]]) -> None:
    parts, unit = report(squad), "in value" if squad.lineup.runs_for is None else "runs a match"
    with box("title"):
        show_title(parts[:2])
        downloads(squad)
    with box("scoreboard"):
        tile("Thinnest spot", squad.thinnest.name, f"covered by {', '.join(squad.thinnest.comes_in)}", "lead named")
        tile("Lost without him", f"{squad.thinnest.cost:.1f}", unit)
        tile("Matches", len(squad.lineups), "that the squad is chosen for")
    with box("split"):
        with card("The squad and its first sides"):
            show_parts(parts[2:], add_rule)
        Charts().show_result(squad)


async def page() -> None:
    main, menu = await start_page("Squad")
    if menu:
        with main:
            await SquadPage(menu).pick()
