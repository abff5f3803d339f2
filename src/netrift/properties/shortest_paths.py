"""Every shortest path from one source, as a list of arcs in order of distance."""

from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel
from netrift.runtime.prefetch import prefetch

UNREACHED = np.uint32(0xFFFFFFFF)


class Paths(NamedTuple):
    """After each search, the caller resets the distances of the nodes in `queue` to UNREACHED."""

    distances: Indices
    queue: Indices  # The nodes reached, nearest first.
    tails: Indices  # Arc i leads from tails[i] to heads[i], one step farther from the source.
    heads: Indices


def new_paths(graph: Graph) -> Paths:
    return Paths(
        np.full(graph.node_count, UNREACHED),
        np.zeros(graph.node_count + 1, np.uint32),
        *np.empty((2, graph.edge_count + 1), np.uint32),
    )


@kernel
def find_paths(graph: Adjacency, source: np.uint32, paths: Paths) -> tuple[int, int]:
    """Return the number of nodes reached and of arcs. No branch depends on the edges' data."""
    distances, queue, tails, heads = paths
    distances[source], queue[0] = 0, source
    start, reached, arcs, distance = np.uint64(0), np.uint64(1), np.uint64(0), 0
    while start < reached:
        # A level's arcs are listed before any distance is written, which keeps this loop short.
        first_arc = arcs
        for place in range(start, reached):
            if place + np.uint64(8) < reached:
                prefetch(graph.offsets, queue[place + np.uint64(8)])
                prefetch(graph.neighbours, graph.offsets[queue[place + np.uint64(4)]])
            node = queue[place]
            for edge in edges_of(graph, node):
                neighbour = graph.neighbours[edge]
                tails[arcs], heads[arcs] = node, neighbour
                arcs += np.uint64(distances[neighbour] == UNREACHED)
        start = reached
        distance += 1
        for arc in range(first_arc, arcs):
            head = queue[reached] = heads[arc]
            reached += np.uint64(distances[head] == UNREACHED)
            distances[head] = distance
    return np.int64(reached), np.int64(arcs)  # type: ignore[return-value]
