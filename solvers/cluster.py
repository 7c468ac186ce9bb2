"""joblib on a Dask cluster, such that every way in which the cluster can fail ends in an error and not a wait."""

import asyncio
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from distributed import Client, KilledWorker, Security
from distributed.comm import connect
from distributed.protocol.pickle import dumps
from joblib import parallel_config
from joblib._dask import DaskDistributedBackend

T = TypeVar("T")

PATIENCE = 5  # seconds for a scheduler to answer
WORKERS_PATIENCE = 30  # seconds for a cluster that scales on demand to start its first worker


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    def submit(self, func: object, callback: Callable[[object], None]) -> Future[object]:
        """joblib's own never calls back when it is Dask that fails a task, as when the task's worker dies."""
        future: Future[object] = super().submit(func, callback)
        future.add_done_callback(lambda done: callback(done.exception()) if done.exception() else None)
        return future


def sealed(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """The function as bytes, which only a worker opens. One that lacks its module then raises the usual error."""
    own = dumps(function)

    def call(item: object) -> Any:
        # Else scikit-learn would send a forest's trees to the cluster too, and add them up in any order.
        with parallel_config("sequential", n_jobs=1):
            return pickle.loads(own)(item)

    return call


async def _greet(address: str) -> None:
    """Dask's own time limit ends once connected, so it would wait for ever on a server of another kind."""
    greeting = connect(address, PATIENCE, **Security().get_connection_args("client"))
    await (await asyncio.wait_for(greeting, PATIENCE)).close()


@contextmanager
def on_cluster(address: str, failure: type[Exception]) -> Iterator[None]:
    """joblib's work within the block goes to the scheduler's workers. If it cannot, `failure` says why."""
    named = f"'{address[:100]}'"
    try:
        with ThreadPoolExecutor(1) as beside:  # a notebook's thread already has an event loop
            beside.submit(asyncio.run, _greet(address)).result()
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except Exception as error:  # another kind of server's reply raises whatever Dask's parser meets
        raise failure(
            f"No Dask scheduler answers at {named}. Give the address that `dask scheduler` prints, "
            "such as tcp://127.0.0.1:8786, or leave it out to use this machine."
        ) from error
    with client, parallel_config(_Backend(client=client, wait_for_workers_timeout=WORKERS_PATIENCE), n_jobs=-1):
        try:
            yield
        except TimeoutError as error:
            raise failure(f"The scheduler at {named} has no workers. Start some with `dask worker`.") from error
        except ImportError as error:
            raise failure(f"A worker lacks the module {error.name}. Install the same packages there.") from error
        except KilledWorker as error:
            raise failure(f"Workers of {named} kept dying. Give them more memory, or see their logs.") from error
        except CancelledError as error:
            raise failure(f"The scheduler at {named} was lost before the work was done. Run it again.") from error
