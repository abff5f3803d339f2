"""Louvain (Blondel, Guillaume, Lambiotte and Lefebvre, 2008) on a graph less some nodes.

Nodes are visited in a seeded random order, and again only when a neighbour has moved (the fast
local move of Traag, Waltman and van Eck, 2019). Removed nodes sit in a community of infinite
volume, which nobody gains by joining, so the inner loops need no test for them. Those loops
avoid branches on data, since mispredictions cost more than the arithmetic.
"""

import numpy as np

from netrift.communities.partition import Groups, group_members
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step
from netrift.runtime.prefetch import prefetch
from netrift.runtime.random import GOLDEN_GAMMA, fill_shuffled, scramble

_ZERO, _ONE = np.uint64(0), np.uint64(1)
_QUEUED = np.uint64(1)
_SLOT = ~np.uint64(1)
# A move must beat staying by this share of the node's strength, so that rounding cannot loop.
_TIE = 1e-11
# Below this many nodes the arrays stay in the processor's cache and hints only cost time.
_PREFETCH_FROM = 20_000


@kernel
def louvain(
    graph: Adjacency,
    strengths: Floats,
    removed: Indices,
    resolution: float,
    seed: np.uint64,
    paired: bool,
    work: Workspace,
) -> tuple[int, float]:
    """Fill `work.labels` and return the number of communities and their modularity.

    Communities are numbered in order of their first node. A removed node's label is the number
    of communities. If `paired`, runs on one seed that remove nearly the same nodes give nearly
    the same communities, so their difference shows the removal and little noise. Each run alone
    is as random either way.
    """
    nodes = size = len(strengths)
    volume = _start(graph, strengths, removed, work)
    penalty = resolution / volume if volume > 0 else 0.0
    random_state = scramble(seed)
    level, spare, other_spare = graph, work.coarse, work.coarser
    crossing = volume
    while True:
        if paired and size < nodes:
            random_state = _shuffle_by_first_nodes(size, random_state, work)
        else:
            random_state = fill_shuffled(work.queue, size, random_state)
        _move_nodes(level, size, penalty, _TIE * (1 + resolution), work)
        count = _renumber(size, work)
        _relabel(nodes, work)
        if count == size:
            break
        crossing = _aggregate(level, size, count, spare, work)
        level, spare, other_spare = spare, other_spare, spare
        size = count
        _make_singletons(size, work)
    expected = 0.0
    for community in range(size):
        expected += work.strengths[community] ** 2
    return size, (volume - crossing - penalty * expected) / volume if volume > 0 else 0.0


@step
def _start(graph: Adjacency, strengths: Floats, removed: Indices, work: Workspace) -> float:
    """Put each survivor in a community of its own, and return the volume that is left."""
    nodes = len(strengths)
    for node in range(nodes):
        work.labels[node] = work.first_nodes[node] = node
        work.strengths[node] = strengths[node]
    for gone in removed:
        work.labels[gone] = nodes
    for gone in removed:
        for edge in edges_of(graph, gone):
            work.strengths[graph.neighbours[edge]] -= weight(graph, edge)
    volume = 0.0
    for node in range(nodes):
        if work.labels[node] == nodes:
            work.strengths[node] = 0.0
        elif work.strengths[node] < 1e-3 * strengths[node]:
            # Subtracting a huge weight from a sum wipes out the tiny ones: add them up afresh.
            work.strengths[node] = 0.0
            for edge in edges_of(graph, node):
                if work.labels[graph.neighbours[edge]] != nodes:
                    work.strengths[node] += weight(graph, edge)
        volume += work.strengths[node]
    _make_singletons(nodes, work)
    for gone in removed:
        work.state[gone] = work.state[nodes]
    return volume


@step
def _make_singletons(size: int, work: Workspace) -> None:
    work.strengths[size] = np.inf
    for node in range(size + 1):
        work.state[node] = 2 * node + 1
        work.tally[2 * node] = 0.0
        work.tally[2 * node + 1] = work.strengths[node]


@step
def _shuffle_by_first_nodes(size: int, random_state: np.uint64, work: Workspace) -> np.uint64:
    """Queue a level's communities by a random key drawn for each one's first node.

    One community more or less would change all of a plain shuffle, but leaves the others in this
    order. The keys are uniform, so a bucket sort and an insertion sort take linear time.
    """
    keys, queue, bits = work.next_queue, work.queue, 1
    for node in range(size):
        draw = scramble(random_state + GOLDEN_GAMMA * np.uint64(work.first_nodes[node]))
        keys[node] = draw >> np.uint64(32)
    while 2 << bits <= size:
        bits += 1
    group_members(keys, 32 - bits, size, 1 << bits, Groups(work.starts, queue))
    for end in range(1, size):
        node, place = queue[end], end
        while place and keys[queue[place - 1]] > keys[node]:
            queue[place] = queue[place - 1]
            place -= 1
        queue[place] = node
    return scramble(~random_state)


