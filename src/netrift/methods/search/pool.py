"""The nodes that are worth a closer look, when there are too many to try them all."""

from collections.abc import Sequence

import numpy as np

from netrift.methods.search.cover import Prices, node_values
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Floats, Indices


def promising_nodes(
    board: Leaderboard, sets: Sequence[Indices], price_lists: Sequence[Prices], size: int
) -> tuple[Indices, Floats]:
    """Return a sorted pool of up to `size` nodes, and a first chance for each that sums to k.

    The pool has the leaders' nodes, then in turn: the nodes that `sets` chose most often, the
    leader's best-connected neighbours, and the dearest nodes by each list of prices.
    """
    request, leaders = board.request, board.leaders
    graph, nodes, k = request.graph, request.budget.choices, request.budget.k
    removed = np.zeros(graph.node_count, bool)
    removed[leaders[0]] = True
    votes = np.bincount(np.concatenate([*leaders, *sets]), minlength=graph.node_count)
    if len(nodes) > size:
        offsets, neighbours = graph.adjacency[:2]
        nearby = np.concatenate([neighbours[offsets[at] : offsets[at + 1]] for at in leaders[0]])
        closeness = np.bincount(nearby, minlength=graph.node_count) * graph.strengths
        merits = [votes[nodes], closeness[nodes]]
        merits += [node_values(graph, prices, removed, nodes) for prices in price_lists]
        best_rank = np.full(len(nodes), np.inf)
        for merit in merits:
            top = np.argsort(-merit, kind="stable")[:size]
            top = top[merit[top] > merit.min()]
            best_rank[top] = np.minimum(best_rank[top], np.arange(len(top)))
        best_rank[np.isin(nodes, np.concatenate(leaders))] = -1
        best_rank[removed[nodes]] = -2
        nodes = np.sort(nodes[np.argsort(best_rank, kind="stable")[:size]])
    led = np.mean([np.isin(nodes, leader) for leader in [leaders[0], *leaders]], axis=0)
    voted = votes[nodes] * (k / votes[nodes].sum())
    return nodes, 0.8 * led + 0.2 * voted
