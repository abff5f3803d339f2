"""Lowering modularity by stripping a few well-separated communities of nearly all their edges.

On sparse, nearly planar networks such as roads, scattered removals leave holes that make good
community boundaries, and modularity Q rises. Emptying one region avoids that. Fictitious play
cannot find this attack, because it prices edges singly and the gain comes only once a community
is nearly empty. So this picks a region of whole communities, and a greedy vertex cover of it.
"""

import numpy as np
from numpy.typing import NDArray

from netrift.communities.detector import Detector
from netrift.communities.modularity import community_weights
from netrift.communities.partition import Partition
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.graph import Graph
from netrift.methods.search.cover import Prices, cover
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Flags, Floats, Indices
from netrift.runtime.kernel import kernel

STRIP_COST = 3.0  # Making one set takes about as long as this many detections.
_REGION_PER_NODE = 2.5  # Covering a sparse graph's edges takes about two of its nodes in five.
_GROWTH_STEPS = 8  # See `_region`. A rough choice.
_LOW_DEGREE_BONUS = 0.3  # Divided by the degree. A rough choice.


def strip(board: Leaderboard, count: int) -> list[Indices]:
    """Return `count` sets, each from its own detected partition and its own size of region."""
    request = board.request
    tasks = [(request.budget.k, seed) for seed in board.new_stream().seeds(count)]
    shared = (request.graph, request.evaluator.detector, request.budget.allowed)
    sets = list(request.evaluator.runner.map(_strip, tasks, *shared))
    board.advance(STRIP_COST * count)
    return sets


def _strip(
    graph: Graph, detector: Detector, allowed: Flags, task: tuple[int, np.uint64]
) -> Indices:
    k, seed = task
    generator = np.random.default_rng(int(seed))
    size = k * _REGION_PER_NODE * generator.lognormal(0, 0.12)  # The best size is not known.
    region = _region(graph, detector.detect(graph, seed), detector.resolution, allowed, size)
    edges = np.zeros(2 * graph.edge_count, np.float32)
    _price_region(graph.adjacency, region, _LOW_DEGREE_BONUS / np.maximum(graph.degrees, 1), edges)
    tie_breaks = 1e-6 * generator.random(graph.node_count) * graph.strengths
    return cover(graph, Prices(edges, tie_breaks), allowed, k)


def _region(
    graph: Graph, found: Partition, resolution: float, allowed: Flags, size: float
) -> Flags:
    """Flag the communities whose loss lowers Q most per node, until they hold `size` allowed nodes.

    The region grows in steps and the rest are valued again, since a community next to it has fewer
    boundary edges left to lose.
    """
    choosable = np.bincount(found.labels[allowed], minlength=found.count)
    taken = np.zeros(found.count, bool)
    for goal in np.linspace(0, size, _GROWTH_STEPS + 1)[1:]:
        missing = goal - choosable[taken].sum()
        if missing > 0:
            labels = np.where(taken[found.labels], np.uint32(found.count), found.labels)
            drops = _modularity_drops(*community_weights(graph, labels, found.count), resolution)
            order = np.argsort(-drops / found.sizes, kind="stable")
            order = order[~taken[order] & (choosable[order] > 0)]
            taken[order[: np.searchsorted(np.cumsum(choosable[order]), missing) + 1]] = True
    return taken[found.labels]


def _modularity_drops(inside: Floats, volumes: Floats, resolution: float) -> Floats:
    """Return how far Q falls, to first order, without each community's edges."""
    total = volumes.sum() or 1.0
    shares, leaving = volumes / total, (volumes - inside) / total
    shortfall = leaving.sum() + 2 * resolution * (shares**2).sum()
    return np.asarray(shares * (shortfall - resolution * shares) - leaving * (2 - leaving.sum()))


@kernel
def _price_region(
    graph: Adjacency, region: Flags, bonuses: Floats, prices: NDArray[np.float32]
) -> None:
    """Price the edges inside the region at their weight, plus a bonus for each end of low degree.

    Left for later, such edges would take a whole removal to cover very few of them.
    """
    for node in range(len(region)):
        if region[node]:
            for edge in edges_of(graph, node):
                neighbour = graph.neighbours[edge]
                bonus = bonuses[node] + bonuses[neighbour]
                prices[edge] = weight(graph, edge) * (1 + bonus) * region[neighbour]
