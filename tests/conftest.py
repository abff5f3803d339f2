import os

import pytest
from hypothesis import HealthCheck, settings

import netrift

# No deadline: the first example of a run may have to compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def karate():
    return netrift.load("karate")
