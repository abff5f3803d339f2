"""Learning which nodes matter from many noisy detections: the cross-entropy method.

Each node of a pool has a chance of being drawn. Every detection scores another drawn set, and so
says a little about all of its nodes; chances move toward the nodes of the most damaging draws.
This finds effects far smaller than the noise, which racing one swap at a time cannot.
"""

import numpy as np

from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, score_sets
from netrift.graph.graph import Graph
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.seeds import Stream

_GENERATIONS = 20
_ELITE = 0.25  # The share of the draws that the chances move toward.
_PACE = 0.6
_DRAWS_A_TASK = 250


def learn(board: Leaderboard, pool: Indices, chances: Floats, detections: float) -> list[Indices]:
    """Spend about `detections`, and return the likeliest set and some good draws."""
    request = board.request
    evaluator, k = request.evaluator, request.budget.k
    draws = max(16, int(detections / _GENERATIONS))
    tasks_wanted = 2 * -(-draws // (2 * min(_DRAWS_A_TASK, evaluator.batch_size(8 * draws))))
    batch = -(-draws // tasks_wanted)
    found = []
    for _ in range(max(1, int(detections / draws))):
        stream = board.new_stream()
        bounded = np.clip(chances, 0.02 * k / len(pool), 1 - 0.05 / np.sqrt(k))
        odds = bounded / (1 - bounded)
        tasks = [
            (pool, odds, k, batch, request.objective, stream.child(at))
            for at in range(tasks_wanted)
        ]
        results = list(evaluator.runner.map(_draw, tasks, request.graph, evaluator.scorer))
        places, damage = (np.concatenate(part) for part in zip(*results, strict=True))
        elite = places[np.argsort(-damage.round(12), kind="stable")[: int(_ELITE * len(damage))]]
        ranks = np.arange(len(elite)) + 0.5
        votes = np.log(len(elite) / ranks)
        shares = np.bincount(elite.ravel(), np.repeat(votes / votes.sum(), k), len(pool))
        chances = chances + _PACE * (shares - chances)
        found += [pool[elite[0]], pool[np.argsort(-chances, kind="stable")[:k]]]
        board.advance(len(damage))
    return found[::-1][: _GENERATIONS + 10]


def _draw(
    graph: Graph, scorer: Scorer, task: tuple[Indices, Floats, int, int, Objective, Stream]
) -> tuple[Indices, Floats]:
    """Draw sets by Pareto sampling (Rosen, 1997); return their places in the pool and damage."""
    pool, odds, k, count, objective, stream = task
    uniform = stream.generator().random((count, len(pool)))
    keys = uniform / ((1 - uniform) * odds)
    places = np.sort(np.argpartition(keys, k - 1, axis=1)[:, :k], axis=1).astype(np.uint32)
    scores = score_sets(graph, scorer, pool[places], stream.child("runs").seeds(count)[:, None])
    return places, objective.damage(scores[:, 0])
