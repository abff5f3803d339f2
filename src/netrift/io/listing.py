"""Networks that list their nodes and edges one by one, each with named values."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.io.limits import MOST_CELLS
from netrift.io.records import Choices, Records, usual_name, weights_of
from netrift.io.source import Source
from netrift.io.spelling import exact_labels


@dataclass
class Listing:
    """Collects a file's or an object's nodes and edges. Lines are None where there are none."""

    source: Source
    directed: bool = False
    nodes: dict[Hashable, Mapping[str, Any]] = field(default_factory=dict)
    edges: list[tuple[Hashable, Hashable, Mapping[str, Any], int | None]] = field(
        default_factory=list
    )
    # Nodes that hold others. One without edges of its own is only a box in a drawing.
    groups: set[Hashable] = field(default_factory=set)

    def add_node(self, node: Any, values: Mapping[str, Any], line: int | None = None) -> None:
        if node is None or node == "":
            raise self.source.error("a node has no id: give it one", line)
        if node in self.nodes:
            raise self.source.error(f"the id {node!r} is used twice: give each node its own", line)
        self.nodes[node] = values

    def add_edge(
        self, source: Any, target: Any, values: Mapping[str, Any], line: int | None = None
    ) -> None:
        self.edges.append((source, target, values, line))

    def records(self, choices: Choices, by_label: bool = True) -> Records:
        """With `by_label`, nodes go by their "label" if all have distinct ones."""
        if self.groups:
            for box in self.groups.difference(end for edge in self.edges for end in edge[:2]):
                self.nodes.pop(box, None)
        labels = list(self.nodes)
        keys = dict.fromkeys(key for values in self.nodes.values() for key in values)
        if len(keys) * len(labels) > MOST_CELLS + 10 * sum(map(len, self.nodes.values())):
            raise self.source.error(f"{len(keys):,} different node attributes is past the limit")
        attributes = {str(key): [each.get(key) for each in self.nodes.values()] for key in keys}
        if by_label:
            labels, attributes = exact_labels(*prefer_labels(labels, attributes))
        weight, weights = self.weight_name(choices), None
        if weight is not None:
            # Gephi and networkx leave out a weight of 1.
            weights = weights_of(
                [edge[2].get(weight, 1) for edge in self.edges], self._place, choices.signed
            )
        ends = self._ends()
        return Records(
            labels,
            ends[0],
            ends[1],
            weights,
            None if weight is None else str(weight),
            self.directed,
            attributes,
        )

    def weight_name(self, choices: Choices) -> Any:
        names = dict.fromkeys(key for edge in self.edges for key in edge[2])
        return choices.weight_among(names, self.source.name)

    def _ends(self) -> Any:
        places = {node: place for place, node in enumerate(self.nodes)}
        ends = np.array([[places.get(edge[end], -1) for edge in self.edges] for end in (0, 1)], int)
        for edge, end in np.argwhere(ends.T < 0)[:1].tolist():
            node = self.edges[edge][end]
            fault = "lacks an end" if node is None else f"names the unlisted node {node!r}"
            raise NetriftError(f"{self._place(edge)}: the edge {fault}: add it, or drop the edge")
        return ends

    def _place(self, edge: int) -> str:
        source, target, _, line = self.edges[edge]
        if line is None:
            return f"{self.source.name}, edge {source!r} to {target!r}"
        return self.source.place(line)


def prefer_labels(
    ids: list[Any], attributes: dict[str, list[Any]]
) -> tuple[list[Any], dict[str, list[Any]]]:
    """Return what nodes go by, which is their labels if all have distinct ones, and the rest."""
    key = usual_name(attributes, ["label"])
    texts = ["" if value is None else str(value).strip() for value in attributes.get(key, [None])]
    if not all(texts) or len(set(texts)) < len(texts):
        return ids, attributes
    others = {name: values for name, values in attributes.items() if name != key}
    return texts, others if texts == ids else {"id": ids} | others
