"""Lowering modularity by fictitious play (Brown, 1951) between the attacker and the detector.

Removing the nodes that hurt one partition most achieves little if the detector then finds another
as good. So the two take turns, and the attacker plays against the average of all the detector's
responses. Each response prices every edge by the fall in modularity Q without it, to first order,
and the attacker removes the nodes whose edges have the highest average price.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netrift.communities.detector import Detector
from netrift.communities.modularity import community_weights
from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.graph import Graph
from netrift.methods.search.cover import Prices, cover
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.kernel import kernel, step

RESPONSES = 2  # Detections in each round.
_SWITCH_WEIGHT = 2.0  # Above 1, since a node that switches community tends to take others along.


class _Response(NamedTuple):
    labels: Indices  # The partition found. Removed nodes have their neighbours' commonest label.
    shares: Floats  # Each community's share of the volume, times the resolution.
    offset: float  # Taken off every price, since losing any edge shrinks Q's denominator too.
    corrections: Floats  # For each node, a correction for neighbours that would switch community.


class FictitiousPlay:
    """The average prices so far. A later restart can go on from them."""

    def __init__(self, graph: Graph) -> None:
        self.prices = Prices(np.zeros(2 * graph.edge_count, np.float32), np.zeros(graph.node_count))
        self.nodes = NO_NODES  # The attacker's latest set.
        self.responses = 0

    def merge(self, other: FictitiousPlay) -> None:
        """Average in the prices of an independent restart, weighted by its number of responses."""
        if other.responses:
            self.responses += other.responses
            share = other.responses / self.responses
            self.prices.edges[:] += (other.prices.edges - self.prices.edges) * share
            self.prices.nodes[:] += (other.prices.nodes - self.prices.nodes) * share
            self.nodes = other.nodes

    def run(self, board: Leaderboard, rounds: int) -> list[Indices]:
        """Play `rounds` more rounds, and return the attacker's set from each.

        The nth response has weight n in the average, since early ones met a weaker attack.
        """
        evaluator, budget = board.request.evaluator, board.request.budget
        graph, played = evaluator.graph, []
        for _ in range(rounds):
            tasks = [(self.nodes, seed) for seed in board.new_stream().seeds(RESPONSES)]
            for response in evaluator.runner.map(_respond, tasks, graph, evaluator.detector):
                self.responses += 1
                share = 2 / (self.responses + 1)
                _average_in(graph.adjacency, response, share, self.prices.edges)
                self.prices.nodes[:] += share * (response.corrections - self.prices.nodes)
            self.nodes = cover(graph, self.prices, budget.allowed, budget.k, self.nodes)
            played.append(self.nodes)
            board.leaders = board.leaders or [self.nodes]
            board.advance(RESPONSES)
        return played


def _respond(graph: Graph, detector: Detector, task: tuple[Indices, np.uint64]) -> _Response:
    """Detect communities without the attacker's nodes, and return what the prices need."""
    nodes, seed = task
    found = detector.detect(graph, seed, nodes)
    _, volumes = community_weights(graph, found.labels, found.count)
    shares = np.r_[volumes / (volumes.sum() or 1.0), 0.0]
    labels, corrections = found.labels.copy(), np.zeros(graph.node_count)
    removed = labels == found.count
    _price_switches(graph.adjacency, removed, labels, np.zeros(found.count + 1), corrections)
    offset = found.modularity - detector.resolution * float((shares**2).sum())
    return _Response(labels, detector.resolution * shares, offset, _SWITCH_WEIGHT * corrections)


@kernel
def _average_in(
    graph: Adjacency, response: _Response, share: float, prices: NDArray[np.float32]
) -> None:
    """Move each edge's price by `share` of the way to its price under this response."""
    for node in range(len(response.labels)):
        own = response.labels[node]
        for edge in edges_of(graph, node):
            other = response.labels[graph.neighbours[edge]]
            expected = response.shares[own] + response.shares[other]
            price = (own == other) - expected - response.offset
            prices[edge] += share * (weight(graph, edge) * price - prices[edge])


@kernel
def _price_switches(
    graph: Adjacency, removed: Flags, labels: Indices, links: Floats, corrections: Floats
) -> None:
    """Give each removed node a label, then fill in `corrections`. `links` is zeroed scratch space.

    Edge prices assume that no node changes community. But a node held by a margin smaller than one
    of its edges switches when that edge goes or returns, which gives the detector some Q back.
    """
    for node in range(len(labels)):
        if removed[node]:
            labels[node] = _rival_community(graph, removed, labels, links, node)[0]
    for node in range(len(labels)):
        if removed[node]:
            continue
        rival, margin = _rival_community(graph, removed, labels, links, node)
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            slack = weight(graph, edge) - max(margin, 0.0)
            if slack > 0 and rival != labels[node]:
                if removed[neighbour]:  # Its return would win this node over, and raise Q.
                    corrections[neighbour] += slack * (labels[neighbour] == rival)
                else:  # Its loss would send this node to the rival, and restore some Q.
                    corrections[neighbour] -= slack * (labels[neighbour] == labels[node])


@step
def _rival_community(
    graph: Adjacency, removed: Flags, labels: Indices, links: Floats, node: int
) -> tuple[int, float]:
    """Return the other community with most links to `node`, and how many more its own has."""
    own = best = labels[node]
    most = 0.0
    for edge in edges_of(graph, node):
        neighbour = graph.neighbours[edge]
        if not removed[neighbour]:
            community = labels[neighbour]
            links[community] += weight(graph, edge)
            if community != own and links[community] > most:
                best, most = community, links[community]
    margin = links[own] - most
    for edge in edges_of(graph, node):
        links[labels[graph.neighbours[edge]]] = 0.0
    return best, margin
