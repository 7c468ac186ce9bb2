"""One function over many items, through joblib: in this process, on its machine's cores or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 5  # seconds for a scheduler to answer
WORKERS_PATIENCE = 30  # seconds for a cluster that scales on demand to start its first worker


class ParallelError(Exception):
    """The work cannot be run where it was asked to be."""


def mapped(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Result]:
    """The function's result for each item, in order.

    `jobs` is the most processes to use: None is one a core, and 1 is this process. With the address of a Dask
    `scheduler`, its workers are used instead. The function is pickled with each item, so it should carry little, and
    for the results to be the same everywhere an item should bring its own seed.
    """
    if jobs is not None and jobs < 1:
        raise ParallelError(f"The number of jobs must be 1 or more, not {jobs}. Leave it out to use every core.")
    calls = [delayed(function)(item) for item in items]
    processes = max(min(jobs or cpu_count(), cpu_count(), len(calls)), 1)
    results = []
    with parallel_config("loky", n_jobs=processes) if scheduler is None else _cluster(scheduler):
        # Memory-mapped arrays are read-only, for which numba would compile every kernel again.
        for result in Parallel(return_as="generator", max_nbytes=None)(calls):
            results.append(result)
            progress(len(results), len(calls))
    return results


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError:
        raise ParallelError("A scheduler needs Dask. Install it: pip install 'cricket-selector[dask]'") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParallelError(
            f"No Dask scheduler answers at '{address[:100]}'. Give the address that `dask scheduler` prints, "
            "such as tcp://127.0.0.1:8786, or leave it out to use this machine."
        ) from error
    with client, parallel_config("dask", n_jobs=-1, client=client, wait_for_workers_timeout=WORKERS_PATIENCE):
        yield
