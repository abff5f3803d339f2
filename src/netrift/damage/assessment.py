"""The reported figures for a node set: scores on fresh seeds and references, and both baselines.

Every loss meets the same seeds and references, so differences between losses are sharp.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from netrift.communities.partition import Partition
from netrift.damage.baselines import cut_down_to, default_runs, random_effort, spread_over_more_sets
from netrift.damage.evaluator import Evaluator, Sets
from netrift.damage.fates import FATES, community_fates
from netrift.damage.objectives import Objective
from netrift.damage.precision import most_runs, reference_effort, runs_needed
from netrift.damage.scoring import Scorer, partition_sums, scores_of
from netrift.damage.statistics import crossed_samples
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices, Seeds, array_digest
from netrift.runtime.seeds import Stream

_PARTITIONS_KEPT = 12


@dataclass(frozen=True)
class Trials:
    """The fresh detections after one removal."""

    scores: Floats  # One row a run: the mean over the references.
    by_reference: Floats  # Of shape (runs, distinct references, COLUMNS).
    fate_counts: NDArray[np.int64]  # For each reference community, its runs in each of FATES.
    partitions: list[Partition]  # Those of the first few runs.

    @property
    def runs(self) -> int:
        return len(self.by_reference)


@dataclass(frozen=True, eq=False)
class Assessor:
    """Measures the damage to communities, on seeds and references that no search uses.

    Its *samples* are rows of scores that can be treated as independent, and whose spread covers
    both the runs and the references (see `crossed_samples`). Those of two sets are paired.
    """

    evaluator: Evaluator
    runs: int
    stream: Stream
    _random_means: dict[tuple[int, str], Floats] = field(default_factory=dict)

    @classmethod
    def with_fresh_references(cls, evaluator: Evaluator, runs: int, stream: Stream) -> Assessor:
        if not evaluator.scorer.fixed:
            effort = reference_effort(evaluator.cost, runs)
            evaluator = evaluator.against(evaluator.draw_references(stream, *effort))
        scorer = replace(evaluator.scorer, counts_displaced=True)
        return cls(replace(evaluator, scorer=scorer), runs, stream)

    def precise_for(self, nodes: Indices, objective: Objective) -> Assessor:
        """Return an assessor with as many more runs as this set's excess needs."""
        evaluator = self.evaluator
        if self.runs >= most_runs(evaluator.cost):
            return self
        seeds = self.stream.child("pilot").seeds(self.runs)
        after, before = (evaluator.damage([it], seeds, objective)[0] for it in (nodes, NO_NODES))
        runs = runs_needed(after - before, objective.digits, evaluator.cost)
        return self if runs <= self.runs else Assessor(evaluator, runs, self.stream)

    @property
    def seeds(self) -> Seeds:
        return self.stream.child("fresh").seeds(self.runs)

    def samples(self, sets: Sets, runs: int | None = None, label: str | None = None) -> Floats:
        """Return the samples of equal-sized sets, from all the runs or the first few."""
        found = self.evaluator.scores_by_reference(sets, self.seeds[:runs], label)
        return np.array([self.samples_of(each) for each in found])

    def samples_of(self, by_reference: Floats) -> Floats:
        return crossed_samples(by_reference, self.evaluator.scorer.references.drawn)

    def trials(self, nodes: Indices, label: str = "Scoring on fresh seeds") -> Trials:
        """Score a set, and see what became of the communities."""
        evaluator, seeds = self.evaluator, self.seeds
        batch = evaluator.batch_size(2 * self.runs)  # Larger tasks than usual: each returns more.
        tasks = [
            (np.sort(nodes), seeds[start : start + batch], max(0, _PARTITIONS_KEPT - start))
            for start in range(0, self.runs, batch)
        ]
        shared = (evaluator.graph, evaluator.scorer)
        parts = list(evaluator.runner.map(_run_trials, tasks, *shared, label=label))
        return Trials(
            np.concatenate([part.scores for part in parts]),
            np.concatenate([part.by_reference for part in parts]),
            np.sum([part.fate_counts for part in parts], axis=0),
            [partition for part in parts for partition in part.partitions],
        )

    @cached_property
    def no_removal(self) -> Trials:
        return self.trials(NO_NODES, "Measuring detector noise")

    @cached_property
    def intact(self) -> Floats:
        """The samples with nothing removed."""
        return self.samples_of(self.no_removal.by_reference)

    def random_means(self, budget: Budget, most_detections: float = math.inf) -> Floats:
        """Return the mean scores of random losses within a budget, one row a set.

        If each has only a few of the seeds, they take turns, and each is corrected for how lucky
        its seeds were with nothing removed.
        """
        key, evaluator = (budget.k, array_digest(budget.allowed)), self.evaluator
        if key not in self._random_means:
            usual = min(self.runs, default_runs(evaluator.cost))
            count, runs = spread_over_more_sets(*random_effort(evaluator.cost, usual))
            count, runs = cut_down_to(most_detections, count, runs)
            generator = self.stream.child("random removal", budget.k).generator()
            sets = budget.random_sets(evaluator.graph, count, generator)
            turns = np.arange(count * runs).reshape(count, runs) % self.runs
            after = evaluator.scores(sets, self.seeds[turns], "Scoring random sets")
            before = self.no_removal.scores[turns]
            self._random_means[key] = self.intact.mean(axis=0) + (after - before).mean(axis=1)
        return self._random_means[key]


def _run_trials(graph: Graph, scorer: Scorer, task: tuple[Indices, Seeds, int]) -> Trials:
    nodes, seeds, kept = task
    partitions = [scorer.detector.detect(graph, seed, nodes, paired=True) for seed in seeds]
    fates = community_fates(scorer, partitions)
    by_reference = scores_of(partition_sums(scorer, partitions))
    return Trials(
        scorer.mean(by_reference),
        by_reference,
        np.stack([(fates == fate).sum(axis=0) for fate in range(len(FATES))], axis=1),
        partitions[:kept],
    )
