"""Local moving: each node joins the neighbouring community that raises modularity most.

Nodes are visited in a seeded random order, and again only when a neighbour has moved (the fast
local move of Traag, Waltman and van Eck, 2019). Removed nodes sit in a community of infinite
volume, which nobody gains by joining, so the inner loops need no test for them. Those loops
avoid branches on data, since mispredictions cost more than the arithmetic.
"""

import numpy as np

from netrift.communities.partition import Groups, group_members
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import step
from netrift.runtime.prefetch import prefetch
from netrift.runtime.random import GOLDEN_GAMMA, scramble

_ZERO, _ONE = np.uint64(0), np.uint64(1)
_QUEUED = np.uint64(1)
_SLOT = ~np.uint64(1)
# Below this many nodes the arrays stay in the processor's cache and hints only cost time.
PREFETCH_FROM = 20_000


@step
def make_singletons(size: int, work: Workspace) -> None:
    work.strengths[size] = np.inf
    for node in range(size + 1):
        work.state[node] = 2 * node + 1
        work.tally[2 * node] = 0.0
        work.tally[2 * node + 1] = work.strengths[node]


@step
def join_communities(size: int, work: Workspace) -> None:
    """Move each singleton into its community in `work.communities`."""
    for node in range(size):
        work.tally[2 * node + 1] = 0.0
    for node in range(size):
        work.state[node] = 2 * work.communities[node] + 1
        work.tally[work.state[node]] += work.strengths[node]


@step
def shuffle_by_first_nodes(size: int, random_state: np.uint64, work: Workspace) -> np.uint64:
    """Order a level's communities by a random key drawn for each one's first node.

    One community more or less would change all of a plain shuffle, but leaves the others in this
    order. The keys are uniform, so a bucket sort and an insertion sort take linear time.
    """
    keys, order, bits = work.next_queue, work.order, 1
    for node in range(size):
        draw = scramble(random_state + GOLDEN_GAMMA * np.uint64(work.first_nodes[node]))
        keys[node] = draw >> np.uint64(32)
    while 2 << bits <= size:
        bits += 1
    group_members(keys, 32 - bits, size, 1 << bits, Groups(work.starts, order))
    for end in range(1, size):
        node, place = order[end], end
        while place and keys[order[place - 1]] > keys[node]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = node
    return scramble(~random_state)


@step
def queue_nodes(level: Adjacency, size: int, from_singletons: bool, work: Workspace) -> np.uint64:
    """Queue, as in `work.order`, the nodes that have somewhere to go; return how many there are.

    Once there are communities, many nodes have no neighbour outside their own. Finding them in
    one sweep through memory is much quicker than visiting each at random.
    """
    if not from_singletons:
        for node in range(size):
            own = work.state[node]
            for edge in edges_of(level, node):
                if work.state[level.neighbours[edge]] | 1 != own:
                    break
            else:
                work.state[node] = own - 1
    waiting = _ZERO
    for place in range(size):
        work.queue[waiting] = work.order[place]
        waiting += _ONE if from_singletons else np.uint64(work.state[work.order[place]]) & _QUEUED
    return waiting


@step
def move_nodes(
    level: Adjacency, size: int, waiting: np.uint64, penalty: float, tie: float, work: Workspace
) -> None:
    """Move queued nodes to their best community until the queue is empty."""
    queue, next_queue = work.queue, work.next_queue
    while waiting:
        woken = _ZERO
        for place in range(waiting):
            if size > PREFETCH_FROM:
                look_ahead(level, queue, place, waiting, work)
            node = queue[place]
            home = np.uint64(work.state[node]) & _SLOT
            if home == np.uint64(2 * size):
                continue
            best, gain = best_community(level, node, home, penalty, tie, work)
            work.state[node] = best
            if gain > 0:
                work.tally[home + _ONE] -= work.strengths[node]
                work.tally[best + _ONE] += work.strengths[node]
                woken = _wake_neighbours(level, node, best, next_queue, woken, work)
        queue, next_queue, waiting = next_queue, queue, woken


@step
def tally_links(level: Adjacency, node: int, found: np.uint64, work: Workspace) -> np.uint64:
    """Add a node's edges to the tally, listing each community in `touched` when first met."""
    for edge in edges_of(level, node):
        slot = np.uint64(work.state[level.neighbours[edge]]) & _SLOT
        so_far = work.tally[slot]
        work.touched[found] = slot
        found += np.uint64(so_far <= 0.0)
        work.tally[slot] = so_far + weight(level, edge)
    return found


@step
def best_community(
    level: Adjacency, node: int, home: np.uint64, penalty: float, tie: float, work: Workspace
) -> tuple[np.uint64, float]:
    """Return the best community's slot, and the gain over staying, which is 0 if that is `home`.

    A gain times 2, over the graph's volume, is the rise in modularity.
    """
    found = tally_links(level, node, _ZERO, work)
    strength = work.strengths[node]
    price = penalty * strength
    best = home
    # Home comes up again in the loop, but with the node's own volume in it, so it cannot win.
    staying = work.tally[home] - price * (work.tally[home + _ONE] - strength) + tie * strength
    best_gain = staying
    for place in range(found):
        slot = np.uint64(work.touched[place])
        gain = work.tally[slot] - price * work.tally[slot + _ONE]
        work.tally[slot] = 0.0
        best = slot if gain > best_gain else best
        best_gain = gain if gain > best_gain else best_gain
    return best, best_gain - staying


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
def look_ahead(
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
