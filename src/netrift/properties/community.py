"""Community properties, and the edge counts that keep them current as nodes are removed."""

import numpy as np

from netrift.communities.modularity import community_weights
from netrift.communities.partition import Partition
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph, without_weights
from netrift.properties.distances import farness
from netrift.properties.request import Measurement, PropertyRequest, sweep_cost
from netrift.properties.sources import Components
from netrift.runtime.arrays import NO_NODES, Indices

_SETUP_SECONDS, _SETUP_SWEEPS = 2e-4, 6  # The cost of copying communities out of the graph.


class EdgeCounts:
    """Each community's surviving members, and the number and weight of their edges.

    Edges are counted by their ends, so an inner one counts twice. A removed node's label is the
    number of communities.
    """

    def __init__(self, graph: Graph, partition: Partition) -> None:
        self.graph, self.partition = graph, partition
        self.labels = partition.labels.copy()
        self.sizes = partition.sizes.astype(np.int64)
        self._zeros = np.zeros(graph.node_count, np.uint32)
        self._firsts = partition.groups.starts[:-1].copy()  # Where each one's survivors begin.
        counted = community_weights(without_weights(graph), self.labels, partition.count)
        weighed = (
            community_weights(graph, self.labels, partition.count) if graph.weighted else counted
        )
        self.inner_ends, self.outer_ends = counted[0].copy(), counted[1] - counted[0]
        self.inner_weight, self.outer_weight = weighed[0].copy(), weighed[1] - weighed[0]

    def members(self, community: int) -> Indices:
        members = self.partition.members(community)
        alive: Indices = members[self.labels[members] == community]
        return alive

    def first_members(self, communities: Indices) -> Indices:
        return self.partition.groups.members[self._firsts[communities]]

    def inside(self, communities: Indices) -> tuple[Indices, Graph]:
        """Return the survivors of these communities, and the graph of the edges inside each."""
        if len(communities) == 1:
            nodes, groups = self.members(communities[0]), NO_NODES
        else:
            wanted = np.zeros(self.partition.count + 1, bool)
            wanted[communities] = True
            nodes, groups = np.flatnonzero(wanted[self.labels]).astype(np.uint32), self.labels
        return nodes, induced_subgraph(self.graph, nodes, groups, self._zeros)

    def remove(self, node: int) -> Indices:
        """Remove a node, and return the other communities that it had edges to."""
        offsets, neighbours, weights, _ = self.graph.adjacency
        edges = slice(offsets[node], offsets[node + 1])
        ends = self.labels[neighbours[edges]]
        weights = weights[edges] if self.graph.weighted else np.ones(len(ends))
        own, self.labels[node] = self.labels[node], self.partition.count
        inner = ends == own
        outer = ~inner & (ends != self.partition.count)
        others: Indices = ends[outer]
        self.sizes[own] -= 1
        members = self.partition.groups.members
        while self.sizes[own] and self.labels[members[self._firsts[own]]] != own:
            self._firsts[own] += 1
        self.inner_ends[own] -= 2 * np.count_nonzero(inner)
        self.inner_weight[own] -= 2 * weights[inner].sum()
        self.outer_ends[own] -= len(others)
        self.outer_weight[own] -= weights[outer].sum()
        np.subtract.at(self.outer_ends, others, 1)
        np.subtract.at(self.outer_weight, others, weights[outer])
        return others


def link_density(
    counts: EdgeCounts, communities: Indices, _request: PropertyRequest
) -> Measurement:
    """The share of a community's pairs that are linked."""
    sizes = counts.sizes[communities]
    return Measurement(counts.inner_ends[communities] / np.maximum(sizes * (sizes - 1), 1))


def conductance(counts: EdgeCounts, communities: Indices, _request: PropertyRequest) -> Measurement:
    """The share of a community's volume that leaves it; undefined with no edges."""
    # The counts say when a sum is truly 0, whatever rounding has left in it.
    cut, inside = (
        np.where(ends[communities] > 0, np.maximum(weights[communities], 1e-300), 0)
        for ends, weights in (
            (counts.outer_ends, counts.outer_weight),
            (counts.inner_ends, counts.inner_weight),
        )
    )
    return Measurement(cut / np.where(cut + inside > 0, cut + inside, np.nan))


def compactness(counts: EdgeCounts, communities: Indices, request: PropertyRequest) -> Measurement:
    """The mean distance over a community's connected pairs, by paths inside it."""
    nodes, inside = counts.inside(communities)
    parts = Components(inside)
    found = farness(request._replace(graph=inside), parts)
    places = communities.searchsorted(counts.labels[nodes])
    total, pairs = (
        np.bincount(places, each, len(communities)) for each in (found.values, parts.others)
    )
    return found._replace(
        values=total / np.where(pairs > 0, pairs, np.nan),
        cost=found.cost + _SETUP_SECONDS + _SETUP_SWEEPS * sweep_cost(inside),
    )
