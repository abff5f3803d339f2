"""Scoring node sets: remove, detect from scratch, compare with the reference."""

from dataclasses import dataclass

import numpy as np

from netrift.communities.agreement import Counters, agreement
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
    """What damage is measured against, and with."""

    reference: Partition
    detector: Detector
    target: int | None = None  # The reference community under attack, if only one is.

    @property
    def objectives(self) -> list[Objective]:
        return [*OBJECTIVES.values(), *([] if self.target is None else [COHESION])]


def score_sets(graph: Graph, scorer: Scorer, sets: Indices, seeds: Seeds) -> Floats:
    """Score each row of `sets` (sorted nodes) on its row of `seeds`, in this thread.

    The result has the shape (sets, runs, COLUMNS).
    """
    scores = np.empty((*seeds.shape, COLUMNS))
    reference, detector = scorer.reference, scorer.detector
    if not detector.compiled:
        for (row, run), seed in np.ndenumerate(seeds):
            found = detector.detect(graph, seed, sets[row])
            scores[row, run] = score_partition(scorer, found)
        return scores
    with borrow_workspace(graph) as work:
        _score_with_louvain(
            graph.adjacency,
            graph.strengths,
            detector.resolution,
            (reference.groups, reference.modularity, _target(scorer)),
            np.require(sets, np.uint32, ["C", "W"]),
            np.require(seeds, np.uint64, ["C", "W"]),
            scores,
            work,
        )
    return scores


def score_partition(scorer: Scorer, found: Partition) -> Floats:
    """Return the COLUMNS scores of one detected partition."""
    scores = np.empty(COLUMNS)
    reference = (scorer.reference.groups, scorer.reference.modularity, _target(scorer))
    _compare(reference, found.labels, found.count, found.modularity, new_counters(found), scores)
    return scores


def new_counters(found: Partition) -> Counters:
    return Counters(*np.empty((3, found.count + 1), np.uint32))


def _target(scorer: Scorer) -> int:
    return -1 if scorer.target is None else scorer.target


@kernel
def _compare(
    reference: tuple[Groups, float, int],
    labels: Indices,
    count: int,
    quality: float,
    counters: Counters,
    scores: Floats,
) -> None:
    groups, reference_quality, target = reference
    scores[0] = reference_quality - quality
    scores[1], scores[2], scores[3] = agreement(groups, target, labels, count, counters)


@kernel
def _score_with_louvain(
    graph: Adjacency,
    strengths: Floats,
    resolution: float,
    reference: tuple[Groups, float, int],
    sets: Indices,
    seeds: Seeds,
    scores: Floats,
    work: Workspace,
) -> None:
    counters = Counters(work.queue, work.next_queue, work.touched)
    for row in range(seeds.shape[0]):
        for run in range(seeds.shape[1]):
            count, quality = louvain(graph, strengths, sets[row], resolution, seeds[row, run], work)
            _compare(reference, work.labels, count, quality, counters, scores[row, run])
