"""How much longer the paths between the other nodes become when a node is lost.

Seen from one source, only the nodes that v dominates, those whose every shortest path runs
through v, move away when v goes. They are one range of the dominator tree's preorder, and their
distances are recomputed from the edges that enter that range. Pairs are weighted as in
`betweenness`.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.properties.costs import VITALITY_SWEEPS
from netrift.properties.request import Measurement, PropertyRequest
from netrift.properties.shortest_paths import UNREACHED, Paths, find_paths, new_paths
from netrift.properties.sources import Components, affords_all, draw_sample
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step
from netrift.runtime.random import GOLDEN_GAMMA, below, scramble

# On roads and rings a node can dominate most others. When sampling, a range longer than
# this is recomputed with probability _LONGEST_RANGE / length, and weighted by the inverse.
_LONGEST_RANGE = 128.0
_TRIAL_SOURCES = 3  # Searched first, to estimate the cost on this shape of graph.
_TREE_SWEEPS, _RECOMPUTE_SWEEPS = VITALITY_SWEEPS / 2, 1.5  # For the tree; for n recomputed nodes.
_ALWAYS_EXACT = 100  # Nodes in a component: too few for a trial to be worth its time.


class _Tree(NamedTuple):
    parent: Indices
    size: Indices
    place: Indices  # In preorder.
    by_place: Indices
    lowest: Indices  # The lowest and highest places that edges from below a node lead to.
    highest: Indices


class _Repair(NamedTuple):
    distances: Indices
    queue: Indices
    first_at: Indices  # Linked lists of the nodes that an entering edge reaches at each distance.
    next_at: Indices


def detours(request: PropertyRequest, parts: Components) -> Measurement:
    """Return, for each node, the distance added over all pairs that stay connected without it."""
    sweeps, longest = VITALITY_SWEEPS, inf
    if parts.largest > _ALWAYS_EXACT:
        sweeps, sampled_sweeps = _trial(request.graph, parts)
        if not affords_all(request, parts, sweeps):
            sweeps, longest = sampled_sweeps, _LONGEST_RANGE
    else:
        request = request._replace(seconds=inf)
    sample = draw_sample(request, parts, sweeps)
    results = request.map(_from_sources, sample.batches(), longest, request.stream.seeds(1)[0])
    sums, complete = np.zeros(request.graph.node_count), True
    for found, ranges, ranges_solved in results:
        sums += found
        complete &= ranges == ranges_solved
    measured = sample.measurement(sample.scaled_up(sums))
    return measured if complete else measured._replace(exact=False, sources=sample.count)


def _trial(graph: Graph, parts: Components) -> tuple[float, float]:
    """Return the sweeps of one source, with and without the long ranges: they depend on shape."""
    members = np.flatnonzero(parts.labels == parts.sizes.argmax()).astype(np.uint32)
    sources = members[np.arange(_TRIAL_SOURCES) * (len(members) // _TRIAL_SOURCES)]
    _, whole, capped = _from_sources(graph, 0.0, np.uint64(0), sources, _LONGEST_RANGE)
    scale = _RECOMPUTE_SWEEPS / (_TRIAL_SOURCES * len(members))
    return _TREE_SWEEPS + scale * whole, _TREE_SWEEPS + scale * capped


def _from_sources(
    graph: Graph, longest: float, seed: np.uint64, sources: Indices, cap: float | None = None
) -> tuple[Floats, float, float]:
    """Return the sums, the length of all ranges, and that length with each cut to `cap`."""
    sums = np.zeros(graph.node_count)
    tree = _Tree(*np.empty((6, graph.node_count), np.uint32))
    repair = _Repair(*np.full((4, graph.node_count + 1), UNREACHED))
    limits = (longest, cap or longest)
    lengths = _add_detours(
        graph.adjacency, sources, limits, seed, new_paths(graph), tree, repair, sums
    )
    return sums, *lengths


@kernel
def _add_detours(
    graph: Adjacency,
    sources: Indices,
    limits: tuple[float, float],
    seed: np.uint64,
    paths: Paths,
    tree: _Tree,
    repair: _Repair,
    sums: Floats,
) -> tuple[float, float]:
    longest, cap = limits
    whole = capped = 0.0
    for source in sources:
        reached, arcs = find_paths(graph, source, paths)
        _find_dominators(paths, reached, arcs, tree)
        _find_exits(graph, paths, reached, tree)
        state = scramble(seed + np.uint64(source))
        for place in range(1, reached):
            node = paths.queue[place]
            length = float(tree.size[node] - 1)
            # With no edge out of the range, its nodes are cut off and take no detour.
            if tree.lowest[node] >= tree.place[node] and (
                tree.highest[node] <= tree.place[node] + length
            ):
                continue
            whole += length
            capped += length if length < cap else cap
            state += GOLDEN_GAMMA
            if below(scramble(state), np.int64(length)) < longest:  # type: ignore[arg-type]
                added = _recompute_distances(graph, node, paths.distances, tree, repair)
                upweight = length / longest if length > longest else 1.0
                sums[node] += upweight * paths.distances[node] * added
        for place in range(reached):
            paths.distances[paths.queue[place]] = UNREACHED
    return whole, capped


@step
def _find_dominators(paths: Paths, reached: int, arcs: int, tree: _Tree) -> None:
    """A node's dominator is the lowest common ancestor of the nodes just before it."""
    for place in range(reached):
        tree.parent[paths.queue[place]], tree.size[paths.queue[place]] = UNREACHED, 1
    for arc in range(arcs):
        one, other = paths.tails[arc], tree.parent[paths.heads[arc]]
        while other != UNREACHED and one != other:
            if paths.distances[one] < paths.distances[other]:
                one, other = other, one
            one = tree.parent[one]
        tree.parent[paths.heads[arc]] = one
    # Each node's place is first counted from its parent's, then from the source's.
    for place in range(reached - 1, 0, -1):
        node = paths.queue[place]
        tree.place[node] = tree.size[tree.parent[node]]
        tree.size[tree.parent[node]] += tree.size[node]
    tree.place[paths.queue[0]] = 0
    for place in range(1, reached):
        node = paths.queue[place]
        tree.place[node] += tree.place[tree.parent[node]]
        tree.by_place[tree.place[node]] = node
        tree.lowest[node] = tree.highest[node] = tree.place[node]


