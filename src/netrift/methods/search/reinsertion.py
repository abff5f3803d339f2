"""Shrinking a set by putting back the nodes that rejoin least of their community.

This is the reverse greedy step of network dismantling (Braunstein, Dall'Asta, Semerjian and
Zdeborova, 2016), on the edges inside reference communities. Pieces are kept by union-find, and
a piece of s nodes costs s log s.
"""

from math import log
from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.methods.search.heap import Heap, heap_of, pop, settle
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel, step

_REMOVED = 0xFFFFFFFF
# A cost that rose by less than this factor still counts as the lowest. Each node that joins a giant
# piece raises all its other neighbours' costs a little, and following that takes quadratic time.
TOLERANCE = 1.01


class _Pieces(NamedTuple):
    communities: Indices  # Each node's reference community, or _REMOVED.
    parents: Indices
    sizes: Indices
    seen: Indices  # The last look that counted this piece.


def reinsert(graph: Graph, communities: Indices, nodes: Indices, size: int) -> Indices:
    """Return the `size` of `nodes` that are left when the cheapest have been put back."""
    count = graph.node_count
    pieces = _Pieces(
        communities.copy(),
        np.arange(count, dtype=np.uint32),
        np.ones(count, np.uint32),
        np.zeros(count, np.uint32),
    )
    pieces.communities[nodes] = _REMOVED
    _reinsert(
        graph.adjacency, communities, pieces, heap_of(nodes, np.zeros(len(nodes)), count), size
    )
    return np.flatnonzero(pieces.communities == _REMOVED).astype(np.uint32)


@kernel
def _reinsert(
    graph: Adjacency, communities: Indices, pieces: _Pieces, heap: Heap, keep: int
) -> None:
    for node in range(len(communities)):
        if pieces.communities[node] != _REMOVED:
            _join_neighbours(graph, pieces, node, node)
    size, look = len(heap.nodes), 0
    while size > keep:
        # Costs nearly always rise as pieces grow, so only the top one is brought up to date.
        node, look = heap.nodes[0], look + 1
        key = -_joining_cost(graph, pieces, node, communities[node], look)
        if key < TOLERANCE * heap.keys[0]:
            settle(heap, size, 0, node, key)
        else:
            pop(heap, size)
            size -= 1
            pieces.communities[node] = communities[node]
            _join_neighbours(graph, pieces, node, len(communities))


@step
def _root(pieces: _Pieces, node: int) -> int:
    parents, at = pieces.parents, np.uint32(node)
    while parents[at] != at:
        parents[at] = parents[parents[at]]
        at = parents[at]
    return at  # type: ignore[return-value]


@step
def _join_neighbours(graph: Adjacency, pieces: _Pieces, node: int, below: int) -> None:
    """Unite a node with the pieces of its fellow members whose numbers are under `below`."""
    own = _root(pieces, node)
    for edge in edges_of(graph, node):
        neighbour = graph.neighbours[edge]
        if neighbour >= below:
            break
        if pieces.communities[neighbour] == pieces.communities[node]:
            other = _root(pieces, neighbour)
            if other != own:
                if pieces.sizes[other] > pieces.sizes[own]:
                    own, other = other, own
                pieces.parents[other] = own
                pieces.sizes[own] += pieces.sizes[other]


@step
def _joining_cost(graph: Adjacency, pieces: _Pieces, node: int, community: int, look: int) -> float:
    joined, apart = 1.0, 0.0
    for edge in edges_of(graph, node):
        neighbour = graph.neighbours[edge]
        if pieces.communities[neighbour] == community:
            piece = _root(pieces, neighbour)
            if pieces.seen[piece] != look:
                pieces.seen[piece] = look
                size = float(pieces.sizes[piece])
                joined += size
                apart += size * log(size)
    return joined * log(joined) - apart
