"""Which nodes to search from: all of them where that is affordable, else a sample.

The sample is drawn in each component, so the small ones stay exact.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.properties.request import Measurement, PropertyRequest, sweep_seconds
from netrift.runtime.arrays import Floats, Indices, Integers

FEWEST_SOURCES, MOST_SOURCES = 16, 2048  # In a sample, whatever the budget.
# A task returns a value for every node, so it is given more nominal seconds than a detection's.
_SHORTEST_TASK, _LONGEST_TASK = 0.005, 0.2
_TASKS_WANTED = 16  # Fixed, so that sums do not depend on the number of threads.


class Components:
    """A graph's connected components, with the nominal seconds of a sweep over each."""

    def __init__(self, graph: Graph) -> None:
        self.labels, _ = components(graph)
        self.sizes = np.bincount(self.labels)
        self.seconds = sweep_seconds(self.sizes, np.bincount(self.labels, graph.degrees) / 2)
        self.largest = int(self.sizes.max())

    @cached_property
    def others(self) -> Floats:
        """For each node, how many others it can reach."""
        return (self.sizes - 1).astype(np.float64)[self.labels]

    def first(self, count: int, order: Integers) -> tuple[Indices, Integers]:
        """Return each component's first `count` nodes in `order`, and their places in that list."""
        nodes = order[np.argsort(self.labels[order], kind="stable")]
        places = np.arange(len(nodes)) - np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)
        return nodes[places < count].astype(np.uint32), places[places < count]


@dataclass(frozen=True)
class Sample:
    """Up to `count` sources in each component; one search costs `sweeps` of its component."""

    parts: Components
    count: int
    sweeps: float
    order: Integers  # Every node, the first of each component being its sources.

    @property
    def exact(self) -> bool:
        return self.count >= self.parts.largest

    @property
    def taken(self) -> Integers:
        """The number of sources in each component."""
        return np.minimum(self.parts.sizes, self.count)

    @property
    def cost(self) -> float:
        return self.sweeps * float((self.taken * self.parts.seconds).sum())

    def batches(self) -> list[Indices]:
        """Divide the sources into tasks of about equal cost."""
        sources, _ = self.parts.first(self.count, self.order)
        seconds = task_seconds(self.cost)
        if self.cost <= seconds:
            return [sources]
        tasks = np.cumsum(self.parts.seconds[self.parts.labels[sources]]) * self.sweeps // seconds
        return np.split(sources, np.flatnonzero(np.diff(tasks)) + 1)

    def scaled_up(self, sums: Floats) -> Floats:
        """Turn each node's sum over the sources into an estimate of its sum over all nodes."""
        return sums * (self.parts.sizes / self.taken)[self.parts.labels]

    def measurement(self, values: Floats) -> Measurement:
        return Measurement(values, self.exact, self.cost, None if self.exact else self.count)


def task_seconds(cost: float) -> float:
    return min(max(cost / _TASKS_WANTED, _SHORTEST_TASK), _LONGEST_TASK)


def affords_all(request: PropertyRequest, parts: Components, sweeps: float) -> bool:
    return bool(sweeps * (parts.sizes * parts.seconds).sum() <= request.seconds)


def draw_sample(
    request: PropertyRequest, parts: Components, sweeps: float, multiple: int = 1
) -> Sample:
    """Choose sources within the budget. Their count is rounded up to a `multiple`."""
    count, nodes = parts.largest, request.graph.node_count
    if not affords_all(request, parts, sweeps):
        affordable = request.seconds / (sweeps * parts.seconds.sum())
        count = multiple * math.ceil(min(max(affordable, FEWEST_SOURCES), MOST_SOURCES) / multiple)
    exact = count >= parts.largest
    order = np.arange(nodes) if exact else request.stream.generator().permutation(nodes)
    return Sample(parts, count, sweeps, order)
