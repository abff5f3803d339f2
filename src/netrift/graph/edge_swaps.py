"""Double edge swaps (Maslov and Sneppen, 2002), which randomise edges and keep every degree.

A swap turns the edges a-b and c-d into a-d and c-b, unless that would make a loop or repeat an
edge. In a *sweep*, each edge in turn tries one swap with a random partner. A hash table with
linear probing says which edges exist.
"""

import numpy as np
from numpy.typing import NDArray

from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel, step
from netrift.runtime.prefetch import prefetch
from netrift.runtime.random import GOLDEN_GAMMA, below, scramble

type _Table = NDArray[np.uint64]

_ONE = np.uint64(1)
_EMPTY = np.uint64(0)  # No edge has this key.
_SLOTS_AN_EDGE = 4  # At least. Probes in a table this empty mostly end at the first slot.
_AHEAD = 8  # How many attempts ahead to prefetch.


class EdgeSwapper:
    """Swaps edges in place. Edge e joins `ends[2 * e]` and `ends[2 * e + 1]`.

    Loops and repeated edges may be given. They die out as swaps go on.
    """

    def __init__(self, ends: Indices) -> None:
        self._ends = ends
        self._table = np.zeros(1 << (_SLOTS_AN_EDGE * len(ends) // 2).bit_length(), np.uint64)
        _fill(self._table, ends)

    def distinct_edges(self) -> int:
        """Count the different edges; only roughly while some are repeated."""
        return int(np.count_nonzero(self._table))

    def sweep(self, seed: np.uint64) -> int:
        """Make one sweep, and return how many swaps succeeded."""
        return _sweep(self._table, self._ends, seed)


@kernel
def _fill(table: _Table, ends: Indices) -> None:
    for end in range(0, len(ends), 2):
        _add(table, _key(ends[end], ends[end + 1]))


@kernel
def _sweep(table: _Table, ends: Indices, seed: np.uint64) -> int:
    start, swaps = scramble(seed), 0
    for end in range(0, len(ends), 2):
        _look_ahead(table, ends, start, end)
        other = _partner(ends, start, end)
        a, b, c, d = ends[end], ends[end + 1], ends[other], ends[other ^ 1]
        one, two = _key(a, d), _key(c, b)
        if a == d or c == b or one == two or _has(table, one) or _has(table, two):
            continue
        _discard(table, _key(a, b))
        _discard(table, _key(c, d))
        _add(table, one)
        _add(table, two)
        ends[end + 1], ends[other ^ 1] = d, b
        swaps += 1
    return swaps


@step
def _partner(ends: Indices, start: np.uint64, end: int) -> int:
    """Return a random end, which picks both the partner and which way round it is joined."""
    return int(np.int64(below(scramble(start + np.uint64(end) * GOLDEN_GAMMA), len(ends))))


@step
def _look_ahead(table: _Table, ends: Indices, start: np.uint64, end: int) -> None:
    """Fetch a later attempt's partner, and the slots that a nearer attempt will read."""
    soon = end + 2 * _AHEAD
    if soon < len(ends):
        prefetch(ends, _partner(ends, start, soon + 2 * _AHEAD))
        other = _partner(ends, start, soon)
        for one in (ends[soon], ends[other]):
            for two in (ends[soon + 1], ends[other ^ 1]):
                prefetch(table, _home(table, _key(one, two)))


@step
def _key(one: np.uint32, other: np.uint32) -> np.uint64:
    low, high = (one, other) if one < other else (other, one)
    return (np.uint64(low) << np.uint64(32) | np.uint64(high)) + _ONE


@step
def _wrap(table: _Table, slot: np.uint64) -> np.uint64:
    return slot & np.uint64(len(table) - 1)  # The table's length is a power of two.


@step
def _home(table: _Table, key: np.uint64) -> np.uint64:
    return _wrap(table, scramble(key))


@step
def _probe(table: _Table, key: np.uint64) -> np.uint64:
    """Return the slot that holds the key, or else the empty one where it belongs."""
    slot = _home(table, key)
    while table[slot] != _EMPTY and table[slot] != key:
        slot = _wrap(table, slot + _ONE)
    return slot


@step
def _has(table: _Table, key: np.uint64) -> bool:
    return bool(table[_probe(table, key)] == key)


@step
def _add(table: _Table, key: np.uint64) -> None:
    table[_probe(table, key)] = key


@step
def _discard(table: _Table, key: np.uint64) -> None:
    """Remove a key if it is there, and move back the keys whose probes would stop at the gap."""
    gap = _probe(table, key)
    slot = _wrap(table, gap + _ONE)
    while table[slot] != _EMPTY:
        if _wrap(table, slot - _home(table, table[slot])) >= _wrap(table, slot - gap):
            table[gap], gap = table[slot], slot
        slot = _wrap(table, slot + _ONE)
    table[gap] = _EMPTY
