"""Networks that are Python objects: other libraries' graphs, and lists of pairs."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.data_frames import frame_records
from netrift.io.libraries import is_instance
from netrift.io.listing import Listing
from netrift.io.matrices import array_records
from netrift.io.records import Choices, Records, check_weights, weights_of
from netrift.io.source import Source
from netrift.io.third_column import without_false_weights


def read_object(graph: Any, choices: Choices) -> tuple[str, Records]:
    """Return what to call the object, and its nodes and edges. The object is left as it was."""
    if choices.format not in (None, "matrix", "two-mode"):
        raise NetriftError(f"--format {choices.format} applies only to a file")
    if is_instance(graph, "polars", "LazyFrame"):
        graph = graph.collect()
    if is_instance(graph, "networkx.classes.reportviews", "OutEdgeView"):
        graph = list(graph())  # Called, a multigraph's view leaves out the keys.
    if is_instance(graph, "pandas", "Series") and graph.index.nlevels > 1:
        graph = graph.to_frame("weight")  # What stack() or groupby().size() gives.
    if is_instance(graph, "pandas", "DataFrame") or is_instance(graph, "polars", "DataFrame"):
        return "data frame", frame_records(graph, choices, "data frame")
    for module, kind, name, read in _READERS:
        if is_instance(graph, module, kind):
            choices.refuse_columns(name)
            if choices.format is not None and read is not array_records:
                break
            return name, read(graph, choices, name)
    if choices.format is not None:
        raise NetriftError(f"--format {choices.format} applies only to a file, array or data frame")
    is_collection = isinstance(graph, Iterable) and not hasattr(graph, "read")
    if not is_collection or isinstance(graph, Mapping | bytes):
        raise NetriftError(
            f"cannot read a network from a {type(graph).__name__}: give a path, a dataset's name, "
            "a graph, a matrix, a data frame or a list of pairs"
        )
    choices.refuse_columns("edge list")
    return "edge list", _from_pairs(graph, choices, "edge list")


def _from_networkx(graph: Any, choices: Choices, where: str) -> Records:
    listing = Listing(Source(where, b""), graph.is_directed(), dict(graph.nodes(data=True)))
    for node, values in listing.nodes.items():
        if isinstance(position := values.get("pos"), tuple | list | np.ndarray):
            listing.nodes[node] = dict(zip("xy", position, strict=False)) | dict(values)
    for edge in graph.edges(data=True):
        listing.add_edge(*edge)
    return listing.records(choices, by_label=False)


def _from_igraph(graph: Any, choices: Choices, where: str) -> Records:
    attributes = {name: graph.vs[name] for name in graph.vs.attributes()}
    labels: Labels | Sequence[Hashable] = Labels(np.arange(graph.vcount()))
    names = attributes.get("name", [None])
    if None not in names and len(set(names)) == len(names):
        labels = attributes.pop("name")
    sources, targets = np.array(graph.get_edgelist(), np.int64).reshape(-1, 2).T
    name, weights = choices.weight_among(graph.es.attributes(), where), None
    if name is not None:
        # igraph fills in None or NaN on the edges that were given no value.
        values = [value if _is_present(value) else 1 for value in graph.es[name]]
        weights = weights_of(values, lambda edge: f"{where}, edge {edge}", choices.signed)
    return Records(labels, sources, targets, weights, name, graph.is_directed(), attributes)


def _from_networkit(graph: Any, choices: Choices, where: str) -> Records:
    weighted = choices.own_weights(where) and graph.isWeighted()
    nodes = np.sort(np.fromiter(graph.iterNodes(), np.int64))
    edges = np.array(list(graph.iterEdgesWeights()), float).reshape(-1, 3)
    sources, targets = nodes.searchsorted(edges[:, :2].T)
    weights = None
    if weighted:
        weights = check_weights(edges[:, 2], lambda at: f"{where}, edge {at}", choices.signed)
    return Records(Labels(nodes), sources, targets, weights, "weight", graph.isDirected())


def _from_pairs(edges: Iterable[Any], choices: Choices, where: str) -> Records:
    listing = Listing(Source(where, b"", unit="item"))
    if _is_small_matrix(edges):
        raise NetriftError(
            f"{where}: this may be a matrix: pass it as an array, or edges as tuples"
        )
    named = False
    for place, edge in enumerate(edges):
        parts = [] if isinstance(edge, str | bytes | Mapping) or not np.iterable(edge) else [*edge]
        if len(parts) not in (2, 3) or not all(map(_is_present, parts[:2])):
            raise listing.source.error(
                f"expected two nodes and perhaps a weight, not {edge!r:.60}", place
            )
        values = parts[2] if parts[2:] else {}
        named |= isinstance(values, Mapping) and bool(values)
        listing.nodes.update({parts[0]: {}, parts[1]: {}})
        listing.add_edge(
            parts[0], parts[1], values if isinstance(values, Mapping) else {"weight": values}, place
        )
    records = listing.records(choices, by_label=False)
    if named or choices.weight is not None:
        return records
    return without_false_weights(records, where, "pass --weight weight")


def _is_small_matrix(rows: Any) -> bool:
    """Return whether two or three lists, which would pass as edges, are an adjacency matrix."""
    if not isinstance(rows, list) or len(rows) not in (2, 3):
        return False
    if not all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        return False
    return all(isinstance(row[at], int | float) and not row[at] for at, row in enumerate(rows))


def _is_present(value: object) -> bool:
    try:
        hash(value)
        return value is not None and bool(value == value)  # NaN is not equal to itself.
    except TypeError:
        return False


_READERS: tuple[tuple[str, str, str, Callable[[Any, Choices, str], Records]], ...] = (
    ("networkx", "Graph", "networkx graph", _from_networkx),
    ("igraph", "Graph", "igraph graph", _from_igraph),
    ("networkit", "Graph", "NetworKit graph", _from_networkit),
    ("scipy.sparse", "sparray", "matrix", array_records),
    ("scipy.sparse", "spmatrix", "matrix", array_records),
    ("numpy", "ndarray", "matrix", array_records),
)
