"""Shrinking a set by putting back, one at a time, the nodes that reconnect their community least.

Taking too many nodes and reinserting some finds cuts that pay off only when complete, which greedy
removal misses. This is the reverse greedy step of network dismantling (Braunstein, Dall'Asta,
Semerjian and Zdeborova, 2016), on the edges inside reference communities. The connected pieces are
kept by union-find. A piece of s nodes costs s log s, its term in the entropy of the pieces.
"""

from math import log
from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.components import find_root
from netrift.graph.graph import Graph
from netrift.methods.search.heap import Heap, heap_of, pop, settle
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel, step

_REMOVED = 0xFFFFFFFF
TOLERANCE = 1.01  # A cost that rose by less than this factor still counts as the lowest.


class _Pieces(NamedTuple):
    communities: Indices  # Each node's reference community, or _REMOVED.
    parents: Indices
    sizes: Indices
    seen: Indices  # The last visit that counted this piece, so that none counts it twice.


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
    heap = heap_of(nodes, np.zeros(len(nodes)), count)
    _reinsert(graph.adjacency, communities, pieces, heap, size)
    return np.flatnonzero(pieces.communities == _REMOVED).astype(np.uint32)


@kernel
def _reinsert(
    graph: Adjacency, communities: Indices, pieces: _Pieces, heap: Heap, keep: int
) -> None:
    """Put back the cheapest nodes until `keep` are left. The heap's keys are negated costs.

    This is lazy greedy: costs nearly always rise as pieces grow, so only the top one is updated.
    Each node that joins a giant piece raises the cost of all that piece's neighbours a little, and
    without `TOLERANCE` following those changes would take quadratic time.
    """
    for node in range(len(communities)):
        if pieces.communities[node] != _REMOVED:
            _join_neighbours(graph, pieces, node, node)
    size, visit = len(heap.nodes), 0
    while size > keep:
        node, visit = heap.nodes[0], visit + 1
        key = -_merge_cost(graph, pieces, node, communities[node], visit)
        if key < TOLERANCE * heap.keys[0]:
            settle(heap, size, 0, node, key)
        else:
            pop(heap, size)
            size -= 1
            pieces.communities[node] = communities[node]
            _join_neighbours(graph, pieces, node, len(communities))


@step
def _join_neighbours(graph: Adjacency, pieces: _Pieces, node: int, below: int) -> None:
    """Unite a node's piece with those of its community's neighbours numbered under `below`."""
    own = find_root(pieces.parents, node)
    for edge in edges_of(graph, node):
        neighbour = graph.neighbours[edge]
        if neighbour >= below:
            break
        if pieces.communities[neighbour] == pieces.communities[node]:
            other = find_root(pieces.parents, neighbour)
            if other != own:
                if pieces.sizes[other] > pieces.sizes[own]:
                    own, other = other, own
                pieces.parents[other] = own
                pieces.sizes[own] += pieces.sizes[other]


@step
def _merge_cost(graph: Adjacency, pieces: _Pieces, node: int, community: int, visit: int) -> float:
    """Return the rise in the sum of s log s if `node` returned and joined the pieces around it."""
    joined, apart = 1.0, 0.0
    for edge in edges_of(graph, node):
        neighbour = graph.neighbours[edge]
        if pieces.communities[neighbour] == community:
            piece = find_root(pieces.parents, neighbour)
            if pieces.seen[piece] != visit:
                pieces.seen[piece] = visit
                size = float(pieces.sizes[piece])
                joined += size
                apart += size * log(size)
    return joined * log(joined) - apart
