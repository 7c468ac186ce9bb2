"""The controls above a selection: the team, the match, the rating and the rules."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from nicegui import app, background_tasks, ui
from nicegui.events import GenericEventArguments

import selector
from selector.cricket.fixture import NEUTRAL, Bat
from selector.cricket.formats import Format, Gender
from selector.errors import NoLegalTeamError
from selector.reports.text import table
from selector.web.options import ground_option, plain_option, team_option
from selector.web.parts import FIELD, box, button, chooser, dialog, focus, icon_button, show_parts, text
from selector.web.search_box import Option, SearchBox
from selector.web.setup import BY_VALUE, Setup, Sheets, pool_of, recall
from selector.web.typed_text import give_back, submit_handler
from selector.web.upload import SheetDialog
from selector.web.work import Work

if TYPE_CHECKING:
    from selector.api.menus import Menu, Team

T = TypeVar("T")

TOSS = {"": "Unknown", Bat.FIRST: "Batting first", Bat.SECOND: "Chasing"}
EXAMPLES = {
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
    """`changed` is awaited after every change, and gets its result through `answer`."""

    def __init__(self, menu: "Menu", changed: Callable[[], Awaitable[None]]) -> None:
        self.menu, self.setup, self._changed, self._kept = menu, recall(menu), changed, app.storage.tab
        self._reading_rule = asyncio.Lock()
        with box("card desk", "section", aria_label="The match and the rules"):
            with box("fields"):
                self._fields = self._make_fields()
            with box("rules"):
                self._rule = ui.input("Add a rule", placeholder="spinners >= 2").props(FIELD)
                self._rule.on("keydown.enter", self._add_typed, js_handler=submit_handler(self._rule))
                icon_button("add", "Add the rule", None).on(
                    "click", self._add_typed, js_handler=submit_handler(self._rule)
                )
                icon_button("help_outline", "Examples of rules", _examples)
                self._chips = box("chips", "ul", aria_label="Your rules")
                button("Upload a sheet", self._upload, "quiet last", "upload_file")
            self._checking, self.more = Work(), box("stack")  # which is for a page's own controls
        self.work = Work()
        self._show()

    def _make_fields(self) -> dict[str, ui.select | SearchBox]:
        async def choose(name: str, value: Any) -> None:
            if name == "team" and value not in (None, self.setup.team):
                await self.take(value, value.gender, value.formats)
            elif value is not None and (value or None) != getattr(self.setup, name):
                await self.change(**{name: value or None})

        typed = {"team": "Team", "opponent": "Opponent", "venue": "Ground"}
        short = {"format": "Format", "overs": "Overs", "bat": "Toss", "rating": "Rating"}
        return {
            name: (SearchBox if name in typed else chooser)(label, {}, None, partial(choose, name)).classes(name)
            for name, label in (typed | short).items()
        }

    def opponents(self) -> "dict[Team | str, Option]":
        """Those of the team's own competition come first."""
        setup, own = self.setup, self.setup.team.competition
        teams = [t for t in self.menu.teams if t.gender is setup.gender and setup.format in t.formats]
        teams.sort(key=lambda team: team.competition != own)
        return {
            "": plain_option("An average side"),
            **{team: team_option(team) for team in teams if team != setup.team},
        }

    def venues(self) -> dict[str, Option]:
        own = self.setup.team.competition
        grounds = [ground for ground in self.menu.grounds if ground.gender is self.setup.gender]
        grounds.sort(key=lambda ground: own not in ground.competitions)
        return {NEUTRAL: plain_option("A neutral ground"), **{each.name: ground_option(each) for each in grounds}}

    def _show(self) -> None:
        setup, team = self.setup, self.setup.team
        sheets = {team: plain_option(team.name)} if isinstance(team, Sheets) else {}
        formats = tuple(Format) if isinstance(team, Sheets) else team.formats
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
        lapsed = [name for name, own in options.items() if (getattr(setup, name) or "") not in own]
        firsts: dict[str, Any] = {name: next(iter(options[name])) or None for name in lapsed}
        series = tuple(match for match in setup.series if (match[0] or "") in options["opponent"])
        self.setup = self._kept["setup"] = setup = replace(setup, series=series, **firsts)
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
        self._checking.say(None)
        self._show()
        await self._changed()

    async def take(self, team: "Team | Sheets", gender: Gender, formats: tuple[Format, ...]) -> None:
        """Another team. The rules named the last one's players, and a match in another league no longer applies."""
        old = self.setup
        alike = (type(team), gender, team.competition) == (type(old.team), old.gender, old.team.competition)
        match: dict[str, Any] = {} if alike else {"opponent": None, "venue": NEUTRAL}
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
            give_back(self._rule, typed, separator="; ")

    async def _upload(self) -> None:
        async def use(sheets: Sheets, work: Work) -> bool:
            if pool := await work.run("Making the pool", partial(pool_of, sheets, None)):
                background_tasks.create(self.take(sheets, pool.gender, (pool.format,)))
            return bool(pool)

        own = self.setup.team if isinstance(self.setup.team, Sheets) else Sheets()
        await SheetDialog(self.menu, own, use, one_team=True).read()

    async def answer(self, doing: str, job: Callable[[Setup], T]) -> T | None:
        """The job's result for the present choices. If it has none the old one is hidden, and any clash is marked."""
        found = await self.work.renew(doing, partial(job, self.setup))
        if isinstance(self.work.error, NoLegalTeamError):
            self._show_rules(self.work.error.conflict)
        return found


def _examples() -> None:
    with dialog("Rules"):
        text("Type a rule and press Enter. A surname will do, if only one player has it.", "caption", "p")
        show_parts([table(["For example", "Sets"], EXAMPLES.items())])
