"""Scoring node sets: remove, detect from scratch, compare with the references."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netrift.communities.agreement import Agreement
from netrift.communities.contingency import (
    Counts,
    match_rows,
    new_counts,
    pairs_together,
    split_atoms,
    sum_tables,
)
from netrift.communities.detector import Detector
from netrift.communities.multilevel import Variant, find_communities
from netrift.communities.overlay import Overlay, References
from netrift.communities.partition import Groups, Partition
from netrift.communities.workspace import Workspace, borrow_workspace
from netrift.damage.objectives import COHESION, COLUMNS, OBJECTIVES, Objective
from netrift.graph.adjacency import Adjacency
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices, Seeds
from netrift.runtime.kernel import kernel


class _Standard(NamedTuple):
    """What the kernels need of a Scorer."""

    overlay: Overlay
    modularity: float
    target_members: Indices
    counts_displaced: bool


@dataclass(frozen=True, eq=False)
class Scorer:
    """The partitions that damage is measured against, and the detector that measures it."""

    reference: Partition  # Names the communities, and defines the modularity drop and the target.
    detector: Detector
    scored: Flags  # The nodes that count in a comparison of partitions.
    target: int | None = None  # The community of `reference` under attack, if only one is.
    fixed: bool = False  # Whether `reference` is the truth, and not one of many about as good.
    drawn: References | None = None  # What NMI and ARI are averaged over, if not `reference`.
    counts_displaced: bool = False  # That takes longer, and no search needs it.

    @classmethod
    def of(cls, graph: Graph, reference: Partition, detector: Detector) -> Scorer:
        """Score the nodes that have an edge and a label.

        An isolated node is alone in every partition, which would pass for agreement.
        """
        scored = (graph.degrees > 0) & reference.labelled
        return cls(reference, detector, scored, fixed=reference.names is not None)

    @cached_property
    def own(self) -> References:
        """`reference` alone."""
        return References.of([self.reference], self.scored)

    @cached_property
    def scored_members(self) -> Groups:
        """The scored nodes of each community of `reference`."""
        reference = self.reference
        labels = np.where(self.scored, reference.labels, np.uint32(reference.count))
        return replace(reference, labels=labels).groups

    @property
    def references(self) -> References:
        return self.drawn or self.own

    @property
    def objectives(self) -> list[Objective]:
        return [*OBJECTIVES.values(), *([] if self.target is None else [COHESION])]

    @cached_property
    def standard(self) -> _Standard:
        members = NO_NODES if self.target is None else self.reference.members(self.target)
        overlay, modularity = self.references.overlay, self.reference.modularity
        return _Standard(overlay, modularity, members[self.scored[members]], self.counts_displaced)

    def mean(self, values: Floats, axis: int = -2) -> Floats:
        """Average over the references, which by default are the last axis but one of scores."""
        by_reference = zip(self.references.shares, np.moveaxis(values, axis, 0), strict=True)
        return np.asarray(sum(share * each for share, each in by_reference))


def score_sets(graph: Graph, scorer: Scorer, sets: Indices, seeds: Seeds) -> Floats:
    """Score each row of `sets` (sorted nodes) on its row of `seeds`, in this thread.

    The result has the shape (sets, runs, COLUMNS).
    """
    return scorer.mean(scores_of(agreement_sums(graph, scorer, sets, seeds)))


def damage_of_sets(
    graph: Graph, scorer: Scorer, objective: Objective, sets: Indices, seeds: Seeds
) -> Floats:
    """Do the same for one objective, signed so that higher is more damage."""
    agreement = Agreement(*np.moveaxis(agreement_sums(graph, scorer, sets, seeds), -1, 0))
    return objective.signed(scorer.mean(objective.compute(agreement), axis=-1))


def agreement_sums(graph: Graph, scorer: Scorer, sets: Indices, seeds: Seeds) -> Floats:
    """Return the fields of an Agreement for each set, seed and distinct reference."""
    detector, sums = scorer.detector, _new_sums(scorer, *seeds.shape)
    if detector.compiled:
        with borrow_workspace(graph) as work:
            _detect_and_compare(
                graph.adjacency,
                graph.strengths,
                detector.variant(paired=True),
                scorer.standard,
                np.require(sets, np.uint32, ["C", "W"]),
                np.require(seeds, np.uint64, ["C", "W"]),
                sums,
                new_counts(graph.node_count),
                work,
            )
    else:
        for (row, run), seed in np.ndenumerate(seeds):
            sums[row, run] = partition_sums(scorer, [detector.detect(graph, seed, sets[row])])[0]
    return sums


def partition_sums(scorer: Scorer, partitions: Sequence[Partition]) -> Floats:
    """Return the fields of an Agreement for each detected partition and distinct reference."""
    sums, counts = _new_sums(scorer, len(partitions)), new_counts(len(scorer.scored))
    for found, out in zip(partitions, sums, strict=True):
        _compare(scorer.standard, found.labels, found.count, found.modularity, counts, out)
    return sums


def scores_of(sums: Floats) -> Floats:
    """Turn the fields of an Agreement, on the last axis, into COLUMNS."""
    agreement = Agreement(*np.moveaxis(sums, -1, 0))
    return np.stack([each.compute(agreement) for each in COLUMNS], axis=-1)


def _new_sums(scorer: Scorer, *shape: int) -> Floats:
    return np.empty((*shape, len(scorer.references.distinct), len(Agreement._fields)))


@kernel
def _compare(
    standard: _Standard,
    labels: Indices,
    count: int,
    modularity: float,
    counts: Counts,
    sums: Floats,
) -> None:
    overlay = standard.overlay
    split_atoms(overlay, labels, count, counts)
    sum_tables(overlay, count, counts, sums)
    members = standard.target_members
    pairs, together = pairs_together(members, range(len(members)), labels, count, counts)
    for reference in range(len(sums)):
        out = sums[reference]
        out[0], out[12], out[13] = standard.modularity - modularity, pairs, together
        out[14] = (
            match_rows(overlay, reference, count, counts) if standard.counts_displaced else np.nan
        )


@kernel
def _detect_and_compare(
    graph: Adjacency,
    strengths: Floats,
    variant: Variant,
    standard: _Standard,
    sets: Indices,
    seeds: Seeds,
    sums: Floats,
    counts: Counts,
    work: Workspace,
) -> None:
    for row in range(seeds.shape[0]):
        for run in range(seeds.shape[1]):
            count, modularity = find_communities(
                graph, strengths, sets[row], variant, seeds[row, run], work
            )
            _compare(standard, work.labels, count, modularity, counts, sums[row, run])
