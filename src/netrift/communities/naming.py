"""What communities are called, by the user and to the user."""

from collections.abc import Hashable

import numpy as np

from netrift.communities.partition import Partition
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.labels import list_some


def find_community(partition: Partition, wanted: Hashable) -> int:
    """Return the community that `--community` names: by the user's label, or else by number."""
    names = [
        None if name is None else str(name) for name in partition.names or range(partition.count)
    ]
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


def community_caption(graph: Graph, partition: Partition, community: int) -> str:
    """Call a community by the user's label, else by its best-connected members."""
    if community == partition.unlabelled:
        return "no label"
    if partition.names is not None:
        return str(partition.names[community])
    members = partition.members(community)
    top = members[np.argsort(-graph.strengths[members], kind="stable")[:2]]
    names = [
        (graph.names and graph.names[node]) or label
        for node, label in zip(top, graph.labels.texts(top), strict=True)
    ]
    return ", ".join(names) + (f" +{len(members) - 2:,}" if len(members) > 2 else "")
