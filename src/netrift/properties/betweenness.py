"""Betweenness (Brandes, 2001), with linear scaling (Geisberger, Sanders and Schultes, 2008).

A path credits a node in proportion to how far along it the node lies. The two directions of a
path add up to 1, so the sum over all sources is exact, and a sample does not inflate the nodes
that happen to lie beside a source.
"""

from math import exp, inf, log1p

import numpy as np

from netrift.graph.adjacency import Adjacency
from netrift.graph.graph import Graph
from netrift.properties.costs import BETWEENNESS_SWEEPS
from netrift.properties.request import Measurement, PropertyRequest
from netrift.properties.shortest_paths import UNREACHED, Paths, find_paths, new_paths
from netrift.properties.sources import Components, draw_sample
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step


def betweenness(request: PropertyRequest) -> Measurement:
    """The shortest paths between other nodes that pass through a node, each pair counting 1."""
    sample = draw_sample(request, Components(request.graph), BETWEENNESS_SWEEPS)
    sums = sum(request.map(_from_sources, sample.batches()), np.zeros(request.graph.node_count))
    return sample.measurement(sample.scaled_up(sums))


def _from_sources(graph: Graph, sources: Indices) -> Floats:
    counts, delta, sums = (np.zeros(graph.node_count) for _ in range(3))
    _add_credit(graph.adjacency, sources, new_paths(graph), counts, delta, sums)
    return sums


@kernel
def _add_credit(
    graph: Adjacency, sources: Indices, paths: Paths, counts: Floats, delta: Floats, sums: Floats
) -> None:
    """Count the shortest paths outward from each source, then gather dependencies inward.

    `delta` is the dependency of the source on each node, in Brandes's notation.
    """
    distances, queue, tails, heads = paths
    for source in sources:
        reached, arcs = find_paths(graph, source, paths)
        counts[source], overflowed = 1.0, False
        for arc in range(arcs):
            counts[heads[arc]] += counts[tails[arc]]
            overflowed |= counts[heads[arc]] == inf
        if overflowed:
            _count_in_logarithms(paths, reached, arcs, counts)
        for back in range(arcs):
            latest = np.uint64(arcs - 1 - back)
            tail, head = tails[latest], heads[latest]
            share = exp(counts[tail] - counts[head]) if overflowed else counts[tail] / counts[head]
            delta[tail] += share * (delta[head] + 1.0 / distances[head])
        for place in range(reached):
            node = queue[place]
            sums[node] += distances[node] * delta[node]
            distances[node], counts[node], delta[node] = UNREACHED, 0.0, 0.0


@step
def _count_in_logarithms(paths: Paths, reached: int, arcs: int, counts: Floats) -> None:
    """A large grid has more shortest paths than a float can count."""
    for place in range(reached):
        counts[paths.queue[place]] = -inf if place else 0.0
    for arc in range(arcs):
        high, low = counts[paths.tails[arc]], counts[paths.heads[arc]]
        if high < low:
            high, low = low, high
        counts[paths.heads[arc]] = high + log1p(exp(low - high))
