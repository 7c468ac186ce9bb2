"""Running slow jobs off the event loop, with a progress bar and a message if they fail."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from nicegui import run, ui

import selector
from selector.errors import NoLegalTeamError, SelectorError
from selector.web.elements import box, text

T = TypeVar("T")

INTERNAL_ERROR = "Selector met a fault of its own. The terminal that runs it has the details."


class TaskRunner:
    """Runs jobs in a thread, and shows their progress and errors where it was created on the page.

    Only the latest job counts, and the `result` element is dimmed while it runs. A job is a lambda, so that even the
    import which its first `selector.` name causes is off the event loop.
    """

    def __init__(self) -> None:
        with box("working", role="status") as self._progress:
            self._stage = text("")
            self._bar = ui.linear_progress(show_value=False, size="3px").props("indeterminate aria-hidden=true")
        self._progress.visible = False
        self._error_box = box("error", role="alert")
        self._latest = 0
        self.error: Exception | None = None
        self.result: ui.element | None = None  # where its results are shown

    def _show_progress(self, number: int, stage: str, done: float, total: float | None) -> None:
        if number == self._latest and not self._progress.is_deleted:
            self._stage.text = f"{stage}…"
            self._bar.props["indeterminate"] = not total or done >= total
            self._bar.value = done / total if total else 0

    @property
    def busy(self) -> bool:
        return bool(self._progress.visible)

    def _set_busy(self, busy: bool) -> None:
        self._progress.visible = busy
        if self.result:
            self.result.props["aria-busy"] = str(busy).lower()

    async def run(self, label: str, job: Callable[[], T]) -> T | None:
        """The job's result. None if it failed, which sets `error`; or if a later job has begun, or the page is gone."""
        self._latest = number = self._latest + 1
        loop = asyncio.get_running_loop()

        def listen(stage: str, done: float, total: float | None) -> None:
            loop.call_soon_threadsafe(self._show_progress, number, stage, done, total)

        def attempt() -> tuple[T | None, Exception | None]:
            try:
                with selector.reporting_to(listen):
                    return job(), None
            except (SelectorError, OSError) as error:
                return None, error
            except Exception:
                logging.getLogger(__name__).exception(label)
                return None, SelectorError(INTERNAL_ERROR)

        self.show_error(None)
        self._show_progress(number, label, 0, None)
        self._set_busy(True)
        result, error = await run.io_bound(attempt)
        if number != self._latest or self._progress.is_deleted:
            return None
        self._set_busy(False)
        self.show_error(error)
        return result

    async def run_or_hide(self, label: str, job: Callable[[], T]) -> T | None:
        """As `run`, but a failure hides the old result, which no longer answers what is asked."""
        result = await self.run(label, job)
        if self.result and (result is not None or self.error):
            self.result.visible = result is not None
        return result

    def discard(self) -> None:
        """Ignore the result of the running job, if there is one."""
        self._latest += 1
        self._set_busy(False)
        self.show_error(None)

    def show_error(self, error: Exception | None) -> None:
        """Show an error, or clear it with None."""
        self.error = error
        with self._error_box.clear():
            if isinstance(error, NoLegalTeamError) and error.conflict:
                _show_conflict(error)
            elif error:
                text(error, tag="p")


def _show_conflict(error: NoLegalTeamError) -> None:
    text("These rules clash" if len(error.conflict) > 1 else "No side can meet this rule", tag="h2")
    with box("chips", "ul"):
        for rule in error.conflict:
            text(rule, "chip clash", "li")
    text(error, tag="p")


def notify_of_internal_error() -> None:
    """Tell the user of an exception outside any job. NiceGUI only logs it, and would leave the page silent."""
    if ui.context.slot_stack:
        ui.notify(INTERNAL_ERROR, type="negative")
