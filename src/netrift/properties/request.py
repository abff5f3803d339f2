"""What every property is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices
from netrift.runtime.runner import SERIAL, Runner
from netrift.runtime.seeds import Stream

BUDGET_SECONDS = 30.0
_ANY_STREAM = Stream(("properties",))


class PropertyRequest(NamedTuple):
    """Measure every node of `graph`, exactly if that takes at most `seconds` nominal seconds."""

    graph: Graph
    seconds: float = BUDGET_SECONDS  # Infinite for --exact.
    stream: Stream = _ANY_STREAM
    runner: Runner = SERIAL
    communities: Indices = NO_NODES  # Each node's community, for the properties that need them.
    resolution: float = 1.0
    label: str | None = None  # Shown beside the progress.
    unlabelled: int | None = None  # The entry in `communities` of the nodes that have none.

    def map[R](self, function: Callable[..., R], tasks: Sequence[Any], *shared: Any) -> Iterator[R]:
        """Yield `function(graph, *shared, task)` for each task."""
        return self.runner.map(function, tasks, self.graph, *shared, label=self.label)


class Measurement(NamedTuple):
    values: Floats  # NaN where undefined.
    exact: bool = True
    cost: float = 0.0  # The nominal seconds that it took.
    sources: int | None = None  # If sampled, the searches made in each large component.

    def notes(self, name: str) -> list[str]:
        if self.exact:
            return []
        how = f"estimated from {self.sources:,} sources" if self.sources else "not fully converged"
        return [f"The {name} values are {how}; --exact computes them in full."]


def sweep_seconds(nodes: Any, edges: Any) -> Any:
    """Return the nominal seconds of one pass over a graph, which is called a sweep.

    Nominal seconds, as in `Detector.cost`, are estimated from size alone: a time for each array
    entry, which rises as the graph outgrows the processor's cache.
    """
    cache_misses = (1 + nodes / 20_000) ** 0.35
    return 1.5e-9 * (3 * nodes + 2 * edges) * cache_misses


def sweep_cost(graph: Graph) -> float:
    return float(sweep_seconds(graph.node_count, graph.edge_count))
