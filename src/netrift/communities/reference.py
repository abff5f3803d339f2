"""The reference partition of the intact graph."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.modularity import modularity
from netrift.communities.partition import Partition, number_communities
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Seeds
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream


def reference_runs(graph: Graph, detector: Detector) -> int:
    return detector.affordable(graph, seconds=0.6, least=2, most=200)


def detect_reference(
    graph: Graph, detector: Detector, stream: Stream, runner: Runner, runs: int | None = None
) -> Partition:
    """Return the highest-modularity partition of several runs."""
    runs = runs or reference_runs(graph, detector)
    seeds = stream.child("reference").seeds(runs)
    step = detector.affordable(graph, seconds=0.02, least=1, most=runs)
    batches = [seeds[start : start + step] for start in range(0, runs, step)]
    return _best(runner.map(_best_of, batches, graph, detector, label="Finding communities"))


def _best_of(graph: Graph, detector: Detector, seeds: Seeds) -> Partition:
    return _best(detector.detect(graph, seed) for seed in seeds)


def _best(partitions: Iterable[Partition]) -> Partition:
    return max(partitions, key=lambda partition: round(partition.modularity, 12))


def given_reference(graph: Graph, names: Sequence[Hashable], resolution: float) -> Partition:
    """Return the partition that the user gave as a community name for each node, or None.

    Its modularity is that of the graph among the labelled nodes. Counting the others, together or
    each alone, would measure how many labels are missing rather than how good the rest are.
    """
    labels, distinct = number_communities(names)
    given = Partition(labels, len(distinct), 0.0, distinct)
    labelled_only = np.where(given.labelled, labels, np.uint32(given.count))
    return replace(given, modularity=modularity(graph, labelled_only, given.count, resolution))
