"""Running tasks on a Dask cluster. A lost worker's tasks are run again by Dask itself."""

import asyncio
import hashlib
import math
import pickle
import time
import uuid
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from distributed import Client, KilledWorker
from distributed.utils import LoopRunner

from netrift.errors import NetriftError
from netrift.runtime import broadcast
from netrift.runtime.progress import notice
from netrift.runtime.runner import IN_FLIGHT_PER_THREAD, SERIAL, Runner, in_order
from netrift.version import __version__

_CONNECT_SECONDS, _RECOUNT_SECONDS, _SEND_RETRIES = 4, 1.0, 2
_ROUND_TRIP_SECONDS = 0.1  # About what sending a map to the cluster costs.
_IDLE_BROADCASTS = 16  # Left on the workers, since the next map often shares the same inputs.
_VERSION = "netrift.version:__version__"


class ClusterRunner(Runner):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._prefix = f"{broadcast.name_prefix(client.id)}{uuid.uuid4().hex}-"
        self._names: dict[bytes, str] = {}  # By digest of content, least recently used first.
        self._users: Counter[str] = Counter()  # The open maps that need each broadcast.
        self._threads, self._counted = -1, -math.inf
        self._task_seconds: dict[Callable[..., Any], float] = {}  # Of a function's latest task.

    def _results[R](
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Generator[R]:
        """Run tasks locally while that should beat a round trip. Results do not depend on it."""
        done, spent = 0, 0.0
        while done < len(items):
            expected = self._task_seconds.get(function, math.inf) * (len(items) - done)
            if spent + expected > _ROUND_TRIP_SECONDS:
                yield from self._remote_results(function, items[done:], shared)
                return
            began = time.perf_counter()
            (result,) = SERIAL.map(function, [items[done]], *shared)
            self._task_seconds[function] = time.perf_counter() - began
            done, spent = done + 1, spent + self._task_seconds[function]
            yield result

    def _remote_results[R](
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Iterator[R]:
        with _cluster_errors(self._client), ExitStack() as stack:
            names = [stack.enter_context(self._broadcast(each)) for each in shared]
            self._release_oldest()

            def submit(item: Any) -> Any:
                key = f"{function.__name__.strip('_')}-{uuid.uuid4().hex}"
                call = broadcast.pack((function, item))
                return self._client.submit(broadcast.run_task, __version__, names, call, key=key)

            with closing(in_order(submit, items, self._window)) as results:
                for packed in results:
                    result, self._task_seconds[function] = pickle.loads(packed)
                    yield result

    @contextmanager
    def _broadcast(self, value: Any) -> Iterator[str]:
        """Yield the name that the workers hold a value under, sending it if they lack it."""
        packed = broadcast.pack(value)
        # Known by content, so that an array changed in place between two maps is sent again.
        digest = hashlib.sha256(packed).digest()
        name = self._names[digest] = self._names.pop(digest, "") or self._send(packed)
        self._users[name] += 1
        try:
            yield name
        finally:
            self._users[name] -= 1

    def _send(self, packed: bytes) -> str:
        name = self._prefix + uuid.uuid4().hex
        for _ in range(_SEND_RETRIES):
            with suppress(OSError):  # One worker that dies meanwhile fails the whole broadcast.
                self._client.register_plugin(broadcast.Broadcast(packed), name=name)
                return name
        self._client.register_plugin(broadcast.Broadcast(packed), name=name)
        return name

    def _release_oldest(self) -> None:
        idle = [digest for digest, name in self._names.items() if not self._users[name]]
        for digest in idle[:-_IDLE_BROADCASTS]:
            self._client.run_on_scheduler(broadcast.release, self._names.pop(digest))

    def _window(self) -> int:
        """Follow the size of the cluster, whose workers may still be in a batch queue."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            threads = sum(self._client.nthreads().values())
            if threads == 0 and self._threads:
                notice("Waiting for a worker to join the Dask scheduler.")
            self._threads, self._counted = threads, time.monotonic()
        return IN_FLIGHT_PER_THREAD * max(2, self._threads)

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):  # A scheduler that is gone holds nothing.
                self._client.run_on_scheduler(broadcast.release, self._prefix)


@contextmanager
def open_cluster(scheduler: Any) -> Iterator[Runner]:
    """Yield a runner on an address or a client. The caller's own client stays open."""
    with ExitStack() as stack:
        if isinstance(scheduler, str) and scheduler.strip():
            client = stack.enter_context(closing(_connect(scheduler)))
        elif isinstance(scheduler, Client) and not scheduler.asynchronous:
            client = scheduler
        else:
            raise NetriftError(
                "--scheduler must be an address such as tcp://127.0.0.1:8786 or a synchronous "
                f"dask.distributed Client, not {scheduler!r}"
            )
        if client.status != "running":
            raise NetriftError(f"--scheduler: the Dask client is {client.status}")
        with _cluster_errors(client):
            _check_versions(client)
            client.register_plugin(broadcast.ReleaseOnDisconnect())
        yield stack.enter_context(closing(ClusterRunner(client)))


def _connect(address: str) -> Client:
    options = {"timeout": _CONNECT_SECONDS, "set_as_default": False}

    async def probe() -> None:
        """Dask's timeout leaves out the handshake, and only an asynchronous one can be stopped."""
        async with asyncio.timeout(2 * _CONNECT_SECONDS):
            await (await Client(address, asynchronous=True, **options)).close()

    try:
        LoopRunner().run_sync(probe)  # In a thread, since a notebook's own loop is running here.
        return Client(address, **options)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        reason = "the port is open, but nothing replies" if type(error) is TimeoutError else error
        raise NetriftError(
            f"--scheduler: no Dask scheduler answers at {address}: {reason}"
        ) from error


def _check_versions(client: Client) -> None:
    """Ask through the standard library, which works where netrift is missing too."""
    try:
        found = client.run_on_scheduler(resolve_name, _VERSION)
    except ImportError:
        found = None
    broadcast.require_version("the scheduler", found, __version__)
    for address, found in client.run(resolve_name, _VERSION, on_error="return").items():
        if not isinstance(found, OSError):  # Such a worker has just died.
            broadcast.require_version(f"the worker {address}", found, __version__)


@contextmanager
def _cluster_errors(client: Client) -> Iterator[None]:
    try:
        yield
    except KilledWorker as error:
        raise NetriftError(
            "--scheduler: one task killed several workers in turn; they may need more memory"
        ) from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError | CancelledError):
            raise
        reason = " ".join(str(error).split())
        raise NetriftError(f"--scheduler: the Dask cluster failed: {reason}") from error
