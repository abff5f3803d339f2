"""Connected components, and the survivors that a removal cuts off."""

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Indices
from netrift.runtime.kernel import kernel

_UNSEEN = 0xFFFFFFFF


def components(graph: Graph, removed: Indices = NO_NODES) -> tuple[Indices, int]:
    """Return each node's component and their count. A removed node's component is that count."""
    labels = np.full(graph.node_count, _UNSEEN, np.uint32)
    labels[removed] = 0
    count = _label_components(graph.adjacency, labels, np.empty(graph.node_count, np.uint32))
    labels[removed] = count
    return labels, count


def cut_off(graph: Graph, removed: Indices) -> int:
    """Count the survivors outside the largest remaining piece of their own component."""
    whole, whole_count = components(graph)
    pieces, piece_count = components(graph, removed)
    sizes = np.bincount(pieces, minlength=piece_count + 1)
    sizes[piece_count] = 0
    largest = np.zeros(whole_count, np.int64)
    np.maximum.at(largest, whole, sizes[pieces])
    return int(sizes.sum() - largest.sum())


@kernel
def _label_components(graph: Adjacency, labels: Indices, queue: Indices) -> int:
    count = 0
    for root in range(len(labels)):
        if labels[root] != _UNSEEN:
            continue
        labels[root], queue[0] = count, root
        head, tail = 0, 1
        while head < tail:
            for edge in edges_of(graph, queue[head]):
                neighbour = graph.neighbours[edge]
                if labels[neighbour] == _UNSEEN:
                    labels[neighbour], queue[tail] = count, neighbour
                    tail += 1
            head += 1
        count += 1
    return count
