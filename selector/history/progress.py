"""How long jobs report where they are. They are silent unless a caller is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float, float | None], None]
"""Called with a stage's name, the work done, and the work in all if that is known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: float, total: float | None) -> None:
    """Tell the listener, if there is one, how much of a stage's work is done."""
    if listener := _listener.get():
        listener(stage, done, total)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Send the progress of downloads, fits and backtests within the block to a function.

    Args:
        listener: It is called with a stage's name, the work done, and the work in all if that is known.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
