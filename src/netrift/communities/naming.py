"""What communities are called, by the user and to the user."""

from collections.abc import Hashable, Sequence

import numpy as np

from netrift.communities.partition import Partition
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.labels import list_some
from netrift.runtime.arrays import Indices

_WIDTH = 16  # Characters of members' names in a community's, so that tables fit 80 columns.


def find_community(partition: Partition, wanted: Hashable) -> int:
    """Return the community that `--community` names: by the user's label, or else by number."""
    names = [None if name is None else str(name) for name in community_ids(partition)]
    if str(wanted) not in names:
        hint = (
            f"`netrift detect` numbers them 0 to {partition.count - 1}"
            if partition.names is None
            else f"yours are {list_some([name for name in names if name is not None])}"
        )
        raise NetriftError(f"--community: there is no community {str(wanted)!r}: {hint}")
    community = names.index(str(wanted))
    if partition.sizes[community] < 2:
        raise NetriftError(f"--community: {str(wanted)!r} has one member, so it cannot break up")
    return community


def community_ids(partition: Partition) -> Sequence[Hashable]:
    """Return what files call each community: the user's label, or else its number."""
    return range(partition.count) if partition.names is None else partition.names


def community_caption(graph: Graph, partition: Partition, community: int) -> str:
    """Call a reference community by the user's label, else like "#4 (32, 37, ...)"."""
    if community == partition.unlabelled:
        return "no label"
    if partition.names is not None:
        return str(partition.names[community])
    return f"#{community} ({some_members(graph, partition.members(community))})"


def group_caption(graph: Graph, partition: Partition, community: int) -> str:
    """Call a community of one run by its members. Its number means nothing to the user."""
    return some_members(graph, partition.members(community))


def some_members(graph: Graph, members: Indices, most: int = 2, width: int = _WIDTH) -> str:
    """List the best-connected `members`, as many as fit in `width`, and "..." for any others.

    A label with a digit is taken for a mere id, so the node's name is used if it has one.
    """
    top = members[np.argsort(-graph.strengths[members], kind="stable")[:most]]
    names = [
        (any(map(str.isdigit, label)) and graph.names and graph.names[node]) or label
        for node, label in zip(top, graph.labels.texts(top), strict=True)
    ]
    while len(names) > 1 and len(", ".join(names)) > width:
        names.pop()
    if len(names[0]) > width:
        names[0] = f"{names[0][: width - 1]}…"
    return ", ".join(names + ["..."] * (len(members) > len(names)))
