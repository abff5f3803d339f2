"""Learning which nodes matter, by the cross-entropy method (Rubinstein, 1999).

Each node of a pool has a chance of being drawn. A generation draws many k-sets, scores each with
one detection, and moves the chances toward the nodes of the most damaging sets, the elite. Every
detection says a little about k nodes at once, so this finds effects far smaller than the noise,
which racing one swap at a time cannot. The constants are rough choices.
"""

import numpy as np

from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, damage_of_sets
from netrift.graph.graph import Graph
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.seeds import Stream

_GENERATIONS, _FEWEST_DRAWS = 20, 16  # With few detections there are fewer generations.
_SETS_RETURNED = 30
_ELITE_SHARE = 0.25  # Of the draws. The chances move toward these.
_LEARNING_RATE = 0.6  # How far they move in one generation.
_MOST_DRAWS_A_TASK = 250


def learn(board: Leaderboard, pool: Indices, chances: Floats, detections: float) -> list[Indices]:
    """Spend about `detections`; return each generation's likeliest set and best draw, latest first.

    A generation is split into an even number of tasks, sized as if eight generations ran at once
    so that they are few. Each task has its own seeds, so that split is part of the result.
    """
    request = board.request
    evaluator, objective, k = request.evaluator, request.objective, request.budget.k
    draws = max(_FEWEST_DRAWS, int(detections / _GENERATIONS))
    task_count = 2 * -(-draws // (2 * min(_MOST_DRAWS_A_TASK, evaluator.batch_size(8 * draws))))
    batch = -(-draws // task_count)
    found = []
    for _ in range(max(1, int(detections / draws))):
        stream = board.new_stream()
        tasks = [(pool, chances, k, batch, objective, stream.child(at)) for at in range(task_count)]
        results = list(
            evaluator.runner.map(_draw_and_score, tasks, request.graph, evaluator.scorer)
        )
        places, damage = (np.concatenate(part) for part in zip(*results, strict=True))
        chances, likely = toward_elite(chances, places, damage)
        found += [pool[each] for each in likely]
        board.advance(len(damage))
    return found[::-1][:_SETS_RETURNED]


def draw_sets(chances: Floats, k: int, count: int, generator: np.random.Generator) -> Indices:
    """Return `count` sorted rows of k places in the pool.

    Pareto sampling (Rosen, 1997) draws exactly k nodes, each with nearly the chance asked for.
    Chances are kept off 0 and 1, so that no node is ruled in or out for good.
    """
    bounded = np.clip(chances, 0.02 * k / len(chances), 1 - 0.05 / np.sqrt(k))
    uniform = generator.random((count, len(chances)))
    keys = uniform / ((1 - uniform) * (bounded / (1 - bounded)))
    return np.sort(np.argpartition(keys, k - 1, axis=1)[:, :k], axis=1).astype(np.uint32)


def toward_elite(chances: Floats, places: Indices, damage: Floats) -> tuple[Floats, list[Indices]]:
    """Return the next generation's chances, and this one's best draw and likeliest set.

    The elite are weighted by the logarithm of their rank, as in CMA-ES, so the best count for most.
    """
    order, k = np.argsort(-damage.round(12), kind="stable"), places.shape[1]
    elite = places[order[: int(_ELITE_SHARE * len(order))]]
    weights = np.log(len(elite) / (np.arange(len(elite)) + 0.5))
    in_elite = np.bincount(elite.ravel(), np.repeat(weights / weights.sum(), k), len(chances))
    chances = chances + _LEARNING_RATE * (in_elite - chances)
    return chances, [elite[0], np.argsort(-chances, kind="stable")[:k].astype(np.uint32)]


def _draw_and_score(
    graph: Graph, scorer: Scorer, task: tuple[Indices, Floats, int, int, Objective, Stream]
) -> tuple[Indices, Floats]:
    """Return `count` random k-sets, as places in the pool, and the damage of each."""
    pool, chances, k, count, objective, stream = task
    places = draw_sets(chances, k, count, stream.generator())
    seeds = stream.child("runs").seeds(count)
    return places, damage_of_sets(graph, scorer, objective, pool[places], seeds[:, None])[:, 0]
