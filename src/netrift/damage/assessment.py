"""The reported figures for a node set: fresh-seed scores, both baselines and the verdict."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from netrift.communities.partition import Partition
from netrift.damage.evaluator import Evaluator
from netrift.damage.fates import FATES, community_fates
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, score_partition
from netrift.damage.statistics import Interval, beyond_chance
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices, Seeds
from netrift.runtime.seeds import Stream

FEWEST_RUNS = 3
_PARTITIONS_KEPT = 12
_RANDOM_SECONDS, _FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS = 2.0, 5, 99


@dataclass(frozen=True)
class Trials:
    """The fresh detections after one removal."""

    scores: Floats  # One row a run.
    fate_counts: NDArray[np.int64]  # For each reference community, its runs in each of FATES.
    partitions: list[Partition]  # Those of the first few runs.


def default_runs(cost: float) -> int:
    """Return 800 runs on the smallest graphs, falling to 3 as one detection's cost grows."""
    runs = min(800, 400 * (2.5e-5 / cost) ** 0.48)
    return max(FEWEST_RUNS, int(float(f"{runs:.1g}")))


def random_sets(graph: Graph, k: int, cost: float, stream: Stream) -> list[Indices]:
    """Draw the k-sets of a random baseline: fewer, the more nominal seconds one run costs."""
    affordable = _RANDOM_SECONDS / (default_runs(cost) * cost)
    count = int(np.clip(affordable, _FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS))
    generator = stream.generator()
    return [generator.choice(graph.node_count, k, False).astype(np.uint32) for _ in range(count)]


@dataclass(frozen=True)
class Assessor:
    """Measures sets on seeds that no search and no reference run uses; baselines are kept."""

    evaluator: Evaluator
    runs: int
    stream: Stream
    _random_means: dict[int, Floats] = field(default_factory=dict)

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

    def random_means(self, k: int) -> Floats:
        """Return the mean scores of random k-sets, one row a set, each over as many runs."""
        if k not in self._random_means:
            evaluator, stream = self.evaluator, self.stream.child("random removal", k)
            sets = random_sets(evaluator.graph, k, evaluator.cost, stream)
            seeds = stream.child("runs").seeds(len(sets) * self.runs).reshape(-1, self.runs)
            self._random_means[k] = evaluator.scores(sets, seeds, "Scoring random sets").mean(1)
        return self._random_means[k]

    def prepare(self, k: int) -> None:
        """Measure both baselines ahead of their use."""
        _ = self.no_removal, self.random_means(k)

    def intervals(self, scores: Floats) -> dict[str, Interval]:
        """Summarise rows of scores by objective."""
        objectives = self.evaluator.scorer.objectives
        return {each.key: Interval.of(scores[:, each.column]) for each in objectives}

    def beyond_chance(self, scores: Floats, k: int, objective: Objective) -> bool:
        found, nothing, random = (
            objective.sign * rows[:, objective.column]
            for rows in (scores, self.no_removal.scores, self.random_means(k))
        )
        return k > 0 and beyond_chance(float(found.mean()), nothing, random)

    def _trials(self, nodes: Indices, seeds: Seeds, label: str) -> Trials:
        evaluator = self.evaluator
        batch = evaluator.batch_size(8 * self.runs)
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
        np.array([score_partition(scorer, found) for found in partitions]),
        np.stack([(fates == fate).sum(axis=0) for fate in range(len(FATES))], axis=1),
        partitions[:kept],
    )
