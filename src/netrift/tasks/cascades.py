"""Independent cascades (Kempe, Kleinberg and Tardos, 2003), 64 at a time.

Each bit of a node's word is its state in one cascade, so one visit to an edge serves all the
cascades that reach it in the same step. Every cascade has its own starters and its own coins.
"""

from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Flags, Indices, Seeds
from netrift.runtime.kernel import kernel, step
from netrift.runtime.prefetch import prefetch
from netrift.runtime.random import GOLDEN_GAMMA, below, scramble

_LANES = 64
_ZERO, _ONE, _TOP_BIT = np.uint64(0), np.uint64(1), np.uint64(63)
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
    graph: Graph, labels: Indices, contagion: Contagion, cascades: int, seed: np.uint64
) -> float:
    """Return the share of nodes that end up active, as the mean of so many cascades."""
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
        _run(graph.adjacency, inside, thresholds, plan, np.uint64(seed), np.uint64(done), words)
        total += int(np.bitwise_count(active).sum())
    return total / (cascades * nodes)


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
    state = _start(lanes, starters, scramble(scramble(seed) + first_cascade), words)
    for _ in range(steps):
        waiting = _gather_frontier(words)
        if not waiting:
            break
        for place in range(waiting):
            node, fresh = words.frontier[place], words.fresh[place]
            state = _spread(graph, inside, thresholds, node, fresh, state, words.active)


@step
def _start(lanes: int, starters: int, state: np.uint64, words: _Words) -> np.uint64:
    """Activate distinct random nodes in each cascade, by Floyd's sampling."""
    nodes = len(words.active)
    for node in range(nodes):
        words.active[node] = words.spent[node] = _ZERO
    for lane in range(lanes):
        bit = _ONE << np.uint64(lane)
        for last in range(nodes - starters, nodes):
            state += GOLDEN_GAMMA
            drawn = below(scramble(state), last + 1)
            words.active[np.uint64(last) if words.active[drawn] & bit else drawn] |= bit
    return state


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
    state: np.uint64,
    active: Seeds,
) -> np.uint64:
    last_edge = np.uint64(len(graph.neighbours) - 1)
    for edge in edges_of(graph, node):
        prefetch(active, graph.neighbours[min(edge + _AHEAD, last_edge)])
        neighbour = graph.neighbours[edge]
        tries = fresh & ~active[neighbour]
        if tries:
            won, state = _toss(tries, thresholds[np.uint64(inside[edge])], state)
            active[neighbour] |= won
    return state


@step
def _toss(coins: np.uint64, threshold: np.uint64, state: np.uint64) -> tuple[np.uint64, np.uint64]:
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
    return won, state
