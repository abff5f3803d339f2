"""Leiden's refinement: each community is divided into connected parts.

Every node starts alone. In random order, a node that is still alone joins the part of its own
community that raises modularity most, if any does. Nobody leaves a part, so parts stay connected.
As in the authors' `leidenalg`, the choice is greedy and needs no other test of how well a part is
linked to the rest.
"""

import numpy as np

from netrift.communities.local_moving import PREFETCH_FROM, best_community, look_ahead
from netrift.communities.partition import Groups, group_members
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency
from netrift.runtime.kernel import step

_ONE = np.uint64(1)


@step
def refine(level: Adjacency, size: int, penalty: float, tie: float, work: Workspace) -> None:
    """Put the parts in `work.state`, and name each node's community by a member in `communities`.

    A part is numbered by the node that the others joined. The low bit of a node's state says that
    it is still alone. Parts outside the community in hand have infinite volume, so none is joined.
    """
    _queue_by_community(size, work)
    for node in range(size):
        if work.state[node] >> 1 != size:
            work.state[node] = 2 * node + 1
        work.tally[2 * node + 1] = np.inf
    for community in range(size):
        members = range(np.uint64(work.starts[community]), np.uint64(work.starts[community + 1]))
        for place in members:
            node = work.queue[place]
            work.communities[node] = work.queue[work.starts[community]]
            work.tally[2 * node + 1] = work.strengths[node]
        for place in members:
            if size > PREFETCH_FROM:
                look_ahead(level, work.queue, place, np.uint64(size), work)
            if work.state[work.queue[place]] & 1:
                _join_best_part(level, work.queue[place], penalty, tie, work)
        for place in members:
            work.tally[2 * work.queue[place] + 1] = np.inf


@step
def _queue_by_community(size: int, work: Workspace) -> None:
    """List each community's members in `work.queue`, keeping their random order."""
    keys = work.next_queue
    for place in range(size):
        keys[place] = work.state[work.order[place]]
    group_members(keys, 1, size, size, Groups(work.starts, work.queue))
    for place in range(size):
        work.queue[place] = work.order[work.queue[place]]


@step
def _join_best_part(
    level: Adjacency, node: int, penalty: float, tie: float, work: Workspace
) -> None:
    best, gain = best_community(level, node, np.uint64(2 * node), penalty, tie, work)
    if gain > 0:
        work.state[node] = work.state[best >> _ONE] = best
        work.tally[best + _ONE] += work.strengths[node]


@step
def lift_communities(size: int, count: int, work: Workspace) -> None:
    """Give each of the `count` renumbered parts the community of its members."""
    for node in range(size):
        part = work.state[node] >> 1
        if part != count:  # A part's number is never above its nodes', so none unread is lost.
            work.communities[part] = work.state[work.communities[node]] >> 1
