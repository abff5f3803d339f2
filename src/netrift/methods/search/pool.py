"""The pool: a shortlist of nodes for the improving phase (a candidate list, in local search).

A large network has far more nodes than a restart has detections, so most cannot be tried at all.
"""

from collections.abc import Sequence

import numpy as np

from netrift.methods.search.cover import Prices, node_values
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Floats, Indices

_SHORTLIST_LEAD = 3  # Screening measured its nodes, so it has this many turns to the others' one.


def pool_size(k: int, detections: float) -> int:
    """Return 2k, and more as the detections can tell more apart: 20 or more for each extra node."""
    return int(2 * k + min(1.5 * np.sqrt(detections), detections / 20))


def promising_nodes(
    board: Leaderboard,
    sets: Sequence[Indices],
    price_lists: Sequence[Prices],
    shortlist: Indices,
    size: int,
) -> tuple[Indices, Floats]:
    """Return a sorted pool of up to `size` nodes, and each one's chance of being in the best set.

    The pool has the leaders' nodes, and then the top nodes of several rankings in turn: by how many
    of `sets` hold them, by links to the best set times strength, by each list of prices, and by
    screening's `shortlist`. The chances sum to k. They follow the leaders (the best counts twice)
    and, less so, `sets`.
    """
    request, leaders = board.request, board.leaders
    graph, nodes, k = request.graph, request.budget.choices, request.budget.k
    removed = np.zeros(graph.node_count, bool)
    removed[leaders[0]] = True
    votes = np.bincount(np.concatenate([*leaders, *sets]), minlength=graph.node_count)
    if len(nodes) > size:
        offsets, neighbours = graph.adjacency[:2]
        nearby = np.concatenate([neighbours[offsets[at] : offsets[at + 1]] for at in leaders[0]])
        attachment = np.bincount(nearby, minlength=graph.node_count) * graph.strengths
        criteria = [votes[nodes], attachment[nodes]]
        criteria += [node_values(graph, prices, removed, nodes) for prices in price_lists]
        best_rank = np.full(len(nodes), np.inf)
        for values in criteria:
            top = np.argsort(-values, kind="stable")[:size]
            top = top[values[top] > values.min()]  # Nodes that tie for last are not ranked.
            best_rank[top] = np.minimum(best_rank[top], np.arange(len(top)))
        listed = np.searchsorted(nodes, shortlist)
        best_rank[listed] = np.minimum(best_rank[listed], np.arange(len(listed)) / _SHORTLIST_LEAD)
        best_rank[np.isin(nodes, np.concatenate(leaders))] = -1  # Ahead of every ranking.
        best_rank[removed[nodes]] = -2  # The best set's nodes come first of all.
        nodes = np.sort(nodes[np.argsort(best_rank, kind="stable")[:size]])
    in_leaders = np.mean([np.isin(nodes, leader) for leader in [leaders[0], *leaders]], axis=0)
    in_sets = votes[nodes] * (k / votes[nodes].sum())
    return nodes, 0.8 * in_leaders + 0.2 * in_sets  # A rough choice of weights.
