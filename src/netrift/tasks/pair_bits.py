"""Random bits that belong to a pair of nodes, so that runs on different graphs can share them."""

import numpy as np

from netrift.runtime.kernel import step
from netrift.runtime.random import GOLDEN_GAMMA, scramble

_NODE_BITS = np.uint64(32)


@step
def pair_bits(origin: np.uint64, one: int, other: int) -> np.uint64:
    """Return 64 random bits for a scrambled seed and two nodes, whichever of them comes first."""
    pair = (np.uint64(min(one, other)) << _NODE_BITS) | np.uint64(max(one, other))
    return scramble(origin + pair * GOLDEN_GAMMA)
