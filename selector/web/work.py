"""Slow work, off the event loop: its progress while it runs, and a sentence if it fails."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from nicegui import run, ui

import selector
from selector.errors import NoLegalTeamError, SelectorError
from selector.web.parts import box, text

T = TypeVar("T")

UNFORESEEN = "Selector met a fault of its own. The terminal that runs it has the details."


class Work:
    """A place on a page. Only the latest job begun there counts, and while it runs, what it will replace is dimmed.

    A job is a lambda, so that even the import which its first `selector.` name causes is off the loop.
    """

    def __init__(self) -> None:
        with box("working", role="status") as self._progress:
            self._stage = text("")
            self._bar = ui.linear_progress(show_value=False, size="3px").props("indeterminate aria-hidden=true")
        self._progress.visible = False
        self._trouble = box("trouble", role="alert")
        self._latest = 0
        self.error: Exception | None = None
        self.result: ui.element | None = None  # where its results are shown

    def _advance(self, number: int, stage: str, done: float, total: float | None) -> None:
        if number == self._latest and not self._progress.is_deleted:
            self._stage.text = f"{stage}…"
            self._bar.props["indeterminate"] = not total or done >= total
            self._bar.value = done / total if total else 0

    @property
    def busy(self) -> bool:
        return bool(self._progress.visible)

    def _busy(self, busy: bool) -> None:
        self._progress.visible = busy
        if self.result:
            self.result.props["aria-busy"] = str(busy).lower()

    async def run(self, doing: str, job: Callable[[], T]) -> T | None:
        """None if the job failed, which sets `error`; or if a later one has begun, or the page is gone."""
        self._latest = number = self._latest + 1
        loop = asyncio.get_running_loop()

        def listen(stage: str, done: float, total: float | None) -> None:
            loop.call_soon_threadsafe(self._advance, number, stage, done, total)

        def attempt() -> tuple[T | None, Exception | None]:
            try:
                with selector.reporting_to(listen):
                    return job(), None
            except (SelectorError, OSError) as error:
                return None, error
            except Exception:
                logging.getLogger(__name__).exception(doing)
                return None, SelectorError(UNFORESEEN)

        self.say(None)
        self._advance(number, doing, 0, None)
        self._busy(True)
        result, error = await run.io_bound(attempt)
        if number != self._latest or self._progress.is_deleted:
            return None
        self._busy(False)
        self.say(error)
        return result

    async def renew(self, doing: str, job: Callable[[], T]) -> T | None:
        """As `run`, but a failure hides the old result, which no longer answers what is asked."""
        found = await self.run(doing, job)
        if self.result and (found is not None or self.error):
            self.result.visible = found is not None
        return found

    def abandon(self) -> None:
        """Whatever is running is no longer wanted."""
        self._latest += 1
        self._busy(False)
        self.say(None)

    def say(self, error: Exception | None) -> None:
        self.error = error
        with self._trouble.clear():
            if isinstance(error, NoLegalTeamError) and error.conflict:
                _conflict(error)
            elif error:
                text(error, tag="p")


def _conflict(error: NoLegalTeamError) -> None:
    text("These rules clash" if len(error.conflict) > 1 else "No side can meet this rule", tag="h2")
    with box("chips", "ul"):
        for rule in error.conflict:
            text(rule, "chip clash", "li")
    text(error, tag="p")


def own_up() -> None:
    """For a fault outside any job. NiceGUI logs it, and would leave the page silent."""
    if ui.context.slot_stack:
        ui.notify(UNFORESEEN, type="negative")
