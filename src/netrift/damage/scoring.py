"""Scoring node sets: remove, detect from scratch, compare with the reference."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from netrift.communities.agreement import Agreement, Counters, sum_table
from netrift.communities.detector import Detector
from netrift.communities.louvain import louvain
from netrift.communities.partition import Groups, Partition
from netrift.communities.workspace import Workspace, borrow_workspace
from netrift.damage.objectives import COHESION, COLUMNS, OBJECTIVES, Objective
from netrift.graph.adjacency import Adjacency
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.kernel import kernel


@dataclass(frozen=True, eq=False)
class Scorer:
    """The partition that damage is measured against, and the detector that measures it."""

    reference: Partition
    detector: Detector
    target: int | None = None  # The reference community under attack, if only one is.

    @property
    def objectives(self) -> list[Objective]:
        return [*OBJECTIVES.values(), *([] if self.target is None else [COHESION])]

    @property
    def for_kernels(self) -> tuple[Groups, float, int]:
        target = -1 if self.target is None else self.target
        return self.reference.groups, self.reference.modularity, target


def score_sets(graph: Graph, scorer: Scorer, sets: Indices, seeds: Seeds) -> Floats:
    """Score each row of `sets` (sorted nodes) on its row of `seeds`, in this thread.

    The result has the shape (sets, runs, COLUMNS).
    """
    return scores_of(agreement_sums(graph, scorer, (sets, seeds)))


def agreement_sums(graph: Graph, scorer: Scorer, task: tuple[Indices, Seeds]) -> Floats:
    """Return the fields of an Agreement for each set and seed."""
    sets, seeds = task
    detector, sums = scorer.detector, np.empty((*seeds.shape, len(Agreement._fields)))
    if detector.compiled:
        with borrow_workspace(graph) as work:
            _compare_with_louvain(
                graph.adjacency,
                graph.strengths,
                detector.resolution,
                scorer.for_kernels,
                np.require(sets, np.uint32, ["C", "W"]),
                np.require(seeds, np.uint64, ["C", "W"]),
                sums,
                work,
            )
    else:
        for (row, run), seed in np.ndenumerate(seeds):
            sums[row, run] = _sums(scorer, detector.detect(graph, seed, sets[row]))
    return sums


def score_partitions(scorer: Scorer, partitions: Sequence[Partition]) -> Floats:
    """Return a row of COLUMNS scores for each detected partition."""
    return scores_of(np.array([_sums(scorer, found) for found in partitions]))


def new_counters(found: Partition) -> Counters:
    return Counters(*np.empty((3, found.count + 1), np.uint32))


def scores_of(sums: Floats) -> Floats:
    agreement = Agreement(*sums.T)
    return np.array([each.compute(agreement) for each in COLUMNS]).T.copy()


def _sums(scorer: Scorer, found: Partition) -> Floats:
    sums, counters = np.empty(len(Agreement._fields)), new_counters(found)
    _compare(scorer.for_kernels, found.labels, found.count, found.modularity, counters, sums)
    return sums


@kernel
def _compare(
    reference: tuple[Groups, float, int],
    labels: Indices,
    count: int,
    modularity: float,
    counters: Counters,
    sums: Floats,
) -> None:
    groups, reference_modularity, target = reference
    sums[0] = reference_modularity - modularity
    sum_table(groups, target, labels, count, counters, sums)


@kernel
def _compare_with_louvain(
    graph: Adjacency,
    strengths: Floats,
    resolution: float,
    reference: tuple[Groups, float, int],
    sets: Indices,
    seeds: Seeds,
    sums: Floats,
    work: Workspace,
) -> None:
    counters = Counters(work.queue, work.next_queue, work.touched)
    for row in range(seeds.shape[0]):
        for run in range(seeds.shape[1]):
            count, modularity = louvain(
                graph, strengths, sets[row], resolution, seeds[row, run], work
            )
            _compare(reference, work.labels, count, modularity, counters, sums[row, run])
