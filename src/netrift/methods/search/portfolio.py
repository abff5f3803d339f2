"""The starting points that `search` can afford: published heuristics, or even every set."""

import math

import numpy as np

from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.methods.enumeration import Enumeration
from netrift.methods.heuristics import HEURISTICS, Heuristic
from netrift.methods.racing import race
from netrift.methods.request import Request
from netrift.runtime.arrays import Indices
from netrift.runtime.runner import SERIAL
from netrift.runtime.seeds import Stream

# Measured in detections, beside making a set: it has to be raced too.
_RACING_COST = 4
_FEWEST_RUNS_A_SET, _MOST_RUNS_A_SET, _SETS_KEPT = 3, 40, 4


def best_of_all_sets(request: Request, detections: float) -> tuple[list[Indices], float]:
    """Race every set if the budget allows; return the best few and what they cost.

    Nodes that do harm only together leave no trail for the other stages to follow.
    """
    pool, k = request.budget.choices, request.budget.k
    # The first test spares a count that could have a million digits.
    if min(k, len(pool) - k) > math.log2(detections + 1):
        return [], 0.0
    enumeration = Enumeration(pool, k)
    if _FEWEST_RUNS_A_SET * enumeration.size > detections:
        return [], 0.0
    sets = enumeration.sets(np.arange(enumeration.size))
    budget = min(detections, _MOST_RUNS_A_SET * len(sets))
    stream = request.stream.child("every set")
    standings = race(request.evaluator, sets, request.objective, stream, budget)
    return list(sets[standings.order[:_SETS_KEPT]]), standings.detections


def heuristic_sets(request: Request, detections: float) -> tuple[list[Indices], float]:
    """Run the cheapest heuristics that fit the budget; return their sets and what they cost.

    They get the seeds that they would get alone, so the search starts from those very sets.
    """
    evaluator, graph = request.evaluator, request.graph
    costs = {
        each: each.cost(graph, evaluator.detector, request.budget.k) / evaluator.cost + _RACING_COST
        for each in HEURISTICS.values()
    }
    tasks, spent = [], 0.0
    for each in sorted(costs, key=costs.__getitem__):
        if spent + costs[each] > detections:
            break
        tasks.append((each, request.objective, request.stream))
        spent += costs[each]
    shared = (graph, evaluator.scorer, request.budget)
    return list(evaluator.runner.map(_run, tasks, *shared)), spent


def _run(
    graph: Graph,
    scorer: Scorer,
    budget: Budget,
    task: tuple[Heuristic, Objective, Stream],
) -> Indices:
    heuristic, objective, stream = task
    return heuristic.run(Request(Evaluator(graph, scorer, SERIAL), budget, objective, stream)).nodes
