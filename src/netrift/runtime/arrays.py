"""The array types that kernels take. Each other dtype or layout would compile another copy."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Indices = NDArray[np.uint32]
type Floats = NDArray[np.float64]
type Integers = NDArray[np.int64]
type Flags = NDArray[np.bool_]
type Seeds = NDArray[np.uint64]

NO_NODES: Indices = np.empty(0, np.uint32)


def array_digest(array: NDArray[Any]) -> str:
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]
