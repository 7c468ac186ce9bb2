"""The trade-offs page: the Pareto front of sides, and the side at each point."""

import threading
from functools import partial

from nicegui.events import GenericEventArguments

import selector
from selector.cricket.lineup import changes, percent
from selector.reports.charts.choices import front_chart
from selector.reports.choices import figure_text
from selector.reports.lineup import assumptions, heading
from selector.web.elements import box, button, card, dropdown, focus, show_parts, show_title, tile
from selector.web.layout import start_page
from selector.web.results import Charts, downloads
from selector.web.selection_form import SelectionForm
from selector.web.setup import Setup
from selector.web.team_sheet import batting_order
lazy from selector import Front
lazy from selector.api.menus import Menu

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


def _search_front(objectives: list[str], setup: Setup) -> Front:
    with _evolving:
        return selector.front(setup.pool(), setup.fixtures()[0], objectives=objectives, **setup.options)


class TradeOffsPage:
    def __init__(self, menu: Menu) -> None:
        self.form = SelectionForm(menu, self.search)
        with self.form.page_controls, box("rules"):
            self._objective_lists = [
                dropdown(label, {}, None, self._on_objective_change) for label in ("Weigh", "Against")
            ]
        self._searched: list[str] = []
        with box("result", "main") as self.form.runner.result:
            self._head = box("title")
            with box("split chart-first"):
                self._charts, self._side = Charts(), box("stack")
            self._foot = box("small-print")
        for event in ("click", "keydown"):
            self._charts.element.on(event, self._on_point_click, js_handler=POINT_CHOSEN)

    async def _on_objective_change(self, _: str) -> None:
        if [field.value for field in self._objective_lists] != self._searched:
            await self.search()

    async def search(self) -> None:
        if not (available := await self.form.solve("Reading the pool", _objectives)):
            return
        wanted = [field.value for field in self._objective_lists]
        if wanted[0] == wanted[1]:  # choosing the other list's objective swaps the two
            wanted = self._searched[::-1]
        self._searched = wanted if wanted and set(wanted) <= set(available) else list(available[:2])
        for field, name in zip(self._objective_lists, self._searched, strict=True):
            field.set_options({each: each for each in available}, value=name)
        if front := await self.form.solve("Evolving the sides", partial(_search_front, self._searched)):
            self._front = front
            with self._head.clear():
                show_title(heading(front.match))
                downloads(front)
            with self._foot.clear():
                show_parts(assumptions(front.match, front.notes), self.form.add_rule)
            await self._show_point(front.knee)

    async def _on_point_click(self, event: GenericEventArguments) -> None:
        await self._show_point(event.args)
        focus(self._charts.element, "data-point", self._chosen)

    async def _show_point(self, index: int) -> None:
        front = self._front
        self._chosen = index = min(max(index, 0), len(front.front) - 1)
        point, name = front.front[index], f"Side {index + 1} of {len(front.front)}"
        comes_in, goes_out = changes(front.front[front.knee].players, point.players)
        difference = (
            f"From the knee: {', '.join(comes_in)} for {', '.join(goes_out)}." if comes_in else "The knee's players."
        )
        knee = "The knee, where giving up more of one buys least of the other."
        with self._side.clear(), card(name, knee if index == front.knee else difference):
            with box("scoreboard light"):
                for objective, figure in point.objectives.items():
                    tile(objective.capitalize(), figure_text(objective, figure, point))
                if point.win_probability is not None and "win" not in point.objectives:
                    tile("To win", percent(point.win_probability))
            batting_order(point.players, front.match, new=comes_in)
            with box("actions"):
                for step, label in ((-1, "Previous"), (1, "Next")):
                    button(label, partial(self._step, step), "quiet").props["data-step"] = str(step)
        await self._charts.show(lambda: {"front": front_chart(front, chosen=index)})

    async def _step(self, step: int) -> None:
        focus(self._side, "data-step", step)
        await self._show_point(self._chosen + step)


async def page() -> None:
    main, menu = await start_page("Trade-offs")
    if menu:
        with main:
            await TradeOffsPage(menu).search()
