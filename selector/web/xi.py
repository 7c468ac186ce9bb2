"""Pick the XI: the best side, and what any change to it would do."""

from functools import partial
from typing import TYPE_CHECKING

import selector
from selector.cricket.lineup import Lineup, Pick
from selector.cricket.money import number_text
from selector.reports.lineup import assumptions, heading
from selector.reports.text import fixed, signed
from selector.web.desk import Desk
from selector.web.frame import framed
from selector.web.parts import (
    box,
    button,
    card,
    chooser,
    dialog,
    focus,
    grid,
    icon_button,
    player_link,
    role_of,
    show_parts,
    text,
    title_of,
)
from selector.web.results import Charts, downloads
from selector.web.setup import Setup
from selector.web.team_sheet import batting_order, scoreboard

if TYPE_CHECKING:
    from selector.api.views import Menu
    from selector.api.whatifs import Outcome

MOST_SHOWN = 40  # of those left out; the rest can be typed


def _key(pick: Pick) -> str:
    return pick.id or pick.name


def _role(player: selector.Player) -> str:
    return role_of(player) + " · overseas" * player.overseas


def _study(setup: Setup) -> tuple[selector.WhatIf, list[selector.Player]]:
    return selector.WhatIf(setup.pool(), setup.fixtures()[0], **setup.options), setup.players()


