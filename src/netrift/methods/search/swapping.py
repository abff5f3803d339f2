"""Local search in the one-swap neighbourhood: exchange one node of the best set for another.

Each step races the leaders against the best set's neighbours. This corrects single nodes that the
cross-entropy method got wrong, but there are k neighbours for each node tried, so k must be small.
"""

import numpy as np

from netrift.methods.racing import swaps
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Indices

_STEPS = 4  # Each can change one node. A rough choice.
_DETECTIONS_A_SWAP = 5  # On average. The race gives most of them to the best swaps.


def swap(board: Leaderboard, pool: Indices, detections: float) -> None:
    """Try swapping in the nodes of `pool`: all of them, or a sample if they are too many."""
    each_step = detections / _STEPS
    for _ in range(_STEPS):
        generator = board.new_stream().generator()
        most = max(1, int(each_step / _DETECTIONS_A_SWAP / board.request.budget.k))
        replacements = np.setdiff1d(pool, board.leaders[0])
        if len(replacements) > most:
            replacements = generator.choice(replacements, most, replace=False)
        board.challenge(swaps(board.leaders[0], replacements), each_step)
