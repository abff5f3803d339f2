"""Joining a graph's components by edge swaps, which keep every degree (Viger and Latapy, 2005).

An edge a-b that lies on a cycle and an edge c-d of another component become a-d and c-b.
"""

import numpy as np

from netrift.graph.build import build_graph
from netrift.graph.components import components, find_root
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Flags, Indices
from netrift.runtime.kernel import kernel
from netrift.runtime.seeds import Stream


def linked_components(graph: Graph) -> int:
    """Count the components that have an edge."""
    return components(graph)[1] - int(np.count_nonzero(graph.degrees == 0))


def reconnected(graph: Graph, most: int, stream: Stream) -> Graph:
    """Join components at random, until at most so many have an edge or no cycle is left."""
    surplus = linked_components(graph) - most
    if surplus <= 0:
        return graph
    order = stream.generator().permutation(graph.edge_count)
    sources, targets, weights = graph.edges()
    sources, targets = sources[order], targets[order]
    closes_cycle = np.empty(graph.edge_count, bool)
    _find_cycles(sources, targets, np.arange(graph.node_count, dtype=np.uint32), closes_cycle)
    # Components with cycles go first, so that each is joined before its own cycles are needed.
    labels, count = components(graph)
    cycles = np.bincount(labels[sources[closes_cycle]], minlength=count)
    turn = np.argsort(np.argsort(-cycles, kind="stable"))[labels[sources]]
    spare, tree = np.flatnonzero(closes_cycle), np.flatnonzero(~closes_cycle)
    spare = spare[np.argsort(turn[spare], kind="stable")][:surplus]
    one_each = tree[np.unique(turn[tree], return_index=True)[1]][1 : len(spare) + 1]
    targets[spare], targets[one_each] = targets[one_each], targets[spare]
    weights = None if weights is None else weights[order] * graph.weight_scale
    return build_graph(graph.labels, sources, targets, weights)


@kernel
def _find_cycles(sources: Indices, targets: Indices, parents: Indices, closes_cycle: Flags) -> None:
    """Flag each edge whose ends the edges before it already connect. The rest are a forest."""
    for edge in range(len(sources)):
        one, other = find_root(parents, sources[edge]), find_root(parents, targets[edge])
        closes_cycle[edge] = one == other
        parents[one] = other
