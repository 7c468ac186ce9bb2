"""Results go to standard output. Progress and errors go to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import msgspec
from rich.console import Console, RenderableType

import selector
from selector.reports.forecasts import weights_report
from selector.reports.text import plain

errors = Console(stderr=True, highlight=False)


def show(report: Iterable[RenderableType], result: object, as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(result)) + b"\n")
    else:
        # A file or a pipe has no width to wrap to.
        console = Console(highlight=False, width=None if sys.stdout.isatty() else 120)
        for part in report:
            console.print(part)


def rating_of(name: str | None, matrices: list[str] | None) -> Any:
    """The rating that the options mean. The user is told how consistent each of his matrices is."""
    rating = selector.rating(name, matrices or ())
    for weights in rating.ahp:
        errors.print(*weights_report(weights), sep="\n")
    return rating


@contextmanager
def progress() -> Iterator[None]:
    """A bar for each stage of a long job, or without a terminal a line. A quick job shows nothing."""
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
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TaskProgressColumn(),
                TimeElapsedColumn(),
            )
            bars = stack.enter_context(Progress(*columns, console=errors, transient=True))
        if stage not in tasks:
            tasks[stage] = bars.add_task(plain(stage).plain, total=total)
        bars.update(tasks[stage], completed=done, total=total)

    with ExitStack() as stack:
        stack.enter_context(selector.reporting_to(listen))
        yield


@contextmanager
def engine() -> Iterator[None]:
    """`progress`, and a word when numba starts to compile."""
    from numba.core import event

    class Notice(event.Listener):  # type: ignore[misc]
        said = False

        def on_start(self, started: object) -> None:
            if not self.said:
                errors.print("First run: compiling the engine. This takes a few seconds, and only once.")
            self.said = True

        def on_end(self, ended: object) -> None:
            pass

    with progress(), event.install_listener("numba:compile", Notice()):
        yield
