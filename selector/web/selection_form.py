"""The controls above a selection: the team, the match, the rating and the rules."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from nicegui import app, background_tasks, ui
from nicegui.events import GenericEventArguments

import selector
from selector.cricket.fixture import NEUTRAL, Bat
from selector.cricket.formats import Format, Gender
from selector.errors import NoLegalTeamError
from selector.reports.text import table
from selector.web.elements import FIELD_PROPS, box, button, dialog, dropdown, focus, icon_button, show_parts, text
from selector.web.options import ground_option, plain_option, team_option
from selector.web.search_box import Option, SearchBox
from selector.web.setup import BY_VALUE, Setup, UploadedSheets, pool_of, tab_setup
from selector.web.tasks import TaskRunner
from selector.web.typed_text import restore_text, submit_handler
from selector.web.upload import SheetDialog
lazy from selector.api.menus import Menu, Team

T = TypeVar("T")

TOSS = {"": "Unknown", Bat.FIRST: "Batting first", Bat.SECOND: "Chasing"}
RULE_EXAMPLES = {
    "spinners >= 2": "A count of batters, keepers, all_rounders, bowlers, seamers, spinners or overseas",
    "left_handers in top 6 >= 2": "The same, among the first batters",
    "Gill opens; Pant bats 4-6": "Where a player bats",
    "Hardik bowls <= 2": "The overs of a player or a group",
    "captain Gill; keeper Pant": "He plays, and has that job",
    "never together Pant, Samson": "At most one of them plays; with 'together', all or none",
    "budget 90cr": "The most that a sheet's prices add up to",
    "(age < 25) >= 2": "A count by any column of a sheet",
}


class SelectionForm:
    """The form that the XI, squad and trade-offs pages share.

    `on_change` is awaited after every change. It computes the page's result by calling `solve`.
    """

    def __init__(self, menu: Menu, on_change: Callable[[], Awaitable[None]]) -> None:
        self.menu, self.setup, self._on_change, self._tab_storage = menu, tab_setup(menu), on_change, app.storage.tab
        self._reading_rule = asyncio.Lock()
        with box("card controls", "section", aria_label="The match and the rules"):
            with box("fields"):
                self._fields = self._make_fields()
            with box("rules"):
                self._rule = ui.input("Add a rule", placeholder="spinners >= 2").props(FIELD_PROPS)
                self._rule.on("keydown.enter", self._add_typed, js_handler=submit_handler(self._rule))
                icon_button("add", "Add the rule", None).on(
                    "click", self._add_typed, js_handler=submit_handler(self._rule)
                )
                icon_button("help_outline", "Examples of rules", _show_examples)
                self._chips = box("chips", "ul", aria_label="Your rules")
                button("Upload a sheet", self._upload, "quiet last", "upload_file")
            self._checking, self.page_controls = TaskRunner(), box("stack")
        self.runner = TaskRunner()
        self._show()

    def _make_fields(self) -> dict[str, ui.select | SearchBox]:
        async def choose(name: str, value: Any) -> None:
            if name == "team" and value not in (None, self.setup.team):
                await self.set_team(value, value.gender, value.formats)
            elif value is not None and (value or None) != getattr(self.setup, name):
                await self.change(**{name: value or None})

        searchable = {"team": "Team", "opponent": "Opponent", "venue": "Ground"}
        dropdowns = {"format": "Format", "overs": "Overs", "bat": "Toss", "rating": "Rating"}
        return {
            name: (SearchBox if name in searchable else dropdown)(label, {}, None, partial(choose, name)).classes(name)
            for name, label in (searchable | dropdowns).items()
        }

    def opponents(self) -> dict[Team | str, Option]:
        """The options for the opponent, with the team's own competition first."""
        setup, competition = self.setup, self.setup.team.competition
        teams = [t for t in self.menu.teams if t.gender is setup.gender and setup.format in t.formats]
        teams.sort(key=lambda team: team.competition != competition)
        return {
            "": plain_option("An average side"),
            **{team: team_option(team) for team in teams if team != setup.team},
        }

    def venues(self) -> dict[str, Option]:
        """The options for the ground, with those of the team's competition first."""
        competition = self.setup.team.competition
        grounds = [ground for ground in self.menu.grounds if ground.gender is self.setup.gender]
        grounds.sort(key=lambda ground: competition not in ground.competitions)
        return {NEUTRAL: plain_option("A neutral ground"), **{each.name: ground_option(each) for each in grounds}}

    def _show(self) -> None:
        setup, team = self.setup, self.setup.team
        sheets = {team: plain_option(team.name)} if isinstance(team, UploadedSheets) else {}
        formats = tuple(Format) if isinstance(team, UploadedSheets) else team.formats
        options: dict[str, dict[Any, Any]] = {
            "team": {**sheets, **{each: team_option(each) for each in self.menu.teams}},
            "opponent": self.opponents(),
            "venue": self.venues(),
            "format": {each: each.name for each in formats},
            "overs": {"": str(setup.format.overs), **{n: str(n) for n in range(setup.format.overs - 1, 4, -1)}},
            "bat": TOSS,
            "rating": {name: name for name in (*self.menu.ratings, *[BY_VALUE] * len(sheets))},
        }
        # A choice that another has made impossible goes back to the first on its list.
        invalid = [name for name, offered in options.items() if (getattr(setup, name) or "") not in offered]
        defaults: dict[str, Any] = {name: next(iter(options[name])) or None for name in invalid}
        series = tuple(match for match in setup.series if (match[0] or "") in options["opponent"])
        self.setup = self._tab_storage["setup"] = setup = replace(setup, series=series, **defaults)
        for name, field in self._fields.items():
            field.set_options(options[name], value=getattr(setup, name) or "")
            field.props["disable"] = setup.rating == BY_VALUE and name in ("opponent", "venue")
        self._show_rules()

    def _show_rules(self, clashing: tuple[str, ...] = ()) -> None:
        with self._chips.clear():
            for rule in self.setup.rules:
                with box("chip" + (" clash" if rule in clashing else ""), "li"):
                    text(rule, tag="span")
                    icon_button("close", f"Remove the rule {rule}", partial(self.set_rules, remove=(rule,)))

    async def change(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)
        self._checking.show_error(None)
        self._show()
        await self._on_change()

    async def set_team(self, team: Team | UploadedSheets, gender: Gender, formats: tuple[Format, ...]) -> None:
        """Change the team. Drops the rules, which named the old players, and any match in another league."""
        old = self.setup
        same_league = (type(team), gender, team.competition) == (type(old.team), old.gender, old.team.competition)
        match: dict[str, Any] = {} if same_league else {"opponent": None, "venue": NEUTRAL}
        format = old.format if old.format in formats else formats[0]
        await self.change(team=team, gender=gender, format=format, rules=(), series=(), **match)

    async def set_rules(self, add: tuple[str, ...] = (), remove: tuple[str, ...] = ()) -> None:
        await self.change(rules=tuple(r for r in dict.fromkeys((*self.setup.rules, *add)) if r not in remove))

    async def add_rule(self, rule: str) -> None:
        """Add a rule that a note suggests. Its chip takes the focus, which scrolls the new result into view."""
        focus(self._chips, "aria-label", f"Remove the rule {rule}")
        await self.set_rules(add=(rule,))

    async def _add_typed(self, event: GenericEventArguments) -> None:
        setup, typed = self.setup, event.args
        async with self._reading_rule:  # in turn, as a second job would displace the first
            rules = await self._checking.run("Reading the rule", lambda: selector.read_rules(setup.pool(), typed))
        if rules and setup.team == self.setup.team:
            await self.set_rules(add=rules)
        else:
            restore_text(self._rule, typed, separator="; ")

    async def _upload(self) -> None:
        async def use(sheets: UploadedSheets, runner: TaskRunner) -> bool:
            if pool := await runner.run("Making the pool", partial(pool_of, sheets, None)):
                background_tasks.create(self.set_team(sheets, pool.gender, (pool.format,)))
            return bool(pool)

        current = self.setup.team if isinstance(self.setup.team, UploadedSheets) else UploadedSheets()
        await SheetDialog(self.menu, current, use, one_team=True).read()

    async def solve(self, label: str, job: Callable[[Setup], T]) -> T | None:
        """Run a job on the current setup. If it fails, hide the old result, mark any clash and return None."""
        result = await self.runner.run_or_hide(label, partial(job, self.setup))
        if isinstance(self.runner.error, NoLegalTeamError):
            self._show_rules(self.runner.error.conflict)
        return result


def _show_examples() -> None:
    with dialog("Rules"):
        text("Type a rule and press Enter. A surname will do, if only one player has it.", "caption", "p")
        show_parts([table(["For example", "Sets"], RULE_EXAMPLES.items())])
