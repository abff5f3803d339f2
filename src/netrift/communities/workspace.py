"""The buffers that one run of Louvain or Leiden needs, kept with the graph and reused."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from netrift.graph.adjacency import Adjacency, adjacency_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices


class Workspace(NamedTuple):
    """Per-node arrays have a spare last slot: the community of the removed nodes."""

    labels: Indices  # The answer: each original node's community.
    state: Indices  # Twice a node's community, plus 1 while the node waits in the queue.
    tally: Floats  # At 2c the weight from the current node into c, at 2c + 1 the volume of c.
    strengths: Floats  # Of the nodes of a level.
    surviving_strengths: Floats  # Of the original nodes, less their edges to removed ones.
    communities: Indices  # Leiden's unrefined community of each node of a level.
    order: Indices  # The nodes of a level, shuffled.
    queue: Indices
    next_queue: Indices
    touched: Indices
    starts: Indices
    first_nodes: Indices  # For each node of a level, the first original node in it.
    coarse: Adjacency
    coarser: Adjacency


_idle: WeakKeyDictionary[Graph, list[Workspace]] = WeakKeyDictionary()


@contextmanager
def borrow_workspace(graph: Graph) -> Iterator[Workspace]:
    """Lend a workspace that no other thread is using."""
    idle = _idle.setdefault(graph, [])
    try:
        work = idle.pop()
    except IndexError:
        work = new_workspace(graph.node_count, 2 * graph.edge_count)
    yield work
    idle.append(work)


def new_workspace(nodes: int, edge_ends: int) -> Workspace:
    """Allocate for the worst case; pages that a run never reaches take no memory."""

    def per_node() -> Indices:
        return np.zeros(nodes + 2, np.uint32)

    def level() -> Adjacency:
        return adjacency_of(per_node(), np.empty(edge_ends + 1, np.uint32), np.empty(edge_ends + 1))

    return Workspace(
        labels=per_node(),
        state=per_node(),
        tally=np.zeros(2 * nodes + 2),
        strengths=np.zeros(nodes + 1),
        surviving_strengths=np.zeros(nodes),
        communities=per_node(),
        order=per_node(),
        queue=per_node(),
        next_queue=per_node(),
        touched=per_node(),
        starts=per_node(),
        first_nodes=per_node(),
        coarse=level(),
        coarser=level(),
    )
