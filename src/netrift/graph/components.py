"""Connected components, and the survivors that a removal cuts off."""

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Flags, Indices
from netrift.runtime.kernel import kernel, step

_UNSEEN = 0xFFFFFFFF


def components(graph: Graph, removed: Indices = NO_NODES) -> tuple[Indices, int]:
    """Return each node's component and their count. A removed node's component is that count."""
    labels = np.full(graph.node_count, _UNSEEN, np.uint32)
    labels[removed] = 0
    count = _label_components(graph.adjacency, labels, np.empty(graph.node_count, np.uint32))
    labels[removed] = count
    return labels, count


def stranded(graph: Graph, removed: Indices) -> Flags:
    """Flag the survivors outside the largest remaining piece of their own component."""
    whole, _ = components(graph)
    pieces, count = components(graph, removed)
    sizes, homes = np.bincount(pieces, minlength=count + 1)[:count], np.empty(count + 1, np.int64)
    homes[pieces] = whole
    largest_first = np.argsort(-sizes, kind="stable")
    apart = np.r_[np.ones(count, bool), False]
    apart[largest_first[np.unique(homes[largest_first], return_index=True)[1]]] = False
    return np.asarray(apart[pieces])


def cut_off(graph: Graph, removed: Indices) -> int:
    return int(stranded(graph, removed).sum())


@step
def find_root(parents: Indices, node: int) -> int:
    """Return the root of a node's tree in a union-find forest, and halve the path to it."""
    at = np.uint32(node)
    while parents[at] != at:
        parents[at] = parents[parents[at]]
        at = parents[at]
    return at  # type: ignore[return-value]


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
