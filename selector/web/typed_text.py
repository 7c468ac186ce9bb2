"""Emptying and refilling a text field in the browser, which alone knows what has been typed by now.

An answer from the server comes late, so one that set a field's value would wipe whatever had been typed meanwhile.
Instead the browser empties the field as its text is submitted, and a text that is refused is given back.
"""

import json

from nicegui import ui

SUBMIT = """(field, emit) => {
    emit(field.value);
    field.value = "";
    field.dispatchEvent(new Event("input"));
}"""
FILL = """(field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
}"""
RESTORE = """(field, text, separator) => {
    if (!field || (field.value && !separator)) return;
    if (field.value) field.setRangeText(text + separator, 0, 0);
    else field.value = text;
    field.dispatchEvent(new Event("input"));
}"""


def submit_handler(field: ui.input) -> str:
    """A `js_handler` that sends the field's text as the event's argument, and empties it. A double click is one."""
    return f"(event) => event.detail < 2 && ({SUBMIT})(getHtmlElement({field.id}), emit)"


def fill_handler(field: ui.input) -> str:
    """A `js_handler` that puts the `data-text` of the element which has it into the field."""
    return f"(event) => ({FILL})(getHtmlElement({field.id}), event.currentTarget.dataset.text)"


def restore_text(field: ui.input, text: str, separator: str = "") -> None:
    """Put a refused text back. If more has been typed since, it goes before that, or with no `separator` is dropped."""
    if text and not field.is_deleted:
        arguments = f"getHtmlElement({field.id}), ...{json.dumps([text, separator])}"
        field.client.run_javascript(f"Vue.nextTick(() => ({RESTORE})({arguments}))")
