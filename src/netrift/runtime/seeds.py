"""Seeds derived from the user's seed and a logical task, never from a thread or a chunk."""

import hashlib
from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Seeds


class Stream(NamedTuple):
    """A named, endless sequence of seeds. Streams with different names do not overlap."""

    path: tuple[int | str, ...]

    def child(self, *names: int | str) -> Stream:
        return Stream((*self.path, *names))

    def seeds(self, count: int, start: int = 0) -> Seeds:
        """Return seeds number `start` to `start + count - 1`. Kernels scramble them before use."""
        first = self._origin() + start
        return np.arange(first, first + count, dtype=np.uint64)

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self._origin())

    def _origin(self) -> int:
        name = "/".join(map(str, self.path)).encode()
        # Dropping two bits leaves room to count upward without overflow.
        return int.from_bytes(hashlib.blake2b(name, digest_size=8).digest()) >> 2
