"""Players ranked under any rating, in a table to sort and search."""

import asyncio
from typing import Any

from nicegui import app, run, ui

import selector
from selector.cricket.player import Role
from selector.cricket.wording import data_span
from selector.web.elements import FIELD_PROPS, box, dropdown, player_address, text
from selector.web.layout import start_page
from selector.web.options import competition_options
from selector.web.player_search import PlayerSearch, Row, link_to_others
from selector.web.results import downloads
from selector.web.search_box import SearchBox
from selector.web.tasks import TaskRunner
lazy from selector import RankedPlayer
lazy from selector.api.menus import CompetitionChoice, Menu

SIGNED = "(figure) => (figure < 0 ? '' : '+') + figure.toFixed(1)"
PLAIN = "(figure) => figure?.toFixed(1)"
TEXT_COLUMNS = {"place": "#", "name": "Player", "country": "Country", "role": "Role", "last_played": "Last played"}
NUMBER_COLUMNS = {
    "batting_rate": ("Batting", SIGNED),
    "bowling_rate": ("Bowling", SIGNED),
    "value": ("Runs a match", SIGNED),
    "value_doubt": ("±", PLAIN),
}
COLUMNS = [
    *({"name": name, "field": name, "label": label, "align": "left"} for name, label in TEXT_COLUMNS.items()),
    *(
        {"name": name, "field": name, "label": label, ":format": formatter, "sortOrder": "da"}
        for name, (label, formatter) in NUMBER_COLUMNS.items()
    ),
]
NAME_CELL = '<q-td :props="props"><a class="name" :href="props.row.address">{{ props.value }}</a></q-td>'
LEGEND = (
    "Runs a match are above a stand-in in the same job, ± one standard deviation."
    " Batting and bowling are runs per 100 balls better than average, net of wickets."
)


def scope_of(competition: CompetitionChoice) -> dict[str, Any]:
    """The API's keywords that select this competition."""
    return {"competition": competition.key, "format": competition.format, "gender": competition.gender}


class RankingsPage:
    def __init__(self, menu: Menu) -> None:
        self._tab_storage = app.storage.tab
        competition, rating = self._tab_storage.get("ranking", (menu.competitions[0], menu.ratings[0]))
        with box("card controls"), box("fields"):
            self._competition = SearchBox("Competition", competition_options(menu), competition, self.rank)
            self._competition.classes("long")
            self._rating = dropdown("Rating", {name: name for name in menu.ratings}, rating, self.rank)
            roles = {"": "Any", **{str(role): role.capitalize() for role in Role}}
            self._role = dropdown("Role", roles, "", self._filter_rows)
            self._typed = ui.input("Find a player or a country", on_change=self._filter_rows)
            self._typed.props(f"{FIELD_PROPS} clearable").classes("long")
        self._runner, self._rows, self._search = TaskRunner(), list[Row](), PlayerSearch(menu)
        self._listing = asyncio.Lock()
        with box("result", "main") as self._runner.result:
            self._head = box("title")
            self._others = box("stack")
            with box("card"):
                self._table = ui.table(rows=[], columns=COLUMNS, column_defaults={"sortable": True}, pagination=25)
                text(LEGEND, "caption")
        self._table.props("flat dense binary-state-sort no-data-label='Nobody in this ranking fits.'")
        self._table.add_slot("body-cell-name", NAME_CELL)

    async def rank(self, _: object = None) -> None:
        competition, rating = self._competition.value, self._rating.value
        scope = scope_of(competition) | {"rating": rating}
        if ranking := await self._runner.run_or_hide("Rating the players", lambda: selector.rank(**scope)):
            self._tab_storage["ranking"] = competition, rating
            self._rows = [_row(place, player, scope) for place, player in enumerate(ranking.players, start=1)]
            with self._head.clear():
                with box():
                    text(f"{ranking.gender.possessive.capitalize()} rankings: {ranking.yardstick}", tag="h1")
                    who = f"The {len(self._rows):,} who played in its last three years, by {rating}."
                    text(f"{who} {data_span(ranking.data_to, ranking.as_of)}", "subtitle", "p")
                downloads(ranking)
            await self._filter_rows()

    async def _filter_rows(self, _: object = None) -> None:
        typed = self._typed.value or ""
        async with self._listing:  # one search at a time, and none for a text that has since been typed over
            if typed != (self._typed.value or ""):
                return
            rows = [row for row in self._rows if self._role.value in ("", row["role"])]
            if (matches := await run.io_bound(self._search.filter_rows, rows, typed)) and not self._table.is_deleted:
                self._table.rows, others = matches
                self._table.pagination = self._table.pagination | {"page": 1}
                with self._others.clear():
                    link_to_others(others, self._rating.value)


def _row(place: int, player: RankedPlayer, scope: dict[str, object]) -> Row:
    return {
        "id": player.id,
        "place": place,
        "name": player.name,
        "country": player.country,
        "role": player.role,
        "last_played": str(player.last_played or ""),
        "address": player_address(player.id or "", **scope),
        **{name: round(getattr(player, name), 2) for name in NUMBER_COLUMNS},
    }


async def page() -> None:
    main, menu = await start_page("Players")
    if menu:
        with main:
            await RankingsPage(menu).rank()
