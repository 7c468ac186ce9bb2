"""How long jobs report where they are."""

from collections.abc import Callable

Progress = Callable[[str, float, float | None], None]
"""Called with a stage's name, the work done, and the work in all if that is known."""


def silent(stage: str, done: float, total: float | None) -> None:
    """Report nothing."""
