"""The undirected simple graph that every function works on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from netrift.graph.adjacency import Adjacency, fill_strengths
from netrift.graph.labels import Labels
from netrift.runtime.arrays import Floats, Indices


@dataclass(frozen=True)
class Origin:
    """Where a graph came from, and what was left out to make it undirected and simple."""

    name: str = "graph"
    path: Path | None = None
    format: str | None = None
    weight: str | None = None  # The column or attribute that gave the weights.
    directed: bool = False
    self_loops: int = 0
    repeated_edges: int = 0
    zero_weights: int = 0
    negative_dropped: int = 0
    negative_flipped: int = 0
    weak_edges: int = 0  # Below --min-weight or --density.
    columns: tuple[str | int, str | int] | None = None  # Of the ends: names, or numbers from 1.
    added: tuple[Origin, ...] = ()  # The files of --add-edges.
    node_table: Path | None = None

    @property
    def paths(self) -> list[Path]:
        """Every file that was read."""
        paths = (self.path, self.node_table, *(each.path for each in self.added))
        return [path for path in paths if path is not None]


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A network, as `netrift.load` returns it. Treat its arrays as read-only.

    Nodes are numbered in the canonical order of their labels, and each node's neighbours are
    sorted. Stored weights are divided by `weight_scale`, the largest, so that no sum overflows.
    """

    adjacency: Adjacency
    labels: Labels
    weight_scale: float = 1.0
    origin: Origin = Origin()
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    names: Sequence[str | None] | None = None  # To show beside labels that are mere ids.
    coordinates: Floats | None = None  # One (x, y) row a node, y upward; NaN where unknown.

    @property
    def node_count(self) -> int:
        return len(self.adjacency.offsets) - 1

    @property
    def edge_count(self) -> int:
        return len(self.adjacency.neighbours) // 2

    @property
    def weighted(self) -> bool:
        return bool(self.adjacency.weight_mask)

    @cached_property
    def degrees(self) -> Indices:
        return np.diff(self.adjacency.offsets)

    @cached_property
    def strengths(self) -> Floats:
        strengths = np.empty(self.node_count)
        fill_strengths(self.adjacency, strengths)
        return strengths

    @cached_property
    def digest(self) -> str:
        """A hash of the labels, edges and weights."""
        digest = hashlib.sha256("\0".join(self.labels.texts()).encode(errors="backslashreplace"))
        for array in self.adjacency[:3]:
            digest.update(array.data)
        return digest.hexdigest()[:16]

    def edge_sources(self) -> Indices:
        """Return the node that each entry of `adjacency.neighbours` belongs to."""
        return np.repeat(np.arange(self.node_count, dtype=np.uint32), self.degrees)

    def edges(self) -> tuple[Indices, Indices, Floats | None]:
        """Return each edge once: lower ends, higher ends and stored weights."""
        sources = self.edge_sources()
        upward = sources < self.adjacency.neighbours
        weights = self.adjacency.weights[upward] if self.weighted else None
        return sources[upward], self.adjacency.neighbours[upward], weights

    def captions(self, nodes: Iterable[int]) -> list[str]:
        """Return how to show these nodes to a person: the label, and the name if there is one."""
        nodes = list(nodes)
        texts = self.labels.texts(nodes)
        names = [self.names[node] if self.names else None for node in nodes]
        return [
            f"{text} ({name})" if name and name != text else text
            for text, name in zip(texts, names, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"nodes": self.node_count, "edges": self.edge_count, "weighted": self.weighted}

    def describe(self) -> str:
        """Say in one line what was read, and what was left out."""
        origin = self.origin
        parts = [counted(self.node_count, "node"), counted(self.edge_count, "edge")]
        parts.append(f"weighted by {origin.weight or 'weight'}" if self.weighted else "unweighted")
        changes = [
            f"{counted(count, thing)} {fate}"
            for count, thing, fate in (
                (origin.repeated_edges, "repeated or reverse edge", "merged"),
                (origin.self_loops, "self-loop", "dropped"),
                (origin.zero_weights, "zero-weight edge", "dropped"),
                (origin.negative_dropped, "negative edge", "dropped"),
                (origin.negative_flipped, "negative weight", "made positive"),
                (origin.weak_edges, "weaker edge", "dropped"),
            )
            if count
        ] + ["direction ignored"] * origin.directed
        files = (origin, *origin.added)
        columns = dict.fromkeys("{} and {}".format(*it.columns) for it in files if it.columns)
        return (
            f"{' + '.join(it.name for it in files)}: {', '.join(parts)}"
            + (f" ({', '.join(changes)})" if changes else "")
            + (f", from columns {', and '.join(columns)}" if columns else "")
        )

    def __repr__(self) -> str:
        return f"<Graph {self.describe()}>"


def counted(count: int, thing: str) -> str:
    """Return "1 node", "2 nodes", "3 communities" and the like."""
    plural = thing[:-1] + "ies" if thing.endswith("y") else thing + "s"
    return f"{count:,} {thing if count == 1 else plural}"
