"""Turning a surrogate's edge prices into a set of k nodes.

Removing a node removes, or *covers*, its edges. Covering the highest total price with k nodes is
maximum k-vertex cover, which is NP-hard, so this uses the greedy algorithm for maximum coverage.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.methods.search.heap import ABSENT, Heap, heap_of, pop, settle
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.kernel import kernel

_OVERSHOOT = 0.3  # How far `cover` goes past k, as a share of k. A rough choice.
_SHORTLIST, _SHORTLIST_EXTRA = 8, 1000  # The heap holds 8 nodes for each one wanted, plus 1,000.


class Prices(NamedTuple):
    edges: NDArray[np.float32]  # Parallel to `adjacency.neighbours`; equal in both directions.
    nodes: Floats  # What each node is worth on top of its edges.


def cover(
    graph: Graph, prices: Prices, allowed: Flags, k: int, start: Indices = NO_NODES
) -> Indices:
    """Return k allowed nodes that cover edges of high total price, building on `start`.

    The set grows past k, shrinks below it and grows back, which drops early picks that later ones
    made redundant.
    """
    slack = int(_OVERSHOOT * k) + 1
    for size in (k + slack, k - slack // 2, k):
        start = resize(graph, prices, allowed, size, start)
    return start


def resize(graph: Graph, prices: Prices, allowed: Flags, size: int, nodes: Indices) -> Indices:
    """Add the most valuable allowed nodes, or drop the least valuable, until there are `size`."""
    removed = np.zeros(graph.node_count, bool)
    removed[nodes] = True
    adding = size > len(nodes)
    movable = np.flatnonzero(allowed & ~removed if adding else removed).astype(np.uint32)
    count = min(abs(size - len(nodes)), len(movable))
    keys = node_values(graph, prices, removed, movable) * (1 if adding else -1)
    shortlist = _SHORTLIST * count + _SHORTLIST_EXTRA
    if len(keys) > shortlist:  # The rest are unlikely ever to reach the top.
        best = keys >= np.partition(keys, -shortlist)[-shortlist]
        movable, keys = movable[best], keys[best]
    _toggle(graph.adjacency, prices.edges, heap_of(movable, keys, len(removed)), count, removed)
    return np.flatnonzero(removed).astype(np.uint32)


def node_values(graph: Graph, prices: Prices, removed: Flags, nodes: Indices) -> Floats:
    """Return each node's own price plus that of its edges that no other removed node covers."""
    values = prices.nodes[nodes]
    _add_edge_prices(graph.adjacency, prices.edges, removed, nodes, values)
    return values


@kernel
def _add_edge_prices(
    graph: Adjacency, prices: NDArray[np.float32], removed: Flags, nodes: Indices, values: Floats
) -> None:
    for place in range(len(nodes)):
        total = 0.0
        for edge in edges_of(graph, nodes[place]):
            total += prices[edge] * (not removed[graph.neighbours[edge]])
        values[place] += total


@kernel
def _toggle(
    graph: Adjacency, prices: NDArray[np.float32], heap: Heap, count: int, removed: Flags
) -> None:
    """Move the top `count` nodes of the heap into `removed`, or out of it.

    Keys are values when adding and negated values when dropping, so in both cases a neighbour's key
    falls by the price of the shared edge.
    """
    for size in range(len(heap.nodes), len(heap.nodes) - count, -1):
        node = pop(heap, size)
        removed[node] = not removed[node]
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            place = heap.places[neighbour]
            if place != ABSENT:
                settle(heap, size - 1, place, neighbour, heap.keys[place] - prices[edge])
