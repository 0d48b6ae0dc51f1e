"""Sends batches to a dask.distributed scheduler. A game travels as its bundle, so workers need no files."""

from __future__ import annotations

import asyncio
import logging
import pickle
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import metadata
from importlib.metadata import version
from typing import Any

from gamedef.source.diagnostics import UsageError
from gamedef.source.shell import install_command

CONNECT_SECONDS = 5
WORKER_SECONDS = 30
"""Workers that were started together with the scheduler need a moment to register."""

_building = threading.Lock()


class Cluster:
    """Dask runs a task again when its worker dies, so each future still gets exactly one result."""

    def __init__(self, client: Any, work: object) -> None:
        self._client = client
        # As bytes, or Dask would search the work, users' text included, for tasks and keys.
        self._task = version("gamedef"), pickle.dumps(work)

    def submit(self, games: range) -> Future[Any]:
        """Not by Dask's own executor, which fails if a worker leaves just as its result is fetched."""
        future: Future[Any] = Future()
        task = self._client.submit(_on_worker, *self._task, games, pure=False)

        def settle() -> None:
            try:
                future.set_result(task.result())
            except BaseException as error:
                future.set_exception(error)

        # A thread of its own, since the wait may never end once the client has closed.
        threading.Thread(target=settle, daemon=True).start()
        return future

    def threads(self) -> int:
        """Counted afresh, as workers come and go. With none, a few batches wait for the next."""
        if self._client.status != "running":  # Dask may then leave futures unsettled for ever
            raise CancelledError
        return max(1, int(sum(self._client.nthreads().values())))


def _on_worker(wanted: str, packed: bytes, games: range) -> object:
    _check_version("A worker that joined", version("gamedef"), wanted)
    with _building:
        work = pickle.loads(packed)
    return work(games, threading.Event())


@contextmanager
def connected(address: str, work: object) -> Iterator[Cluster]:
    """Raises `UsageError` if the cluster can't be used, or is lost part-way. Leaving drops unfinished tasks."""
    try:
        import distributed
    except ImportError:
        hint = f"Install it with `{install_command('cluster')}`."
        raise UsageError("Running on a cluster needs Dask.", hint) from None
    dask: Any = distributed
    with _quiet(), _connect(dask, address) as client:
        try:
            _check_workers(client, address)
            yield Cluster(client, work)
        except dask.KilledWorker:
            raise UsageError(
                "The same batch was on several workers when they died.", "See the workers' logs."
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError | dask.comm.CommClosedError) or client.status != "running":
                hint = "Start it again, and repeat the command."
                raise UsageError(f"The Dask scheduler at {address} was lost.", hint) from None
            raise


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for the failures that are raised here as plain errors."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


def _connect(dask: Any, address: str) -> Any:
    hint = "Start one with `dask scheduler`, and give the address that it prints, as in tcp://HOST:8786."
    try:
        if not dask.comm.get_address_host_port(address, strict=False)[0]:
            raise ValueError(address)
        with ThreadPoolExecutor(1) as thread:  # A notebook has an event loop on this one.
            theirs = thread.submit(asyncio.run, _dask_at(dask, address)).result()
        _check_dask(f"The scheduler at {address}", theirs)
        return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except UsageError:
        raise
    except (ValueError, TypeError, OverflowError, NotImplementedError):
        raise UsageError(f"`{address}` is not the address of a Dask scheduler.", hint) from None
    except OSError:
        raise UsageError(f"No Dask scheduler answers at {address}.", hint) from None


async def _dask_at(dask: Any, address: str) -> str:
    """Asked first, since a client and a scheduler of two versions can't even greet each other."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security, timeout=CONNECT_SECONDS) as scheduler:
        return str((await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS))["packages"]["distributed"])


def _check_dask(machine: str, theirs: object) -> None:
    if isinstance(theirs, str) and theirs != (ours := metadata.version("distributed")):
        message = f"{machine} has Dask {theirs}, and this machine has {ours}."
        raise UsageError(message, "Install one version of Dask on every machine.")


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        hint = f"Start some with `dask worker {address}`."
        raise UsageError(f"The Dask scheduler at {address} has no workers.", hint) from None
    for worker, theirs in client.run(metadata.version, "distributed", on_error="return").items():
        _check_dask(f"The worker at {worker}", theirs)
    for worker, theirs in client.run(version, "gamedef", on_error="return").items():
        _check_version(f"The worker at {worker}", theirs, version("gamedef"))


def _check_version(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours and isinstance(theirs, str | ImportError):
        found = f"gamedef {theirs}" if isinstance(theirs, str) else "no gamedef"
        raise UsageError(f"{worker} has {found}.", f"Install gamedef {ours} on every worker.")
