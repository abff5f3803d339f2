"""Random numbers inside kernels: SplitMix64 (Steele, Lea and Flood, 2014)."""

import numpy as np

from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import step

GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


@step
def scramble(state: np.uint64) -> np.uint64:
    """Return 64 random bits for a state. Add GOLDEN_GAMMA to the state between draws."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@step
def below(bits: np.uint64, limit: int) -> np.uint64:
    """Turn random bits into a number in range(limit), for a limit under 2**32."""
    return ((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)


@step
def fill_shuffled(order: Indices, size: int, state: np.uint64) -> np.uint64:
    """Write a random permutation of range(size) and return the next state."""
    for item in range(size):
        state += GOLDEN_GAMMA
        place = below(scramble(state), item + 1)
        order[item] = order[place]
        order[place] = item
    return state
