"""The small elements that pages are built from. Each takes text as text, never as markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from selector.advice import Advice, Message
from selector.reports.text import Fact, Line, Outlet, Part, Table, as_typed, parts_for

FIELD_PROPS = "outlined dense options-dense hide-bottom-space"
FOCUS = """(id, attribute, value, scroll) => Vue.nextTick(() =>
    [...getHtmlElement(id).querySelectorAll(`[${attribute}]`)]
        .find((each) => each.getAttribute(attribute) === value)?.focus({preventScroll: !scroll}))"""
SINGLE_CLICK = "(click) => click.detail < 2 && emit()"  # a double click counts as one


def word_advice(advice: Advice) -> str:
    """Word advice for the app, as a rule to add or as the label of a field."""
    if advice.keyword == "rules":
        return f"the rule '{advice.value}'"
    if advice.keyword in ("keeper", "include", "exclude"):
        return f"the rule '{advice.keyword} NAME'"
    field = f"“{advice.keyword.replace('_', ' ').capitalize()}”"
    if isinstance(advice.value, dict):
        return f"{field}: " + ", ".join(f"{name} = {each}" for name, each in advice.value.items())
    return field if advice.value in (None, True) else f"{field}: {advice.value}"


def box(classes: str = "", tag: str = "div", **attributes: object) -> ui.element:
    """An HTML element. An underscore in an attribute's name stands for a hyphen."""
    element = ui.element(tag).classes(classes)
    element.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return element


def text(content: object, classes: str = "", tag: str = "div") -> TextElement:
    """An element that holds text, with any advice in it worded for the app."""
    return TextElement(tag=tag, text=as_typed(Message(content).worded(word_advice))).classes(classes)


def icon(name: str) -> None:
    text(name, "material-icons", "i").props("aria-hidden=true")


def button(label: str, action: Callable[[], Any] | None, classes: str = "", symbol: str = "") -> ui.element:
    with box(f"button {classes}", "button", type="button") as element:
        if symbol:
            icon(symbol)
        text(label, tag="span")
    return element.on("click", action, []) if action else element


def icon_button(symbol: str, label: str, action: Callable[[], Any] | None) -> ui.element:
    """The icon font draws the symbol from its name, and the label is for tooltips and screen readers."""
    element = text(symbol, "tool material-icons", "button")
    element.props.update({"type": "button", "aria-label": as_typed(label), "title": as_typed(label)})
    return element.on("click", action, []) if action else element


def dropdown(
    label: str, options: Mapping[Any, str], value: Any, on_change: Callable[[Any], Any] = lambda _: None
) -> ui.select:
    """A drop-down list, for options too few to need a `SearchBox`."""
    element = ui.select(dict(options), label=label, value=value, on_change=lambda e: on_change(e.value))
    return element.props(f"{FIELD_PROPS} behavior=menu transition-duration=0")


def player_address(id: str, **scope: object) -> str:
    return f"/players/{quote(id)}?{urlencode(scope)}"


def player_link(name: str, id: str | None, **scope: object) -> None:
    """A player's name, linked to his page if he has a record. `scope` is the link's query."""
    element = text(name, "name", "a" if id else "span")
    if id:
        element.props["href"] = player_address(id, **scope)


@contextmanager
def card(title: str, caption: str = "", classes: str = "") -> Iterator[ui.element]:
    with box(f"card {classes}", "section", aria_label=as_typed(title)) as element:
        text(title, tag="h2")
        if caption:
            text(caption, "caption", "p")
        yield element


def tile(label: str, figure: object, detail: str = "", classes: str = "") -> None:
    """One figure of a scoreboard."""
    with box(f"tile {classes}", role="group", aria_label=as_typed(label)):
        text(label, "label")
        text(figure, "figure")
        text(detail, "detail")


@contextmanager
def grid(headings: Iterable[str], classes: str = "") -> Iterator[None]:
    """A table, to be filled with rows. A heading that starts with ">" marks a column of numbers."""
    with box("scrolls"), box(classes, "table"):
        with box(tag="thead"), box(tag="tr"):
            for heading in headings:
                text(heading.removeprefix(">"), "number" if heading.startswith(">") else "", "th")
        with box(tag="tbody"):
            yield


def show_parts(parts: Iterable[Part], add_rule: Callable[[str], Any] | None = None) -> None:
    """Render a report's parts. With `add_rule`, a note that suggests a rule gets a button that adds it."""
    for part in parts_for(Outlet.PAGE, parts):
        if isinstance(part, Line):
            text(part.text, "caption" if part.style == "dim" else "", "h3" if part.style == "bold" else "p")
        elif isinstance(part, Fact):
            with box(tag="p"):
                text(f"{part.label}: ", tag="b")
                text(part.value, tag="span")
            for advice in Message(part.value).advice:
                if add_rule and advice.keyword == "rules":
                    button(f"Add {word_advice(advice)}", partial(add_rule, advice.value), "quiet suggested", "add")
        elif isinstance(part, Table):
            with grid(">" * column.numeric + column.heading for column in part.columns):
                for row in part.texts:
                    with box(tag="tr"):
                        for column, cell in zip(part.columns, row, strict=True):
                            text(cell, "number" * column.numeric, "td")


@contextmanager
def dialog(title: str, classes: str = "") -> Iterator[ui.dialog]:
    """A dialog that opens at once, and is deleted when closed."""
    with ui.context.client.content, ui.dialog(value=True) as element, box(f"dialog {classes}"), card(title):
        element.props["aria-label"] = as_typed(title)
        element.props("transition-duration=0").on("hide", element.delete, [])
        icon_button("close", "Close", element.close).classes("corner")
        yield element


def show_title(parts: Iterable[Part]) -> None:
    """Render a report's opening lines as the page's heading."""
    with box():
        for line in (part for part in parts if isinstance(part, Line)):
            text(line.text, "subtitle" if line.style != "bold" else "", "h1" if line.style == "bold" else "p")


def focus(within: ui.element, attribute: str, value: object, scroll: bool = True) -> None:
    """Give the keyboard focus to the element whose attribute has this value, if there is one."""
    if value != "" and not within.is_deleted:
        within.client.run_javascript(f"({FOCUS})(...{json.dumps([within.id, attribute, as_typed(value), scroll])})")
