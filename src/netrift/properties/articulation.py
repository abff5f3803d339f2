"""Single points of failure: the pieces that fall away with each node, in linear time.

In a depth-first tree, a child's subtree falls away with its parent when none of its edges
reaches above that parent (Hopcroft and Tarjan, 1973).
"""

from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency
from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step


class Severed(NamedTuple):
    """For each node, the pieces that its loss separates from the root of its component."""

    size: Floats  # Their nodes, all together.
    largest: Floats
    distance: Floats  # The sum of the distances from the node to theirs.
    distance_by_size: Floats  # The same, with each piece's sum multiplied by its size.


class _Walk(NamedTuple):
    stack: Indices
    next_edge: Indices
    arrival: Indices  # Counts from 1, leaving 0 for the nodes not yet reached.
    earliest: Indices  # The earliest arrival that an edge from the node's subtree leads to.


def cut_off(request: PropertyRequest) -> Floats:
    """The survivors that a node's loss leaves outside their component's largest piece."""
    graph = request.graph
    labels, _ = components(graph)
    others = np.bincount(labels)[labels] - 1.0
    nodes = np.arange(graph.node_count, dtype=np.uint32)
    pieces = severed(graph, nodes, np.zeros(graph.node_count))
    values: Floats = others - np.maximum(pieces.largest, others - pieces.size)
    return values


def community_cut_off(request: PropertyRequest) -> Floats:
    """The same, counting only the edges inside the node's community."""
    nodes = np.arange(request.graph.node_count, dtype=np.uint32)
    return cut_off(PropertyRequest(induced_subgraph(request.graph, nodes, request.communities)))


def severed(graph: Graph, roots: Indices, depths: Floats) -> Severed:
    """A component's root is its first node in `roots`, and `depths` are the distances from it."""
    pieces = Severed(*np.zeros((4, graph.node_count)))
    walk = _Walk(*np.zeros((4, graph.node_count), np.uint32))
    _find_pieces(graph.adjacency, roots, depths, depths.copy(), walk, pieces)
    return pieces


@kernel
def _find_pieces(
    graph: Adjacency, roots: Indices, depths: Floats, sums: Floats, walk: _Walk, pieces: Severed
) -> None:
    """`sums` begins as the depths, and ends as the sum of the depths in each subtree."""
    clock = 0
    for root in roots:
        if walk.arrival[root]:
            continue
        walk.stack[0], top = root, 0
        while top >= 0:
            node = walk.stack[top]
            if not walk.arrival[node]:
                clock += 1
                walk.arrival[node] = walk.earliest[node] = clock
                walk.next_edge[node] = graph.offsets[node]
            if walk.next_edge[node] < graph.offsets[node + 1]:
                neighbour = graph.neighbours[walk.next_edge[node]]
                walk.next_edge[node] += 1
                if not walk.arrival[neighbour]:
                    top += 1
                    walk.stack[top] = neighbour
                elif walk.arrival[neighbour] < walk.earliest[node]:
                    walk.earliest[node] = walk.arrival[neighbour]
                continue
            top -= 1
            if top >= 0:
                parent, size = walk.stack[top], float(clock - walk.arrival[node] + 1)
                sums[parent] += sums[node]
                if walk.earliest[node] >= walk.arrival[parent]:
                    _add_piece(pieces, parent, size, sums[node] - size * depths[parent])
                elif walk.earliest[node] < walk.earliest[parent]:
                    walk.earliest[parent] = walk.earliest[node]


@step
def _add_piece(pieces: Severed, node: int, size: float, distance: float) -> None:
    pieces.size[node] += size
    pieces.largest[node] = size if size > pieces.largest[node] else pieces.largest[node]
    pieces.distance[node] += distance
    pieces.distance_by_size[node] += distance * size
