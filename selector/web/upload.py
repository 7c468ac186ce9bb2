"""Uploading the user's sheets: how they were read, and which player each ambiguous name means."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from nicegui import ui
from nicegui.events import MultiUploadEventArguments

import selector
from selector.cricket.formats import Gender
from selector.cricket.listing import NEW, Candidate
from selector.errors import SelectorError
from selector.identity.names import person_fit
from selector.reports.sheets import sheet_report
from selector.reports.text import Fact
from selector.web.elements import FIELD_PROPS, box, button, dialog, dropdown, show_parts, text
from selector.web.guard import LARGEST_UPLOAD
from selector.web.options import level_options
from selector.web.search_box import Option, SearchBox
from selector.web.setup import UPLOADS, UploadedSheets
from selector.web.tasks import TaskRunner
lazy from selector import SheetPlayer, Understanding
lazy from selector.api.menus import Menu

MOST_FILES, MOST_AMBIGUOUS = 6, 60
ACCEPTED_SUFFIXES = ".csv,.tsv,.txt,.xlsx"
GENDERS = {"": "As the names suggest", **{str(gender): gender.possessive.capitalize() for gender in Gender}}
UNITS = {"": "As the sheet says", "crore": "Crore", "lakh": "Lakh", "rupees": "Rupees"}


def drop_zone(label: str, runner: TaskRunner, received: Callable[[tuple[Path, ...]], Awaitable[None]]) -> None:
    """A button that takes files. Each is stored in a folder of its own, so that errors quote its real name."""

    async def store(event: MultiUploadEventArguments) -> None:
        paths = tuple(Path(mkdtemp(dir=UPLOADS.name), file.name) for file in event.files)
        contents = [await file.read() for file in event.files]
        zone.reset()
        if await runner.run("Taking the sheets", lambda: list(map(Path.write_bytes, paths, contents, strict=True))):
            await received(paths)

    def refuse() -> None:
        limits = f"up to {MOST_FILES} CSV or Excel (.xlsx) sheets, of a few megabytes each at most"
        runner.show_error(SelectorError(f"That was not taken. Choose {limits}."))

    zone = ui.upload(multiple=True, auto_upload=True, max_files=MOST_FILES, on_multi_upload=store, on_rejected=refuse)
    zone.props(f"flat accept={ACCEPTED_SUFFIXES} max-total-size={LARGEST_UPLOAD * 0.9}").classes("drop")
    with zone.add_slot("header"):
        pick = button(label, None, "option dashed", "upload_file")
        pick.on("click", js_handler=f"() => runMethod({zone.id}, 'pickFiles', [])")
        box(tag="q-uploader-add-trigger").style("display: none")


class SheetDialog:
    """A dialog that reads sheets, and lets the user correct how they are read.

    `use` is called with the final sheets, and a `TaskRunner` for its progress. It returns whether it accepted them.
    """

    def __init__(
        self,
        menu: Menu,
        sheets: UploadedSheets,
        use: Callable[[UploadedSheets, TaskRunner], Awaitable[bool]],
        one_team: bool,
    ) -> None:
        self._sheets, self._use, self._one_team = sheets, use, one_team
        self._ids, self._players = dict(sheets.ids), list["SheetPlayer"]()
        with dialog("Your own players" if one_team else "The auction list", "broad") as self._dialog:
            about = "A squad, an auction list or a club's figures, as CSV or Excel. It stays on this machine."
            text(about, "caption", "p")
            zone = box()
            with box("fields"):
                for name, label, choices in (("gender", "Cricket", GENDERS), ("unit", "Unit", UNITS)):
                    dropdown(label, choices, getattr(sheets, name) or "", partial(self._set_option, name)).classes(
                        "long"
                    )
                levels = level_options(menu, "Club, or as the sheet says")
                SearchBox("Level", levels, sheets.level or "", partial(self._set_option, "level")).classes("long")
                self._weight = ui.number("Level weight", value=sheets.level_weight, step=0.05).props(FIELD_PROPS)
                self._weight.visible = one_team
                mapped = "; ".join("=".join(pair) for pair in sheets.columns)
                self._columns = ui.input("Column", placeholder="Fee=price; Notes=other", value=mapped)
                self._columns.props(FIELD_PROPS).classes("long").on("change", self._map_columns, [])
            self._runner = TaskRunner()
            with box("stack") as self._runner.result:
                self._body = box("stack")
                with box("actions"):  # made once, as a name may be typed here while the sheets are read again
                    self._check = SearchBox(
                        "Check or correct a match", {}, None, self._review_match, matcher=person_fit
                    )
                    self._check.classes("grows")
                    button("Use these players", self._submit)
            self._runner.result.visible = False
            with zone:
                drop_zone("Choose sheets, or drop them here", self._runner, self._received)

    async def _received(self, paths: tuple[Path, ...]) -> None:
        self._sheets, self._ids = replace(self._sheets, paths=paths, plays_for=None), {}
        await self.read()

    async def _set_option(self, name: str, value: str) -> None:
        change: dict[str, Any] = {name: value or None}
        self._sheets = replace(self._sheets, **change)
        self._ids = {} if name == "gender" else self._ids
        await self.read()

    async def _map_columns(self) -> None:
        pairs = [each.rpartition("=")[::2] for each in (self._columns.value or "").split(";") if each.strip()]
        if all(heading for heading, _ in pairs):
            self._sheets = replace(self._sheets, columns=tuple((a.strip(), b.strip()) for a, b in pairs))
            await self.read()
        else:
            self._runner.show_error(SelectorError("Write a column as its heading and what it holds, like Fee=price."))

    async def read(self) -> None:
        """Read the sheets without the user's choice of ids and team, so that each can still be changed."""
        sheets = replace(self._sheets, ids=(), plays_for=None)
        if not sheets.paths:
            return
        understanding = await self._runner.run_or_hide(
            "Reading the sheets", lambda: selector.players(sheets.paths, **sheets.keywords)
        )
        if understanding:
            with self._body.clear():
                self._show(understanding)

    def _show(self, understanding: Understanding) -> None:
        self._players, parts = (
            [player for player in understanding.players if player.repeats is None],
            list(sheet_report(understanding)),
        )
        show_parts([*parts[:2], *(part for part in parts if isinstance(part, Fact) and part.label != "Doubtful")])
        teams = {player.team: player.team for player in self._players if player.team}
        if self._one_team and len(teams) > 1:
            everyone = {"": "Everyone in the sheet", **teams}
            dropdown("Pick from", everyone, self._sheets.plays_for or "", self._set_team)
        self._ambiguous = box("stack")
        self._show_ambiguous()
        known = {
            at: Option(f"{p.row_name}, read as {p.name}", p.row_name, player_id=p.id)
            for at, p in enumerate(self._players)
            if p.id
        }
        self._check.set_options(known, None)

    def _set_team(self, team: str) -> None:
        self._sheets = replace(self._sheets, plays_for=team or None)
        self._show_ambiguous()

    def _review_match(self, at: int) -> None:
        """List a matched row among the ambiguous ones, so that the user can correct it."""
        self._ids.setdefault(self._players[at].row, self._players[at].id or NEW)
        self._show_ambiguous()

    def _show_ambiguous(self) -> None:
        ours = [p for p in self._players if self._sheets.plays_for in (None, p.team)]
        ambiguous = sorted((p for p in ours if p.candidates or p.row in self._ids), key=lambda p: bool(p.candidates))
        with self._ambiguous.clear():
            if ambiguous:
                text("Who are these? Until you say, each is rated as a newcomer.", tag="h3")
            for player in ambiguous[:MOST_AMBIGUOUS]:
                self._show_candidates(player)
            if len(ambiguous) > MOST_AMBIGUOUS:
                text(f"Settle the other {len(ambiguous) - MOST_AMBIGUOUS} in a column headed 'id'.", "caption", "p")

    def _show_candidates(self, player: SheetPlayer) -> None:
        def choose(id: str | None) -> None:
            if id:
                self._ids[player.row] = id
            for candidate_id, option in options.items():
                option.props["aria-pressed"] = str(candidate_id == id).lower()

        matched = [Candidate(player.id, player.name, player.country)] if player.id else []
        options = {}
        with box("doubtful", role="group", aria_label=player.row_name):
            with box():
                text(player.row_name, "name")
                text(" · ".join(filter(None, (player.team, player.country, player.place.rpartition(", ")[2]))), "tags")
            with box("options"):
                for who in (*matched, *player.candidates, Candidate(NEW, "A newcomer", "with no record")):
                    with button(who.name, partial(choose, who.id), "option") as options[who.id]:
                        text(who.detail, "tags", "span")
        choose(self._ids.get(player.row))

    async def _submit(self) -> None:
        settled = replace(self._sheets, ids=tuple(self._ids.items()), level_weight=self._weight.value)
        if await self._use(settled, self._runner):
            self._dialog.close()
