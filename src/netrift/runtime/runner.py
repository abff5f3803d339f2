"""Running independent tasks, in order and with a bounded number in flight."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing
from contextvars import ContextVar
from threading import Event
from typing import Any

from netrift.runtime.progress import listening, track

IN_FLIGHT_PER_THREAD = 4  # Enough to keep threads busy while results are awaited in order.

# In a pool's thread, the event that is set once nobody waits for the task's result.
_abandoned: ContextVar[Event | None] = ContextVar("netrift_abandoned", default=None)


class Runner:
    """Runs tasks in the calling thread. Subclasses run the same tasks elsewhere."""

    def map[R](
        self,
        function: Callable[..., R],
        items: Sequence[Any],
        *shared: Any,
        label: str | None = None,
    ) -> Iterator[R]:
        """Yield `function(*shared, item)` for each item, in order.

        `function` must be a plain module-level function, and should return within a second so
        that Ctrl-C is answered. Large inputs belong in `shared`: a cluster receives each of
        those objects once. With a `label`, progress is shown; tasks themselves show none.
        """
        run = self._results if len(items) > 1 else SERIAL._results
        with track(label, len(items)) as advance, closing(run(function, items, shared)) as results:
            for result in results:
                advance(1)
                yield result

    def _results[R](
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Generator[R]:
        abandoned = _abandoned.get()
        for item in items:
            if abandoned and abandoned.is_set():
                raise CancelledError
            with listening(None):
                result = function(*shared, item)
            yield result


SERIAL = Runner()


def in_order[R](
    submit: Callable[[Any], Future[R]], items: Iterable[Any], window: Callable[[], int]
) -> Generator[R]:
    """Yield each item's result, with at most `window()` pending; cancel those on leaving early."""
    in_flight: deque[Future[R]] = deque()

    def oldest() -> R:
        result = in_flight[0].result()
        in_flight.popleft()
        return result

    try:
        for item in items:
            while len(in_flight) >= window():
                yield oldest()
            in_flight.append(submit(item))
        while in_flight:
            yield oldest()
    finally:
        for pending in in_flight:
            pending.cancel()


class ThreadRunner(Runner):
    """Runs tasks on a thread pool; kernels release the GIL."""

    def __init__(self, pool: ThreadPoolExecutor, jobs: int) -> None:
        self._pool = pool
        self._window = IN_FLIGHT_PER_THREAD * jobs

    def _results[R](
        self, function: Callable[..., R], items: Sequence[Any], shared: tuple[Any, ...]
    ) -> Generator[R]:
        abandoned = Event()

        def task(item: Any) -> R:
            _abandoned.set(abandoned)
            with listening(None):
                return function(*shared, item)

        try:
            yield from in_order(lambda it: self._pool.submit(task, it), items, lambda: self._window)
        finally:
            # Running tasks then stop at their next inner `SERIAL.map` item, which frees the pool.
            abandoned.set()
