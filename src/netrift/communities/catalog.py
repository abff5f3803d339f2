"""The detectors. This module loads no numeric library, so the help can list them."""

from collections.abc import Callable
from typing import NamedTuple


class Algorithm(NamedTuple):
    # "module:name" of a function from an igraph graph to a membership list, unless it is ours.
    function: str | None
    seconds: Callable[[int, int], float]  # Nominal, for one run on so many nodes and edges.
    has_resolution: bool = False


def _linear(per_node: float, per_edge: float, fixed: float = 2e-4) -> Callable[[int, int], float]:
    def seconds(nodes: int, edges: int) -> float:
        cache_misses: float = max(1.0, nodes / 20_000) ** 0.35
        return fixed + (per_node * nodes + per_edge * edges) * cache_misses

    return seconds


# The seconds are rough fits to timings. They set budgets, so changing one changes results.
_IN = "netrift.communities.igraph_detectors:"
DETECTORS = frozendict(
    {
        "louvain": Algorithm(None, _linear(8e-8, 2e-8, fixed=1e-6), has_resolution=True),
        "leiden": Algorithm(None, _linear(2.4e-7, 6e-8, fixed=3e-6), has_resolution=True),
        "infomap": Algorithm(_IN + "infomap", _linear(2e-5, 2e-6, fixed=3e-3)),
        "label-propagation": Algorithm(_IN + "label_propagation", _linear(6e-6, 5e-7)),
        "walktrap": Algorithm(_IN + "walktrap", lambda n, m: 2e-4 + 1e-6 * m + 6e-9 * n * m),
        "fast-greedy": Algorithm(_IN + "fast_greedy", lambda n, m: 2e-4 + 2e-6 * m + 8e-10 * n * m),
        "edge-betweenness": Algorithm(_IN + "girvan_newman", lambda n, m: 2e-4 + 3e-9 * n * m * m),
    }
)
# Checkpoints record a number of runs that follows from these seconds, as they were in format 1.
FORMAT_1_SECONDS = frozendict(leiden=_linear(2e-6, 5e-7))
# Nothing is known of the caller's own function: it is priced as a detector written in Python.
OWN_FUNCTION = Algorithm(None, _linear(1e-5, 5e-6))
