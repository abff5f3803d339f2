"""Running the caller's own detector, and checking what it returns."""

from collections.abc import Callable, Hashable, Sequence, Set
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.foreign import call_on_graph, in_node_order
from netrift.graph.graph import Graph


def own_membership(
    function: Callable[..., Any], name: str, graph: Graph, seed: int
) -> Sequence[Hashable]:
    """Return a community name for each node."""
    where = f"the detector {name}"
    answer = call_on_graph(function, graph, seed, detecting=True)
    if hasattr(answer, "as_clustering"):
        answer = answer.as_clustering()
    answer = getattr(answer, "membership", answer)
    if isinstance(answer, str) or not np.iterable(answer):
        raise NetriftError(
            f"{where} must return a mapping from nodes to communities, a list of sets of nodes "
            f"or a membership list, not {type(answer).__name__}"
        )
    if not hasattr(answer, "items"):
        answer = list(answer)
        if all(isinstance(each, Set | list | np.ndarray) for each in answer):
            answer = _from_sets(answer, where)
    names = in_node_order(graph, answer, where)
    if not all(isinstance(each, Hashable) and each is not None and each == each for each in names):
        raise NetriftError(f"{where} must give each node one community, such as a number or a name")
    return names


def _from_sets(communities: list[Any], where: str) -> dict[Any, int]:
    membership: dict[Any, int] = {}
    for number, members in enumerate(communities):
        for node in members:
            if membership.setdefault(node, number) != number:
                raise NetriftError(f"{where} put {str(node)!r} in two communities")
    return membership
