"""Lists of nodes and node-to-community tables, from files or from Python objects."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from netrift.graph.graph import Graph
from netrift.runtime.arrays import Indices


def read_nodes(graph: Graph, nodes: Any, option: str) -> Indices:
    """Return the sorted, distinct nodes that a file (given as a path) or an iterable names."""
    if isinstance(nodes, str | PathLike):
        nodes = Path(nodes).read_text().splitlines()
    return np.unique(graph.labels.locate(nodes, option))


def read_communities(graph: Graph, communities: Any) -> list[Any]:
    """Return the user's community label for each node, in node order."""
    if isinstance(communities, str | PathLike):
        communities = dict(line.split() for line in Path(communities).read_text().splitlines())
    by_node = dict(
        zip(graph.labels.locate(communities, "--communities"), communities.values(), strict=True)
    )
    return [by_node[node] for node in np.arange(graph.node_count)]
