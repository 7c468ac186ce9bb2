"""Long jobs, spread over cores or a cluster."""

from collections.abc import Callable, Iterable
from functools import partial

from selector.cricket.errors import SelectorError
from selector.history.progress import report
from solvers.parallel import Item, ParallelError, Result, mapped


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    doing: str,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> list[Result]:
    """`solvers.parallel.mapped`, with the user's errors and a progress bar that says what it is `doing`."""
    try:
        return mapped(function, items, jobs=jobs, scheduler=scheduler, progress=partial(report, doing))
    except ParallelError as error:
        raise SelectorError(str(error)) from error
