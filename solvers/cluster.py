"""Work on a Dask cluster, such that every way in which the cluster can fail ends in an error and not a wait."""

import asyncio
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import cloudpickle
from distributed import Client, KilledWorker, Security
from distributed.comm import connect

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 5  # seconds for a scheduler to answer
WORKERS_PATIENCE = 30  # seconds for a cluster that scales on demand to start its first worker


def _call(pickled_call: bytes) -> Any:
    """Run a pickled call. Only the worker unpickles it, so that a missing module raises the usual ImportError."""
    return pickle.loads(pickled_call)()


async def _handshake(address: str) -> None:
    """Check that a scheduler answers.

    Dask's own time limit ends once connected, so it would wait for ever on a server of another kind.
    """
    greeting = connect(address, PATIENCE, **Security().get_connection_args("client"))
    await (await asyncio.wait_for(greeting, PATIENCE)).close()


def on_cluster[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], address: str, failure: type[Exception]
) -> Iterator[Result]:
    """Each item's result, in order, from the scheduler's workers. If they cannot give it, `failure` is raised."""
    quoted = f"'{address[:100]}'"
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's thread already has an event loop
            thread.submit(asyncio.run, _handshake(address)).result()
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except Exception as error:  # another kind of server's reply raises whatever Dask's parser meets
        raise failure(
            f"No Dask scheduler answers at {quoted}. Give the address that `dask scheduler` prints, "
            "such as tcp://127.0.0.1:8786, or leave it out to use this machine."
        ) from error
    with client:
        try:
            futures = [client.submit(_call, cloudpickle.dumps(partial(function, item)), pure=False) for item in items]
            client.wait_for_workers(1, WORKERS_PATIENCE)
            yield from (future.result() for future in futures)
        except TimeoutError as error:
            raise failure(f"The scheduler at {quoted} has no workers. Start some with `dask worker`.") from error
        except ImportError as error:
            raise failure(f"A worker lacks the module {error.name}. Install the same packages there.") from error
        except KilledWorker as error:
            raise failure(f"Workers of {quoted} kept dying. Give them more memory, or see their logs.") from error
        except CancelledError as error:
            raise failure(f"The scheduler at {quoted} was lost before the work was done. Run it again.") from error
