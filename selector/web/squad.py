"""The squad for a series, and who covers whom."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import selector
from selector.cricket.fixture import NEUTRAL
from selector.reports.catalogue import report
from selector.web.desk import SelectionForm
from selector.web.frame import framed
from selector.web.parts import box, button, card, chooser, dialog, icon_button, show_parts, text, tile, title_of
from selector.web.results import Charts, downloads
from selector.web.search_box import SearchBox
from selector.web.setup import Setup

if TYPE_CHECKING:
    from selector.api.menus import Menu
    from selector.planning.squads import Squad

SIZES = range(12, 31)


def _squad(size: int, setup: Setup) -> "Squad":
    return selector.squad(setup.pool(), setup.fixtures(), size=size, **setup.options)


class SquadRoom:
    def __init__(self, menu: "Menu") -> None:
        self.desk = SelectionForm(menu, self.pick)
        with self.desk.more, box("rules"):
            self._size = chooser("Squad of", {size: str(size) for size in SIZES}, 15, lambda _: self.pick())
            button("Add a match to the series", self._ask_for_match, "quiet", "add")
            self._series = box("chips", "ul", aria_label="The other matches")
        self._result = self.desk.work.result = box("result", "main")

    def _ask_for_match(self) -> None:
        async def add() -> None:
            asking.close()
            await self.desk.change(series=(*self.desk.setup.series, (opponent.value or None, venue.value or NEUTRAL)))

        with dialog("Another match") as asking, box("stack"):
            opponent = SearchBox("Against", self.desk.opponents(), self.desk.setup.opponent or "")
            venue = SearchBox("At", self.desk.venues(), NEUTRAL)
            button("Add the match", add)

    async def pick(self) -> None:
        series = self.desk.setup.series
        with self._series.clear():
            for at, (team, venue) in enumerate(series):
                match = f"v {team.name if team else 'an average side'}" + (f" at {venue}" if venue != NEUTRAL else "")
                with box("chip", "li"):
                    text(match, tag="span")
                    remove = partial(self.desk.change, series=series[:at] + series[at + 1 :])
                    icon_button("close", f"Remove the match {match}", remove)
        if found := await self.desk.answer("Choosing the squad", partial(_squad, self._size.value)):
            with self._result.clear():
                _show(found, self.desk.add_rule)


def _show(squad: "Squad", add_rule: Callable[[str], Awaitable[None]]) -> None:
    parts, unit = report(squad), "in value" if squad.lineup.runs_for is None else "runs a match"
    with box("title"):
        title_of(parts[:2])
        downloads(squad)
    with box("scoreboard"):
        tile("Thinnest spot", squad.thinnest.name, f"covered by {', '.join(squad.thinnest.comes_in)}", "lead named")
        tile("Lost without him", f"{squad.thinnest.cost:.1f}", unit)
        tile("Matches", len(squad.lineups), "that the squad is chosen for")
    with box("split"):
        with card("The squad and its first sides"):
            show_parts(parts[2:], add_rule)
        Charts().show_of(squad)


async def page() -> None:
    main, menu = await framed("Squad")
    if menu:
        with main:
            await SquadRoom(menu).pick()
