import threading
from contextlib import contextmanager

import numpy as np
import pytest
from waiting import wait_until

from netrift import NetriftError
from netrift.runtime.backend import open_runner
from netrift.runtime.progress import listening
from netrift.runtime.runner import IN_FLIGHT_PER_THREAD, SERIAL
from netrift.runtime.seeds import Stream


class Recorder:
    def __init__(self):
        self.done = {}

    @contextmanager
    def track(self, label, total):
        self.done[label] = []
        yield self.done[label].append


def _sum_of_steps(count):
    return sum(SERIAL.map(abs, range(count), label="inner"))


@pytest.mark.parametrize("jobs", [1, 2, 7])
@pytest.mark.parametrize("count", [0, 1, 100])
def test_results_come_in_order_and_only_the_outer_map_shows_progress(jobs, count):
    recorder = Recorder()
    with listening(recorder), open_runner(jobs) as runner:
        results = list(runner.map(_sum_of_steps, range(count), label="outer"))
    assert results == [sum(range(item)) for item in range(count)]
    assert recorder.done == {"outer": [1] * count}


def test_tasks_start_only_as_results_are_taken():
    started = []
    with open_runner(2) as runner:
        for taken, _ in enumerate(runner.map(started.append, range(200))):
            assert len(started) <= taken + 2 * IN_FLIGHT_PER_THREAD


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_task_s_error_reaches_the_caller(jobs):
    with open_runner(jobs) as runner, pytest.raises(ZeroDivisionError):
        list(runner.map(divmod, [1, 0, 2], 6))


def test_an_interrupted_map_stops_its_long_tasks_and_the_runner_goes_on():
    running, test_over = set(), threading.Event()

    def endless_unless_first(item):
        if item:
            running.add(item)
            try:
                any(SERIAL.map(test_over.wait, [0.01] * 10**5))
            finally:
                running.remove(item)

    try:
        with open_runner(2) as runner:
            with pytest.raises(KeyboardInterrupt):
                for _ in runner.map(endless_unless_first, range(50)):
                    wait_until(lambda: len(running) == 2)
                    raise KeyboardInterrupt
            wait_until(lambda: not running)
            assert list(runner.map(_sum_of_steps, [3, 4])) == [3, 6]
    finally:
        test_over.set()


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", True])
def test_bad_job_counts_are_refused(jobs):
    with pytest.raises(NetriftError, match="--jobs"), open_runner(jobs):
        pass


def test_streams_are_stable_in_any_chunking_and_do_not_overlap():
    stream = Stream((0,)).child("a")
    assert np.array_equal(stream.seeds(10), np.r_[stream.seeds(4), stream.seeds(6, start=4)])
    others = [stream, stream.child(0), Stream((0,)).child("b"), Stream((1,)).child("a")]
    assert len(np.unique([other.seeds(1000) for other in others])) == 4000
