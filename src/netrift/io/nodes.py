"""Lists of nodes and node-to-community tables, from files, attributes or Python objects."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from netrift.errors import NetriftError, suggestion
from netrift.graph.graph import Graph, counted
from netrift.graph.labels import list_some
from netrift.io.community_files import read_community_file
from netrift.io.libraries import is_instance
from netrift.io.node_lists import read_node_file
from netrift.io.records import plain_name
from netrift.io.spelling import respelled
from netrift.runtime.arrays import Indices

_OPTION = "--communities"


def read_nodes(graph: Graph, nodes: Any, option: str) -> Indices:
    """Return the sorted, distinct nodes that a file (given as a path) or an iterable names."""
    if isinstance(nodes, str | PathLike):
        option, nodes = f"{option} {nodes}", read_node_file(graph.labels, nodes, option)
    elif not isinstance(nodes, Iterable):
        raise NetriftError(f"{option} must be a file or a list of nodes, not {nodes!r}")
    else:
        nodes = [respelled(graph.labels, it) if isinstance(it, str) else it for it in nodes]
    return np.unique(graph.labels.locate(nodes, option))


def read_communities(graph: Graph, communities: Any) -> list[Any]:
    """Return the user's community label for each node, in node order, or None if it has none.

    `communities` is a path, a node attribute's name, a mapping or pandas Series from node to
    community, or a list of sets. It may leave nodes out, but not name any that the graph lacks.
    """
    where = f"{_OPTION} {communities}" if isinstance(communities, str | PathLike) else _OPTION
    if names_attribute(communities):
        labels, names = graph.labels.take(), _attribute(graph, communities)
    elif isinstance(communities, str | PathLike):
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
    if None in assigned:
        _check_partial(graph, assigned, len(names) - names.count(None), where)
    return assigned


def _check_partial(graph: Graph, assigned: list[Any], entries: int, where: str) -> None:
    """Refuse labels that leave nodes out where that can only be a mistake."""
    labelled = [node for node, name in enumerate(assigned) if name is not None]
    if len(labelled) < 2:
        found = f"only {_some(graph, labelled)}" if labelled else "no node"
        raise NetriftError(f"{where}: {found} has a community: give one to at least two")
    if entries >= 2 * len(labelled):
        # A bare list of each node's community, such as 1 1 1 2 2 2, reads as one group of nodes.
        raise NetriftError(
            f"{where}: its {entries:,} entries name only {_some(graph, labelled)}: if those are "
            "communities, give each beside its node"
        )


def names_attribute(communities: object) -> bool:
    """Return whether `communities` is text that names no file. A folder hides no attribute."""
    if not isinstance(communities, str) or communities == "-":
        return False
    path = Path(communities)
    return path.is_dir() or not path.exists(follow_symlinks=False)


def _attribute(graph: Graph, name: str) -> list[Any]:
    """Return the community that an attribute gives each node, or None where it gives none."""
    known = list(graph.attributes)
    alike = [name] if name in known else [it for it in known if plain_name(it) == plain_name(name)]
    if len(alike) != 1:
        listed = f"the attributes are {', '.join(map(repr, known))}"
        raise NetriftError(
            f"{_OPTION}: there is no file or node attribute called {name!r}"
            f"{suggestion(name, known)}: {listed if known else 'the nodes have no attributes'}"
        )
    values = map(_community, graph.attributes[alike[0]])
    return [None if isinstance(value, str) and not value.strip() else value for value in values]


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
            f"{_OPTION} must be a file, a node attribute, a mapping from node to community or a "
            "list of sets of nodes"
        )
    pairs = [(label, number) for number, group in enumerate(groups) for label in group]
    return [label for label, _ in pairs], [number for _, number in pairs]


def _community(name: Any) -> Hashable:
    if not isinstance(name, Hashable):
        raise NetriftError(f"{_OPTION} must map each node to one label, not to {name!r:.40}")
    if type(name).__name__ in ("NAType", "NaTType"):  # The missing values of pandas.
        return None
    name = name.item() if isinstance(name, np.generic) else name
    return None if isinstance(name, float) and np.isnan(name) else name


def _some(graph: Graph, nodes: Sequence[int]) -> str:
    return f"{counted(len(nodes), 'node')} ({list_some(graph.labels.texts(nodes))})"
