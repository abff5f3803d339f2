"""What a node's place in the communities says about its damage, before any removal is tried."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.evaluator import Evaluator
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph
from netrift.properties.articulation import cut_off
from netrift.properties.betweenness import betweenness
from netrift.properties.membership import modularity_vitality
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Floats
from netrift.runtime.seeds import Stream

FIXED_COST = 3  # Detections' worth of time for one partition, besides betweenness.
_SMALLEST = np.finfo(float).tiny


class Predictors(NamedTuple):
    """Means over several partitions."""

    # A row for each predictor, scaled to a largest size of 1. The first five are shares of a node's
    # community: of the shortest paths inside it, of its edges, of its members that the node's loss
    # cuts off, of its edges that leave it from this node, and of its members. They are weighted by
    # the community's pairs, as suits ARI, and then again by its size, as suits NMI. The last is
    # `vitality`.
    rows: Floats
    vitality: Floats  # The modularity lost with a node, if the communities stay as they are.
    loads: Floats  # A node's share of its community's edges plus that of its shortest paths.


def predictors(
    evaluator: Evaluator, partitions: Sequence[Partition], detections: float, stream: Stream
) -> Predictors:
    seconds = max(detections / len(partitions) - FIXED_COST, 1) * evaluator.cost
    resolution = evaluator.detector.resolution
    tasks = [(each, seconds, resolution, stream.child(at)) for at, each in enumerate(partitions)]
    parts = evaluator.runner.map(_of_partition, tasks, evaluator.graph)
    means = sum(parts, np.zeros(1)) / len(partitions)
    rows = means[:-1] / np.maximum(np.abs(means[:-1]).max(axis=1, keepdims=True), _SMALLEST)
    return Predictors(rows, means[-2].copy(), means[-1].copy())


def _of_partition(graph: Graph, task: tuple[Partition, float, float, Stream]) -> Floats:
    partition, seconds, resolution, stream = task
    labels, sizes = partition.labels, partition.sizes[partition.labels].astype(float)
    inside = induced_subgraph(graph, np.arange(graph.node_count, dtype=np.uint32), labels)
    request = PropertyRequest(inside, seconds, stream)
    volumes = np.maximum(np.bincount(labels, graph.strengths), _SMALLEST)[labels]
    shares = [
        2 * betweenness(request).values / sizes**2,
        inside.strengths / volumes,
        cut_off(request) / sizes,
        np.maximum(graph.strengths - inside.strengths, 0) / volumes,
        1 / sizes,
    ]
    vitality = modularity_vitality(
        PropertyRequest(graph, communities=labels, resolution=resolution)
    )
    weighted = [share * sizes**power for power in (2, 1) for share in shares]
    loads = graph.strengths / volumes + shares[0]
    return np.array([*weighted, vitality, loads], np.float32)
