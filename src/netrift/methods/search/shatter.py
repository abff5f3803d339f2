"""Lowering agreement by cutting the reference communities into small pieces.

Louvain at a high resolution finds the pieces, on a graph whose edges weigh what it costs to cut
them by removing nodes. Edges between pieces are then priced high, and edges between reference
communities below zero, since loose pieces follow those edges into the wrong community.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netrift.communities.louvain import louvain
from netrift.communities.workspace import borrow_workspace
from netrift.damage.scoring import Scorer
from netrift.graph.adjacency import Adjacency, adjacency_of, edges_of, weight
from netrift.graph.graph import Graph
from netrift.methods.search.cover import Prices, cover, resize
from netrift.methods.search.reinsertion import reinsert
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.kernel import kernel

# The price of any edge, so that hubs win ties.
_BASE_PRICE = 0.04
# What is left of an edge's cost of cutting once one of its ends is in the set anyway.
_ALREADY_CUT = 0.2


class Recipe(NamedTuple):
    size: int  # How many nodes to choose.
    resolution: float  # Infinite for pieces of one node.
    sparing: float  # How far below zero the edges between reference communities are priced.
    overshoot: float  # If above 1, choose this many times too many and put the cheapest back.
    parent: Indices = NO_NODES  # A set to build on.


def shatter(
    graph: Graph, scorer: Scorer, allowed: Flags, recipe: Recipe, seed: np.uint64
) -> Indices:
    prices = shatter_prices(graph, scorer, recipe, seed)
    if recipe.overshoot <= 1:
        return cover(graph, prices, allowed, recipe.size)
    too_many = resize(
        graph, prices, allowed, int(recipe.overshoot * recipe.size) + 1, recipe.parent
    )
    return reinsert(graph, scorer.reference.labels, too_many, recipe.size)


def shatter_prices(graph: Graph, scorer: Scorer, recipe: Recipe, seed: np.uint64) -> Prices:
    communities = scorer.reference.labels
    pieces = np.arange(graph.node_count, dtype=np.uint32)
    if np.isfinite(recipe.resolution):
        # A set that is to be extended needs new cuts, not its own again.
        known = recipe.parent if recipe.overshoot <= 1 else NO_NODES
        pieces = _find_pieces(graph, communities, known, recipe.resolution, seed)
    wanted = np.full(scorer.reference.count, scorer.target is None)
    if scorer.target is not None:
        wanted[scorer.target] = True
    edges = np.empty(2 * graph.edge_count, np.float32)
    _price_cuts(graph.adjacency, communities, wanted, pieces, recipe.sparing, edges)
    tie_breaks = np.random.default_rng(int(seed)).random(graph.node_count)
    return Prices(edges, 1e-6 * tie_breaks * graph.strengths)


def _find_pieces(
    graph: Graph, communities: Indices, known: Indices, resolution: float, seed: np.uint64
) -> Indices:
    ends = 2 * graph.edge_count
    inner = adjacency_of(
        np.zeros(graph.node_count + 1, np.uint32), np.empty(ends, np.uint32), np.empty(ends)
    )
    shares = 1 / np.maximum(graph.strengths, np.finfo(float).tiny)
    shares[known] *= _ALREADY_CUT
    strengths = np.zeros(graph.node_count)
    _weigh_cuts(graph.adjacency, communities, shares, inner, strengths)
    with borrow_workspace(graph) as work:
        louvain(inner, strengths, NO_NODES, resolution, seed, work)
        return work.labels[: graph.node_count].copy()


@kernel
def _weigh_cuts(
    graph: Adjacency, communities: Indices, shares: Floats, inner: Adjacency, strengths: Floats
) -> None:
    """Keep the edges inside communities, each weighing its share of its cheaper end."""
    written = 0
    for node in range(len(communities)):
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            if communities[neighbour] == communities[node]:
                inner.neighbours[written] = neighbour
                inner.weights[written] = weight(graph, edge) * min(shares[node], shares[neighbour])
                strengths[node] += inner.weights[written]
                written += 1
        inner.offsets[node + 1] = written


@kernel
def _price_cuts(
    graph: Adjacency,
    communities: Indices,
    wanted: Flags,
    pieces: Indices,
    sparing: float,
    prices: NDArray[np.float32],
) -> None:
    for node in range(len(communities)):
        own = communities[node]
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            other = communities[neighbour]
            price = 1.0 * (pieces[node] != pieces[neighbour]) if own == other else -sparing
            prices[edge] = (
                weight(graph, edge) * (price + _BASE_PRICE) * (wanted[own] | wanted[other])
            )
