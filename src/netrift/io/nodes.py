"""Lists of nodes and node-to-community tables, from files or from Python objects."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.graph import Graph, counted
from netrift.graph.labels import list_some
from netrift.io.community_tables import read_community_file
from netrift.io.libraries import is_instance
from netrift.io.node_lists import read_node_file
from netrift.runtime.arrays import Indices

_OPTION = "--communities"


def read_nodes(graph: Graph, nodes: Any, option: str) -> Indices:
    """Return the sorted, distinct nodes that a file (given as a path) or an iterable names."""
    if isinstance(nodes, str | PathLike):
        option, nodes = f"{option} {nodes}", read_node_file(graph.labels, nodes, option)
    elif not isinstance(nodes, Iterable):
        raise NetriftError(f"{option} must be a file or a list of nodes, not {nodes!r}")
    return np.unique(graph.labels.locate(nodes, option))


def read_communities(graph: Graph, communities: Any) -> list[Any]:
    """Return the user's community label for each node, in node order.

    `communities` is a path, a mapping or pandas Series from node to community, or a list of sets.
    """
    where = _OPTION
    if isinstance(communities, str | PathLike):
        where = f"{_OPTION} {communities}"
        labels, names = read_community_file(graph.labels, communities, _OPTION)
    else:
        labels, names = _assignments(communities)
    assigned: list[Any] = [None] * graph.node_count
    twice = {}
    for node, name in zip(graph.labels.locate(labels, where).tolist(), names, strict=True):
        if assigned[node] is None:
            assigned[node] = name
        elif name not in (None, assigned[node]):
            twice[node] = name
    if twice:
        node, name = next(iter(twice.items()))
        raise NetriftError(
            f"{where}: more than one community is given for {_some(graph, list(twice))}, the "
            f"first in {assigned[node]!r} and {name!r}: give each node one"
        )
    if missing := [node for node, name in enumerate(assigned) if name is None]:
        raise NetriftError(
            f"{where}: the community is missing for {_some(graph, missing)}: give each node one"
        )
    return assigned


def _assignments(communities: Any) -> tuple[list[Any], list[Any]]:
    """Return nodes and their communities, with None for a community that is a missing value."""
    if is_instance(communities, "pandas", "Series"):
        known = communities.dropna()
        return known.index.tolist(), list(map(_community, known.tolist()))
    if isinstance(communities, Mapping):
        return list(communities), list(map(_community, communities.values()))
    groups: list[Any] = list(communities) if isinstance(communities, Iterable) else [None]
    if not all(isinstance(group, Iterable) and not isinstance(group, str) for group in groups):
        raise NetriftError(
            f"{_OPTION} must be a file, a mapping from node to community or a list of sets of nodes"
        )
    pairs = [(label, number) for number, group in enumerate(groups) for label in group]
    return [label for label, _ in pairs], [number for _, number in pairs]


def _community(name: Any) -> Hashable:
    if not isinstance(name, Hashable):
        raise NetriftError(f"{_OPTION} must map each node to one label, not to {name!r:.40}")
    name = name.item() if isinstance(name, np.generic) else name
    return None if isinstance(name, float) and np.isnan(name) else name


def _some(graph: Graph, nodes: Sequence[int]) -> str:
    return f"{counted(len(nodes), 'node')} ({list_some(graph.labels.texts(nodes))})"
