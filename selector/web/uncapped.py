"""An uncapped player's figures, and the role that they point to."""

from nicegui import ui

import selector
from selector.cricket.lineup import percent
from selector.cricket.player import Role, Style
from selector.reports.catalogue import report
from selector.web.elements import FIELD_PROPS, box, button, card, dropdown, show_parts, show_title, text, tile
from selector.web.layout import start_page
from selector.web.options import competition_options, level_options
from selector.web.rankings import scope_of
from selector.web.results import downloads
from selector.web.search_box import SearchBox
from selector.web.tasks import TaskRunner
lazy from selector.api.menus import Menu
lazy from selector.cricket.scouting import Scouting

FIGURES = {
    "Batting": {
        "matches": "Matches",
        "innings": "Innings",
        "not_outs": "Not outs",
        "runs": "Runs",
        "balls_faced": "Balls faced",
        "fours": "Fours",
        "sixes": "Sixes",
        "position": "Usually bats at",
    },
    "Bowling and keeping": {
        "overs": "Overs",
        "runs_conceded": "Runs conceded",
        "wickets": "Wickets",
        "stumpings": "Stumpings",
    },
}


class UncappedPage:
    def __init__(self, menu: Menu) -> None:
        with box("split form-first"):
            with (
                card(
                    "An uncapped player", "Give the level that the figures were made at, and leave blank what you lack."
                ),
                box("stack", "form") as form,
            ):
                self._fields: dict[str, ui.input | ui.select | SearchBox] = {
                    "name": ui.input("Name").props(f"{FIELD_PROPS} autofocus")
                }
                self._add_context_fields(menu)
                for title, figures in FIGURES.items():
                    text(title, tag="h3")
                    with box("figures"):
                        for name, label in figures.items():
                            self._fields[name] = ui.input(label).props(f"{FIELD_PROPS} inputmode=decimal")
                button("Find the role", None).props("type=submit")
            with box("stack"):
                self._runner = TaskRunner()
                with box("result", "main") as self._result:
                    text("The role, the batting positions, the overs and the nearest players will be here.", "empty")
        self._runner.result = self._result
        form.on("submit.prevent", self._recommend, [])

    def _add_context_fields(self, menu: Menu) -> None:
        self._competition = SearchBox("To play in", competition_options(menu), menu.competitions[0])
        with box("figures"):
            self._fields["level"] = SearchBox("Level", level_options(menu, "Club cricket"), "")
            self._weight = ui.number("Level weight", placeholder="the usual", step=0.05).props(FIELD_PROPS)
            for name, label, kinds in (("role", "Known as", Role), ("style", "Bowls", Style)):
                self._fields[name] = dropdown(label, {"": "Not known", **{k: k.capitalize() for k in kinds}}, "")

    async def _recommend(self) -> None:
        figures, competition = {name: field.value for name, field in self._fields.items()}, self._competition.value
        scope = scope_of(competition) | {"level_weight": self._weight.value}
        if scouting := await self._runner.run_or_hide(
            "Finding the nearest players", lambda: selector.role(figures, **scope)
        ):
            with self._result.clear():
                _show(scouting)


def _show(scouting: Scouting) -> None:
    (advice,), parts = scouting.players, report(scouting)
    with box("title"):
        show_title(parts[:2])
        downloads(scouting)
    with box("scoreboard"):
        tile("Role", advice.role.capitalize(), f"{percent(advice.confidence)} likely", "lead named")
        tile("Bats at", " to ".join(map(str, dict.fromkeys(advice.positions))))
        tile("Overs a match", f"{advice.overs:.1f}" if advice.overs else "None")
    with card("Why"):
        show_parts(parts[2:])


async def page() -> None:
    main, menu = await start_page("Uncapped")
    if menu:
        with main:
            UncappedPage(menu)
