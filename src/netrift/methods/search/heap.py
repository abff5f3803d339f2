"""An indexed binary max-heap of nodes, whose keys can change.

The greedy kernels in `cover` and `reinsertion` need to update keys, which `heapq` cannot do.
"""

from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import step

ABSENT = 0xFFFFFFFF


class Heap(NamedTuple):
    nodes: Indices
    keys: Floats  # Parallel to `nodes`.
    places: Indices  # Each node's place, or ABSENT.


def heap_of(nodes: Indices, keys: Floats, node_count: int) -> Heap:
    """Build a heap by sorting, since an array in descending order is already one."""
    order = np.argsort(-keys, kind="stable")
    places = np.full(node_count, ABSENT, np.uint32)
    places[nodes[order]] = np.arange(len(nodes))
    return Heap(nodes[order], keys[order], places)


@step
def settle(heap: Heap, size: int, place: int, node: int, key: float) -> None:
    """Put `node` into the heap with this key, sifting up or down from the vacant `place`."""
    place = int(np.int64(place))
    while place > 0 and heap.keys[(place - 1) >> 1] < key:
        place = _pull(heap, (place - 1) >> 1, place)
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap.keys[child + 1] > heap.keys[child]
        if heap.keys[child] <= key:
            break
        place = _pull(heap, child, place)
    heap.nodes[place], heap.keys[place], heap.places[node] = node, key, place


@step
def pop(heap: Heap, size: int) -> int:
    """Take the top node from a heap of `size` nodes."""
    top: int = heap.nodes[0]
    settle(heap, size - 1, 0, heap.nodes[size - 1], heap.keys[size - 1])
    heap.places[top] = ABSENT
    return top


@step
def _pull(heap: Heap, source: int, vacancy: int) -> int:
    """Move the entry at `source` into the vacancy, and return the place that is now vacant."""
    node = heap.nodes[source]
    heap.nodes[vacancy], heap.keys[vacancy], heap.places[node] = node, heap.keys[source], vacancy
    return source
