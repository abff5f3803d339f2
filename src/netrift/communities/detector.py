"""The community detector that a study uses."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from numbers import Real
from pkgutil import resolve_name
from typing import Any

import numpy as np

from netrift.communities.catalog import DETECTORS, FORMAT_1_SECONDS, OWN_FUNCTION, Algorithm
from netrift.communities.modularity import modularity
from netrift.communities.multilevel import Variant, best_of_runs, run_each
from netrift.communities.partition import Groups, Partition, best_partition, number_communities
from netrift.communities.workspace import borrow_workspace
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph, survivors
from netrift.options import name_of
from netrift.runtime.arrays import NO_NODES, Indices, Seeds
lazy from netrift.communities.own_detector import own_membership
lazy from netrift.graph.foreign import seeded_igraph, to_igraph

# Nominal seconds of one of igraph's detections. Even the smallest study needs a dozen or so.
_HOPELESS_SECONDS = 1200
# Q grows with the resolution, and its square must stay finite.
_HIGHEST_RESOLUTION = 1e100


@dataclass(frozen=True)
class Detector:
    name: str = "louvain"
    resolution: float = 1.0
    function: Callable[..., Any] | None = None  # The caller's own; `name` is then just its name.

    @property
    def algorithm(self) -> Algorithm:
        return DETECTORS[self.name] if self.function is None else OWN_FUNCTION

    @property
    def compiled(self) -> bool:
        """Whether this is our Louvain or Leiden, which kernels can call."""
        return self.function is None and self.algorithm.function is None

    @property
    def has_resolution(self) -> bool:
        return self.algorithm.has_resolution

    def variant(self, paired: bool = False) -> Variant:
        return Variant(self.name == "leiden", float(self.resolution), paired)

    def detect(
        self, graph: Graph, seed: int | np.uint64, removed: Indices = NO_NODES, paired: bool = False
    ) -> Partition:
        """Find communities from scratch on the graph less the sorted, distinct nodes `removed`.

        Ask for `paired` runs if losses are to be compared seed by seed; see `Variant`.
        """
        return self.best_of(graph, [seed], removed, paired)

    def best_of(
        self,
        graph: Graph,
        seeds: Seeds | Sequence[int | np.uint64],
        removed: Indices = NO_NODES,
        paired: bool = False,
    ) -> Partition:
        """Detect once for each seed, and return the partition of highest modularity."""
        if not self.compiled:
            return best_partition(self._call_out(graph, int(seed), removed) for seed in seeds)
        labels, variant = np.empty(graph.node_count, np.uint32), self.variant(paired)
        seeds = np.array(seeds, np.uint64)  # A read-only array would compile another kernel.
        with borrow_workspace(graph) as work:
            found = best_of_runs(
                graph.adjacency, graph.strengths, removed, variant, seeds, labels, work
            )
        return Partition(labels, *found)

    def detect_each(self, graph: Graph, removals: Groups, seeds: Seeds) -> tuple[Indices, Indices]:
        """Return a row of labels, and its count of communities, for each removal and its seed.

        The runs are paired. On a small graph this is much quicker than a call for each.
        """
        labels = np.empty((len(seeds), graph.node_count), np.uint32)
        counts, seeds = np.empty(len(seeds), np.uint32), np.array(seeds, np.uint64)
        if self.compiled:
            shared = (graph.adjacency, graph.strengths, removals, self.variant(paired=True))
            with borrow_workspace(graph) as work:
                run_each(*shared, seeds, labels, counts, work)
        else:
            for run, removed in enumerate(np.split(removals.members, removals.starts[1:-1])):
                found = self._call_out(graph, int(seeds[run]), removed)
                labels[run], counts[run] = found.labels, found.count
        return labels, counts

    def _call_out(self, graph: Graph, seed: int, removed: Indices) -> Partition:
        """Run one of igraph's detectors, or the caller's own."""
        self.refuse_if_too_long(graph)
        nodes = survivors(graph, removed)
        found, names = number_communities(self._membership(induced_subgraph(graph, nodes), seed))
        labels = np.full(graph.node_count, len(names), np.uint32)
        labels[nodes] = found
        return Partition(labels, len(names), modularity(graph, labels, len(names), self.resolution))

    def _membership(self, graph: Graph, seed: int) -> Sequence[Hashable]:
        if not graph.edge_count:
            return range(graph.node_count)
        if self.function is not None:
            return own_membership(self.function, self.name, graph, seed)
        find, copy = resolve_name(str(self.algorithm.function)), to_igraph(graph)
        with seeded_igraph(seed):
            return list(find(copy))

    def refuse_if_too_long(self, graph: Graph) -> None:
        """Refuse one of igraph's detectors on a graph that it would not finish."""
        if self.algorithm.function and self.cost(graph) > _HOPELESS_SECONDS:
            raise NetriftError(
                f"--detector {self.name} is too slow for {graph.node_count:,} nodes and "
                f"{graph.edge_count:,} edges: use louvain or leiden"
            )

    def cost(self, graph: Graph) -> float:
        """Return the nominal seconds of one detection on one core.

        Every default count is a budget divided by this. It depends on the graph's size alone,
        never on a clock, so results are the same on any machine.
        """
        return self.algorithm.seconds(graph.node_count, graph.edge_count)

    def format_1_cost(self, graph: Graph) -> float:
        seconds = FORMAT_1_SECONDS.get(self.name, self.algorithm.seconds)
        return seconds(graph.node_count, graph.edge_count)

    def affordable(self, graph: Graph, seconds: float, least: int, most: int) -> int:
        """Return how many detections fit in a budget of nominal seconds, within limits."""
        return max(least, min(most, int(seconds / self.cost(graph))))


def make_detector(detector: Any = None, resolution: float | None = None) -> Detector:
    """Check the user's `--detector` and `--resolution`."""
    if resolution is not None and not (isinstance(resolution, Real) and 0 < resolution < math.inf):
        raise NetriftError(f"--resolution must be a positive number, not {resolution!r}")
    if resolution is not None and float(resolution) > _HIGHEST_RESOLUTION:
        raise NetriftError(f"--resolution must be at most {_HIGHEST_RESOLUTION:g}")
    if callable(detector):
        chosen = Detector(name_of(detector), function=detector)
    else:
        chosen = Detector("louvain" if detector is None else detector)
    if resolution is None:
        return chosen
    if not chosen.has_resolution:
        users = " or ".join(name for name, each in DETECTORS.items() if each.has_resolution)
        raise NetriftError(
            f"--resolution has no effect with --detector {chosen.name}: it belongs to {users}"
        )
    return Detector(chosen.name, float(resolution))
