"""Improving NMI or ARI by generations of shattered sets, recombined community by community."""

import numpy as np

from netrift.damage.objectives import COHESION, Objective
from netrift.damage.scoring import Scorer, score_partitions
from netrift.graph.graph import Graph
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.recombination import Trial, community_agreements, recombine
from netrift.methods.search.reinsertion import reinsert
from netrift.methods.search.shatter import Recipe, shatter
from netrift.runtime.arrays import Flags, Indices, Seeds

SHATTER_COST = 2.0  # In detections.
_BROOD, _GENERATIONS_KEPT = 6, 3
_MOST_RUNS = 12


def breed(board: Leaderboard, detections: float, most_generations: int) -> list[Indices]:
    """Spend about `detections` and return the best k-sets met, best first."""
    request = board.request
    k, reference = request.budget.k, request.evaluator.reference
    generator = board.new_stream().generator()
    generations = int(np.clip(detections / (_BROOD * (SHATTER_COST + 1)), 1, most_generations))
    runs = int(np.clip(detections / (_BROOD * generations) - SHATTER_COST, 1, _MOST_RUNS))
    brood = int(np.clip(detections / (SHATTER_COST + runs), 2, _BROOD))
    recipes = _first_recipes(k, brood, generator)
    level = 0.5
    if board.leaders:
        recipes[-1] = board.leaders[0]
    recent: list[Trial] = []
    complete: list[Trial] = []
    resolution = float(np.sqrt(k))
    for generation in range(generations):
        trials = _try_recipes(board, recipes, runs, level)
        if generation:
            recent = [*recent, *trials][-_BROOD * _GENERATIONS_KEPT :]
        complete += [trial for trial in trials if len(trial.nodes) == k]
        complete.sort(key=lambda trial: -trial.damage)
        board.leaders = board.leaders or [complete[0].nodes]
        level = -complete[0].damage
        for recipe, trial in zip(recipes, trials, strict=True):
            if trial is complete[0] and isinstance(recipe, Recipe):
                resolution = min(recipe.resolution, 4.0 * k)
        parent = complete[0].nodes
        if request.objective != COHESION:
            child = recombine(reference, recent or trials, k)
            if len(child) >= k:
                parent = reinsert(request.graph, reference.labels, child, k)
        recipes = [parent, *(_mutation(parent, resolution, generator) for _ in range(brood - 1))]
    return [parent, *(trial.nodes for trial in complete[:8])]


def _first_recipes(k: int, count: int, generator: np.random.Generator) -> list[Recipe | Indices]:
    """Span the resolutions, since the best one depends on the graph."""
    resolutions = np.geomspace(2.0, max(8.0, k / 8), count - 1) * generator.uniform(0.8, 1.25)
    if count == 2:
        resolutions[0] = max(2.0, np.sqrt(k))
    pieces = [Recipe(k, float(each), 0.4, 1.0 + at % 2) for at, each in enumerate(resolutions)]
    return [Recipe(k, np.inf, 1.0, 1.0), *reversed(pieces)]


def _mutation(parent: Indices, resolution: float, generator: np.random.Generator) -> Recipe:
    """Vary the size too, so that recombination can move nodes between communities."""
    size = len(parent) if generator.random() < 0.4 else len(parent) * generator.lognormal(0, 0.25)
    return Recipe(
        size=max(1, round(size)),
        resolution=max(1.0, resolution * generator.lognormal(0, 0.8)),
        sparing=generator.uniform(0.0, 0.8),
        overshoot=1.0 if generator.random() < 0.5 else generator.uniform(1.2, 2.0),
        parent=parent,
    )


def _try_recipes(
    board: Leaderboard, recipes: list[Recipe | Indices], runs: int, level: float
) -> list[Trial]:
    request, stream = board.request, board.new_stream()
    evaluator = request.evaluator
    makers = stream.child("shatter").seeds(len(recipes))
    tasks = [
        (recipe, maker, stream.seeds(runs), request.objective, level)
        for recipe, maker in zip(recipes, makers, strict=True)
    ]
    trials = []
    for trial in evaluator.runner.map(
        _try_recipe, tasks, request.graph, evaluator.scorer, request.budget.allowed
    ):
        trials.append(trial)
        board.advance(SHATTER_COST + runs)
    return trials


def _try_recipe(
    graph: Graph,
    scorer: Scorer,
    allowed: Flags,
    task: tuple[Recipe | Indices, np.uint64, Seeds, Objective, float],
) -> Trial:
    recipe, maker, seeds, objective, level = task
    nodes = shatter(graph, scorer, allowed, recipe, maker) if isinstance(recipe, Recipe) else recipe
    nodes = nodes[: graph.node_count - 1]
    damage, agreements = 0.0, np.zeros(scorer.reference.count)
    for seed in seeds:
        found = scorer.detector.detect(graph, seed, nodes)
        damage += float(objective.damage(score_partitions(scorer, [found])[0]))
        agreements += community_agreements(scorer.reference, found, objective, level)
    return Trial(nodes, damage / len(seeds), agreements / len(seeds))
