"""Trade-offs: the sides that no other beats in everything, and the team at each point."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from nicegui.events import GenericEventArguments

import selector
from selector.cricket.lineup import changes, percent
from selector.reports.charts.choices import front as front_chart
from selector.reports.choices import figure_text
from selector.reports.lineup import assumptions, heading
from selector.web.desk import SelectionForm
from selector.web.frame import framed
from selector.web.parts import box, button, card, chooser, focus, show_parts, tile, title_of
from selector.web.results import Charts, downloads
from selector.web.setup import Setup
from selector.web.team_sheet import batting_order

if TYPE_CHECKING:
    from selector.api.menus import Menu
    from selector.planning.fronts import Front

POINT_CHOSEN = """(event) => {
    const point = event.target.closest("[data-point]");
    if (point && [undefined, "Enter", " "].includes(event.key)) {
        event.preventDefault();
        emit(Number(point.dataset.point));
    }
}"""

_evolving = threading.Lock()  # NSGA-II draws from the one generator that all threads share


def _objectives(setup: Setup) -> tuple[str, ...]:
    if len(known := selector.objectives(setup.pool(), setup.rating)) < 2:
        raise selector.SelectorError("A trade-off needs two columns of numbers. Add one, or choose another rating.")
    return known


def _front(objectives: list[str], setup: Setup) -> "Front":
    with _evolving:
        return selector.front(setup.pool(), setup.fixtures()[0], objectives=objectives, **setup.options)


class TradeOffs:
    def __init__(self, menu: "Menu") -> None:
        self.desk = SelectionForm(menu, self.search)
        with self.desk.more, box("rules"):
            self._aims = [chooser(label, {}, None, self._aimed) for label in ("Weigh", "Against")]
        self._searched: list[str] = []
        with box("result", "main") as self.desk.work.result:
            self._head = box("title")
            with box("split chart-first"):
                self._charts, self._side = Charts(), box("stack")
            self._foot = box("small-print")
        for event in ("click", "keydown"):
            self._charts.element.on(event, self._clicked, js_handler=POINT_CHOSEN)

    async def _aimed(self, _: str) -> None:
        if [aim.value for aim in self._aims] != self._searched:
            await self.search()

    async def search(self) -> None:
        if not (known := await self.desk.answer("Reading the pool", _objectives)):
            return
        own = [aim.value for aim in self._aims]
        own = self._searched[::-1] if own[0] == own[1] else own  # to choose the other's objective is to change places
        self._searched = own if own and set(own) <= set(known) else list(known[:2])
        for aim, name in zip(self._aims, self._searched, strict=True):
            aim.set_options({each: each for each in known}, value=name)
        if found := await self.desk.answer("Evolving the sides", partial(_front, self._searched)):
            self._found = found
            with self._head.clear():
                title_of(heading(found.match))
                downloads(found)
            with self._foot.clear():
                show_parts(assumptions(found.match, found.notes), self.desk.add_rule)
            await self._choose(found.knee)

    async def _clicked(self, event: GenericEventArguments) -> None:
        await self._choose(event.args)
        focus(self._charts.element, "data-point", self._chosen)

    async def _choose(self, place: int) -> None:
        found = self._found
        self._chosen = place = min(max(place, 0), len(found.front) - 1)
        point, name = found.front[place], f"Side {place + 1} of {len(found.front)}"
        comes, goes = changes(found.front[found.knee].players, point.players)
        said = f"From the knee: {', '.join(comes)} for {', '.join(goes)}." if comes else "The knee's players."
        knee = "The knee, where giving up more of one buys least of the other."
        with self._side.clear(), card(name, knee if place == found.knee else said):
            with box("scoreboard light"):
                for aim, figure in point.objectives.items():
                    tile(aim.capitalize(), figure_text(aim, figure, point))
                if point.win_probability is not None and "win" not in point.objectives:
                    tile("To win", percent(point.win_probability))
            batting_order(point.players, found.match, new=comes)
            with box("actions"):
                for step, label in ((-1, "Previous"), (1, "Next")):
                    button(label, partial(self._step, step), "quiet").props["data-step"] = str(step)
        await self._charts.show(lambda: {"front": front_chart(found, chosen=place)})

    async def _step(self, step: int) -> None:
        focus(self._side, "data-step", step)
        await self._choose(self._chosen + step)


async def page() -> None:
    main, menu = await framed("Trade-offs")
    if menu:
        with main:
            await TradeOffs(menu).search()
