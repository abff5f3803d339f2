"""The evaluator: scores batches of node sets on every core."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.overlay import References
from netrift.communities.partition import Partition
from netrift.communities.reference import draw_references
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, agreement_sums, damage_of_sets, score_sets, scores_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream

# Nominal seconds of one task: long enough to hide its overhead, short enough for Ctrl-C.
_SHORTEST_TASK, _LONGEST_TASK = 0.002, 0.1
_TASKS_WANTED = 8

type Sets = Indices | Sequence[Indices]
type _Task = tuple[Indices, Seeds, Objective | None]


@dataclass(frozen=True)
class Evaluator:
    graph: Graph
    scorer: Scorer
    runner: Runner

    @property
    def reference(self) -> Partition:
        return self.scorer.reference

    @property
    def detector(self) -> Detector:
        return self.scorer.detector

    @property
    def cost(self) -> float:
        """Nominal seconds of one detection."""
        return self.detector.cost(self.graph)

    def batch_size(self, detections: int) -> int:
        """Return how many of so many detections should make one task."""
        seconds = min(max(detections * self.cost / _TASKS_WANTED, _SHORTEST_TASK), _LONGEST_TASK)
        return max(1, int(seconds / self.cost))

    def draw_references(self, stream: Stream, count: int, detections: float) -> list[Partition]:
        return draw_references(self.graph, self.detector, stream, self.runner, count, detections)

    def against(self, references: Sequence[Partition]) -> Evaluator:
        """Return an evaluator whose NMI and ARI are means over `references`."""
        drawn = References.of(references, self.scorer.scored)
        return replace(self, scorer=replace(self.scorer, drawn=drawn))

    def scores(self, sets: Sets, seeds: Seeds, label: str | None = None) -> Floats:
        """Score equal-sized sets, giving an array of shape (sets, runs, COLUMNS).

        `seeds` is one row that all sets share, or a row for each set. A score depends on its set
        and seed alone, not on how the work is divided.
        """
        return self._gather(_mean, sets, seeds, label)

    def damage(self, sets: Sets, seeds: Seeds, objective: Objective) -> Floats:
        """Return one objective for each set and run, signed so that higher is more damage."""
        return self._gather(_mean, sets, seeds, objective=objective)

    def scores_by_reference(self, sets: Sets, seeds: Seeds, label: str | None = None) -> Floats:
        """Return an array of shape (sets, runs, distinct references, COLUMNS)."""
        return self._gather(_by_reference, sets, seeds, label)

    def _gather(
        self,
        function: Callable[[Graph, Scorer, _Task], Floats],
        sets: Sets,
        seeds: Seeds,
        label: str | None = None,
        objective: Objective | None = None,
    ) -> Floats:
        sets = np.sort(np.asarray(sets, np.uint32), axis=1)
        seeds = np.broadcast_to(seeds, (len(sets), seeds.shape[-1]))
        runs, batch = seeds.shape[1], self.batch_size(seeds.size)
        rows = max(1, batch // runs)
        tasks = [
            (sets[row : row + rows], seeds[row : row + rows, run : run + batch], objective)
            for row, run in product(range(0, len(sets), rows), range(0, runs, batch))
        ]
        results = self.runner.map(function, tasks, self.graph, self.scorer, label=label)
        # A task has whole rows or a part of one, so its results follow those of the one before.
        flat = np.concatenate([each.reshape(-1, *each.shape[2:]) for each in results])
        return flat.reshape(*seeds.shape, *flat.shape[1:])


def _mean(graph: Graph, scorer: Scorer, task: _Task) -> Floats:
    sets, seeds, objective = task
    if objective is None:
        return score_sets(graph, scorer, sets, seeds)
    return damage_of_sets(graph, scorer, objective, sets, seeds)


def _by_reference(graph: Graph, scorer: Scorer, task: _Task) -> Floats:
    return scores_of(agreement_sums(graph, scorer, *task[:2]))
