"""Running independent tasks, in order and with a bounded number in flight."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from netrift.errors import whole_number
from netrift.runtime.progress import track

R = TypeVar("R")


class Runner:
    """Runs tasks in the calling thread. Subclasses run the same tasks elsewhere."""

    def map(
        self,
        function: Callable[..., R],
        items: Sequence[Any],
        *shared: Any,
        label: str | None = None,
    ) -> Iterator[R]:
        """Yield `function(*shared, item)` for each item, in order.

        `function` must be a plain module-level function, and should return within a second so
        that Ctrl-C is answered. Large inputs belong in `shared`: a cluster receives each of
        those objects once. With a `label`, progress is shown.
        """
        with track(label, len(items)) as advance:
            for result in self._results(function, items, shared):
                advance(1)
                yield result

    def _results(
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Iterator[R]:
        return (function(*shared, item) for item in items)


SERIAL = Runner()


class ThreadRunner(Runner):
    """Runs tasks on a thread pool; kernels release the GIL."""

    def __init__(self, pool: ThreadPoolExecutor, jobs: int) -> None:
        self._pool = pool
        self._window = 4 * jobs

    def _results(
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Iterator[R]:
        if len(items) == 1:
            yield function(*shared, items[0])
            return
        in_flight: deque[Future[R]] = deque()
        try:
            for item in items:
                if len(in_flight) == self._window:
                    yield in_flight.popleft().result()
                in_flight.append(self._pool.submit(function, *shared, item))
            while in_flight:
                yield in_flight.popleft().result()
        finally:
            for future in in_flight:
                future.cancel()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_runner(jobs: int | None = None, scheduler: Any = None) -> Iterator[Runner]:
    """Yield a runner for one call. No pool outlives it, so forking afterwards is safe."""
    jobs = usable_cores() if jobs is None else whole_number("--jobs", jobs, least=1)
    if jobs == 1:
        yield SERIAL
        return
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="netrift")
    try:
        yield ThreadRunner(pool, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
