"""Modularity (Newman and Girvan, 2004) of a given partition."""

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel


def modularity(graph: Graph, labels: Indices, count: int, resolution: float = 1.0) -> float:
    """Return Q on the graph less the nodes labelled `count`; 0 if no edge is left."""
    inside, volumes = community_weights(graph, labels, count)
    total = volumes.sum()
    if not total:
        return 0.0
    return float(inside.sum() / total - resolution * ((volumes / total) ** 2).sum())


def community_weights(graph: Graph, labels: Indices, count: int) -> tuple[Floats, Floats]:
    """Return the weight of each community's edge ends that stay inside it, and of all of them."""
    inside, volumes = np.zeros(count), np.zeros(count)
    _add_weights(graph.adjacency, labels, inside, volumes)
    return inside, volumes


@kernel
def _add_weights(graph: Adjacency, labels: Indices, inside: Floats, volumes: Floats) -> None:
    removed = len(volumes)
    for node in range(len(labels)):
        own = labels[node]
        if own == removed:
            continue
        within = strength = 0.0
        for edge in edges_of(graph, node):
            other = labels[graph.neighbours[edge]]
            within += weight(graph, edge) * (other == own)
            strength += weight(graph, edge) * (other != removed)
        inside[own] += within
        volumes[own] += strength