class SelectionRoom:
    """Locks and drops are rules, under which the side is picked again. Moves and swaps make the user's own side."""

    def __init__(self, menu: "Menu") -> None:
        self.desk = Desk(menu, self.pick)
        with box("result", "main") as self.desk.work.result:
            self._head = box("stack")
            with box("split"):
                with box("stack"):
                    self._order, self._others = box("stack"), box("stack")
                self._charts = Charts()
            self._foot = box("small-print")
        self._sheet: list[str] = []  # the side on the screen, in order
        self._moved = False

    async def pick(self) -> None:
        if found := await self.desk.answer("Picking the side", _study):
            self._what_if, self._players = found
            self._show_best()

    def _show_best(self) -> None:
        self._moved = False
        self._show(self._what_if.best, None)

    async def _move(self, key: str, step: int) -> None:
        sheet = self._sheet
        if key in sheet and 0 <= (to := (at := sheet.index(key)) + step) < len(sheet):
            sheet[at], sheet[to], self._moved = sheet[to], sheet[at], True
            await self._try(key, step)

    async def _swap(self, goes: str, comes: str) -> None:
        if goes in self._sheet and comes not in self._sheet:
            self._sheet[self._sheet.index(goes)] = comes
            await self._try(comes, 0)

    async def _try(self, key: str, tool: int) -> None:
        """Until the user has moved somebody, a changed side is put in its best order."""
        best, sheet = list(map(_key, self._what_if.best.picks)), list(self._sheet)
        swaps = dict(zip((k for k in best if k not in sheet), (k for k in sheet if k not in best), strict=True))
        if sheet == best or not (swaps or self._moved):
            self.desk.work.abandon()
            self._show_best()
        else:
            scenario = selector.Scenario(xi=sheet) if self._moved else selector.Scenario(swap=swaps)
            if found := await self.desk.work.run("Scoring your side", partial(self._what_if.explain, scenario)):
                self._show(found[1], found[0])
        if key in self._sheet:  # the rows are new, so the keyboard must be given its place again
            focus(self._order, f'[data-tool="{self._sheet.index(key)}:{tool}"]')

    def _show(self, lineup: Lineup, outcome: "Outcome | None") -> None:
        self._sheet = list(map(_key, lineup.picks))
        with self._head.clear():
            with box("title"):
                title_of(heading(lineup.match))
                downloads(lineup)
            scoreboard(lineup)
        with self._order.clear(), card("Your side" if outcome else "The batting order"):
            self._verdict(outcome)
            new = outcome.comes_in if outcome else ()
            batting_order(lineup.picks, lineup.match, new=new, tags=partial(_duties, lineup), tools=self._tools)
            if lineup.runs_for is not None:
                text("Runs added are a match's, above a newcomer in the same job, ± one standard deviation.", "caption")
        with self._others.clear():
            self._close_calls(lineup)
            self._bench(lineup)
        with self._foot.clear():
            show_parts(assumptions(lineup.match, lineup.notes))
        self._charts.show_of(lineup)

    def _verdict(self, outcome: "Outcome | None") -> None:
        """It takes the same room either way, so that the rows stay under the user's finger."""
        with box("verdict" + " changed" * bool(outcome), role="status"):
            if not outcome:
                text("This is the best side found. Move or swap anyone to see what it would cost.")
                return
            with box():
                if outcome.win_change is None:
                    text(f"{'+' * (outcome.change > 0)}{number_text(outcome.change)} in value", tag="b")
                else:
                    text(f"{signed(outcome.change)} runs, {signed(100 * outcome.win_change)}% to win", tag="b")
                doubt = f" (±{outcome.change_doubt:.1f} runs)" if outcome.change_doubt else ""
                text(f"against the best side{doubt}")
                if outcome.breaks:
                    text(f"It breaks: {'; '.join(outcome.breaks)}.", "breaks")
            button("Back to the best", self._show_best, "quiet", "undo")

    def _tools(self, pick: Pick) -> None:
        at = self._sheet.index(_key(pick))
        for step, symbol, way in ((-1, "arrow_upward", "up"), (1, "arrow_downward", "down")):
            tool = icon_button(symbol, f"Move {pick.name} {way}", partial(self._move, _key(pick), step))
            tool.props.update(
                {"data-tool": f"{at}:{step}", "aria-disabled": str(not 0 <= at + step < len(self._sheet)).lower()}
            )
        icon_button("swap_horiz", f"Swap {pick.name}", partial(self._offer, pick)).props["data-tool"] = f"{at}:0"
        self._locks(pick.name)

    def _locks(self, name: str) -> None:
        lock, drop = f"include {name}", f"exclude {name}"
        for rule, other, symbol, label in ((lock, drop, "lock", "Lock in"), (drop, lock, "block", "Drop")):
            on = rule in self.desk.setup.rules
            toggle = partial(self.desk.set_rules, add=(rule,), remove=(rule,) if on else (other,))
            icon_button(symbol, f"{label} {name}", toggle).props["aria-pressed"] = str(on).lower()

    def _left_out(self) -> list[selector.Player]:
        return [player for player in self._players if player.key not in self._sheet]

    def _offer(self, pick: Pick) -> None:
        async def choose(comes: str) -> None:
            offer.close()
            await self._swap(_key(pick), comes)

        with dialog(f"Swap {pick.name}") as offer:
            options = {player.key: f"{player.name} · {_role(player)}" for player in self._left_out()}
            chooser("Who comes in?", options, None, choose, typed=True).props("autofocus")
            with box("options"):
                for player in self._left_out()[:MOST_SHOWN]:
                    with button(player.name, partial(choose, player.key), "option"):
                        text(_role(player), "tags", "span")

    def _close_calls(self, lineup: Lineup) -> None:
        if not lineup.close_calls:
            return
        with card("Close calls", "The changes that would cost least."), grid(["In", "For", ">Costs, runs", ""]):
            for call in lineup.close_calls:
                with box(tag="tr"):
                    with box("who", "td"):
                        text(call.name, "name", "span")
                        text("a toss-up" * call.toss_up, "tags", "span")
                    text(call.for_name, tag="td")
                    with box("number", "td"):
                        text(fixed(call.runs), tag="b")
                        text(f"±{call.doubt:.1f}", "doubt", "span")
                    with box("tools", "td"):
                        swap = partial(self._swap, call.for_id or call.for_name, call.id or call.name)
                        icon_button("swap_horiz", f"Try {call.name} for {call.for_name}", swap)

    def _bench(self, lineup: Lineup) -> None:
        if not (left_out := self._left_out()):
            return
        more = f"The first {MOST_SHOWN} of {len(left_out)}. Lock in any other by the rule 'include NAME'."
        with card("Left out", more * (len(left_out) > MOST_SHOWN)), box("bench", "ul"):
            for player in left_out[:MOST_SHOWN]:
                with box(tag="li"):
                    with box("who"):
                        player_link(player.name, player.id, format=lineup.match.format, gender=lineup.match.gender)
                        text(_role(player), "tags")
                    self._locks(player.name)


def _duties(lineup: Lineup, pick: Pick) -> list[str]:
    impact = lineup.impact_player
    subbed = (
        []
        if not impact
        else ["Impact Player" * (_key(pick) == _key(impact)), "makes way" * (_key(pick) == impact.replaces)]
    )
    return ["captain" * (pick.name == lineup.captain), *subbed]


async def page() -> None:
    main, menu = await framed("Pick the XI")
    if menu:
        with main:
            await SelectionRoom(menu).pick()
