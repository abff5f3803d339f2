"""One line of search: surrogates propose, then the true objective improves."""

from collections.abc import Sequence

import numpy as np

from netrift.damage.objectives import COHESION, MODULARITY
from netrift.methods.search.breeding import SHATTER_COST, breed
from netrift.methods.search.fictitious_play import ANSWERS, Play
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.learning import learn
from netrift.methods.search.pool import promising_nodes
from netrift.methods.search.shatter import Recipe, shatter_prices
from netrift.methods.search.stripping import STRIP_COST, strip
from netrift.methods.search.swapping import swap
from netrift.runtime.arrays import Floats, Indices

# A surrogate's step costs at least this many nominal seconds, however small the graph.
_OVERHEAD = 1e-3
# Learning needs this many detections for each node of the set, and swapping this many.
_LEARNING_NEEDS, _SWAPPING_NEEDS = 12, 150
_STRIPPING_SHARE = 0.1  # Of what the surrogates for modularity may spend.


def run_restart(
    board: Leaderboard, known: Sequence[Indices], play: Play, detections: float, last: bool = False
) -> None:
    """Spend about `detections`, leaving the best sets in `board.leaders`.

    The more detections there are for each node of the set, the more of them go to the true
    objective. The `last` line of a search stays closer to its leaders.
    """
    k = board.request.budget.k
    learning, swapping = detections >= _LEARNING_NEEDS * k + 300, detections >= _SWAPPING_NEEDS * k
    proposing = detections * (0.1 if swapping else 0.35 if learning else 0.85)
    proposals = _propose(board, play, proposing)
    racing = detections * (0.1 if learning else 0.15)
    # Without the means to race them in every line, the known sets wait for the last one.
    board.challenge([*proposals, *(known if learning else [])][: int(racing) + 1], racing)
    if not learning:
        return
    left = detections - proposing - racing
    pool, chances = _pool(board, [*proposals, *known], play, left)
    # With the means to swap, there is enough to start far from the leaders and find other peaks.
    doubt = 0.1 if not swapping else 0.4 if last else 0.8
    chances = (1 - doubt) * chances + doubt * k / len(pool)
    share = 0.55 if swapping else 0.88
    board.challenge(learn(board, pool, chances, share * left), 0.12 * left)
    if swapping:
        swap(board, pool, (0.88 - share) * left)


def _propose(board: Leaderboard, play: Play, detections: float) -> list[Indices]:
    """Return the surrogates' sets, the likeliest to win first."""
    objective = board.request.objective
    slowdown = 1 + _OVERHEAD / board.request.evaluator.cost
    steps = detections / slowdown
    rounds = steps / (ANSWERS + 1)
    if objective == MODULARITY:
        strips = int(np.clip(_STRIPPING_SHARE * steps / STRIP_COST, 1, 12))
        rounds -= strips * STRIP_COST / (ANSWERS + 1)
        latest, *earlier = play.run(board, int(np.clip(rounds, 2, 300)))[:-13:-1]
        return [latest, *strip(board, strips), *earlier]
    generations = int(np.clip(steps / (6 * (SHATTER_COST + 1)), 1, 30))
    proposals = breed(board, detections, generations)
    if objective != COHESION and rounds >= 20:
        # Where communities are too dense to shatter, weakening them until they merge works.
        proposals.insert(1, play.run(board, 3)[-1])
    return proposals


def _pool(
    board: Leaderboard, sets: Sequence[Indices], play: Play, detections: float
) -> tuple[Indices, Floats]:
    request = board.request
    k, seeds = request.budget.k, board.new_stream().seeds(3)
    prices = [
        shatter_prices(request.graph, request.evaluator.scorer, Recipe(k, each, 0.3, 1.0), seed)
        for each, seed in zip((3.0, 3.0 + k, np.inf), seeds, strict=True)
    ]
    if play.answers:
        prices.append(play.prices)
    size = int(2 * k + min(1.5 * np.sqrt(detections), detections / 20))
    return promising_nodes(board, sets, prices, size)
