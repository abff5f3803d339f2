"""Improving a small set one swap at a time, each swap decided by a race."""

import numpy as np

from netrift.methods.racing import swaps
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Indices

_STEPS = 4
_DETECTIONS_A_SWAP = 5


def swap(board: Leaderboard, pool: Indices, detections: float) -> None:
    """Race the leader's swaps with `pool`: all of them, or a sample if they are too many."""
    each = detections / _STEPS
    for _ in range(_STEPS):
        generator = board.new_stream().generator()
        most = max(1, int(each / _DETECTIONS_A_SWAP / board.request.budget.k))
        entrants = np.setdiff1d(pool, board.leaders[0])
        if len(entrants) > most:
            entrants = generator.choice(entrants, most, replace=False)
        board.challenge(swaps(board.leaders[0], entrants), each)
