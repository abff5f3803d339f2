"""The result of `info`."""

from dataclasses import dataclass
from typing import Any

from netrift.graph.graph import Graph


@dataclass(frozen=True, eq=False)
class InfoData:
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
