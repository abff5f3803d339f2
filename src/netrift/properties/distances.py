"""Closeness and eccentricity, from 64 breadth-first searches at a time (Then et al., 2014).

Each search owns one bit of a word, and components reuse the same bits. Distances are symmetric,
so what the sources find at a node is that node's own sum, or maximum, over the sources.
"""

from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.properties.costs import DISTANCE_SWEEPS
from netrift.properties.request import Measurement, PropertyRequest
from netrift.properties.sources import Components, Sample, draw_sample, task_seconds
from netrift.runtime.arrays import Flags, Floats, Indices, Integers, Seeds
from netrift.runtime.kernel import kernel, step

_WORD = 64
_NONE, _ONE = np.uint64(0), np.uint64(1)


class Reach(NamedTuple):
    """What the searches found at each node."""

    total: Floats  # The sum of its distances from the sources.
    farthest: Floats  # The greatest of them.
    last: Flags  # Whether some search ended there.


class _Searches(NamedTuple):
    seen: Seeds  # At 2v the searches that have reached v; at 2v + 1 those that just did.
    carried: Seeds  # The searches that each node of the frontier passes on.
    frontier: Indices
    upcoming: Indices


def closeness(request: PropertyRequest) -> Measurement:
    """The inverse mean distance to the nodes in reach, times the share of nodes in reach."""
    parts = Components(request.graph)
    sums = farness(request, parts)
    scale = np.maximum(sums.values, 1) * max(request.graph.node_count - 1, 1)
    return sums._replace(values=parts.others**2 / scale)


def farness(request: PropertyRequest, parts: Components) -> Measurement:
    """The sum of a node's distances to those that it can reach."""
    sample = draw_sample(request, parts, DISTANCE_SWEEPS, _WORD)
    sources, places = parts.first(sample.count, sample.order)
    total = _search(request, sample, sources, places).total
    sources_seen = sample.taken[parts.labels]
    sources_seen[sources] -= 1
    return sample.measurement(total * (parts.others / np.maximum(sources_seen, 1)))


def eccentricity(request: PropertyRequest) -> Measurement:
    """The distance to the farthest node in reach. Sampled, it is a lower bound.

    Half of a sample is random. The other half is the outermost nodes that the first half finds,
    since those are the farthest from nearly everyone (Shun, 2015).
    """
    parts = Components(request.graph)
    sample = draw_sample(request, parts, DISTANCE_SWEEPS, 2 * _WORD)
    count = sample.count if sample.exact else sample.count // 2
    sources, places = parts.first(count, sample.order)
    reach = _search(request, sample, sources, places)
    if sample.exact:
        return sample.measurement(reach.farthest)
    used = np.zeros(request.graph.node_count, bool)
    used[sources] = True
    outermost = np.lexsort((-reach.total, -reach.farthest, ~reach.last, used))
    again = _search(request, sample, *parts.first(count, outermost))
    return sample.measurement(np.maximum(reach.farthest, again.farthest))


def depths(graph: Graph, roots: Indices) -> Floats:
    """Return each node's distance from the root of its component."""
    return _search_words(graph, [(roots, np.zeros(len(roots), np.int64))]).total


def _search(request: PropertyRequest, sample: Sample, sources: Indices, places: Integers) -> Reach:
    """Search from `sources`, which `places` numbers within their own components."""
    if sample.count <= _WORD:
        return _search_words(request.graph, [(sources, places)])
    order = np.argsort(places, kind="stable")
    sources, places = sources[order], places[order]
    starts = places.searchsorted(np.arange(_WORD, places[-1] + 1, _WORD))
    words = list(zip(np.split(sources, starts), np.split(places, starts), strict=True))
    per_task = max(1, int(task_seconds(sample.cost) * len(words) / sample.cost))
    tasks = [words[start : start + per_task] for start in range(0, len(words), per_task)]
    results = request.map(_search_words, tasks)
    total, farthest, last = _new_reach(request.graph)
    for found in results:
        total += found.total
        last |= found.last
        np.maximum(farthest, found.farthest, out=farthest)
    return Reach(total, farthest, last)


def _new_reach(graph: Graph) -> Reach:
    nodes = graph.node_count
    return Reach(np.zeros(nodes), np.zeros(nodes), np.zeros(nodes, bool))


def _search_words(graph: Graph, words: list[tuple[Indices, Integers]]) -> Reach:
    reach, nodes = _new_reach(graph), graph.node_count
    seen, carried = np.empty(2 * nodes, np.uint64), np.empty(nodes, np.uint64)
    searches = _Searches(seen, carried, *np.empty((2, nodes + 1), np.uint32))
    for sources, places in words:
        seen.fill(0)
        _search_together(graph.adjacency, sources, places, searches, reach)
    return reach


@kernel
def _search_together(
    graph: Adjacency, sources: Indices, places: Integers, searches: _Searches, reach: Reach
) -> None:
    seen, carried, frontier, upcoming = searches
    size = np.uint64(len(sources))
    running = _NONE
    for place in range(len(sources)):
        frontier[place] = sources[place]
        carried[place] = seen[2 * sources[place]] = _ONE << np.uint64(places[place] % _WORD)
        running |= carried[place]
    distance = 0.0
    while size:
        distance += 1.0
        reached = still_running = _NONE
        for place in range(size):
            bits = carried[place]
            for edge in edges_of(graph, frontier[place]):
                neighbour = graph.neighbours[edge]
                slot = np.uint64(neighbour) << _ONE
                new, earlier = bits & ~seen[slot], seen[slot + _ONE]
                seen[slot + _ONE] = earlier | new
                upcoming[reached] = neighbour
                reached += np.uint64((earlier == _NONE) & (new != _NONE))
                still_running |= new
        ended = running & ~still_running
        if ended:
            for place in range(size):
                reach.last[frontier[place]] |= (carried[place] & ended) != _NONE
        for place in range(reached):
            node = frontier[place] = upcoming[place]
            slot = np.uint64(node) << _ONE
            carried[place] = seen[slot + _ONE]
            seen[slot] |= carried[place]
            seen[slot + _ONE] = _NONE
            reach.total[node] += distance * _count_bits(carried[place])
            before = reach.farthest[node]
            reach.farthest[node] = distance if distance > before else before
        size = reached
        running = still_running


@step
def _count_bits(bits: np.uint64) -> np.int64:
    """LLVM recognises this sequence and emits the processor's own instruction."""
    pairs = np.uint64(0x3333333333333333)
    bits -= (bits >> _ONE) & np.uint64(0x5555555555555555)
    bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((bits * np.uint64(0x0101010101010101)) >> np.uint64(56))
