"""Other libraries' graphs, matrices and frames. No library is imported to recognise its objects."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.columns import end_columns, weight_column
from netrift.io.limits import check_claim
from netrift.io.listing import Listing
from netrift.io.matrices import matrix_records, not_square
from netrift.io.records import Choices, Records, check_weights, weights_of
from netrift.io.source import Source


def read_object(graph: Any, choices: Choices) -> tuple[str, Records]:
    """Return what to call the object, and its nodes and edges. The object is left as it was."""
    if is_instance(graph, "polars", "LazyFrame"):
        graph = graph.collect()
    if is_instance(graph, "networkx.classes.reportviews", "OutEdgeView"):
        graph = list(graph())  # Called, a multigraph's view leaves out the keys.
    if is_instance(graph, "pandas", "DataFrame") or is_instance(graph, "polars", "DataFrame"):
        return "data frame", frame_records(graph, choices, "data frame")
    for module, kind, name, read in _READERS:
        if is_instance(graph, module, kind):
            choices.refuse_columns(name)
            return name, read(graph, choices, name)
    if (
        not isinstance(graph, Iterable)
        or isinstance(graph, Mapping | bytes)
        or hasattr(graph, "read")
    ):
        raise NetriftError(
            f"cannot read a network from a {type(graph).__name__}: give a path, a dataset's name, "
            "a graph, a matrix, a data frame or a list of pairs"
        )
    choices.refuse_columns("edge list")
    return "edge list", _from_pairs(graph, choices, "edge list")


def is_instance(value: object, module: str, kind: str) -> bool:
    """An object can only be of a library's type if that library is already loaded."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


def frame_records(frame: Any, choices: Choices, where: str, as_text: bool = False) -> Records:
    """Read a pandas or Polars edge table, or a pandas frame that is a labelled matrix."""
    names, is_pandas = list(frame.columns), is_instance(frame, "pandas", "DataFrame")
    if is_pandas and _is_matrix(frame, choices):
        return _from_array(frame.loc[names].to_numpy(), choices, where, names)
    head = frame.head(1000)
    sample = list(head.itertuples(index=False) if is_pandas else head.iter_rows())
    ends = end_columns(names, sample, choices, where)
    weight = weight_column(names, choices, where)
    if weight is None and names == [0, 1, 2] and 2 not in ends and not choices.unweighted:
        weight = 2 if frame[2].dtype.kind in "iuf" else None

    def place(row: int) -> str:
        return f"{where}, row {frame.index[row] if is_pandas else row + as_text}"

    columns = [frame[names[end]] for end in ends]
    for column in columns:
        if is_pandas:
            missing = column.isna()
        else:
            missing = (column.fill_nan(None) if column.dtype.is_float() else column).is_null()
        if missing.any():
            row = int(np.argmax(missing.to_numpy()))
            raise NetriftError(f"{place(row)}: the node is missing: fill it in or drop the row")
    labels, codes = _number_nodes(columns, as_text, where)
    weights = None
    if weight is not None:
        column = frame[names[weight]]
        if column.to_numpy().dtype.kind in "biuf":
            weights = check_weights(column.to_numpy().astype(float), place)
        else:
            weights = weights_of(column.to_list(), place)
    name = None if weight is None else str(names[weight])
    return Records(labels, codes[: len(frame)], codes[len(frame) :], weights, name)


def _is_matrix(frame: Any, choices: Choices) -> bool:
    names = list(frame.columns)
    if choices.source is not None or len(frame) != len(names) or set(frame.index) != set(names):
        return False
    if names in ([0, 1], [0, 1, 2]):  # Or a few edges, in a frame with no names at all.
        values = frame.to_numpy()
        return bool((values == values.T).all() and not values.diagonal().any())
    return True


