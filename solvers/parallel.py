"""One function over many items: in this process, on its machine's cores through joblib, or on a Dask cluster."""

from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from importlib.util import find_spec
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

lazy from solvers.cluster import on_cluster

Item = TypeVar("Item")
Result = TypeVar("Result")


class ParallelError(Exception):
    """The work cannot be run where it was asked to be."""


def cores(jobs: int | None) -> int:
    """How many of this machine's cores to use for at most `jobs` processes; None means all."""
    if jobs is not None and jobs < 1:
        raise ParallelError(f"The number of jobs must be 1 or more, not {jobs}. Leave it out to use every core.")
    available: int = cpu_count()
    return min(jobs or available, available)


def parallel_map[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    threads: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Result]:
    """The function's result for each item, in order.

    `jobs` is the most processes to use: None is one a core, and 1 is this process. With the address of a Dask
    `scheduler`, its workers are used instead. The function is pickled with each item, so it should carry little, and
    for the results to be the same everywhere an item should bring its own seed. `threads` take the place of processes,
    for work that shares much memory and releases the GIL.
    """
    items, results = list(items), []
    count = min(cores(jobs), len(items) or 1)
    if scheduler is None:
        # Memory-mapped arrays are read-only, for which numba would compile every kernel again.
        workers = Parallel(count, "threading" if threads else "loky", return_as="generator", max_nbytes=None)
        pending = workers(map(delayed(function), items))
    elif not find_spec("distributed"):
        raise ParallelError('A scheduler needs Dask. Install it: pip install "cricket-selector[dask]"')
    elif not scheduler.strip():
        raise ParallelError("The scheduler's address is empty. Give one, or leave it out to use this machine.")
    else:
        pending = on_cluster(function, items, scheduler, ParallelError)
    try:
        for result in pending:
            results.append(result)
            progress(len(results), len(items))
    except BrokenExecutor as error:
        raise ParallelError("A worker process died, perhaps for lack of memory. Use fewer jobs.") from error
    return results
