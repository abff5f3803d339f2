"""The compressed sparse rows that kernels read."""

from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step

EVERY_EDGE = np.uint64(0xFFFFFFFF)


class Adjacency(NamedTuple):
    """Node v's neighbours are `neighbours[offsets[v]:offsets[v + 1]]`; each edge is listed twice.

    An unweighted graph stores the single weight 1 and a `weight_mask` of 0, so that one kernel
    serves both kinds without an array of ones. Read weights through `weight`.
    """

    offsets: Indices
    neighbours: Indices
    weights: Floats
    weight_mask: np.uint64


def adjacency_of(offsets: Indices, neighbours: Indices, weights: Floats | None) -> Adjacency:
    if weights is None:
        return Adjacency(offsets, neighbours, np.ones(1), np.uint64(0))
    return Adjacency(offsets, neighbours, weights, EVERY_EDGE)


@step
def edges_of(adjacency: Adjacency, node: int) -> range:
    """Positions of a node's edges. Being unsigned, they need no check for negative indices."""
    at = np.uint64(node)
    return range(np.uint64(adjacency.offsets[at]), np.uint64(adjacency.offsets[at + np.uint64(1)]))


@step
def weight(adjacency: Adjacency, edge: int) -> float:
    value: float = adjacency.weights[np.uint64(edge) & adjacency.weight_mask]
    return value


@kernel
def fill_strengths(adjacency: Adjacency, strengths: Floats) -> None:
    for node in range(len(strengths)):
        total = 0.0
        for edge in edges_of(adjacency, node):
            total += weight(adjacency, edge)
        strengths[node] = total