def _number_nodes(
    columns: list[Any], as_text: bool, where: str
) -> tuple[Labels | Sequence[Hashable], Any]:
    arrays = [column.to_numpy() for column in columns]
    if all(a.dtype.kind in "iu" and (abs(a.astype(float)) < 1e17).all() for a in arrays):
        ends = np.concatenate([array.astype(np.int64) for array in arrays])
        numbers, codes = np.unique(ends, return_inverse=True)
        return Labels(numbers, as_text), codes
    values: Iterable[Any] = chain.from_iterable(column.to_list() for column in columns)
    if as_text:
        values = (str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values)
    places: dict[Hashable, int] = {}
    try:
        codes = np.array([places.setdefault(value, len(places)) for value in values], np.int64)
    except TypeError as error:
        raise NetriftError(f"{where}: a node must be hashable ({error})") from None
    for label in places:
        if not isinstance(label, str) and str(label) in places:
            raise NetriftError(
                f"{where}: the node {label} is also there as text: give both columns one type"
            )
    return list(places), codes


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
        values = [1 if value is None else value for value in graph.es[name]]
        weights = weights_of(values, lambda edge: f"{where}, edge {edge}")
    return Records(labels, sources, targets, weights, name, graph.is_directed(), attributes)


def _from_networkit(graph: Any, choices: Choices, where: str) -> Records:
    weighted = choices.own_weights(where) and graph.isWeighted()
    nodes = np.sort(np.fromiter(graph.iterNodes(), np.int64))
    edges = np.array(list(graph.iterEdgesWeights()), float).reshape(-1, 3)
    sources, targets = nodes.searchsorted(edges[:, :2].T)
    weights = check_weights(edges[:, 2], lambda at: f"{where}, edge {at}") if weighted else None
    return Records(Labels(nodes), sources, targets, weights, "weight", graph.isDirected())


def _from_array(
    matrix: Any, choices: Choices, where: str, labels: list[Hashable] | None = None
) -> Records:
    remedy = "if its rows are edges, pass array.tolist()"
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise NetriftError(f"{where}: expected a square array of real numbers: {remedy}")
    size = matrix.shape[0]
    if size != matrix.shape[1]:
        raise not_square(where, size, matrix.shape[1], remedy)
    if isinstance(matrix, np.ndarray):
        rows, columns = np.nonzero(matrix)
        values = np.asarray(matrix)[rows, columns].astype(float)
    else:
        check_claim(where, size, 16 * matrix.nnz)
        entries = matrix.tocoo(copy=True).astype(float)
        entries.sum_duplicates()
        rows, columns, values = entries.row, entries.col, entries.data
    weighted = choices.own_weights(where)
    check_weights(
        values if weighted else abs(values),
        lambda at: f"{where}, entry [{rows[at]}, {columns[at]}]",
    )
    return matrix_records(labels or Labels(np.arange(size)), rows, columns, values, weighted)


def _from_pairs(edges: Iterable[Any], choices: Choices, where: str) -> Records:
    listing = Listing(Source(where, b"", unit="item"))
    if _is_small_matrix(edges):
        raise NetriftError(
            f"{where}: this may be a matrix: pass it as an array, or edges as tuples"
        )
    for place, edge in enumerate(edges):
        parts = [] if isinstance(edge, str | bytes | Mapping) or not np.iterable(edge) else [*edge]
        if len(parts) not in (2, 3) or not all(map(_is_node, parts[:2])):
            raise listing.source.error(
                f"expected two nodes and perhaps a weight, not {edge!r:.60}", place
            )
        values = parts[2] if parts[2:] else {}
        listing.nodes.update({parts[0]: {}, parts[1]: {}})
        listing.add_edge(
            parts[0], parts[1], values if isinstance(values, Mapping) else {"weight": values}, place
        )
    return listing.records(choices, by_label=False)


def _is_small_matrix(rows: Any) -> bool:
    """Return whether two or three lists, which would pass as edges, are an adjacency matrix."""
    if not isinstance(rows, list) or len(rows) not in (2, 3):
        return False
    if not all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        return False
    return all(isinstance(row[at], int | float) and not row[at] for at, row in enumerate(rows))


def _is_node(value: object) -> bool:
    try:
        hash(value)
        return value is not None and bool(value == value)  # NaN is not equal to itself.
    except TypeError:
        return False


_READERS: tuple[tuple[str, str, str, Callable[[Any, Choices, str], Records]], ...] = (
    ("networkx", "Graph", "networkx graph", _from_networkx),
    ("igraph", "Graph", "igraph graph", _from_igraph),
    ("networkit", "Graph", "NetworKit graph", _from_networkit),
    ("scipy.sparse", "sparray", "matrix", _from_array),
    ("scipy.sparse", "spmatrix", "matrix", _from_array),
    ("numpy", "ndarray", "matrix", _from_array),
)
