"""Louvain and Leiden, on a graph less some nodes.

Louvain (Blondel, Guillaume, Lambiotte and Lefebvre, 2008) moves nodes between communities, makes
each community a node, and repeats. Leiden (Traag, Waltman and van Eck, 2019) makes nodes of the
communities' refined parts instead, so that a part can still move to another community.
"""

from typing import NamedTuple

import numpy as np

from netrift.communities.aggregation import aggregate, relabel, renumber
from netrift.communities.local_moving import (
    join_communities,
    make_singletons,
    move_nodes,
    queue_nodes,
    shuffle_by_first_nodes,
)
from netrift.communities.partition import Groups
from netrift.communities.refinement import lift_communities, refine
from netrift.communities.splitting import split_into_pieces
from netrift.communities.workspace import Workspace
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.kernel import kernel, step
from netrift.runtime.random import GOLDEN_GAMMA, fill_shuffled, scramble

# The second starts from the first's communities. Two is the default of igraph and leidenalg.
_LEIDEN_ITERATIONS = 2
# A move must beat staying by this share of the node's strength, so that rounding cannot loop.
_TIE = 1e-11
SAME_MODULARITY = 1e-12  # Runs closer than this differ by rounding.


class Variant(NamedTuple):
    """If `paired`, runs on one seed that remove nearly the same nodes give nearly the same
    communities, so their difference shows the removal and little noise. Each run alone is as
    random either way.
    """

    leiden: bool = False
    resolution: float = 1.0
    paired: bool = False


@kernel
def best_of_runs(
    graph: Adjacency,
    strengths: Floats,
    removed: Indices,
    variant: Variant,
    seeds: Seeds,
    labels: Indices,
    work: Workspace,
) -> tuple[int, float]:
    """Fill `labels` from the first run of highest modularity, and return what that run does."""
    best_count, best = 0, -np.inf
    for seed in seeds:
        count, modularity = find_communities(graph, strengths, removed, variant, seed, work)
        if modularity > best + SAME_MODULARITY:
            best_count, best = count, modularity
            for node in range(len(labels)):
                labels[node] = work.labels[node]
    return best_count, best


@kernel
def run_each(
    graph: Adjacency,
    strengths: Floats,
    removals: Groups,
    variant: Variant,
    seeds: Seeds,
    labels: Indices,
    counts: Indices,
    work: Workspace,
) -> None:
    """Fill a row of `labels`, and its count of communities, for each removal and its seed."""
    for run, seed in enumerate(seeds):
        removed = removals.members[removals.starts[run] : removals.starts[run + 1]]
        counts[run], _ = find_communities(graph, strengths, removed, variant, seed, work)
        for node in range(len(strengths)):
            labels[run, node] = work.labels[node]


@kernel
def find_communities(
    graph: Adjacency,
    strengths: Floats,
    removed: Indices,
    variant: Variant,
    seed: np.uint64,
    work: Workspace,
) -> tuple[int, float]:
    """Fill `work.labels` and return the number of communities and their modularity.

    Communities are connected, and numbered in order of their first node. A removed node's label
    is the number of communities.
    """
    nodes = len(strengths)
    volume = _remove_nodes(graph, strengths, removed, work)
    penalty = variant.resolution / volume if volume > 0 else 0.0
    tie = _TIE * (1 + variant.resolution)
    for iteration in range(_LEIDEN_ITERATIONS if variant.leiden else 1):
        from_singletons = iteration == 0
        _start(nodes, removed, from_singletons, work)
        random_state = scramble(seed + GOLDEN_GAMMA * np.uint64(iteration))
        level, spare, other_spare = graph, work.coarse, work.coarser
        size, crossing = nodes, volume
        while True:
            if variant.paired and size < nodes:
                random_state = shuffle_by_first_nodes(size, random_state, work)
            else:
                random_state = fill_shuffled(work.order, size, random_state)
            waiting = queue_nodes(level, size, from_singletons, work)
            move_nodes(level, size, waiting, penalty, tie, work)
            if variant.leiden:
                refine(level, size, penalty, tie, work)
            count = renumber(size, work)
            if count < size:
                relabel(nodes, work)
                if variant.leiden:
                    lift_communities(size, count, work)
                crossing = aggregate(level, size, count, spare, work)
                level, spare, other_spare = spare, other_spare, spare
            elif from_singletons:
                break
            # A community of which no two nodes gain by joining is dissolved, to try once more.
            from_singletons = count == size or not variant.leiden
            size = count
            make_singletons(size, work)
            if not from_singletons:
                join_communities(size, work)
    if not variant.leiden:
        size = split_into_pieces(graph, nodes, removed, size, work)
    expected = 0.0
    for community in range(size):
        expected += work.strengths[community] ** 2
    return size, (volume - crossing - penalty * expected) / volume if volume > 0 else 0.0


@step
def _remove_nodes(graph: Adjacency, strengths: Floats, removed: Indices, work: Workspace) -> float:
    """Fill `work.surviving_strengths`, and return the volume that is left."""
    nodes, left = len(strengths), work.surviving_strengths
    for node in range(nodes):
        work.labels[node], left[node] = node, strengths[node]
    for gone in removed:
        work.labels[gone] = nodes
        for edge in edges_of(graph, gone):
            left[graph.neighbours[edge]] -= weight(graph, edge)
    volume = 0.0
    for node in range(nodes):
        if work.labels[node] == nodes:
            left[node] = 0.0
        elif left[node] < 1e-3 * strengths[node]:
            # Subtracting a huge weight from a sum wipes out the tiny ones: add them up afresh.
            left[node] = 0.0
            for edge in edges_of(graph, node):
                if work.labels[graph.neighbours[edge]] != nodes:
                    left[node] += weight(graph, edge)
        volume += left[node]
    return volume


@step
def _start(nodes: int, removed: Indices, from_singletons: bool, work: Workspace) -> None:
    """Return to the original nodes: each alone, or else in its community in `work.labels`."""
    for node in range(nodes):
        work.strengths[node] = work.surviving_strengths[node]
    make_singletons(nodes, work)
    if not from_singletons:
        for node in range(nodes):
            work.communities[node] = work.labels[node]
        join_communities(nodes, work)
    for node in range(nodes):
        work.labels[node] = work.first_nodes[node] = node
    for gone in removed:
        work.labels[gone], work.state[gone] = nodes, work.state[nodes]
