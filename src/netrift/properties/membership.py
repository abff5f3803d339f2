"""Properties of how a node's edges spread over the reference communities."""

from typing import NamedTuple

import numpy as np

from netrift.communities.modularity import modularity
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.graph import Graph
from netrift.graph.subgraph import without_weights
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel


class _Links(NamedTuple):
    """For each node, sums over the communities c of the weight l(c) of its edges into c."""

    internal: Floats  # l(c) of its own community alone.
    squares: Floats  # l(c) squared.
    by_volume: Floats  # l(c) times the volume of c.


def internal_degree(request: PropertyRequest) -> Floats:
    return _links(without_weights(request.graph), request.communities)[0].internal


def external_degree(request: PropertyRequest) -> Floats:
    return request.graph.degrees - internal_degree(request)


def participation(request: PropertyRequest) -> Floats:
    """Guimera and Amaral's (2005) coefficient; undefined for an isolated node."""
    links, _ = _links(without_weights(request.graph), request.communities)
    degrees = np.where(request.graph.degrees > 0, request.graph.degrees, np.nan)
    values: Floats = 1 - links.squares / degrees**2
    return values


def modularity_vitality(request: PropertyRequest) -> Floats:
    """The modularity lost with a node, communities fixed (Magelinski, Bartulovic and Carley)."""
    graph, communities = request.graph, request.communities
    if not graph.edge_count:
        return np.zeros(graph.node_count)
    links, volumes = _links(graph, communities)
    strengths, total = graph.strengths, volumes.sum()
    inside, squares = links.internal.sum(), (volumes**2).sum()
    # Each community loses l(c) of its volume, and the node's own loses its strength as well.
    squares_lost = 2 * links.by_volume - links.squares
    squares_lost += strengths * (2 * (volumes[communities] - links.internal) - strengths)
    left = total - 2 * strengths
    # Where one node holds nearly all the weight, these differences are mostly rounding error.
    dominant = np.flatnonzero(left < 1e-3 * total)  # At most two: the ends of one edge.
    left[dominant] = np.inf
    before = inside / total - request.resolution * (squares / total / total)
    after = (inside - 2 * links.internal) / left
    after -= request.resolution * ((squares - squares_lost) / left / left)
    for node in dominant:
        labels = communities.copy()
        labels[node] = len(volumes)
        after[node] = modularity(graph, labels, len(volumes), request.resolution)
    return before - after


def _links(graph: Graph, communities: Indices) -> tuple[_Links, Floats]:
    volumes = np.bincount(communities, graph.strengths).astype(float)
    links = _Links(*np.zeros((3, graph.node_count)))
    _sum_links(graph.adjacency, communities, volumes, np.zeros(len(volumes)), links)
    return links, volumes


@kernel
def _sum_links(
    graph: Adjacency, communities: Indices, volumes: Floats, tally: Floats, links: _Links
) -> None:
    for node in range(len(communities)):
        for edge in edges_of(graph, node):
            tally[communities[graph.neighbours[edge]]] += weight(graph, edge)
        links.internal[node] = tally[communities[node]]
        squares = by_volume = 0.0
        for edge in edges_of(graph, node):
            community = communities[graph.neighbours[edge]]
            squares += tally[community] * tally[community]
            by_volume += tally[community] * volumes[community]
            tally[community] = 0.0
        links.squares[node], links.by_volume[node] = squares, by_volume
