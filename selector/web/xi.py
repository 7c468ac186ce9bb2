"""Pick the XI: the best side, and what any change to it would do."""

import asyncio
from functools import partial

import selector
from selector.cricket.lineup import Lineup, Pick
from selector.reports.lineup import assumptions, heading, impact
from selector.web.bench import bench, close_calls, offer_swap
from selector.web.elements import box, card, focus, icon_button, show_parts, show_title
from selector.web.layout import start_page
from selector.web.results import PAINT_DELAY, Charts, downloads
from selector.web.selection_form import SelectionForm
from selector.web.setup import Setup
from selector.web.team_sheet import batting_order, duties, scoreboard, verdict
lazy from selector import ScenarioOutcome
lazy from selector.api.menus import Menu

LEGEND = "Runs added are a match's, above a stand-in in the same job, ± one standard deviation."


def _key(pick: Pick) -> str:
    return pick.id or pick.name


def _pick_side(setup: Setup) -> tuple[Setup, selector.WhatIf, list[selector.Player]]:
    return setup, selector.WhatIf(setup.pool(), setup.fixtures()[0], **setup.options), setup.players()


class XiPage:
    """Locks and drops are rules, under which the side is picked again. Moves and swaps make the user's own side."""

    def __init__(self, menu: Menu) -> None:
        self.form = SelectionForm(menu, self.pick)
        with box("result", "main") as self.form.runner.result:
            self._head = box("stack")
            with box("split"):
                with box("stack") as self._players_part:
                    self._order, self._others = box("stack"), box("stack")
                self._charts = Charts()
            self._foot = box("small-print")
        self._order_keys: list[str] = []  # the side on the screen, in order
        self._moved = False

    async def pick(self) -> None:
        if result := await self.form.solve("Picking the side", _pick_side):
            self._picked_setup, self._what_if, self._players = result
            await self._show_best()

    @property
    def _is_current(self) -> bool:
        """False while the side on the screen is of an earlier match, and so must not be changed."""
        return self._picked_setup is self.form.setup

    async def _show_best(self, focus_label: str = "") -> None:
        if self._is_current:
            self.form.runner.discard()
            self._moved = False
            await self._show(self._what_if.best, None, focus_label)

    async def _move(self, key: str, step: int, focus_label: str) -> None:
        keys = self._order_keys
        if self._is_current and key in keys and 0 <= (to := (at := keys.index(key)) + step) < len(keys):
            keys[at], keys[to], self._moved = keys[to], keys[at], True
            await self._score(focus_label)

    async def _swap(self, goes_out: str, comes_in: str) -> None:
        if self._is_current and goes_out in self._order_keys and comes_in not in self._order_keys:
            self._order_keys[self._order_keys.index(goes_out)] = comes_in
            await self._score(next(f"Swap {player.name}" for player in self._players if player.key == comes_in))

    async def _score(self, focus_label: str) -> None:
        """Score and show the user's side. Until he has moved somebody, it is put in its best order."""
        best, keys = list(map(_key, self._what_if.best.picks)), list(self._order_keys)
        swaps = dict(zip((k for k in best if k not in keys), (k for k in keys if k not in best), strict=True))
        scenario = selector.Scenario(xi=keys) if self._moved else selector.Scenario(swap=swaps)
        if keys == best or not (swaps or self._moved):
            await self._show_best(focus_label)
        elif result := await self.form.runner.run("Scoring your side", partial(self._what_if.explain, scenario)):
            await self._show(result[1], result[0], focus_label)

    async def _show(self, lineup: Lineup, outcome: ScenarioOutcome | None, focus_label: str) -> None:
        """Redraw the page. The rows are rebuilt, so the focus goes back to the button labelled `focus_label`."""
        self._lineup, self._order_keys = lineup, list(map(_key, lineup.picks))
        with self._head.clear():
            with box("title"):
                show_title(heading(lineup.match))
                downloads(lineup)
            scoreboard(lineup)
        with self._order.clear(), card("Your side" if outcome else "The batting order"):
            verdict(outcome, partial(self._show_best, f"Swap {self._what_if.best.picks[0].name}"))
            new = outcome.comes_in if outcome else ()
            batting_order(lineup.picks, lineup.match, new=new, tags=partial(duties, lineup), tools=self._row_buttons)
            with box("caption"):
                show_parts([*impact(lineup), *([LEGEND] if lineup.runs_for is not None else [])])
        focus(self._order, "aria-label", focus_label)
        self._charts.show_result(lineup)
        await asyncio.sleep(PAINT_DELAY)
        if lineup is self._lineup and not self._others.is_deleted:
            with self._others.clear():
                if lineup.close_calls:
                    close_calls(lineup, self._swap)
                if left_out := self._left_out():
                    bench(left_out, lineup.match, self._lock_buttons)
            with self._foot.clear():
                show_parts(assumptions(lineup.match, lineup.notes), self.form.add_rule)

    def _left_out(self) -> list[selector.Player]:
        return [player for player in self._players if player.key not in self._order_keys]

    def _row_buttons(self, pick: Pick) -> None:
        for step, symbol, way in ((-1, "arrow_upward", "up"), (1, "arrow_downward", "down")):
            label, to = f"Move {pick.name} {way}", self._order_keys.index(_key(pick)) + step
            tool = icon_button(symbol, label, partial(self._move, _key(pick), step, label))
            tool.props["aria-disabled"] = not 0 <= to < len(self._order_keys)
        swap = icon_button("swap_horiz", f"Swap {pick.name}", lambda: offer_swap(pick, self._left_out(), self._swap))
        swap.props["disabled"] = len(self._players) == len(self._order_keys)
        self._lock_buttons(pick.name)

    def _lock_buttons(self, name: str) -> None:
        async def toggle(rule: str, other: str, label: str) -> None:
            await self.form.set_rules(add=(rule,), remove=(rule if rule in self.form.setup.rules else other,))
            focus(self._players_part, "aria-label", label, scroll=False)

        lock, drop = f"include {name}", f"exclude {name}"
        for rule, other, symbol, label in (
            (lock, drop, "lock", f"Lock in {name}"),
            (drop, lock, "block", f"Drop {name}"),
        ):
            tool = icon_button(symbol, label, partial(toggle, rule, other, label))
            tool.props["aria-pressed"] = rule in self.form.setup.rules


async def page() -> None:
    main, menu = await start_page("Pick the XI")
    if menu:
        with main:
            await XiPage(menu).pick()
