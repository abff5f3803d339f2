"""Local search in the one-swap neighbourhood: exchange one node of the best set for another.

Each step races the leaders against the best set's neighbours. This corrects single nodes that the
cross-entropy method got wrong. There are k neighbours for each node of the pool, and where that is
too many, the nodes to drop and those to add are first raced apart. The constants are rough choices.
"""

import numpy as np

from netrift.methods.racing import race
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Indices

_STEPS = 5  # Each can change one node.
_DETECTIONS_A_SWAP = 5  # On average. The race gives most of them to the best swaps.
_DROPS, _ADDS = 2, 3  # The nodes that go through from those two races,
_DROPS_SHARE, _ADDS_SHARE = 0.25, 0.45  # and their shares of a step.


def swap(board: Leaderboard, pool: Indices, detections: float) -> None:
    each_step = detections / _STEPS
    for _ in range(_STEPS):
        best, left = board.leaders[0], each_step
        drops, adds = best, np.setdiff1d(pool, best)
        if len(best) > 1 and len(drops) * len(adds) * _DETECTIONS_A_SWAP > each_step:
            without = [best[best != node] for node in best]
            drops = _best_nodes(board, best, without, _DROPS, _DROPS_SHARE * each_step)
            instead = [np.r_[best[best != drops[0]], node] for node in adds]
            adds = _best_nodes(board, adds, instead, _ADDS, _ADDS_SHARE * each_step)
            left *= 1 - _DROPS_SHARE - _ADDS_SHARE
        board.challenge([np.r_[best[best != out], new] for out in drops for new in adds], left)


def _best_nodes(
    board: Leaderboard, nodes: Indices, sets: list[Indices], count: int, detections: float
) -> Indices:
    """Race one set for each of the `nodes`, and return the nodes of the most damaging sets."""
    standings = race(board.request, sets, board.new_stream(), detections, finalists=count)
    board.advance(standings.detections)
    return nodes[standings.order[:count]]