@step
def _move_nodes(level: Adjacency, size: int, penalty: float, tie: float, work: Workspace) -> None:
    """Move queued nodes to their best community until the queue is empty."""
    queue, next_queue = work.queue, work.next_queue
    waiting = np.uint64(size)
    while waiting:
        woken = _ZERO
        for place in range(waiting):
            if size > _PREFETCH_FROM:
                _look_ahead(level, queue, place, waiting, work)
            node = queue[place]
            home = np.uint64(work.state[node]) & _SLOT
            if home == np.uint64(2 * size):
                continue
            best = _best_community(level, node, home, penalty, tie, work)
            work.state[node] = best
            if best != home:
                work.tally[home + _ONE] -= work.strengths[node]
                work.tally[best + _ONE] += work.strengths[node]
                woken = _wake_neighbours(level, node, best, next_queue, woken, work)
        queue, next_queue, waiting = next_queue, queue, woken


@step
def _tally_links(level: Adjacency, node: int, found: np.uint64, work: Workspace) -> np.uint64:
    """Add a node's edges to the tally, listing each community in `touched` when first met."""
    for edge in edges_of(level, node):
        slot = np.uint64(work.state[level.neighbours[edge]]) & _SLOT
        so_far = work.tally[slot]
        work.touched[found] = slot
        found += np.uint64(so_far <= 0.0)
        work.tally[slot] = so_far + weight(level, edge)
    return found


@step
def _best_community(
    level: Adjacency, node: int, home: np.uint64, penalty: float, tie: float, work: Workspace
) -> np.uint64:
    found = _tally_links(level, node, _ZERO, work)
    strength = work.strengths[node]
    price = penalty * strength
    best = home
    # Home comes up again in the loop, but with the node's own volume in it, so it cannot win.
    best_gain = work.tally[home] - price * (work.tally[home + _ONE] - strength) + tie * strength
    for place in range(found):
        slot = np.uint64(work.touched[place])
        gain = work.tally[slot] - price * work.tally[slot + _ONE]
        work.tally[slot] = 0.0
        best = slot if gain > best_gain else best
        best_gain = gain if gain > best_gain else best_gain
    return best


@step
def _wake_neighbours(
    level: Adjacency,
    node: int,
    joined: np.uint64,
    queue: Indices,
    woken: np.uint64,
    work: Workspace,
) -> np.uint64:
    """Queue the neighbours outside the community that `node` joined, unless they wait already."""
    for edge in edges_of(level, node):
        neighbour = level.neighbours[edge]
        state = np.uint64(work.state[neighbour])
        wake = np.uint64(state != joined) & ~state & _QUEUED
        work.state[neighbour] = state | wake
        queue[woken] = neighbour
        woken += wake
    return woken


@step
def _look_ahead(
    level: Adjacency, queue: Indices, place: int, end: np.uint64, work: Workspace
) -> None:
    """Fetch what the next nodes will read, one link of the chain of look-ups at each distance."""
    if place + np.uint64(12) >= end:
        return
    far = queue[place + np.uint64(12)]
    prefetch(level.offsets, far)
    prefetch(work.state, far)
    prefetch(work.strengths, far)
    nearer = queue[place + np.uint64(6)]
    first_edge = np.uint64(level.offsets[nearer])
    prefetch(level.neighbours, first_edge)
    prefetch(level.neighbours, first_edge + np.uint64(8))
    prefetch(level.weights, first_edge & level.weight_mask)
    prefetch(work.tally, work.state[nearer])
    for edge in edges_of(level, queue[place + np.uint64(3)]):
        prefetch(work.state, level.neighbours[edge])
    for edge in edges_of(level, queue[place + _ONE]):
        prefetch(work.tally, work.state[level.neighbours[edge]])


@step
def _renumber(size: int, work: Workspace) -> int:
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
def _relabel(nodes: int, work: Workspace) -> None:
    for node in range(nodes):
        work.labels[node] = work.state[work.labels[node]] >> 1


@step
def _aggregate(
    level: Adjacency, size: int, count: int, coarse: Adjacency, work: Workspace
) -> float:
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
            if size > _PREFETCH_FROM:
                _look_ahead(level, members, place, np.uint64(size), work)
            volumes[own + _ONE] += work.strengths[members[place]]
            found = _tally_links(level, members[place], found, work)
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
