"""The evaluator: scores batches of node sets on every core."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from netrift.communities.agreement import Agreement
from netrift.communities.detector import Detector
from netrift.communities.partition import Partition
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, agreement_sums, scores_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.runner import Runner

# Nominal seconds of one task: long enough to hide its overhead, short enough for Ctrl-C.
_SHORTEST_TASK, _LONGEST_TASK = 0.002, 0.1
_TASKS_WANTED = 8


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

    def scores(
        self, sets: Indices | Sequence[Indices], seeds: Seeds, label: str | None = None
    ) -> Floats:
        """Score equal-sized sets, giving an array of shape (sets, runs, COLUMNS).

        `seeds` is one row that all sets share, or a row for each set. A score depends on its set
        and seed alone, not on how the work is divided.
        """
        sets = np.sort(np.asarray(sets, np.uint32), axis=1)
        seeds = np.broadcast_to(seeds, (len(sets), seeds.shape[-1]))
        runs, batch = seeds.shape[1], self.batch_size(seeds.size)
        rows = max(1, batch // runs)
        blocks = [
            (slice(row, row + rows), slice(run, run + batch))
            for row, run in product(range(0, len(sets), rows), range(0, runs, batch))
        ]
        tasks = [(sets[block[0]], seeds[block]) for block in blocks]
        results = self.runner.map(agreement_sums, tasks, self.graph, self.scorer, label=label)
        sums = np.empty((*seeds.shape, len(Agreement._fields)))
        for block, result in zip(blocks, results, strict=True):
            sums[block] = result
        return scores_of(sums)

    def damage(
        self, sets: Indices | Sequence[Indices], seeds: Seeds, objective: Objective
    ) -> Floats:
        """Return one objective for each set and run, signed so that higher is more damage."""
        return objective.damage(self.scores(sets, seeds))
