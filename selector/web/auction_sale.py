"""Recording a sale: the price, and then the buyer."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from selector.auction.league import RUPEES
from selector.auction.results import Status
from selector.cricket.money import CRORE, has_unit
from selector.web.elements import FIELD_PROPS, box, button
from selector.web.options import auction_team_options
from selector.web.search_box import SearchBox
from selector.web.typed_text import fill_handler, restore_text, submit_handler


class SaleForm:
    """The price field and the buyers' buttons.

    `sell` is called with the team, the price as text, and whether it was by Right to Match. It and `pass_lot` return
    whether the event was recorded. The price field is emptied on submitting, and refilled on a refusal.
    """

    def __init__(
        self, status: Status, sell: Callable[[str, str, bool], Awaitable[bool]], pass_lot: Callable[[], Awaitable[bool]]
    ) -> None:
        self._sell, self._pass_lot, teams = sell, pass_lot, [each.team for each in status.teams]
        with box("fields"):
            self._price = ui.input("Price").props(f"{FIELD_PROPS} inputmode=decimal").classes("format money")
            self._unit = ui.toggle(["cr", "lakh"], value="cr").props("no-caps unelevated").classes("units")
            self._unit.visible = status.currency == RUPEES
            self._at_base = button("At base", None, "quiet").style("flex: none")
            self._at_base.on("click", js_handler=fill_handler(self._price))
            self._buyer = SearchBox("Sold to", auction_team_options(status), None, self._buyer_chosen, careful=True)
            self._buyer.classes("long")
        self._price.on("keydown.enter", js_handler=f"() => runMethod({self._buyer.id}, 'focus', [])")
        submit = submit_handler(self._price)
        with box("options teams"):
            for team in teams:
                buyer = button(team, None, "option" + (" ours" if team == status.team else ""))
                buyer.on("click", partial(self._buyer_pressed, team), js_handler=submit)
        with box("actions"):
            button("Unsold", None, "option", "block").on("click", self._unsold_pressed, js_handler=submit)
            self._matched = ui.checkbox("By Right to Match")
            self._matched.visible = status.right_to_match

    def begin_lot(self, base_price: str) -> None:
        self._at_base.props["data-text"], self._matched.value = base_price, False

    def clear_price(self) -> None:
        """Empty the price when its lot leaves the block, so that it is not booked for another."""
        self._price.value = ""

    def pass_focus_to(self, search: SearchBox) -> None:
        """Move the focus to the search box, unless the user has already begun the next price."""
        price = f"getHtmlElement({self._price.id})"
        begun = f"{price}.value || {price} === document.activeElement"
        search.client.run_javascript(f"Vue.nextTick(() => {begun} || runMethod({search.id}, 'focus', []))")

    def suggest_unit(self, price: int) -> None:
        """Select crore or lakh to suit the expected price, unless the user has begun to type."""
        if not self._price.value:
            self._unit.value = "cr" if price >= CRORE else "lakh"

    def focus(self) -> None:
        self._price.run_method("focus")

    async def _buyer_chosen(self, team: str) -> None:
        typed = self._price.value or ""
        self.clear_price()  # no key is lost, as the buyer's box holds them back until this returns
        await self._submit_sale(team, typed)

    async def _buyer_pressed(self, team: str, event: GenericEventArguments) -> None:
        await self._submit_sale(team, event.args)

    async def _unsold_pressed(self, event: GenericEventArguments) -> None:
        if not await self._pass_lot():
            restore_text(self._price, event.args)

    async def _submit_sale(self, team: str, typed: str) -> None:
        price, self._buyer.value = typed.strip(), None
        needs_unit = price and self._unit.visible and not has_unit(price)
        if not await self._sell(
            team, f"{price} {self._unit.value}" if needs_unit else price, bool(self._matched.value)
        ):
            restore_text(self._price, typed)
