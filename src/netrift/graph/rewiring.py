"""Random graphs with a given graph's degrees and weights: the null model for communities."""

import math
from dataclasses import replace

import numpy as np

from netrift.graph.build import build_graph
from netrift.graph.edge_swaps import EdgeSwapper
from netrift.graph.graph import Graph
from netrift.graph.labels import Labels
from netrift.runtime.arrays import Indices, Integers
from netrift.runtime.seeds import Stream

# A swap moves two edges, so about one edge in e^8, or 3,000, takes part in none.
_SWAPS_AN_EDGE = 4
_MOST_SWEEPS = 40  # Some degrees, such as a star's, allow few swaps or none.
_MOST_LOST = 0.005  # The share of a sample's edges that may be dropped as loops and repeats.
# In a sample, the chance that two hubs are joined. Denser graphs have less modularity.
_HUB_DENSITY = 1 / 16


def rewired(graph: Graph, stream: Stream) -> Graph:
    """Return a random simple graph with the same labels and degrees, and the weights shuffled."""
    sources, targets, weights = graph.edges()
    nodes, ends = graph.node_count, np.column_stack((sources, targets)).ravel()
    if graph.edge_count > math.comb(nodes, 2) / 2:
        # Most swaps would repeat an edge. Swapping the absent edges keeps the degrees as well.
        ends = _complement(nodes, _mixed(_complement(nodes, ends), stream))
    else:
        ends = _mixed(ends, stream)
    if weights is None:
        return build_graph(graph.labels, ends[::2], ends[1::2])
    stream.child("weights").generator().shuffle(weights)
    result = build_graph(graph.labels, ends[::2], ends[1::2], weights)
    return replace(result, weight_scale=result.weight_scale * graph.weight_scale)


def _mixed(ends: Indices, stream: Stream) -> Indices:
    """Swap edges in place. A trial sweep shows how many more it takes.

    Stopping at a number of successes instead would favour the graphs that allow many swaps.
    """
    swapper, seeds = EdgeSwapper(ends), stream.child("swaps").seeds(_MOST_SWEEPS)
    swaps_a_sweep = max(1, swapper.sweep(seeds[0]))
    sweeps = math.ceil(_SWAPS_AN_EDGE * (len(ends) // 2) / swaps_a_sweep)
    for seed in seeds[1:sweeps]:
        swapper.sweep(seed)
    return ends


def _complement(nodes: int, ends: Indices) -> Indices:
    """Return the ends of the edges that are absent."""
    absent = np.ones((nodes, nodes), bool)
    absent[ends[::2], ends[1::2]] = absent[ends[1::2], ends[::2]] = False
    return np.argwhere(np.triu(absent, 1)).astype(np.uint32).ravel()


def rewired_sample(graph: Graph, edges: int, stream: Stream) -> Graph:
    """Return a smaller likeness of `rewired(graph)`, with about so many edges and new labels.

    Its degrees and weights are samples of the graph's. The modularity that a detector finds in a
    large random graph depends on those, and little on its size.
    """
    generator = stream.generator()
    degrees = _sample_degrees(graph, edges, generator)
    ends = generator.permutation(np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees))
    ends = ends[: len(ends) // 2 * 2]
    swapper = EdgeSwapper(ends)
    for seed in stream.child("swaps").seeds(_MOST_SWEEPS):
        if swapper.distinct_edges() >= (1 - _MOST_LOST) * (len(ends) // 2):
            break
        swapper.sweep(seed)
    weights = generator.choice(graph.adjacency.weights, len(ends) // 2) if graph.weighted else None
    return build_graph(Labels(np.arange(len(degrees))), ends[::2], ends[1::2], weights)


def _sample_degrees(graph: Graph, edges: int, generator: np.random.Generator) -> Integers:
    """Sample the degrees so that nodes of each degree keep their share of the edge ends.

    A hub's whole degree would not fit in the sample. It is cut down, to no less than its share,
    and the hub is that much likelier to be kept.
    """
    share = edges / graph.edge_count
    counts = np.bincount(graph.degrees)
    degrees = np.flatnonzero(counts[1:]) + 1
    hub_degree = math.sqrt(2 * edges * _HUB_DENSITY)
    kept_degrees = np.ceil(np.maximum(np.minimum(degrees, hub_degree), share * degrees))
    expected = share * counts[degrees] * degrees / kept_degrees
    # Rounding the running total (systematic sampling) keeps each count within 1 of its mean.
    kept = np.diff(np.floor(expected.cumsum() + generator.random()), prepend=0)
    return np.repeat(kept_degrees.astype(np.int64), kept.astype(np.int64))
