"""The community detector that a study uses."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from netrift.communities.louvain import louvain
from netrift.communities.partition import Partition
from netrift.communities.workspace import borrow_workspace
from netrift.errors import NetriftError, choose
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Indices


@dataclass(frozen=True)
class Detector:
    name: str = "louvain"
    resolution: float = 1.0

    @property
    def compiled(self) -> bool:
        """Whether this is our Louvain, which kernels can call without returning to Python."""
        return self.name == "louvain"

    @property
    def has_resolution(self) -> bool:
        return True

    def detect(self, graph: Graph, seed: int | np.uint64, removed: Indices = NO_NODES) -> Partition:
        """Find communities from scratch on the graph less the sorted, distinct nodes `removed`."""
        with borrow_workspace(graph) as work:
            count, quality = louvain(
                graph.adjacency, graph.strengths, removed, self.resolution, np.uint64(seed), work
            )
            return Partition(work.labels[: graph.node_count].copy(), count, quality)

    def cost(self, graph: Graph) -> float:
        """Return the nominal seconds of one detection on one core.

        Every default count is a budget divided by this. It depends on the graph's size alone,
        never on a clock, so results are the same on any machine.
        """
        cache_misses: float = max(1.0, graph.node_count / 20_000) ** 0.35
        return 1e-8 * (100 + 8 * graph.node_count + 2 * graph.edge_count) * cache_misses

    def affordable(self, graph: Graph, seconds: float, least: int, most: int) -> int:
        """Return how many detections fit in a budget of nominal seconds, within limits."""
        return max(least, min(most, int(seconds / self.cost(graph))))


def make_detector(detector: Any = None, resolution: float | None = None) -> Detector:
    """Check the user's `--detector` and `--resolution`."""
    if resolution is not None and not (isinstance(resolution, Real) and 0 < resolution < math.inf):
        raise NetriftError(f"--resolution must be a positive number, not {resolution!r}")
    name = choose("--detector", detector or "louvain", {"louvain": "louvain"})
    return Detector(name, 1.0 if resolution is None else float(resolution))
