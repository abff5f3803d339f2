"""One restart of the search: surrogates propose sets, then detections improve the best.

1. Propose. For modularity: `fictitious_play` and `stripping`. Otherwise: `evolution`.
2. Race the proposals.
3. Improve, if the `schedule` can afford it: `cross_entropy`, then `swapping`, on a `pool` of nodes.

The surrogates scale to any k but only approximate the damage. The improving phase measures the
damage itself, but needs many detections for each node of the set.
"""

from collections.abc import Sequence

import numpy as np

from netrift.damage.objectives import COHESION, MODULARITY
from netrift.methods.search.cross_entropy import learn
from netrift.methods.search.evolution import POPULATION, SHATTER_COST, evolve
from netrift.methods.search.fictitious_play import RESPONSES, FictitiousPlay
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.pool import promising_nodes
from netrift.methods.search.schedule import LEARNED_RACE_SHARE, restart_schedule
from netrift.methods.search.shatter import ShatterPlan, shatter_prices
from netrift.methods.search.stripping import STRIP_COST, strip
from netrift.methods.search.swapping import swap
from netrift.runtime.arrays import Floats, Indices

_STEP_OVERHEAD = 1e-3  # Nominal seconds that a surrogate's step takes on top of its detection.
_STRIPPING_SHARE = 0.1  # Of what the surrogates for modularity may spend.
_MOST_ROUNDS, _MOST_GENERATIONS, _MOST_PROPOSALS = 300, 30, 12  # Rough caps, for small graphs.


def run_restart(
    board: Leaderboard,
    starts: Sequence[Indices],
    play: FictitiousPlay,
    detections: float,
    final: bool = False,
) -> None:
    """Spend about `detections`, leaving the best sets in `board.leaders`.

    `starts` are sets found elsewhere. A restart too short to improve on them does not race them
    either, and leaves that to its caller. A `final` search stays closer to its leaders.
    """
    k = board.request.budget.k
    schedule = restart_schedule(detections, k, final)
    proposing, racing = schedule.proposing * detections, schedule.racing * detections
    proposals = _propose(board, play, proposing)
    candidates = [*proposals, *starts] if schedule.learning else proposals
    board.challenge(candidates[: int(racing) + 1], racing)  # Each needs a detection at least.
    if schedule.learning:
        left = detections - proposing - racing
        pool, chances = _pool(board, candidates, play, left)
        chances = (1 - schedule.exploration) * chances + schedule.exploration * k / len(pool)
        learned = learn(board, pool, chances, schedule.learning * left)
        board.challenge(learned, LEARNED_RACE_SHARE * left)
        if schedule.swapping:
            swap(board, pool, schedule.swapping * left)


def _propose(board: Leaderboard, play: FictitiousPlay, detections: float) -> list[Indices]:
    """Return the surrogates' sets, the likeliest to win first.

    A round of fictitious play takes a step for each response and one to choose the nodes. For
    NMI and ARI, three rounds are added if they are a small part of the budget: communities that
    are too dense to shatter can still be weakened until they merge.
    """
    objective = board.request.objective
    steps = detections / (1 + _STEP_OVERHEAD / board.request.evaluator.cost)
    rounds = steps / (RESPONSES + 1)
    if objective == MODULARITY:
        strips = int(np.clip(_STRIPPING_SHARE * steps / STRIP_COST, 1, _MOST_PROPOSALS))
        rounds -= strips * STRIP_COST / (RESPONSES + 1)
        *earlier, latest = play.run(board, int(np.clip(rounds, 2, _MOST_ROUNDS)))[-_MOST_PROPOSALS:]
        return [latest, *strip(board, strips), *reversed(earlier)]
    generations = int(np.clip(steps / (POPULATION * (SHATTER_COST + 1)), 1, _MOST_GENERATIONS))
    proposals = evolve(board, detections, generations)
    if objective != COHESION and rounds >= 20:
        proposals.insert(1, play.run(board, 3)[-1])
    return proposals


def _pool(
    board: Leaderboard, sets: Sequence[Indices], play: FictitiousPlay, detections: float
) -> tuple[Indices, Floats]:
    """Return the nodes that the improving phase may use, and each one's chance of being drawn.

    Nodes are judged by the prices for shattering into large pieces, small ones and single nodes,
    and by those of fictitious play. The pool has 2k nodes, and more as the detections can tell
    more apart, at 20 or more for each extra node. All these numbers are rough choices.
    """
    request, seeds = board.request, board.new_stream().seeds(3)
    graph, scorer, k = request.graph, request.evaluator.scorer, request.budget.k
    prices = [
        shatter_prices(graph, scorer, ShatterPlan(k, resolution, boundary_penalty=0.3), seed)
        for resolution, seed in zip((3.0, 3.0 + k, np.inf), seeds, strict=True)
    ]
    if play.responses:
        prices.append(play.prices)
    size = int(2 * k + min(1.5 * np.sqrt(detections), detections / 20))
    return promising_nodes(board, sets, prices, size)
