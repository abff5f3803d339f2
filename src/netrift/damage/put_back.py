"""What each removed node contributes: the damage that goes when it is put back."""

from dataclasses import dataclass

import numpy as np

from netrift.communities.modularity import community_weights
from netrift.communities.partition import Partition
from netrift.damage.assessment import Assessor, Trials
from netrift.damage.baselines import default_runs
from netrift.damage.fates import MERGED, community_fates
from netrift.damage.objectives import COHESION, MODULARITY, Objective
from netrift.damage.statistics import Interval
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Flags, Floats, Indices, Integers

# Putting each node back costs a detection a node and run; these bound when it is measured.
_ALWAYS_MEASURED, _MOST_MEASURED, _MEASURING_SECONDS = 10, 100, 3.0
_SHARPENING_SECONDS = 1.0  # If there is time to spare, it buys more runs.


@dataclass(frozen=True)
class PutBack:
    """For each removed node, the damage that goes when it alone is put back."""

    means: Floats
    intervals: list[Interval] | None  # None if the means are estimates.


def put_back(
    assessor: Assessor, nodes: Indices, trials: Trials, objective: Objective, estimate: bool = False
) -> PutBack:
    evaluator, k = assessor.evaluator, len(nodes)
    if k == 0:
        return PutBack(np.empty(0), [])
    runs = min(assessor.runs, default_runs(evaluator.cost))
    affordable = min(_MOST_MEASURED, _MEASURING_SECONDS / (runs * evaluator.cost))
    if estimate or k > max(_ALWAYS_MEASURED, affordable):
        return PutBack(_estimate_put_back(assessor, nodes, trials, objective), None)
    sets = [np.delete(nodes, place) for place in range(k)]
    runs = int(np.clip(_SHARPENING_SECONDS / (k * evaluator.cost), runs, assessor.runs))
    whole = assessor.samples_of(trials.by_reference[:runs])
    losses = objective.difference(whole, assessor.samples(sets, runs, "Putting each node back"))
    return PutBack(losses.mean(axis=1), [Interval.of(row) for row in losses])


def _estimate_put_back(
    assessor: Assessor, nodes: Indices, trials: Trials, objective: Objective
) -> Floats:
    """Estimate from the fresh partitions, held fixed.

    For modularity this is the rise in Q when the node joins its best community. The other scores
    barely move while a partition is fixed, so the damage beyond noise is shared out in proportion
    to the links by which each node would rejoin separated parts of its community, or hold it
    together where it has merged with another.
    """
    evaluator, partitions = assessor.evaluator, trials.partitions[:3]
    graph, reference = evaluator.graph, evaluator.reference
    if objective == MODULARITY:
        resolution = evaluator.detector.resolution
        rises = [_modularity_rise(graph, nodes, found, resolution) for found in partitions]
        return np.asarray(np.mean(rises, axis=0))
    # A community that is swallowed whole keeps its cohesion.
    merges = (community_fates(evaluator.scorer, partitions) == MERGED) & (objective != COHESION)
    links = evaluator.scorer.scored[nodes] * sum(
        _rejoining_links(graph, nodes, reference, found, merged[reference.labels[nodes]])
        for found, merged in zip(partitions, merges, strict=True)
    )
    if objective == COHESION:  # Links that hold other communities together do not count.
        links = links * (reference.labels[nodes] == evaluator.scorer.target)
    after = assessor.samples_of(trials.by_reference)
    excess = float(objective.difference(after, assessor.intact).mean())
    return np.asarray(links * max(0.0, excess) / (np.sum(links) or 1.0))


def _links_by_community(
    graph: Graph, nodes: Indices, found: Partition, within: Partition | None = None
) -> tuple[Integers, Integers, Floats]:
    """Return (place in `nodes`, detected community, weight) for the links to survivors."""
    offsets, neighbours, weights, _ = graph.adjacency
    degrees = graph.degrees[nodes].astype(np.int64)
    places = np.repeat(np.arange(len(nodes)), degrees)
    edges = np.arange(len(places)) + (offsets[nodes] - (np.cumsum(degrees) - degrees))[places]
    kept = found.labels[neighbours[edges]] < found.count
    if within is not None:
        kept &= within.labels[neighbours[edges]] == within.labels[nodes][places]
    places, edges = places[kept], edges[kept]
    cells, cell = np.unique(
        places * found.count + found.labels[neighbours[edges]], return_inverse=True
    )
    sums = np.bincount(cell, weights[edges] if graph.weighted else None).astype(np.float64)
    return cells // found.count, cells % found.count, sums


def _rejoining_links(
    graph: Graph, nodes: Indices, reference: Partition, found: Partition, merged: Flags
) -> Floats:
    """A link to the largest part rejoins nothing, and counts only if its community `merged`."""
    places, _, sums = _links_by_community(graph, nodes, found, reference)
    largest = np.zeros(len(nodes))
    np.maximum.at(largest, places, sums)
    return np.asarray(np.bincount(places, sums, len(nodes)) - largest * ~merged)


def _modularity_rise(graph: Graph, nodes: Indices, found: Partition, resolution: float) -> Floats:
    inside, volumes = community_weights(graph, found.labels, found.count)
    places, communities, sums = _links_by_community(graph, nodes, found)
    strengths = np.bincount(places, sums, len(nodes))
    totals = volumes.sum() + 2 * strengths
    totals[totals == 0] = 1.0
    grown = volumes[communities] + sums
    growth = np.bincount(places, grown**2 - volumes[communities] ** 2, len(nodes))
    squares = (volumes**2).sum() + growth + strengths**2
    alone = inside.sum() / totals - resolution * squares / totals**2
    joining = np.zeros(len(nodes))
    gains = 2 * (sums - resolution * grown * (strengths / totals)[places]) / totals[places]
    np.maximum.at(joining, places, gains)
    return np.asarray(alone + joining - found.modularity)
