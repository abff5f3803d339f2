"""The reference partition of the intact graph."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.modularity import modularity
from netrift.communities.partition import Partition, best_partition, number_communities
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
    found = runner.map(_best_of, batches, graph, detector, label="Finding communities")
    return best_partition(found)


def runs_of_each(graph: Graph, detector: Detector, count: int, detections: float) -> int:
    """Each of `count` references gets the runs that `detect` makes, or fewer if those cost more."""
    return max(1, min(reference_runs(graph, detector), int(detections / count)))


def draw_references(
    graph: Graph, detector: Detector, stream: Stream, runner: Runner, count: int, detections: float
) -> list[Partition]:
    """Return `count` independent references, made from about `detections` in all."""
    runs = runs_of_each(graph, detector, count, detections)
    seeds = stream.child("references").seeds(count * runs).reshape(count, runs)
    return list(runner.map(_best_of, list(seeds), graph, detector, label="Drawing references"))


def _best_of(graph: Graph, detector: Detector, seeds: Seeds) -> Partition:
    return detector.best_of(graph, seeds)


def given_reference(graph: Graph, names: Sequence[Hashable], resolution: float) -> Partition:
    """Return the partition that the user gave as a community name for each node, or None.

    Its modularity is that of the graph among the labelled nodes. Counting the others, together or
    each alone, would measure how many labels are missing rather than how good the rest are.
    """
    labels, distinct = number_communities(names)
    given = Partition(labels, len(distinct), 0.0, distinct)
    labelled_only = np.where(given.labelled, labels, np.uint32(given.count))
    return replace(given, modularity=modularity(graph, labelled_only, given.count, resolution))
