"""Community-aware scores for pairs of nodes.

Within-inter-cluster is Valverde-Rebaza and Lopes's (2012); the community forms of common
neighbours and resource allocation are Soundarajan and Hopcroft's (2012). Same-community is 1 for a
pair in one community, and is the only score that needs no common neighbour. All ignore weights.
"""

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step
from netrift.runtime.prefetch import prefetch
from netrift.tasks.link_score_names import (
    COMMON_NEIGHBOURS,
    RESOURCE_ALLOCATION,
    SAME_COMMUNITY,
    WITHIN_INTER,
)

# Keeps within-inter-cluster finite where no common neighbour lies outside the community.
_DELTA = 0.001
_ONE = np.uint64(1)


def link_scores(graph: Graph, labels: Indices, pairs: Indices, kind: int) -> Floats:
    """Score each row of `pairs`. Rows that share their first node are fastest side by side."""
    if kind == SAME_COMMUNITY:
        return np.where(labels[pairs[:, 0]] == labels[pairs[:, 1]], 1.0, 0.0)
    scores = np.empty(len(pairs))
    marks = np.zeros(graph.node_count, np.uint32)
    _score_pairs(graph.adjacency, labels, pairs, kind, marks, scores)
    return scores


@kernel
def _score_pairs(
    graph: Adjacency, labels: Indices, pairs: Indices, kind: int, marks: Indices, scores: Floats
) -> None:
    marked = np.uint64(0)
    for row in range(len(pairs)):
        _look_ahead(graph, labels, pairs, row)
        source, target = pairs[row, 0], pairs[row, 1]
        together = labels[source] == labels[target]
        if not together and kind != COMMON_NEIGHBOURS:
            scores[row] = 0.0
            continue
        stamp = (np.uint64(source) + _ONE) << _ONE
        if stamp != marked:
            _mark_neighbours(graph, labels, source, stamp, marks)
            marked = stamp
        if kind == RESOURCE_ALLOCATION:
            scores[row] = _allocation(graph, target, stamp, marks)
            continue
        within, outside = _common_neighbours(graph, target, stamp, marks)
        if kind == WITHIN_INTER:
            scores[row] = within / (outside + _DELTA)
        else:
            scores[row] = within + outside + within * together


@step
def _look_ahead(graph: Adjacency, labels: Indices, pairs: Indices, row: int) -> None:
    if row + 16 < len(pairs):
        prefetch(labels, pairs[row + 16, 1])
        prefetch(graph.offsets, pairs[row + 16, 1])
        prefetch(graph.neighbours, graph.offsets[pairs[row + 8, 1]])


@step
def _mark_neighbours(
    graph: Adjacency, labels: Indices, source: int, stamp: np.uint64, marks: Indices
) -> None:
    """Mark the neighbours with `stamp`, plus 1 for those in the source's community."""
    own = labels[source]
    for edge in edges_of(graph, source):
        neighbour = graph.neighbours[edge]
        marks[neighbour] = stamp + np.uint64(labels[neighbour] == own)


@step
def _common_neighbours(
    graph: Adjacency, target: int, stamp: np.uint64, marks: Indices
) -> tuple[int, int]:
    within = outside = 0
    for edge in edges_of(graph, target):
        mark = marks[graph.neighbours[edge]]
        within += mark == stamp + _ONE
        outside += mark == stamp
    return within, outside


@step
def _allocation(graph: Adjacency, target: int, stamp: np.uint64, marks: Indices) -> float:
    total = 0.0
    for edge in edges_of(graph, target):
        neighbour = np.uint64(graph.neighbours[edge])
        if marks[neighbour] == stamp + _ONE:
            total += 1.0 / (graph.offsets[neighbour + _ONE] - graph.offsets[neighbour])
    return total
