"""Lowering modularity by fictitious play between the attack and the detector.

Each edge is priced by its first-order effect on Q under a detected partition. The attack covers
the dearest edges, the detector answers, and its new prices are averaged into the old.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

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

ANSWERS = 2  # Detections a round.
# How much it counts that a node's loss lets a neighbour change sides. Above 1, since one change
# of sides tends to bring on others.
_DEFECTION = 2.0


class _Answer(NamedTuple):
    labels: Indices  # Removed nodes have their neighbours' commonest label.
    shares: Floats  # Each community's share of the volume, times the resolution.
    level: float  # What every edge's price falls short by, because Q is a ratio.
    defections: Floats  # For each node, the part of its price that neighbours would take back.


class Play:
    """The running average of prices. It can be carried on, also by another line of search."""

    def __init__(self, graph: Graph) -> None:
        self.prices = Prices(np.zeros(2 * graph.edge_count, np.float32), np.zeros(graph.node_count))
        self.nodes = NO_NODES
        self.answers = 0

    def absorb(self, other: Play) -> None:
        """Average in the prices that an independent line arrived at."""
        if other.answers:
            self.answers += other.answers
            pairs: Iterable[tuple[Any, Any]] = zip(self.prices, other.prices, strict=True)
            for own, theirs in pairs:
                own += (theirs - own) * (other.answers / self.answers)
            self.nodes = other.nodes

    def run(self, board: Leaderboard, rounds: int) -> list[Indices]:
        """Play some more rounds and return the attack's set in each."""
        request = board.request
        graph, evaluator, played = request.graph, request.evaluator, []
        for _ in range(rounds):
            tasks = [(self.nodes, seed) for seed in board.new_stream().seeds(ANSWERS)]
            for answer in evaluator.runner.map(_answer, tasks, graph, evaluator.detector):
                self.answers += 1
                # Later answers count for more, since the early ones met a weaker attack.
                share = 2 / (self.answers + 1)
                _blend(graph.adjacency, answer, share, self.prices.edges)
                self.prices.nodes[:] += share * (answer.defections - self.prices.nodes)
            self.nodes = cover(
                graph, self.prices, request.budget.allowed, request.budget.k, self.nodes
            )
            played.append(self.nodes)
            board.leaders = board.leaders or [self.nodes]
            board.advance(ANSWERS)
        return played


def _answer(graph: Graph, detector: Detector, task: tuple[Indices, np.uint64]) -> _Answer:
    nodes, seed = task
    found = detector.detect(graph, seed, nodes)
    _, volumes = community_weights(graph, found.labels, found.count)
    shares = np.r_[volumes / (volumes.sum() or 1.0), 0.0]
    labels, defections = found.labels.copy(), np.zeros(graph.node_count)
    removed = labels == found.count
    _adopt_and_defect(graph.adjacency, removed, labels, np.zeros(found.count + 1), defections)
    level = found.modularity - detector.resolution * float((shares**2).sum())
    return _Answer(labels, detector.resolution * shares, level, _DEFECTION * defections)


@kernel
def _blend(graph: Adjacency, answer: _Answer, share: float, prices: NDArray[np.float32]) -> None:
    for node in range(len(answer.labels)):
        own = answer.labels[node]
        for edge in edges_of(graph, node):
            other = answer.labels[graph.neighbours[edge]]
            price = (own == other) - (answer.shares[own] + answer.shares[other]) - answer.level
            prices[edge] += share * (weight(graph, edge) * price - prices[edge])


@kernel
def _adopt_and_defect(
    graph: Adjacency, removed: Flags, labels: Indices, links: Floats, defections: Floats
) -> None:
    for node in range(len(labels)):
        if removed[node]:
            labels[node] = _best_other(graph, removed, labels, links, node)[0]
    for node in range(len(labels)):
        if removed[node]:
            continue
        rival, margin = _best_other(graph, removed, labels, links, node)
        for edge in edges_of(graph, node):
            neighbour = graph.neighbours[edge]
            slack = weight(graph, edge) - max(margin, 0.0)
            if slack > 0 and rival != labels[node]:
                if removed[neighbour]:  # Its return would win this node over, and raise Q.
                    defections[neighbour] += slack * (labels[neighbour] == rival)
                else:  # Its loss would send this node to the rival, and restore some Q.
                    defections[neighbour] -= slack * (labels[neighbour] == labels[node])


@step
def _best_other(
    graph: Adjacency, removed: Flags, labels: Indices, links: Floats, node: int
) -> tuple[int, float]:
    """Return the other community with most links to a node, and the own one's lead over it."""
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
