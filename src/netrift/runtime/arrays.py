"""The array types that kernels take. Each other dtype or layout would compile another copy."""

import hashlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.uint32]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Seeds: TypeAlias = NDArray[np.uint64]

NO_NODES: Indices = np.empty(0, np.uint32)


def array_digest(array: NDArray[Any]) -> str:
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]
