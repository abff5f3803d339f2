"""Turning what a user passes as a graph into a Graph."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from netrift.graph.build import build_graph
from netrift.graph.graph import Graph, Origin
from netrift.graph.labels import Labels, label_key


class ReadOptions(TypedDict, total=False):
    """The keyword arguments of `load`, which every public function passes on to it."""

    format: str | None
    source: str | None
    target: str | None
    weight: str | None
    unweighted: bool


def load(
    graph: Any,
    *,
    format: str | None = None,
    source: str | None = None,
    target: str | None = None,
    weight: str | None = None,
    unweighted: bool = False,
) -> Graph:
    """Read a plain edge list or a GML file, or take the dataset `karate`."""
    if isinstance(graph, Graph):
        return graph
    path = Path(graph)
    origin = Origin(path.name, path)
    if graph == "karate" or path.suffix == ".gml":
        import igraph

        read = (
            igraph.Graph.Famous("Zachary")
            if graph == "karate"
            else igraph.Graph.Read_GML(str(path))
        )
        names = [str(node) for node in range(read.vcount())]
        if "label" in read.vs.attributes() and len(set(read.vs["label"])) == len(names):
            names = read.vs["label"]
        order = sorted(range(len(names)), key=lambda node: label_key(names[node]))
        ends = np.argsort(order).astype(np.uint32)[np.array(read.get_edgelist())]
        weights = None
        if "value" in read.es.attributes() and not unweighted:
            weights, origin = np.array(read.es["value"]), replace(origin, weight="value")
        return build_graph(
            Labels([names[n] for n in order]), ends[:, 0], ends[:, 1], weights, origin
        )
    ends = np.loadtxt(path, np.int64)
    present = np.bincount(ends.ravel()) > 0
    ends = (np.cumsum(present) - 1).astype(np.uint32)[ends]
    return build_graph(Labels(np.flatnonzero(present), True), ends[:, 0], ends[:, 1], None, origin)
