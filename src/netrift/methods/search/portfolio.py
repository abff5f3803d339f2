"""The sets that a search starts from: those of the published heuristics, or the best of all.

No heuristic is best on every network, so the search runs as many as it can afford (an algorithm
portfolio), and races their sets against its own.
"""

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

_RACING_COST = 4  # Detections charged to each heuristic for racing its set later.
_FEWEST_RUNS_A_SET, _MOST_RUNS_A_SET, _SETS_KEPT = 3, 40, 4


def best_of_all_sets(request: Request, detections: float) -> tuple[list[Indices], float]:
    """Race every k-set if `detections` allow it; return the best few and the detections spent.

    This finds nodes that do damage only together, which no stage that judges them singly can.
    """
    pool, k = request.budget.choices, request.budget.k
    # C(n, k) >= 2^min(k, n - k), which rules out most cases without computing a huge number.
    if min(k, len(pool) - k) > math.log2(detections + 1):
        return [], 0.0
    enumeration = Enumeration(pool, k)
    if _FEWEST_RUNS_A_SET * enumeration.size > detections:
        return [], 0.0
    sets = enumeration.sets(np.arange(enumeration.size))
    detections = min(detections, _MOST_RUNS_A_SET * len(sets))
    ranked, spent, _ = race(request, sets, request.stream.child("every set"), detections)
    return ranked[:_SETS_KEPT], spent


def heuristic_sets(request: Request, detections: float) -> tuple[list[Indices], float]:
    """Run the cheapest heuristics that fit in `detections`; return their sets and their cost.

    Each gets the seeds that it would get as a method of its own, and so gives the same set.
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
    return list(evaluator.runner.map(_run_heuristic, tasks, *shared)), spent


def _run_heuristic(
    graph: Graph, scorer: Scorer, budget: Budget, task: tuple[Heuristic, Objective, Stream]
) -> Indices:
    heuristic, objective, stream = task
    return heuristic.run(Request(Evaluator(graph, scorer, SERIAL), budget, objective, stream)).nodes
