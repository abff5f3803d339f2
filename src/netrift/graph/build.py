"""Building a simple graph from raw edges."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from netrift.graph.adjacency import adjacency_of
from netrift.graph.graph import Graph, Origin
from netrift.graph.labels import Labels
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel
from netrift.runtime.prefetch import prefetch

# Relative to the largest weight. Keeps every weight, and its square, above zero.
_SMALLEST_WEIGHT = 1e-150
_AHEAD = 12  # How many edges ahead to prefetch.


def build_graph(
    labels: Labels,
    sources: Indices,
    targets: Indices,
    weights: Floats | None = None,
    origin: Origin | None = None,
) -> Graph:
    """Drop loops and zero weights, merge repeats and lay the edges out.

    Ends are node numbers, in the order of `labels`; weights are finite and not negative.
    """
    keys = np.empty(len(sources), np.uint64)
    sources, targets = (np.require(ends, np.uint32, ["C", "W"]) for ends in (sources, targets))
    kept = _pack(sources, targets, keys)
    keys, loops = keys[:kept], len(sources) - kept
    if weights is not None:
        weights = weights[sources != targets]
        keys, weights = keys[weights > 0], weights[weights > 0]
    records = len(keys)
    scale = 1.0
    if weights is None:
        keys.sort()
        first = _first_of_each(keys)
        keys = keys if first.all() else keys[first]
    else:
        keys, weights, scale = _merge_weighted(keys, weights)
    offsets = np.zeros(len(labels) + 2, np.uint32)
    neighbours = np.empty(2 * len(keys), np.uint32)
    both_ways = np.empty(0 if weights is None else 2 * len(keys))
    _lay_out(keys, both_ways if weights is None else weights, offsets, neighbours, both_ways)
    return Graph(
        adjacency_of(offsets[:-1], neighbours, None if weights is None else both_ways),
        labels,
        scale,
        replace(
            origin or Origin(),
            self_loops=loops,
            zero_weights=kept - records,
            repeated_edges=records - len(keys),
        ),
    )


def _first_of_each(sorted_keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
    first = np.ones(len(sorted_keys), bool)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=first[1:])
    return first


def _merge_weighted(
    keys: NDArray[np.uint64], weights: Floats
) -> tuple[NDArray[np.uint64], Floats, float]:
    if not len(keys):
        return keys, weights, 1.0
    order = keys.argsort()
    keys, scale = keys[order], float(weights.max())
    first = _first_of_each(keys)
    # Repeats are summed smallest first, so that rounding does not depend on the order of rows.
    repeated = np.flatnonzero(~(first & np.append(first[1:], True)))
    order[repeated] = order[repeated][np.lexsort((weights[order[repeated]], keys[repeated]))]
    starts = np.flatnonzero(first)
    merged = np.add.reduceat(weights[order] / scale, starts)
    return keys[starts], np.maximum(merged, _SMALLEST_WEIGHT), scale


@kernel
def _pack(sources: Indices, targets: Indices, keys: NDArray[np.uint64]) -> int:
    """Write each edge that is not a loop as one number, lower end first. Return how many."""
    count = 0
    for edge in range(len(sources)):
        one, other = np.uint64(sources[edge]), np.uint64(targets[edge])
        low, high = (one, other) if one < other else (other, one)
        keys[count] = low << np.uint64(32) | high
        count += low != high
    return count


@kernel
def _lay_out(
    keys: NDArray[np.uint64], weights: Floats, offsets: Indices, neighbours: Indices, out: Floats
) -> None:
    """Write sorted edges in both directions. `offsets` has one spare slot, to serve as cursors."""
    for key in keys:
        offsets[(key >> np.uint64(32)) + np.uint64(2)] += 1
        offsets[np.uint32(key) + np.uint64(2)] += 1
    for node in range(2, len(offsets)):
        offsets[node] += offsets[node - 1]
    for edge in range(len(keys)):
        if edge + 2 * _AHEAD < len(keys):  # Higher ends are scattered all over memory.
            prefetch(offsets, np.uint32(keys[edge + 2 * _AHEAD]))
            prefetch(neighbours, offsets[np.uint32(keys[edge + _AHEAD]) + np.uint64(1)])
        low, high = np.uint32(keys[edge] >> np.uint64(32)), np.uint32(keys[edge])
        for source, target in ((low, high), (high, low)):
            place = offsets[source + 1]
            offsets[source + 1] += 1
            neighbours[place] = target
            if len(out):
                out[place] = weights[edge]
