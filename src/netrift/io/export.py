"""A network with columns of node values, as a networkx or igraph graph."""

from collections.abc import Iterable, Mapping
from typing import Any

lazy import networkx

from netrift.graph.graph import Graph
lazy from netrift.graph.foreign import as_given

type Fields = Mapping[str, Iterable[Any]]  # A value for each node, in node order.


def beside_attributes(graph: Graph, columns: Fields, reserved: str = "") -> Fields:
    """Add the nodes' own attributes. One whose name is taken, or `reserved`, gets a prefix."""
    own = {
        f"original_{name}" if name in columns or name == reserved else name: values
        for name, values in graph.attributes.items()
    }
    return {**own, **columns}


def to_igraph(graph: Graph, columns: Fields) -> Any:
    copy = as_given(graph)
    for name, values in beside_attributes(graph, columns, reserved="name").items():
        copy.vs[name] = list(values)
    return copy


def to_networkx(graph: Graph, columns: Fields) -> Any:
    """A value of None is left out, as is usual in networkx, whose writers refuse it."""
    copy, nodes, fields = networkx.Graph(), graph.labels.take(), beside_attributes(graph, columns)
    for node, *values in zip(nodes, *fields.values(), strict=True):
        known = {name: it for name, it in zip(fields, values, strict=True) if it is not None}
        copy.add_nodes_from([(node, known)])
    sources, targets, weights = graph.edges()
    ends = graph.labels.take(sources), graph.labels.take(targets)
    if weights is None:
        copy.add_edges_from(zip(*ends, strict=True))
    else:
        weights = weights * graph.weight_scale
        copy.add_weighted_edges_from(zip(*ends, weights.tolist(), strict=True))
    return copy
