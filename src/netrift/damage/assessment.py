"""The reported figures for a node set: scores on fresh seeds and references, and both baselines.

Every loss meets the same seeds and references, so differences between losses are sharp.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from netrift.communities.partition import Partition
from netrift.damage.attribution import NodeTerm, agreement_by_community, linearise
from netrift.damage.baselines import cut_down_to, default_runs, random_effort, spread_over_more_sets
from netrift.damage.evaluator import Evaluator, Sets
from netrift.damage.fates import FATES, community_fates
from netrift.damage.moves import Moves, count_moves
from netrift.damage.objectives import ARI, Objective
from netrift.damage.precision import most_runs, reference_effort, runs_needed
from netrift.damage.scoring import Scorer, partition_sums, scores_of
from netrift.damage.statistics import crossed_samples
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices, Seeds, array_digest
from netrift.runtime.seeds import Stream

_PARTITIONS_KEPT = 12
_NOISE = "Measuring detector noise"


@dataclass(frozen=True)
class Trials:
    """The fresh detections after one removal."""

    scores: Floats  # One row a run: the mean over the references.
    by_reference: Floats  # Of shape (runs, distinct references, COLUMNS).
    fate_counts: NDArray[np.int64]  # For each reference community, its runs in each of FATES.
    moves: Moves
    agreement: Floats  # For each run, each reference community's part in ARI (see `attribution`).
    partitions: list[Partition]  # Those of the first few runs.

    @property
    def runs(self) -> int:
        return len(self.by_reference)

    def followed_by(self, other: Trials) -> Trials:
        return Trials(
            np.r_[self.scores, other.scores],
            np.r_[self.by_reference, other.by_reference],
            self.fate_counts + other.fate_counts,
            self.moves.plus(other.moves),
            np.r_[self.agreement, other.agreement],
            self.partitions + other.partitions,
        )


@dataclass(frozen=True, eq=False)
class Assessor:
    """Measures the damage to communities, on seeds and references that no search uses.

    Its *samples* are rows of scores that can be treated as independent, and whose spread covers
    both the runs and the references (see `crossed_samples`). Those of two sets are paired.
    """

    evaluator: Evaluator
    runs: int
    stream: Stream
    explains: bool = True  # Whether `no_removal` will be wanted, so that `intact` should share it.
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
        return self.first_seeds(self.runs)

    def first_seeds(self, count: int) -> Seeds:
        return self.stream.child("fresh").seeds(count)

    def usual(self, objective: Objective, nodes: Indices = NO_NODES) -> float:
        """Return a rough score for a loss, from a few runs: a point to linearise it at."""
        evaluator = self.evaluator
        runs = evaluator.detector.affordable(evaluator.graph, seconds=0.02, least=1, most=100)
        damage = evaluator.damage([nodes], self.stream.child("usual").seeds(runs), objective)
        return objective.sign * float(damage.mean())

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
        shared = (evaluator.graph, *self._by_community)
        parts = evaluator.runner.map(_run_trials, tasks, *shared, label=label)
        return reduce(Trials.followed_by, parts)

    @cached_property
    def _by_community(self) -> tuple[Scorer, NodeTerm]:
        """A scorer whose every atom lies in one reference community, and ARI's terms."""
        scorer = self.evaluator.scorer
        if scorer.drawn:
            scorer = replace(scorer, drawn=scorer.drawn.refined([scorer.reference], scorer.scored))
        return scorer, linearise(scorer, ARI, self.usual(ARI))

    @cached_property
    def no_removal(self) -> Trials:
        return self.trials(NO_NODES, _NOISE)

    @cached_property
    def _intact_by_reference(self) -> Floats:
        if self.explains:
            return self.no_removal.by_reference
        return np.asarray(self.evaluator.scores_by_reference([NO_NODES], self.seeds, _NOISE)[0])

    @cached_property
    def intact(self) -> Floats:
        """The samples with nothing removed."""
        return self.samples_of(self._intact_by_reference)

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
            before = evaluator.scorer.mean(self._intact_by_reference)[turns]
            self._random_means[key] = self.intact.mean(axis=0) + (after - before).mean(axis=1)
        return self._random_means[key]


def _run_trials(
    graph: Graph, scorer: Scorer, term: NodeTerm, task: tuple[Indices, Seeds, int]
) -> Trials:
    nodes, seeds, kept = task
    partitions = [scorer.detector.detect(graph, seed, nodes, paired=True) for seed in seeds]
    fates = community_fates(scorer, partitions)
    by_reference = scores_of(partition_sums(scorer, partitions))
    return Trials(
        scorer.mean(by_reference),
        by_reference,
        np.stack([(fates == fate).sum(axis=0) for fate in range(len(FATES))], axis=1),
        count_moves(graph, scorer, partitions),
        agreement_by_community(scorer, partitions, term),
        partitions[:kept],
    )
