"""A box in which a name is typed. The resolver is asked on each key, and the browser is sent only its best answers."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from inspect import isawaitable
from typing import Any

from nicegui import run, ui
from nicegui.events import GenericEventArguments

import selector
from selector.identity.names import Matcher, NameEntry, place_fit
from selector.identity.resolver import is_certain, search
from selector.reports.text import as_typed

NOTHING = "Nothing here has that name."
UNCERTAIN = "Type more, or choose with ↓ and Enter."


@dataclass(frozen=True)
class Option:
    """One choice in a search box. The `label` is shown, and the other fields are matched against the typed text."""

    label: str
    name: str
    aliases: tuple[str, ...] = ()
    player_id: str | None = None  # that player's names on record match too
    number: int | None = None


@lru_cache(maxsize=1 << 15)
def _entry(key: int, option: Option, record: NameEntry | None) -> NameEntry:
    """An option as the resolver's entry. Cached, because an entry keeps the spellings that it has worked out."""
    aliases = (*option.aliases, *(record.names if record else ()))
    id = str(option.number) if option.number else option.player_id
    return replace(record or NameEntry(key, option.name), key=key, name=option.name, aliases=aliases, id=id)


class SearchBox(ui.element, component="search_box.js"):
    """A text field that offers the options which match what is typed, and calls `on_choose` with the chosen value.

    Enter takes the best match for the text as it stands. In a `careful` box it does so only if the match is certain,
    and later keys wait until `on_choose` has finished, so that it may move the focus on.
    """

    def __init__(
        self,
        label: str,
        options: Mapping[Any, Option],
        value: Any,
        on_choose: Callable[[Any], Any] = lambda _: None,
        *,
        matcher: Matcher = place_fit,
        careful: bool = False,
    ) -> None:
        super().__init__()
        self._on_choose, self._matcher, self._careful = on_choose, matcher, careful
        self._keys: dict[Any, int] = {}  # a value keeps its key, so a click on an old list still means what it showed
        self._latest_question, self._searching = 0, asyncio.Lock()
        self.props("outlined dense hide-bottom-space").props.update(label=label, careful=careful, edition=0)
        self.set_options(options, value)
        self.on("ask", self._answer).on("choose", self._choose)

    def set_options(self, options: Mapping[Any, Option], value: Any) -> None:
        self._options = {
            self._keys.setdefault(each, len(self._keys)): (each, option) for each, option in options.items()
        }
        self.props["edition"] += 1
        self.value = value

    @property
    def value(self) -> Any:
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        self._value, key = value, self._keys.get(value)
        self.props["current"] = _offer(key, self._options[key][1]) if key in self._options else None

    def focus(self) -> None:
        """Take the focus and select the text, so that typing replaces it."""
        self.run_method("focus")

    def _search(self, typed: str, count: int) -> dict[str, object]:
        """The best `count` offers, whether there are more, the index that Enter would take (or -1), and a hint."""
        options = {key: option for key, (_, option) in self._options.items()}
        records = selector.player_names() if any(option.player_id for option in options.values()) else {}
        entries = [_entry(key, option, records.get(option.player_id or "")) for key, option in options.items()]
        matches = search(typed, entries, self._matcher)
        keys = [entry.key for entry in matches[:count]]
        if not typed.strip():
            current = self._keys.get(self._value)
            marked, note = keys.index(current) if current in keys else -1, ""
        elif matches and (not self._careful or is_certain(typed, matches, self._matcher)):
            marked, note = 0, ""
        else:
            marked, note = -1, UNCERTAIN if matches else NOTHING
        offers = [_offer(key, options[key]) for key in keys]
        return {"offers": offers, "more": len(matches) > count, "marked": marked, "note": note}

    async def _answer(self, event: GenericEventArguments) -> None:
        question = event.args
        self._latest_question = question["number"]
        async with self._searching:  # one search at a time, and none for a text that has since been typed over
            if question["number"] == self._latest_question:
                answer = await run.io_bound(self._search, question["typed"], question["count"])
                if answer and not self.is_deleted:
                    self.run_method("answer", question | answer)

    async def _choose(self, event: GenericEventArguments) -> None:
        if not self._careful:
            self.run_method("taken")
        try:
            if event.args in self._options:
                self.value = self._options[event.args][0]
                if isawaitable(outcome := self._on_choose(self.value)):
                    await outcome
        finally:
            if self._careful and not self.is_deleted:
                self.run_method("taken")


def _offer(key: int | None, option: Option) -> dict[str, object]:
    return {"key": key, "label": as_typed(option.label)}
