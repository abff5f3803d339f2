"""Splitting Louvain's communities into their connected pieces, which can only raise modularity.

A community falls apart when a node that held it together moves away, and Louvain cannot see that.
"""

import numpy as np

from netrift.communities.local_moving import PREFETCH_FROM
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency, edges_of
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import step
from netrift.runtime.prefetch import prefetch

_ONE = np.uint64(1)


@step
def split_into_pieces(
    graph: Adjacency, nodes: int, removed: Indices, count: int, work: Workspace
) -> int:
    """Make each piece a community, in `work.labels` and `work.strengths`; return their count."""
    left = work.starts  # The members of each community that no search has reached.
    for community in range(count + 1):
        left[community] = 0
    for node in range(nodes):
        work.state[node] = 2 * work.labels[node]  # The low bit is set when a search reaches it.
        left[work.labels[node]] += 1
    for gone in removed:
        work.state[gone] |= 1
    pieces = 0
    for root in range(nodes):
        if not work.state[root] & 1:
            size = _search(graph, root, left[work.labels[root]], nodes > PREFETCH_FROM, work)
            left[work.labels[root]] -= size
            volume = 0.0
            for place in range(size):
                work.labels[work.queue[place]] = pieces
                volume += work.surviving_strengths[work.queue[place]]
            work.strengths[pieces] = volume
            pieces += 1
    for gone in removed:
        work.labels[gone] = pieces
    return pieces


@step
def _search(graph: Adjacency, root: int, most: int, large: bool, work: Workspace) -> np.uint64:
    """List the piece of `root` in `work.queue`, breadth first, and return its size.

    It stops at the `most` that there can be, which in a dense community takes few of the edges.
    """
    queue, wanted = work.queue, np.uint64(work.state[root])
    queue[0], work.state[root] = root, wanted | _ONE
    head, tail = np.uint64(0), _ONE
    while head < tail and tail < most:
        if large and head + np.uint64(8) < tail:
            prefetch(graph.offsets, queue[head + np.uint64(8)])
            prefetch(graph.neighbours, graph.offsets[queue[head + np.uint64(4)]])
        for edge in edges_of(graph, queue[head]):
            neighbour = graph.neighbours[edge]
            state = np.uint64(work.state[neighbour])
            is_new = np.uint64(state == wanted)
            work.state[neighbour] = state | is_new
            queue[tail] = neighbour
            tail += is_new
        head += _ONE
    return tail
