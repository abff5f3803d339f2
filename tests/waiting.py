"""Waiting for another process or thread, without assuming how fast it is."""

import time


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "the awaited event never came"
        time.sleep(0.02)
