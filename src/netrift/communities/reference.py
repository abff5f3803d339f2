"""The reference partition of the intact graph, and what to call its communities."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.modularity import modularity
from netrift.communities.partition import Partition, number_communities
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.labels import list_some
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
    """Return the partition that the user gave as a community name for each node."""
    labels, distinct = number_communities(names)
    quality = modularity(graph, labels, len(distinct), resolution)
    return Partition(labels, len(distinct), quality, distinct)


def find_community(partition: Partition, wanted: Hashable) -> int:
    """Return the community that `--community` names: by the user's label, or else by number."""
    names = [str(name) for name in partition.names or range(partition.count)]
    if str(wanted) not in names:
        hint = (
            f"`netrift detect` numbers them 0 to {partition.count - 1}"
            if partition.names is None
            else f"yours are {list_some(names)}"
        )
        raise NetriftError(f"--community: there is no community {str(wanted)!r}: {hint}")
    community = names.index(str(wanted))
    if partition.sizes[community] < 2:
        raise NetriftError(f"--community: {str(wanted)!r} has one member, so it cannot break up")
    return community


def community_caption(graph: Graph, partition: Partition, community: int) -> str:
    """Call a community by the user's label, else by its best-connected members."""
    if partition.names is not None:
        return str(partition.names[community])
    members = partition.members(community)
    top = members[np.argsort(-graph.strengths[members], kind="stable")[:2]]
    names = [
        (graph.names and graph.names[node]) or label
        for node, label in zip(top, graph.labels.texts(top), strict=True)
    ]
    return ", ".join(names) + (f" +{len(members) - 2:,}" if len(members) > 2 else "")
