"""The form that begins an auction."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from nicegui import ui

import selector
from selector.web.elements import FIELD_PROPS, box, button, card, dropdown, text
from selector.web.options import plain_option
from selector.web.search_box import SearchBox
from selector.web.setup import UploadedSheets, pool_of
from selector.web.tasks import TaskRunner
from selector.web.upload import SheetDialog, drop_zone
lazy from selector.api.menus import AuctionRules, Menu


class AuctionStartForm:
    """`new_log_path` returns the file for the auction's log, and `on_started` is called with it once it is written."""

    def __init__(self, menu: Menu, new_log_path: Callable[[], Path], on_started: Callable[[Path], None]) -> None:
        self._menu, self._new_log_path, self._on_started = menu, new_log_path, on_started
        self._auction_list, self._squads = UploadedSheets(), tuple[Path, ...]()
        with box("result narrow", "main"):
            with box():
                text("Open the auction room", tag="h1")
                text("Only your team is needed. Every sale is saved as you record it.", "subtitle", "p")
            with card("The auction"), box("fields"):
                self._rules = dropdown("Rules", {a: a.name for a in menu.auctions}, menu.auctions[0], self._show_teams)
                self._team = SearchBox("Your team", {}, None).classes("long")
            with card("The players", "With no list, the lots are the league's recent players."):
                button("Upload the auction list", self._ask_for_list, "option dashed", "upload_file")
                self._list_name = text("", "caption")
                self._runner = TaskRunner()
                drop_zone("Upload the teams' retained players, if the list lacks them", self._runner, self._take_squads)
                self._squads_name = text("", "caption")
            blank = "A blank is the full purse, less the prices of the team's retained players."
            with card("The purses left", blank), box("figures"):
                # Made once for every league, and hidden as needed: a field made anew would lose what was just typed.
                self._purses = {
                    team: ui.input(team, placeholder="such as 45cr").props(FIELD_PROPS)
                    for team in sorted({team for rules in menu.auctions for team in rules.teams})
                }
            self._starting = TaskRunner()
            with box("actions"):
                button("Open the room", self._start)
        self._show_teams(menu.auctions[0])

    def _show_teams(self, rules: AuctionRules) -> None:
        current = self._team.value
        teams = dict(zip(rules.teams, map(plain_option, rules.teams, rules.team_aliases, strict=True), strict=True))
        self._team.set_options(teams, current if current in rules.teams else rules.teams[0])
        for team, field in self._purses.items():
            field.visible = team in rules.teams

    async def _ask_for_list(self) -> None:
        async def use(sheets: UploadedSheets, runner: TaskRunner) -> bool:
            if pool := await runner.run("Reading the list", lambda: pool_of(sheets, None)):
                self._auction_list, self._list_name.text = sheets, f"{sheets.name}: {len(pool.players):,} players."
                years, league = {player.listing.year for player in pool.players}, self._rules.value.league
                same_year = (rules for rules in self._menu.auctions if rules.league == league and rules.year in years)
                self._rules.value = next(same_year, self._rules.value)
            return bool(pool)

        sheets = replace(self._auction_list, competition=self._rules.value.competition, gender=self._rules.value.gender)
        await SheetDialog(self._menu, sheets, use, one_team=False).read()

    async def _take_squads(self, paths: tuple[Path, ...]) -> None:
        self._squads, self._squads_name.text = paths, ", ".join(path.name for path in paths)

    async def _start(self) -> None:
        rules, source = self._rules.value, self._auction_list.paths or None
        options: dict[str, Any] = {
            "league": rules.league,
            "year": rules.year,
            "team": self._team.value,
            "purses": {team: purse for team in rules.teams if (purse := self._purses[team].value)},
            "squads": self._squads or None,
            **{name: self._auction_list.keywords[name] for name in ("columns", "unit", "level", "ids")},
        }
        if not self._starting.busy:
            job = "Valuing the players"
            if room := await self._starting.run(
                job, lambda: selector.AuctionRoom.start(self._new_log_path(), source, **options)
            ):
                self._on_started(room.path)
