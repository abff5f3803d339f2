"""Broadcasting shared inputs to a Dask cluster's workers, and the code that runs there.

A broadcast travels as a worker plugin, which the scheduler hands once to each worker, present
or future. Scattered data would be lost with its only holder, and its copies dropped when idle.
"""

import io
import pickle
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from threading import Lock
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import SchedulerPlugin, WorkerPlugin, get_worker

from netrift.errors import NetriftError
from netrift.version import __version__


def pack(value: Any) -> bytes:
    """Pickle without cached properties, and with arrays as writable as they were.

    Dask's own transport can leave arrays read-only or unaligned, which compiles kernels again.
    """
    packed = io.BytesIO()
    try:
        _Packer(packed, protocol=5).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise NetriftError(f"--scheduler: the input cannot be sent to workers: {error}") from error
    return packed.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        kind: type = type(value)
        if cached := _cached_names(kind):
            rebuild, arguments, *rest = value.__reduce_ex__(5)
            if rest and isinstance(rest[0], dict):
                rest[0] = {name: part for name, part in rest[0].items() if name not in cached}
                return rebuild, arguments, *rest
        return super().reducer_override(value)


@cache
def _cached_names(kind: type) -> set[str]:
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return {name for name, member in members if isinstance(member, cached_property)}


class Broadcast(WorkerPlugin):  # type: ignore[misc]
    """One shared object, unpacked by the first task that needs it."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def setup(self, worker: Any) -> None:
        self._unpacking = Lock()

    def value(self) -> Any:
        with self._unpacking:
            if self._packed:
                self._value, self._packed = pickle.loads(self._packed), b""
        return self._value


def name_prefix(client_id: str) -> str:
    return f"netrift-{client_id}-"


def release(prefix: str, dask_scheduler: Any) -> None:
    """On the scheduler, start dropping broadcasts. Waiting would stall on a dead worker."""

    async def drop(name: str) -> None:
        with suppress(OSError, ValueError):  # A worker has died, or the broadcast is gone.
            await dask_scheduler.unregister_worker_plugin(None, name)

    for name in dask_scheduler.worker_plugins:
        if name.startswith(prefix):
            dask_scheduler.loop.add_callback(drop, name)


class ReleaseOnDisconnect(SchedulerPlugin):  # type: ignore[misc]
    """Releases the broadcasts of a client that left without doing so, as a killed one does."""

    name = "netrift-release-on-disconnect"
    idempotent = True

    def remove_client(self, scheduler: Any, client: str) -> None:
        release(name_prefix(client), scheduler)


def run_task(version: str, names: Sequence[str], call: bytes) -> bytes:
    """Run a packed function and item on the named broadcasts. Pack the result and its seconds."""
    worker = get_worker()
    require_version(f"the worker {worker.address}", __version__, version)
    function, item = pickle.loads(call)
    shared, began = [worker.plugins[name].value() for name in names], time.perf_counter()
    result = function(*shared, item)
    return pack((result, time.perf_counter() - began))


def require_version(where: str, found: object, wanted: str) -> None:
    if found != wanted:
        has = f"netrift {found}" if isinstance(found, str) else "no netrift"
        raise NetriftError(f"--scheduler: {where} has {has}, but this is netrift {wanted}")
