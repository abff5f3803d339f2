"""Aggregation: the communities of one level become the nodes of the next."""

import numpy as np

from netrift.communities.local_moving import PREFETCH_FROM, look_ahead, tally_links
from netrift.communities.partition import Groups, group_members
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency
from netrift.runtime.kernel import step

_ZERO, _ONE = np.uint64(0), np.uint64(1)


@step
def renumber(size: int, work: Workspace) -> int:
    """Number the communities from 0, with the removed nodes' last, and return their count."""
    number = work.touched
    for community in range(size):
        number[community] = size
    count = 0
    for node in range(size):
        community = work.state[node] >> 1
        if community != size:
            is_new = number[community] == size
            number[community] = count if is_new else number[community]
            work.first_nodes[count] = work.first_nodes[node]  # Overwritten unless it is new.
            count += is_new
    number[size] = count
    for node in range(size + 1):
        work.state[node] = 2 * number[work.state[node] >> 1]
    return count


@step
def relabel(nodes: int, work: Workspace) -> None:
    """Give each original node its number on the next level."""
    for node in range(nodes):
        work.labels[node] = work.state[work.labels[node]] >> 1


@step
def aggregate(level: Adjacency, size: int, count: int, coarse: Adjacency, work: Workspace) -> float:
    """Write the graph of communities, without loops, and return the weight of its edge ends."""
    group_members(work.state, 1, size, count, Groups(work.starts, work.queue))
    members, volumes = work.queue, work.tally
    for community in range(count):
        volumes[2 * community + 1] = 0.0
    written = _ZERO
    crossing = 0.0
    for community in range(count):
        own, nowhere = np.uint64(2 * community), np.uint64(2 * count)
        # Starting these two above zero keeps them out of `touched`.
        work.tally[own] = work.tally[nowhere] = 1.0
        found = _ZERO
        for place in range(
            np.uint64(work.starts[community]), np.uint64(work.starts[community + 1])
        ):
            if size > PREFETCH_FROM:
                look_ahead(level, members, place, np.uint64(size), work)
            volumes[own + _ONE] += work.strengths[members[place]]
            found = tally_links(level, members[place], found, work)
        work.tally[own] = 0.0
        for place in range(found):
            slot = work.touched[place]
            coarse.neighbours[written] = slot >> 1
            coarse.weights[written] = work.tally[slot]
            crossing += work.tally[slot]
            work.tally[slot] = 0.0
            written += _ONE
        coarse.offsets[community + 1] = written
    for community in range(count):
        work.strengths[community] = volumes[2 * community + 1]
    return crossing