@step
def _find_exits(graph: Adjacency, paths: Paths, reached: int, tree: _Tree) -> None:
    for place in range(reached - 1, 0, -1):
        node = paths.queue[place]
        parent = tree.parent[node]
        if parent == paths.queue[0]:
            continue
        lowest = _smaller(tree.lowest[node], tree.lowest[parent])
        highest = _larger(tree.highest[node], tree.highest[parent])
        for edge in edges_of(graph, node):
            other = tree.place[graph.neighbours[edge]]
            lowest, highest = _smaller(lowest, other), _larger(highest, other)
        tree.lowest[parent], tree.highest[parent] = lowest, highest


@step
def _recompute_distances(
    graph: Adjacency, lost: int, distances: Indices, tree: _Tree, repair: _Repair
) -> float:
    """Sum, over the nodes that `lost` dominates, their added distance over their old one."""
    first, size = tree.place[lost], tree.size[lost]
    nearest, farthest = UNREACHED, np.uint32(0)
    for place in range(first + 1, first + size):
        node, entry = tree.by_place[place], UNREACHED
        for edge in edges_of(graph, node):
            other = graph.neighbours[edge]
            outside = np.uint32(tree.place[other] - first) >= size
            entry = _smaller(entry, np.uint32(distances[other] + 1) if outside else UNREACHED)
        repair.distances[node] = entry
        if entry != UNREACHED:
            repair.next_at[node], repair.first_at[entry] = repair.first_at[entry], node
            nearest, farthest = _smaller(nearest, entry), _larger(farthest, entry)
    repair.distances[lost] = 0
    added, level, done, queued = 0.0, np.int64(nearest), 0, 0
    while level <= farthest or done < queued:
        node, repair.first_at[level] = repair.first_at[level], UNREACHED
        while node != UNREACHED:
            repair.queue[queued] = node
            queued += repair.distances[node] == level
            node = repair.next_at[node]
        start, done = done, queued
        for place in range(start, done):
            node = repair.queue[place]
            added += (level - distances[node]) / distances[node]
            for edge in edges_of(graph, node):
                other = graph.neighbours[edge]
                inside = np.uint32(tree.place[other] - first) < size
                if inside and repair.distances[other] > level + 1:
                    repair.distances[other], repair.queue[queued] = level + 1, other
                    queued += 1
        level += 1
    return added


@step
def _smaller(one: np.uint32, other: np.uint32) -> np.uint32:
    return one if one < other else other


@step
def _larger(one: np.uint32, other: np.uint32) -> np.uint32:
    return one if one > other else other
