"""The reported figures for a node set: fresh-seed scores, both baselines and the verdict."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from netrift.communities.partition import Partition
from netrift.damage.baselines import Baselines
from netrift.damage.evaluator import Evaluator
from netrift.damage.fates import FATES, community_fates
from netrift.damage.scoring import Scorer, score_partitions
from netrift.damage.statistics import Interval
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices, Seeds
from netrift.runtime.seeds import Stream

_PARTITIONS_KEPT = 12


@dataclass(frozen=True)
class Trials:
    """The fresh detections after one removal."""

    scores: Floats  # One row a run.
    fate_counts: NDArray[np.int64]  # For each reference community, its runs in each of FATES.
    partitions: list[Partition]  # Those of the first few runs.


class Assessor(Baselines):
    """Measures the damage to communities, on seeds that no search and no reference run uses."""

    def __init__(self, evaluator: Evaluator, runs: int, stream: Stream) -> None:
        super().__init__(evaluator.graph, evaluator.cost, runs, stream)
        self.evaluator = evaluator

    @property
    def seeds(self) -> Seeds:
        return self.stream.child("fresh").seeds(self.runs)

    def scores(self, nodes: Indices) -> Floats:
        """Return a set's scores, one row a run."""
        scores: Floats = self.evaluator.scores([nodes], self.seeds, "Scoring on fresh seeds")[0]
        return scores

    def trials(self, nodes: Indices) -> Trials:
        """Return the same scores, with what became of the communities."""
        return self._trials(np.sort(nodes), self.seeds, "Scoring on fresh seeds")

    @cached_property
    def no_removal(self) -> Trials:
        seeds = self.stream.child("no removal").seeds(self.runs)
        return self._trials(NO_NODES, seeds, "Measuring detector noise")

    def intact(self) -> Floats:
        return self.no_removal.scores

    def _measure_random(self, sets: list[Indices], stream: Stream) -> Floats:
        seeds = stream.child("runs").seeds(len(sets) * self.runs).reshape(-1, self.runs)
        return self.evaluator.scores(sets, seeds, "Scoring random sets")

    def intervals(self, scores: Floats) -> dict[str, Interval]:
        """Summarise rows of scores by objective."""
        objectives = self.evaluator.scorer.objectives
        return {each.key: Interval.of(scores[:, each.column]) for each in objectives}

    def _trials(self, nodes: Indices, seeds: Seeds, label: str) -> Trials:
        evaluator = self.evaluator
        batch = evaluator.batch_size(8 * self.runs)  # Larger tasks than usual: each returns more.
        tasks = [
            (nodes, seeds[start : start + batch], max(0, _PARTITIONS_KEPT - start))
            for start in range(0, self.runs, batch)
        ]
        shared = (evaluator.graph, evaluator.scorer)
        parts = list(evaluator.runner.map(_run_trials, tasks, *shared, label=label))
        return Trials(
            np.concatenate([part.scores for part in parts]),
            np.sum([part.fate_counts for part in parts], axis=0),
            [partition for part in parts for partition in part.partitions],
        )


def _run_trials(graph: Graph, scorer: Scorer, task: tuple[Indices, Seeds, int]) -> Trials:
    nodes, seeds, kept = task
    partitions = [scorer.detector.detect(graph, seed, nodes) for seed in seeds]
    fates = np.array([community_fates(scorer.reference, found) for found in partitions])
    return Trials(
        score_partitions(scorer, partitions),
        np.stack([(fates == fate).sum(axis=0) for fate in range(len(FATES))], axis=1),
        partitions[:kept],
    )
