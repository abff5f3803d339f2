"""Independent cascades (Kempe, Kleinberg and Tardos, 2003), 64 at a time.

Each bit of a node's word is its state in one cascade, so one visit to an edge serves all the
cascades that reach it in the same step. Every cascade has its own starters and its own coins.

An edge's coins depend on the seed and on its ends alone, and starters are drawn among all nodes.
So one seed gives the same cascades with and without some nodes, except where those nodes matter.
"""

from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Flags, Indices, Seeds
from netrift.runtime.kernel import kernel, step
from netrift.runtime.prefetch import prefetch
from netrift.runtime.random import GOLDEN_GAMMA, below, scramble
from netrift.tasks.pair_bits import pair_bits

_LANES = 64
_ZERO, _ONE, _TOP_BIT = np.uint64(0), np.uint64(1), np.uint64(63)
_ALL_LANES = np.uint64(2**64 - 1)
_AHEAD = np.uint64(24)


class Contagion(NamedTuple):
    p_inside: float
    p_across: float
    starters: int  # How many nodes are active at first, drawn anew for each cascade.
    steps: int


class _Words(NamedTuple):
    active: Seeds
    spent: Seeds  # The cascades in which a node has had its turn, or is having it.
    frontier: Indices
    fresh: Seeds  # For each place in the frontier, the cascades in which that node has its turn.


def active_share(
    graph: Graph,
    labels: Indices,
    contagion: Contagion,
    cascades: int,
    seed: np.uint64,
    removed: Indices = NO_NODES,
) -> float:
    """Return the share of surviving nodes that end up active, as the mean of so many cascades."""
    nodes = graph.node_count
    inside = np.empty(len(graph.adjacency.neighbours), bool)
    _mark_inside(graph.adjacency, labels, inside)
    chances = (contagion.p_across, contagion.p_inside)
    thresholds = np.array([min(int(chance * 2**64), 2**64 - 1) for chance in chances], np.uint64)
    active, spent, fresh = np.empty((3, nodes), np.uint64)
    words = _Words(active, spent, np.empty(nodes, np.uint32), fresh)
    total = 0
    for done in range(0, cascades, _LANES):
        plan = (min(_LANES, cascades - done), contagion.starters, contagion.steps)
        # Removed nodes pass for active and spent, so that they neither catch nor spread.
        active[:] = _ZERO
        active[removed] = _ALL_LANES
        spent[:] = active
        _run(graph.adjacency, inside, thresholds, plan, np.uint64(seed), np.uint64(done), words)
        total += int(np.bitwise_count(active).sum()) - _LANES * len(removed)
    return total / (cascades * (nodes - len(removed)))


@kernel
def _mark_inside(graph: Adjacency, labels: Indices, inside: Flags) -> None:
    for node in range(len(labels)):
        for edge in edges_of(graph, node):
            inside[edge] = labels[graph.neighbours[edge]] == labels[node]


@kernel
def _run(
    graph: Adjacency,
    inside: Flags,
    thresholds: Seeds,
    plan: tuple[int, int, int],
    seed: np.uint64,
    first_cascade: np.uint64,
    words: _Words,
) -> None:
    lanes, starters, steps = plan
    origin = scramble(scramble(seed) + first_cascade)
    _start(lanes, starters, scramble(origin), words.active)
    for _ in range(steps):
        waiting = _gather_frontier(words)
        if not waiting:
            break
        for place in range(waiting):
            node, fresh = words.frontier[place], words.fresh[place]
            _spread(graph, inside, thresholds, node, fresh, origin, words.active)


@step
def _start(lanes: int, starters: int, origin: np.uint64, active: Seeds) -> None:
    """Activate distinct random nodes in each cascade, drawing again on an active or removed one."""
    for lane in range(lanes):
        bit, state = _ONE << np.uint64(lane), scramble(origin + np.uint64(lane))
        wanted = starters
        while wanted:
            state += GOLDEN_GAMMA
            drawn = below(scramble(state), len(active))
            if not active[drawn] & bit:
                active[drawn] |= bit
                wanted -= 1


@step
def _gather_frontier(words: _Words) -> np.uint64:
    """List the nodes that became active in the last step, in the order of their edges in memory."""
    waiting = _ZERO
    for node in range(len(words.active)):
        fresh = words.active[node] ^ words.spent[node]
        if fresh:
            words.spent[node] = words.active[node]
            words.frontier[waiting], words.fresh[waiting] = node, fresh
            waiting += _ONE
    return waiting


@step
def _spread(
    graph: Adjacency,
    inside: Flags,
    thresholds: Seeds,
    node: int,
    fresh: np.uint64,
    origin: np.uint64,
    active: Seeds,
) -> None:
    last_edge = np.uint64(len(graph.neighbours) - 1)
    for edge in edges_of(graph, node):
        prefetch(active, graph.neighbours[min(edge + _AHEAD, last_edge)])
        neighbour = graph.neighbours[edge]
        tries = fresh & ~active[neighbour]
        if tries:
            # Both directions can share coins, since a cascade tries an edge one way at most.
            state = pair_bits(origin, node, neighbour)
            active[neighbour] |= _toss(tries, thresholds[np.uint64(inside[edge])], state)


@step
def _toss(coins: np.uint64, threshold: np.uint64, state: np.uint64) -> np.uint64:
    """Keep each bit of `coins` with probability threshold / 2**64.

    Each coin compares a random number with the threshold, a binary digit at a time, and is settled
    at the first digit that differs. Four digits to a round spare most tosses a second round.
    """
    won = _ZERO
    while coins:
        for _ in range(4):
            state += GOLDEN_GAMMA
            differs = coins & scramble(state)
            won |= differs & (_ZERO - (threshold >> _TOP_BIT))
            coins ^= differs
            threshold <<= _ONE
    return won
