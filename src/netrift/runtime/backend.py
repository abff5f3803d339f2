"""Choosing where tasks run: in the calling thread, on a thread pool or on a Dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from netrift.errors import NetriftError, whole_number
from netrift.runtime.runner import SERIAL, Runner, ThreadRunner
lazy from netrift.runtime.cluster import open_cluster


@contextmanager
def open_runner(
    jobs: int | None = None, scheduler: Any = None, threads: bool = True
) -> Iterator[Runner]:
    """Yield a runner for one call. No pool outlives it, so forking afterwards is safe.

    `scheduler` is a Dask scheduler's address or a client; its workers then replace the threads.
    Work that holds the GIL gains nothing from `threads`, and would not hear Ctrl-C on them.
    """
    jobs = whole_number("--jobs", (os.process_cpu_count() or 1) if jobs is None else jobs, least=1)
    if scheduler is not None:
        if find_spec("distributed") is None:
            raise NetriftError(
                '--scheduler needs Dask: install the extra "cluster", or "dask[distributed]"'
            )
        with open_cluster(scheduler) as runner:
            yield runner
    elif jobs == 1 or not threads:
        yield SERIAL
    else:
        pool = ThreadPoolExecutor(jobs, thread_name_prefix="netrift")
        try:
            yield ThreadRunner(pool, jobs)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
