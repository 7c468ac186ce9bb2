"""Results go to standard output. Progress and errors go to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from rich.console import Console
lazy from numba.core import event
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

import selector
from selector.advice import Message
from selector.auction.league import Money
from selector.cli.options import as_flag
from selector.cricket.lineup import Lineup
from selector.reports.forecasts import weights_report
from selector.reports.text import Outlet, Part, as_typed, parts_for, plain, reworded

errors = Console(stderr=True, highlight=False, markup=False, emoji=False)


@dataclass(frozen=True)
class ShownReport:
    parts: list[Part]
    result: object


_recorder: ContextVar[list[ShownReport] | None] = ContextVar("recorder", default=None)


@contextmanager
def recording() -> Iterator[list[ShownReport]]:
    """Yields a list to which every report that is shown in the block is added."""
    token = _recorder.set(shown := list[ShownReport]())
    try:
        yield shown
    finally:
        _recorder.reset(token)


def _plain_value(value: object) -> object:
    """msgspec writes only Python's own numbers and texts, not their subclasses or NumPy's."""
    if isinstance(value, Message):
        return value.worded(as_flag)
    if isinstance(value, Money):
        return int(value)
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"A {type(value).__name__} has no form in JSON.")


def show(report: Iterable[Part], result: object, as_json: bool) -> None:
    parts = reworded(report, as_flag)
    if (shown := _recorder.get()) is not None:
        shown.append(ShownReport(parts, result))
    if as_json:
        whole = {"lineups": [result], "as_of": result.as_of} if isinstance(result, Lineup) else result
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(whole, enc_hook=_plain_value)) + b"\n")
    else:
        # A file or a pipe has no width to wrap to.
        console = Console(highlight=False, width=None if sys.stdout.isatty() else 120)
        for part in parts_for(Outlet.TERMINAL, parts):
            console.print(part)


def chosen_rating(name: str | None, matrices: list[str] | None) -> Any:
    """The rating that the options mean. The user is told how consistent each of his matrices is."""
    rating = selector.rating(name, matrices or ())
    for weights in rating.ahp:
        errors.print(*parts_for(Outlet.TERMINAL, weights_report(weights)), sep="\n")
    return rating


@contextmanager
def progress() -> Iterator[None]:
    """Shows a bar for each stage of a long job, or a line if there is no terminal. A quick job shows nothing."""
    bars: Any = None
    tasks: dict[str, Any] = {}

    def listen(stage: str, done: float, total: float | None) -> None:
        nonlocal bars
        if not errors.is_terminal:
            if stage not in tasks:
                errors.print(plain(f"{stage}..."))
                tasks[stage] = None
            return
        if bars is None:
            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TaskProgressColumn(),
                TimeElapsedColumn(),
            )
            bars = stack.enter_context(Progress(*columns, console=errors, transient=True))
        if stage not in tasks:
            tasks[stage] = bars.add_task(as_typed(stage), total=total)
        bars.update(tasks[stage], completed=done, total=total)

    with ExitStack() as stack:
        stack.enter_context(selector.reporting_to(listen))
        yield


@contextmanager
def engine_progress() -> Iterator[None]:
    """Shows `progress`, and a notice when numba starts to compile."""

    class Notice(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, started: object) -> None:
            if not self.announced:
                errors.print("First run: compiling the engine. This takes a few seconds, and only once.")
            self.announced = True

        def on_end(self, ended: object) -> None:
            pass

    with progress(), event.install_listener("numba:compile", Notice()):
        yield
