"""`info`: what was read."""

from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from netrift.errors import whole_number
from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.io.load import ReadOptions, load
from netrift.studies.call import record_call
from netrift.studies.display import Displayed


@dataclass(frozen=True, eq=False)
class InfoResult(Displayed):
    graph: Graph
    components: int
    largest_component: int
    isolated: int
    highest_degree: int

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        origin = self.graph.origin
        source, target = origin.columns or (None, None)
        return {
            "graph": self.graph.to_dict()
            | {
                "isolated": self.isolated,
                "components": self.components,
                "largest_component": self.largest_component,
                "highest_degree": self.highest_degree,
                "hash": self.graph.digest,
            },
            "reading": {
                "format": origin.format,
                "source": source,
                "target": target,
                "weight": origin.weight,
                "directed": origin.directed,
                "self_loops": origin.self_loops,
                "repeated_edges": origin.repeated_edges,
                "zero_weights": origin.zero_weights,
                "negative_weights": origin.negative_dropped + origin.negative_flipped,
                "weak_edges": origin.weak_edges,
                "node_attributes": list(self.graph.attributes),
            },
        }


def info(
    graph: Any, *, seed: int = 0, jobs: int | None = None, **options: Unpack[ReadOptions]
) -> InfoResult:
    """Read a network and describe it. Nothing here depends on `seed` or `jobs`.

    >>> info("karate").graph.edge_count
    78
    """
    record_call(info, locals())
    whole_number("--seed", seed)
    if jobs is not None:
        whole_number("--jobs", jobs, least=1)
    loaded = load(graph, **options)
    labels, count = components(loaded)
    return InfoResult(
        loaded,
        components=count,
        largest_component=int(np.bincount(labels).max(initial=0)),
        isolated=int((loaded.degrees == 0).sum()),
        highest_degree=int(loaded.degrees.max(initial=0)),
    )
