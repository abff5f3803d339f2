"""Properties of the neighbours that an edge's two ends share: clustering and constraint.

Each edge is met once, from its end of higher degree, and only the other end's edges are read
(Chiba and Nishizeki, 1985). So hubs cost little.
"""

from itertools import pairwise

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.graph import Graph
from netrift.graph.subgraph import without_weights
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Floats
from netrift.runtime.kernel import kernel

_EDGE_ENDS_PER_TASK = 250_000  # Keeps a task short, so that Ctrl-C is answered.


def clustering(request: PropertyRequest) -> Floats:
    """The share of a node's pairs of neighbours that are linked; 0 below degree 2."""
    degrees = request.graph.degrees.astype(float)
    values: Floats = _sum_over_edges(request, False) / np.maximum(degrees * (degrees - 1), 1)
    return values


def constraint(request: PropertyRequest) -> Floats:
    """Burt's (1992) constraint; undefined for an isolated node."""
    return np.where(request.graph.degrees > 0, _sum_over_edges(request, True), np.nan)


def _sum_over_edges(request: PropertyRequest, burt: bool) -> Floats:
    graph = request.graph
    # Each task returns a value for every node, so it should have at least as many edges to read.
    stride = max(_EDGE_ENDS_PER_TASK, graph.node_count)
    marks = np.arange(0, 2 * graph.edge_count, stride, dtype=np.uint32)
    bounds = [*graph.adjacency.offsets.searchsorted(marks).tolist(), graph.node_count]
    return sum(request.map(_sum_range, list(pairwise(bounds)), burt), np.zeros(graph.node_count))


def _sum_range(graph: Graph, burt: bool, nodes: tuple[int, int]) -> Floats:
    sums, marks = np.zeros(graph.node_count), np.zeros(graph.node_count)
    adjacency = (graph if burt else without_weights(graph)).adjacency
    _add_shared(adjacency, graph.strengths, burt, *nodes, marks, sums)
    return sums


@kernel
def _add_shared(
    graph: Adjacency,
    strengths: Floats,
    burt: bool,
    first: int,
    end: int,
    marks: Floats,
    sums: Floats,
) -> None:
    """Add to both ends of each edge its shared neighbours or, with `burt`, its constraint."""
    for node in range(first, end):
        degree = graph.offsets[node + 1] - graph.offsets[node]
        for edge in edges_of(graph, node):
            other = graph.neighbours[edge]
            marks[other] = weight(graph, edge) / strengths[other] if burt else 1.0
        for edge in edges_of(graph, node):
            other = graph.neighbours[edge]
            other_degree = graph.offsets[other + 1] - graph.offsets[other]
            if other_degree > degree or (other_degree == degree and other > node):
                continue
            shared = 0.0
            for onward in edges_of(graph, other):
                shared += marks[graph.neighbours[onward]] * weight(graph, onward)
            invested = weight(graph, edge) + shared
            sums[node] += (invested / strengths[node]) ** 2 if burt else shared
            sums[other] += (invested / strengths[other]) ** 2 if burt else shared
        for edge in edges_of(graph, node):
            marks[graph.neighbours[edge]] = 0.0
