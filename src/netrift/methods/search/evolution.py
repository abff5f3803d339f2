"""Lowering NMI, ARI or cohesion by an evolutionary search over shattered sets.

The best settings for `shatter` depend on the network, so they are found by trial. A generation
makes a few sets and scores them. The best parts of recent sets are joined into a parent
(`recombination`), and the next generation is that parent and mutations of it. For cohesion, which
concerns one community, the parent is simply the best set. The constants are rough choices.
"""

import numpy as np

from netrift.damage.attribution import agreement_by_community, linearise
from netrift.damage.objectives import COHESION, Objective
from netrift.damage.scoring import Scorer, partition_sums, scores_of
from netrift.graph.graph import Graph
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.recombination import Trial, recombine
from netrift.methods.search.reinsertion import reinsert
from netrift.methods.search.shatter import ShatterPlan, shatter
from netrift.runtime.arrays import Flags, Indices, Seeds

SHATTER_COST = 2.0  # Making one set takes about as long as this many detections.
POPULATION = 6  # The sets in a generation, if the budget allows.
_GENERATIONS_KEPT = 3  # Recombination draws on this many.
_MOST_RUNS = 12  # Detections for scoring one set.
_SETS_RETURNED = 8

type _Member = ShatterPlan | Indices  # Of a generation: a plan for a set, or a finished set.


def evolve(board: Leaderboard, detections: float, most_generations: int) -> list[Indices]:
    """Spend about `detections`; return the last parent and then the best k-sets that were scored.

    Mutations vary around the resolution that made the best set. That is capped at 4k, since the
    best plan's may be infinite.
    """
    request = board.request
    k, reference = request.budget.k, request.evaluator.reference
    generator = board.new_stream().generator()
    generations = int(np.clip(detections / (POPULATION * (SHATTER_COST + 1)), 1, most_generations))
    runs = int(np.clip(detections / (POPULATION * generations) - SHATTER_COST, 1, _MOST_RUNS))
    size = int(np.clip(detections / (SHATTER_COST + runs), 2, POPULATION))
    plans = _first_plans(k, size, generator)
    score = 0.5  # The best score so far, where the objective is linearised. At first a guess.
    if board.leaders:
        plans[-1] = board.leaders[0]
    recent: list[Trial] = []
    full_size: list[Trial] = []  # The trials with exactly k nodes, best first.
    resolution = float(np.sqrt(k))
    for generation in range(generations):
        trials = _try_plans(board, plans, runs, score)
        if generation:  # The first was linearised at the guess, so it does not compare with these.
            recent = [*recent, *trials][-POPULATION * _GENERATIONS_KEPT :]
        full_size += [trial for trial in trials if len(trial.nodes) == k]
        full_size.sort(key=lambda trial: -trial.damage)
        board.leaders = board.leaders or [full_size[0].nodes]
        score = max(0.0, -full_size[0].damage)
        for plan, trial in zip(plans, trials, strict=True):
            if trial is full_size[0] and isinstance(plan, ShatterPlan):
                resolution = min(plan.resolution, 4.0 * k)
        parent = full_size[0].nodes
        if request.objective != COHESION:
            child = recombine(reference, recent or trials, k)
            if len(child) >= k:
                parent = reinsert(request.graph, reference.labels, child, k)
        plans = [parent, *(_mutation(parent, resolution, generator) for _ in range(size - 1))]
    return [parent, *(trial.nodes for trial in full_size[:_SETS_RETURNED])]


def _first_plans(k: int, count: int, generator: np.random.Generator) -> list[_Member]:
    """Spread the first generation over the resolutions, with every other plan overshooting.

    One plan cuts communities into single nodes. If there is only one more, it takes a middling
    resolution.
    """
    resolutions = np.geomspace(2.0, max(8.0, k / 8), count - 1) * generator.uniform(0.8, 1.25)
    if count == 2:
        resolutions[0] = max(2.0, np.sqrt(k))
    plans = [ShatterPlan(k, float(each), 0.4, 1.0 + at % 2) for at, each in enumerate(resolutions)]
    return [ShatterPlan(k, np.inf, boundary_penalty=1.0), *reversed(plans)]


def _mutation(parent: Indices, resolution: float, generator: np.random.Generator) -> ShatterPlan:
    """Return a plan that builds on `parent`, with random settings.

    Most vary the size too, so that recombination can move nodes from one community to another.
    """
    size = len(parent) if generator.random() < 0.4 else len(parent) * generator.lognormal(0, 0.25)
    return ShatterPlan(
        size=max(1, round(size)),
        resolution=max(1.0, resolution * generator.lognormal(0, 0.8)),
        boundary_penalty=generator.uniform(0.0, 0.8),
        overshoot=1.0 if generator.random() < 0.5 else generator.uniform(1.2, 2.0),
        parent=parent,
    )


def _try_plans(board: Leaderboard, plans: list[_Member], runs: int, score: float) -> list[Trial]:
    """Make each plan's set and score it with `runs` detections, on the same seeds for all."""
    request, stream = board.request, board.new_stream()
    evaluator = request.evaluator
    shatter_seeds = stream.child("shatter").seeds(len(plans))
    tasks = [
        (plan, seed, stream.seeds(runs), request.objective, score)
        for plan, seed in zip(plans, shatter_seeds, strict=True)
    ]
    shared, trials = (request.graph, evaluator.scorer, request.budget.allowed), []
    for trial in evaluator.runner.map(_try_plan, tasks, *shared):
        trials.append(trial)
        board.advance(SHATTER_COST + runs)
    return trials


def _try_plan(
    graph: Graph,
    scorer: Scorer,
    allowed: Flags,
    task: tuple[_Member, np.uint64, Seeds, Objective, float],
) -> Trial:
    plan, seed, run_seeds, objective, score = task
    nodes = shatter(graph, scorer, allowed, plan, seed) if isinstance(plan, ShatterPlan) else plan
    nodes = nodes[: graph.node_count - 1]  # A mutation may ask for every node, but one must stay.
    found = [scorer.detector.detect(graph, run_seed, nodes, paired=True) for run_seed in run_seeds]
    damage = objective.damage(scorer.mean(scores_of(partition_sums(scorer, found))))
    agreements = agreement_by_community(scorer, found, linearise(scorer, objective, score))
    return Trial(nodes, float(damage.mean()), agreements.mean(axis=0))
