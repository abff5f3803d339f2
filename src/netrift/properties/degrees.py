"""Properties of a node's own edges: degree, coreness and diversity."""

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel


def degree(request: PropertyRequest) -> Indices:
    return request.graph.degrees


def diversity(request: PropertyRequest) -> Floats:
    """The entropy of a node's weights, divided by log(degree) (Eagle et al., 2010)."""
    graph = request.graph
    values = np.where(graph.degrees > 0, graph.degrees > 1, np.nan)
    if graph.weighted:
        shares = graph.adjacency.weights / np.repeat(graph.strengths, graph.degrees)
        shares *= np.log(shares)
        linked, several = graph.degrees > 0, graph.degrees > 1
        values[linked] *= np.abs(np.add.reduceat(shares, graph.adjacency.offsets[:-1][linked]))
        values[several] /= np.log(graph.degrees[several])
    return values


def coreness(request: PropertyRequest) -> Indices:
    """Peel nodes in order of remaining degree (Batagelj and Zaversnik, 2003)."""
    remaining = request.graph.degrees.copy()
    order = np.argsort(remaining, kind="stable").astype(np.uint32)
    counts = np.bincount(remaining)
    starts = (np.cumsum(counts) - counts).astype(np.uint32)
    _peel(request.graph.adjacency, remaining, order, np.empty_like(order), starts)
    return remaining


@kernel
def _peel(
    graph: Adjacency, remaining: Indices, order: Indices, places: Indices, starts: Indices
) -> None:
    """`order` stays sorted by remaining degree, with degree d beginning at `starts[d]`."""
    for place in range(len(order)):
        places[order[place]] = place
    for place in range(len(order)):
        node = order[place]
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            level = remaining[neighbour]
            if level > remaining[node]:
                front, here = starts[level], places[neighbour]
                other = order[front]
                order[here], places[other] = other, here
                order[front], places[neighbour] = neighbour, front
                starts[level] += 1
                remaining[neighbour] -= 1
