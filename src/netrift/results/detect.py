"""The result of `detect`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from netrift.communities.partition import Partition
from netrift.graph.graph import Graph, counted
from netrift.results.rows import Rows, Tabular, node_columns


@dataclass(frozen=True, eq=False, repr=False)
class DetectData(Tabular):
    graph: Graph
    settings: dict[str, Any]
    partition: Partition

    @property
    def modularity(self) -> float:
        return self.partition.modularity

    @cached_property
    def membership(self) -> dict[Any, int]:
        """Each node's community, numbered from 0."""
        return dict(zip(self.graph.labels.take(), self.partition.labels.tolist(), strict=True))

    @cached_property
    def communities(self) -> list[set[Any]]:
        """The members of each community."""
        take, partition = self.graph.labels.take, self.partition
        return [set(take(partition.members(number))) for number in range(partition.count)]

    @cached_property
    def table(self) -> Rows:
        """A row for each node, with its community."""
        communities = self.partition.labels.tolist()
        return Rows.of_columns(node_columns(self.graph) | {"community": communities})

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        labels = self.partition.labels.tolist()
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings | {"graph_hash": self.graph.digest},
            "reference": self.partition.to_dict(),
            "membership": dict(zip(self.graph.labels.texts(), labels, strict=True)),
        }

    def __repr__(self) -> str:
        found = counted(self.partition.count, "community")
        return f"<DetectResult: {found}, modularity {self.modularity:.4f}>"
