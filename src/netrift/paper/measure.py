"""Everything that the study measures on one network."""

from dataclasses import dataclass
from functools import partial
from math import comb
from typing import Any

import numpy as np

from netrift.api.steps.comparison import Comparison
from netrift.api.steps.named_methods import name_methods
from netrift.api.steps.study import Study
from netrift.api.validate import make_task
from netrift.damage.baselines import RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import Interval
from netrift.graph.budget import Budget, parse_size
from netrift.graph.graph import Graph
from netrift.methods.exhaustive import MOST_SETS
from netrift.methods.heuristics import Heuristic
from netrift.paper.networks import numbering
from netrift.paper.published import FINDINGS, NETWORKS, PAPER_LINK_SCORES, Network
from netrift.results.compare import CompareData, Outcome
from netrift.runtime.arrays import Floats, Indices, array_digest
from netrift.runtime.checkpoint import Checkpoint
from netrift.tasks.catalog import TASKS

SMALL_BUDGETS, LARGE_BUDGETS = (1, 2, 3, 4, 5), ("1%", "2%", "3%", "4%", "5%")
SEARCH, EXHAUSTIVE, PAPER_SET = "search", "exhaustive", "the paper's set"
_QUICK_SETS = 10**6


@dataclass(frozen=True)
class Measured:
    name: str
    heuristics: CompareData  # All 40, at every budget.
    others: dict[tuple[str, str], Outcome]  # By objective and SEARCH, EXHAUSTIVE or PAPER_SET.
    numbering: Indices | None
    tasks: list[dict[str, Any]]  # A row for each task, objective, method and budget.
    link_scores: dict[str, Floats]  # F1 and AUC on the whole network, a row for each split.

    @property
    def network(self) -> Network:
        return NETWORKS[self.name]

    @property
    def graph(self) -> Graph:
        return self.heuristics.graph

    @property
    def k(self) -> int:
        return self.heuristics.budgets[-1]

    def damage(self, objective: str, method: str) -> Floats:
        """Return a score's samples at the largest budget, signed so that higher is more damage."""
        if other := self.others.get((objective, method)):
            return OBJECTIVES[objective].damage(other.scores)
        return self.heuristics.damage(objective, method, self.k)

    def score(self, objective: str, method: str) -> Interval:
        if method == RANDOM_REMOVAL:
            return self.heuristics.random_losses(self.k).interval(OBJECTIVES[objective])
        return Interval.of(OBJECTIVES[objective].sign * self.damage(objective, method))

    def best(self, objective: str, methods: list[str]) -> str:
        """Pick on other runs than those that `damage` and `score` report."""

        def damage(method: str) -> float:
            others, heuristics = self.others, self.heuristics.outcomes
            outcome = others.get((objective, method)) or heuristics[objective, method, self.k]
            return round(float(OBJECTIVES[objective].damage(outcome.selection)), 12)

        return methods[0] if len(methods) == 1 else max(methods, key=damage)


def task_heuristic(objective: str) -> str:
    """Return the heuristic that Figures 7 and 8 use for an objective."""
    return Heuristic(FINDINGS[objective].task_by, FINDINGS[objective].community_by).name


def measure_network(
    name: str, study: Study, checkpoint: Checkpoint, quick: bool, effort: str | None
) -> Measured:
    graph, objectives = study.graph, list(FINDINGS)
    asked = LARGE_BUDGETS if NETWORKS[name].large else SMALL_BUDGETS
    budgets = sorted({parse_size(each, graph, f"k for {name}") for each in asked})
    comparison = Comparison(study, Budget.among_all(graph, budgets[-1]), checkpoint)
    sets = 0 if NETWORKS[name].large else comb(graph.node_count, budgets[-1])
    methods = [EXHAUSTIVE] * (0 < sets <= (_QUICK_SETS if quick else MOST_SETS)) + [SEARCH]
    leaders = comparison.run(name_methods(methods, effort=effort), budgets[-1:], objectives)
    others = {key[:2]: outcome for key, outcome in leaders.outcomes.items()}
    heuristics = comparison.run(name_methods(["paper"]), budgets, objectives)
    nodes = numbering(name, graph)
    if nodes is not None:
        for objective, findings in FINDINGS.items():
            others[objective, PAPER_SET] = comparison.outcome(
                nodes[list(findings.optima[name].nodes)]
            )
    chosen = {
        (objective, method, k): heuristics.outcomes[objective, method, k].nodes
        for objective in objectives
        for method in [task_heuristic(objective)]
        for k in sorted({*budgets[::2], budgets[-1]})
    } | {(goal, SEARCH, budgets[-1]): others[goal, SEARCH].nodes for goal in objectives}
    tasks = [row for task in TASKS for row in _task_rows(comparison, task, chosen)]
    link_scores = {
        score: np.array(
            comparison.remember(f"link score/{score}", partial(_predict_links, study, score))
        )
        for score in PAPER_LINK_SCORES
    }
    return Measured(name, heuristics, others, nodes, tasks, link_scores)


def _task_rows(
    comparison: Comparison, task: str, chosen: dict[tuple[str, str, int], Indices]
) -> list[dict[str, Any]]:
    # A task that is not fitted keeps the paper's settings.
    validator = comparison.study.validator(make_task(task))

    def figures(nodes: Indices) -> dict[str, Any]:
        found = validator.validate(nodes)
        notes = found.notes
        if found.inconclusive:
            title = validator.task.title
            notes = [
                *notes,
                f"With the paper's settings, {title} says nothing: {found.inconclusive}.",
            ]
        return found.figures() | {"notes": notes, "runs": validator.runs}

    # Older checkpoints hold unpaired figures and their verdicts, under keys without "paired".
    return [
        {"task": task, "objective": objective, "method": method, "k": k}
        | comparison.remember(
            f"paired {task}/{array_digest(np.sort(nodes))}", partial(figures, nodes)
        )
        for (objective, method, k), nodes in chosen.items()
    ]


def _predict_links(study: Study, score: str) -> Any:
    return study.validator(make_task("link-prediction", link_score=score)).before.tolist()
