"""The graph that some of a graph's nodes make among themselves."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from netrift.graph.adjacency import Adjacency, adjacency_of, edges_of, weight
from netrift.graph.graph import Graph
from netrift.graph.labels import Labels
from netrift.runtime.arrays import NO_NODES, Indices
from netrift.runtime.kernel import kernel
from netrift.runtime.prefetch import prefetch


def induced_subgraph(
    graph: Graph, nodes: Indices, groups: Indices = NO_NODES, zeros: Indices | None = None
) -> Graph:
    """Return the graph on the sorted, distinct `nodes`; its node i is `nodes[i]`.

    With `groups`, a group for each node of `graph`, the edges between groups are left out too.
    `zeros`, one a node, is scratch space that is left zeroed; it saves allocating for each call.
    """
    nodes = np.require(nodes, np.uint32, ["C", "W"])
    room = int(graph.degrees[nodes].sum()) + 1
    offsets, neighbours = np.zeros(len(nodes) + 1, np.uint32), np.empty(room, np.uint32)
    copy = adjacency_of(offsets, neighbours, np.empty(room) if graph.weighted else None)
    places = np.zeros(graph.node_count, np.uint32) if zeros is None else zeros
    _copy_edges(graph.adjacency, nodes, groups, places, copy)
    places[nodes] = 0
    ends = offsets[-1]
    adjacency = adjacency_of(
        offsets, neighbours[:ends], copy.weights[:ends] if graph.weighted else None
    )
    return Graph(adjacency, Labels(_SomeLabels(graph.labels, nodes)), graph.weight_scale)


def survivors(graph: Graph, removed: Indices) -> Indices:
    """Return, in order, the nodes that are not `removed`."""
    return np.delete(np.arange(graph.node_count, dtype=np.uint32), removed)


def without_weights(graph: Graph) -> Graph:
    if not graph.weighted:
        return graph
    return Graph(adjacency_of(*graph.adjacency[:2], None), graph.labels)


class _SomeLabels(Sequence[Hashable]):
    """Looks labels up on demand, since most subgraphs are measured and never named."""

    def __init__(self, labels: Labels, nodes: Indices) -> None:
        self._labels, self._nodes = labels, nodes

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, place: Any) -> Any:
        return self._labels.take([self._nodes[place]])[0]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._labels.take(self._nodes))


@kernel
def _copy_edges(
    graph: Adjacency, nodes: Indices, groups: Indices, places: Indices, copy: Adjacency
) -> None:
    """`places` counts from 1, leaving 0 for the nodes outside."""
    for place in range(len(nodes)):
        places[nodes[place]] = place + 1
    written = np.uint64(0)
    for place in range(len(nodes)):
        node = nodes[place]
        if place + 8 < len(nodes):  # A community's nodes and their neighbours lie all over.
            prefetch(graph.offsets, nodes[place + 8])
            prefetch(graph.neighbours, graph.offsets[nodes[place + 4]])
            for edge in edges_of(graph, nodes[place + 1]):
                prefetch(places, graph.neighbours[edge])
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            copy.neighbours[written] = places[neighbour] - 1
            copy.weights[written & copy.weight_mask] = weight(graph, edge)
            together = len(groups) == 0 or groups[neighbour] == groups[node]
            written += np.uint64(together & (places[neighbour] != 0))
        copy.offsets[place + 1] = written
