"""Lowering modularity by stripping a few well-separated communities of nearly all their edges.

On sparse, nearly planar networks, scattered removals leave holes that the detector cuts through
for free, and modularity rises. Emptying one region leaves it no such gift. Prices that are right
edge by edge cannot find this, because the gain comes only once a community is nearly empty.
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

STRIP_COST = 3.0  # In detections.
# Nodes of the region for each one removed: covering a sparse graph takes about two in five.
_SPREAD = 2.5
# The region grows in steps, since a community beside it has fewer boundary edges to lose.
_GROWTH_STEPS = 8
# Edges with an end of low degree are the dearest to cover later, so they count for more now.
_LOOSE_END = 0.3


def strip(board: Leaderboard, count: int) -> list[Indices]:
    """Return `count` sets, each from a partition and a size of region of its own."""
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
    size = k * _SPREAD * generator.lognormal(0, 0.12)
    region = _region(graph, detector.detect(graph, seed), detector.resolution, allowed, size)
    edges = np.zeros(2 * graph.edge_count, np.float32)
    _price_region(graph.adjacency, region, _LOOSE_END / np.maximum(graph.degrees, 1), edges)
    tie_breaks = 1e-6 * generator.random(graph.node_count) * graph.strengths
    return cover(graph, Prices(edges, tie_breaks), allowed, k)


def _region(
    graph: Graph, found: Partition, resolution: float, allowed: Flags, size: float
) -> Flags:
    """Flag the communities whose loss lowers Q most for each node, up to `size` allowed nodes."""
    room = np.bincount(found.labels[allowed], minlength=found.count)
    taken = np.zeros(found.count, bool)
    for goal in np.linspace(0, size, _GROWTH_STEPS + 1)[1:]:
        missing = goal - room[taken].sum()
        if missing > 0:
            labels = np.where(taken[found.labels], np.uint32(found.count), found.labels)
            drops = _drops(*community_weights(graph, labels, found.count), resolution)
            order = np.argsort(-drops / found.sizes, kind="stable")
            order = order[~taken[order] & (room[order] > 0)]
            taken[order[: np.searchsorted(np.cumsum(room[order]), missing) + 1]] = True
    return taken[found.labels]


def _drops(inside: Floats, volumes: Floats, resolution: float) -> Floats:
    """Return how far Q falls, to first order, without each community's edges."""
    total = volumes.sum() or 1.0
    shares, leaving = volumes / total, (volumes - inside) / total
    shortfall = leaving.sum() + 2 * resolution * (shares**2).sum()
    return np.asarray(shares * (shortfall - resolution * shares) - leaving * (2 - leaving.sum()))


@kernel
def _price_region(
    graph: Adjacency, region: Flags, bonuses: Floats, prices: NDArray[np.float32]
) -> None:
    for node in range(len(region)):
        if region[node]:
            for edge in edges_of(graph, node):
                neighbour = graph.neighbours[edge]
                bonus = bonuses[node] + bonuses[neighbour]
                prices[edge] = weight(graph, edge) * (1 + bonus) * region[neighbour]
