"""Shattering: lowering NMI, ARI or cohesion by cutting reference communities into small pieces.

This is network dismantling inside each community. Louvain at a high resolution finds the pieces,
on weights that say what an edge costs to cut by removing a node, so that hubs' edges are cheap.
Edges between pieces get a high price. Edges between reference communities get a negative one, so
that they survive: loose pieces follow them into the wrong community, which adds to the damage.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netrift.communities.multilevel import Variant, find_communities
from netrift.communities.workspace import borrow_workspace
from netrift.damage.scoring import Scorer
from netrift.graph.adjacency import Adjacency, adjacency_of, edges_of, weight
from netrift.graph.graph import Graph
from netrift.methods.search.cover import Prices, cover, resize
from netrift.methods.search.reinsertion import reinsert
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.kernel import kernel

_BASE_PRICE = 0.04  # Added to every edge, so that hubs win ties. A rough choice.
_ALREADY_CUT = 0.2  # Scales the cost of cutting at a node of the parent set. A rough choice.


class ShatterPlan(NamedTuple):
    size: int  # How many nodes to choose.
    resolution: float  # Higher gives smaller pieces, and infinity single nodes.
    boundary_penalty: float  # Minus the price of an edge between reference communities.
    overshoot: float = 1.0  # If above 1, take this multiple of `size`, then reinsert the excess.
    parent: Indices = NO_NODES  # A set to build on.


def shatter(
    graph: Graph, scorer: Scorer, allowed: Flags, plan: ShatterPlan, seed: np.uint64
) -> Indices:
    """Return `plan.size` allowed nodes whose loss breaks up the reference communities."""
    prices = shatter_prices(graph, scorer, plan, seed)
    if plan.overshoot <= 1:
        return cover(graph, prices, allowed, plan.size)
    too_many = resize(graph, prices, allowed, int(plan.overshoot * plan.size) + 1, plan.parent)
    return reinsert(graph, scorer.reference.labels, too_many, plan.size)


def shatter_prices(graph: Graph, scorer: Scorer, plan: ShatterPlan, seed: np.uint64) -> Prices:
    """Price the edges for this plan. If one community is the target, only its edges count."""
    communities = scorer.reference.labels
    pieces = np.arange(graph.node_count, dtype=np.uint32)
    if np.isfinite(plan.resolution):
        # With overshoot the parent is kept and extended, so it needs new cuts, not its own again.
        already_cut = plan.parent if plan.overshoot <= 1 else NO_NODES
        pieces = _find_pieces(graph, communities, already_cut, plan.resolution, seed)
    attacked = np.full(scorer.reference.count, scorer.target is None)
    if scorer.target is not None:
        attacked[scorer.target] = True
    if scorer.reference.unlabelled is not None:
        attacked[scorer.reference.unlabelled] = False
    edges = np.empty(2 * graph.edge_count, np.float32)
    _price_cuts(graph.adjacency, communities, attacked, pieces, plan.boundary_penalty, edges)
    tie_breaks = np.random.default_rng(int(seed)).random(graph.node_count)
    return Prices(edges, 1e-6 * tie_breaks * graph.strengths)


def _find_pieces(
    graph: Graph, communities: Indices, already_cut: Indices, resolution: float, seed: np.uint64
) -> Indices:
    """Return each node's piece. Cuts at the `already_cut` nodes are favoured."""
    ends = 2 * graph.edge_count
    inner = adjacency_of(
        np.zeros(graph.node_count + 1, np.uint32), np.empty(ends, np.uint32), np.empty(ends)
    )
    costs = 1 / np.maximum(graph.strengths, np.finfo(float).tiny)
    costs[already_cut] *= _ALREADY_CUT
    strengths = np.zeros(graph.node_count)
    _weigh_cuts(graph.adjacency, communities, costs, inner, strengths)
    with borrow_workspace(graph) as work:
        find_communities(
            inner, strengths, NO_NODES, Variant(resolution=float(resolution)), seed, work
        )
        return work.labels[: graph.node_count].copy()


@kernel
def _weigh_cuts(
    graph: Adjacency, communities: Indices, costs: Floats, inner: Adjacency, strengths: Floats
) -> None:
    """Fill `inner` with the edges inside communities, weighted by what they cost to cut.

    Removing a node cuts all its edges, which share that cost. An edge is cut at its cheaper end.
    """
    written = 0
    for node in range(len(communities)):
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            if communities[neighbour] == communities[node]:
                inner.neighbours[written] = neighbour
                inner.weights[written] = weight(graph, edge) * min(costs[node], costs[neighbour])
                strengths[node] += inner.weights[written]
                written += 1
        inner.offsets[node + 1] = written


@kernel
def _price_cuts(
    graph: Adjacency,
    communities: Indices,
    attacked: Flags,
    pieces: Indices,
    boundary_penalty: float,
    prices: NDArray[np.float32],
) -> None:
    for node in range(len(communities)):
        own = communities[node]
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            other = communities[neighbour]
            price = 1.0 * (pieces[node] != pieces[neighbour]) if own == other else -boundary_penalty
            relevant = attacked[own] | attacked[other]
            prices[edge] = weight(graph, edge) * (price + _BASE_PRICE) * relevant
