"""The live auction screen. The log is the only state: what is shown is read from it, whoever wrote last."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import app, background_tasks, run, ui

from selector.auction.results import LotState, Status
from selector.errors import SelectorError
from selector.identity.names import person_fit
from selector.web import auction_panels as panels
from selector.web.auction_sale import SaleForm
from selector.web.elements import SINGLE_CLICK, box, button, card, text
from selector.web.options import auction_team_options, lot_option
from selector.web.results import downloads
from selector.web.search_box import SearchBox
from selector.web.tasks import TaskRunner
lazy from selector import AuctionRoom

POLL_INTERVAL = 1.0  # seconds between checks for events that the command line or another tab has recorded


def _for_sale(status: Status) -> dict[int, LotState]:
    return {lot.lot: lot for lot in status.lots if lot.state in ("to come", "passed")}


class AuctionPage:
    """One auction's screen. `choose_team` is called with the team that the user picks, if the room has none."""

    def __init__(self, room: AuctionRoom, choose_team: Callable[[str], None]) -> None:
        self._room, self._choose_team, self._tab_storage = room, choose_team, app.storage.tab
        self._lot: int | None = self._tab_storage.get(str(room.path))  # on the block
        self._status: Status | None = None
        self._planned_revision, self._generation, self._search_lock = -1, 0, asyncio.Lock()
        with box("result", "main"):
            with box("title"):
                self._title = box()
                with box("actions") as self._actions:
                    self._buttons = box("actions")
            with box("split"):
                with box("stack"):
                    self._search = SearchBox("On the block", {}, None, self._call_lot, matcher=person_fit, careful=True)
                    self._search.props("autofocus")
                    self._bidding, self._price_panel = TaskRunner(), box("stack")
                    with card("Record the sale", "Give the price, and then the buyer.") as self._sale:
                        self._recording = TaskRunner()
                self._ledger, self._plan_b = box("stack"), box("stack")
                with box("stack"):
                    self._planning = TaskRunner()
                    self._planning.result = self._sides = box("stack")
        self._poll_timer = ui.timer(POLL_INTERVAL, self._poll, active=False)

    async def refresh(self) -> None:
        if status := await self._recording.run("Reading the log", lambda: self._room.status()):
            self._show(status)

    async def _poll(self) -> None:
        """Refresh the screen if the log has events that it does not show."""
        with suppress(SelectorError):  # the next sale will say what is wrong with the log
            revision = await run.io_bound(lambda: self._room.revision)
            if self._status and revision > len(self._status.events) and not self._recording.busy:
                await self.refresh()

    async def _record(self, action: Callable[[], Status], keep_price: bool = False) -> bool:
        """Run an action that writes to the log, and show the new status. Returns whether it succeeded."""
        if self._recording.busy or not (status := await self._recording.run("Recording", action)):
            return False
        self._form.pass_focus_to(self._search)
        self._show(status, keep_price)
        return True

    async def _sell(self, team: str, price: str, matched: bool) -> bool:
        if not price:
            self._recording.show_error(SelectorError("Give the price first, and then the buyer."))
            return False
        return await self._record(partial(self._room.sell, f"#{self._lot}", team, price, matched), keep_price=True)

    async def _pass(self) -> bool:
        return await self._record(partial(self._room.pass_on, f"#{self._lot}"), keep_price=True)

    async def _undo(self, event: int) -> None:
        await self._record(partial(self._room.undo, event))

    def _next_lot(self, status: Status) -> int | None:
        """The lot to show: one that is for sale again; else the current one, if unchanged; else the next listed."""
        to_come = [lot.lot for lot in status.lots if lot.state == "to come"]
        before = {lot.lot: lot.state for lot in (self._status or status).lots}
        if relisted := [lot for lot in to_come if before.get(lot, "to come") != "to come"]:
            return relisted[0]
        if (listed := _for_sale(status).get(self._lot or 0)) and listed.state == before[listed.lot]:
            return listed.lot
        return next((lot for lot in to_come if lot > (self._lot or 0)), next(iter(to_come), None))

    def _show(self, status: Status, keep_price: bool = False) -> None:
        """Redraw the screen for this status.

        `keep_price` is for when the form emptied itself, so that any price in it now is the next lot's.
        """
        if not self._status:
            with self._sale:
                self._form = SaleForm(status, self._sell, self._pass)
            if not status.team:  # made once, as a sale may be shown while a team is being typed
                with self._actions:
                    team_box = SearchBox("Your team", auction_team_options(status), None, self._choose_team)
                team_box.classes("grows").move(target_index=0)
            self._poll_timer.active = True
        lot, is_first, self._status = self._next_lot(status), not self._status, status
        if lot != self._lot and not keep_price:
            self._form.clear_price()
        self._show_heading(status)
        with self._ledger.clear():
            panels.latest_events(status, self._undo)
            panels.purses(status)
        self._show_lot(status, lot, is_new_lot=is_first or lot != self._lot)

    def _show_heading(self, status: Status) -> None:
        states = [lot.state for lot in status.lots]
        with self._title.clear():
            text(f"{status.team or 'The table'} at {status.league}", tag="h1")
            counts = f"{states.count('sold')} sold, {states.count('passed')} unsold, {states.count('to come')} to come."
            text(counts, "subtitle", "p")
        with self._buttons.clear():
            if undoable := [event.number for event in status.events if event.stands]:
                button("Undo", None, "option", "undo").on(
                    "click", partial(self._undo, undoable[-1]), [], js_handler=SINGLE_CLICK
                )
            downloads(status)

    def _call_lot(self, lot: int) -> None:
        self._form.focus()
        if self._status and lot != self._lot:
            self._recording.show_error(None)
            self._form.clear_price()
            self._show_lot(self._status, lot, is_new_lot=True)

    def _show_lot(self, status: Status, lot: int | None, is_new_lot: bool) -> None:
        """Put a lot on the block, and find its price in the background, so that the next sale can be typed."""
        lots = _for_sale(status)
        self._lot = self._tab_storage[str(self._room.path)] = lot
        self._search.set_options({number: lot_option(listed) for number, listed in lots.items()}, lot)
        self._sale.visible = lot is not None
        if lot and is_new_lot:
            self._form.begin_lot(self._room.money(lots[lot].base_price))
        # Clear the old walk-away price: it is another lot's, or is out of date.
        self._bidding.discard()
        self._plan_b.props["aria-busy"] = "true"
        with self._price_panel.clear():
            panels.pending_price(lots[lot].row_name if lot else "Every lot has been called", bool(lot and status.team))
        self._generation += 1
        background_tasks.create(self._update_advice(status, lot, self._generation))

    async def _update_advice(self, status: Status, lot: int | None, generation: int) -> None:
        """Find the walk-away price and then the plan, unless a later `_show_lot` has raised the generation."""
        async with self._search_lock:  # one search at a time, and none for a lot that has come and gone meanwhile
            if generation == self._generation:
                await self._show_price(lot if status.team else None, generation)
            if generation == self._generation and status.team and self._planned_revision != len(status.events):
                await self._show_plan(len(status.events))

    async def _show_price(self, lot: int | None, generation: int) -> None:
        bid = await self._bidding.run("Finding the price", partial(self._room.bid, f"#{lot}")) if lot else None
        if generation == self._generation and not self._price_panel.is_deleted:
            self._plan_b.clear().props["aria-busy"] = "false"
            if self._bidding.error:
                self._price_panel.clear()
            if bid:
                self._form.suggest_unit(bid.player.expected_price)
                with self._price_panel.clear():
                    panels.walk_away(bid)
                with self._plan_b:
                    panels.plan_b(bid)

    async def _show_plan(self, revision: int) -> None:
        if sides := await self._planning.run_or_hide(
            "Replanning", lambda: (self._room.plan(), self._room.current_side())
        ):
            self._planned_revision = revision
            with self._sides.clear():
                panels.best_sides(*sides)
