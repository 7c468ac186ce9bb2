"""Pick the XI: the best side, and what any change to it would do."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

import selector
from selector.cricket.lineup import Lineup, Pick
from selector.reports.lineup import assumptions, heading, impact
from selector.web.bench import bench, close_calls, offer_swap
from selector.web.desk import SelectionForm
from selector.web.frame import framed
from selector.web.parts import box, card, focus, icon_button, show_parts, title_of
from selector.web.results import BREATH, Charts, downloads
from selector.web.setup import Setup
from selector.web.team_sheet import batting_order, duties, scoreboard, verdict

if TYPE_CHECKING:
    from selector.api.menus import Menu
    from selector.planning.whatifs import ScenarioOutcome

KEY = "Runs added are a match's, above a newcomer in the same job, ± one standard deviation."


def _key(pick: Pick) -> str:
    return pick.id or pick.name


def _study(setup: Setup) -> tuple[Setup, selector.WhatIf, list[selector.Player]]:
    return setup, selector.WhatIf(setup.pool(), setup.fixtures()[0], **setup.options), setup.players()


class SelectionRoom:
    """Locks and drops are rules, under which the side is picked again. Moves and swaps make the user's own side."""

    def __init__(self, menu: "Menu") -> None:
        self.desk = SelectionForm(menu, self.pick)
        with box("result", "main") as self.desk.work.result:
            self._head = box("stack")
            with box("split"):
                with box("stack") as self._players_part:
                    self._order, self._others = box("stack"), box("stack")
                self._charts = Charts()
            self._foot = box("small-print")
        self._sheet: list[str] = []  # the side on the screen, in order
        self._moved = False

    async def pick(self) -> None:
        if found := await self.desk.answer("Picking the side", _study):
            self._picked_for, self._what_if, self._players = found
            await self._show_best()

    @property
    def _current(self) -> bool:
        """False while the side on the screen is of an earlier match, and so must not be changed."""
        return self._picked_for is self.desk.setup

    async def _show_best(self, in_hand: str = "") -> None:
        if self._current:
            self.desk.work.abandon()
            self._moved = False
            await self._show(self._what_if.best, None, in_hand)

    async def _move(self, key: str, step: int, in_hand: str) -> None:
        sheet = self._sheet
        if self._current and key in sheet and 0 <= (to := (at := sheet.index(key)) + step) < len(sheet):
            sheet[at], sheet[to], self._moved = sheet[to], sheet[at], True
            await self._score(in_hand)

    async def _swap(self, goes: str, comes: str) -> None:
        if self._current and goes in self._sheet and comes not in self._sheet:
            self._sheet[self._sheet.index(goes)] = comes
            await self._score(next(f"Swap {player.name}" for player in self._players if player.key == comes))

    async def _score(self, in_hand: str) -> None:
        """Until the user has moved somebody, a changed side is put in its best order."""
        best, sheet = list(map(_key, self._what_if.best.picks)), list(self._sheet)
        swaps = dict(zip((k for k in best if k not in sheet), (k for k in sheet if k not in best), strict=True))
        scenario = selector.Scenario(xi=sheet) if self._moved else selector.Scenario(swap=swaps)
        if sheet == best or not (swaps or self._moved):
            await self._show_best(in_hand)
        elif found := await self.desk.work.run("Scoring your side", partial(self._what_if.explain, scenario)):
            await self._show(found[1], found[0], in_hand)

    async def _show(self, lineup: Lineup, outcome: "ScenarioOutcome | None", in_hand: str) -> None:
        """The rows are made anew, so the keyboard is given back the button that it had `in_hand`."""
        self._lineup, self._sheet = lineup, list(map(_key, lineup.picks))
        with self._head.clear():
            with box("title"):
                title_of(heading(lineup.match))
                downloads(lineup)
            scoreboard(lineup)
        with self._order.clear(), card("Your side" if outcome else "The batting order"):
            verdict(outcome, partial(self._show_best, f"Swap {self._what_if.best.picks[0].name}"))
            new = outcome.comes_in if outcome else ()
            batting_order(lineup.picks, lineup.match, new=new, tags=partial(duties, lineup), tools=self._tools)
            with box("caption"):
                show_parts([*impact(lineup), *([KEY] if lineup.runs_for is not None else [])])
        focus(self._order, "aria-label", in_hand)
        self._charts.show_of(lineup)
        await asyncio.sleep(BREATH)
        if lineup is self._lineup and not self._others.is_deleted:
            with self._others.clear():
                if lineup.close_calls:
                    close_calls(lineup, self._swap)
                if left_out := self._left_out():
                    bench(left_out, lineup.match, self._locks)
            with self._foot.clear():
                show_parts(assumptions(lineup.match, lineup.notes), self.desk.add_rule)

    def _left_out(self) -> list[selector.Player]:
        return [player for player in self._players if player.key not in self._sheet]

    def _tools(self, pick: Pick) -> None:
        for step, symbol, way in ((-1, "arrow_upward", "up"), (1, "arrow_downward", "down")):
            label, to = f"Move {pick.name} {way}", self._sheet.index(_key(pick)) + step
            tool = icon_button(symbol, label, partial(self._move, _key(pick), step, label))
            tool.props["aria-disabled"] = not 0 <= to < len(self._sheet)
        swap = icon_button("swap_horiz", f"Swap {pick.name}", lambda: offer_swap(pick, self._left_out(), self._swap))
        swap.props["disabled"] = len(self._players) == len(self._sheet)
        self._locks(pick.name)

    def _locks(self, name: str) -> None:
        async def toggle(rule: str, other: str, label: str) -> None:
            await self.desk.set_rules(add=(rule,), remove=(rule if rule in self.desk.setup.rules else other,))
            focus(self._players_part, "aria-label", label, scroll=False)

        lock, drop = f"include {name}", f"exclude {name}"
        for rule, other, symbol, label in (
            (lock, drop, "lock", f"Lock in {name}"),
            (drop, lock, "block", f"Drop {name}"),
        ):
            tool = icon_button(symbol, label, partial(toggle, rule, other, label))
            tool.props["aria-pressed"] = rule in self.desk.setup.rules


async def page() -> None:
    main, menu = await framed("Pick the XI")
    if menu:
        with main:
            await SelectionRoom(menu).pick()
