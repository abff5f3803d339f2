"""Finding the adjacency matrix among the named arrays of a NumPy or MATLAB file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.graph.labels import Labels, list_some
from netrift.io.limits import check_claim
from netrift.io.matrices import array_records
from netrift.io.records import Choices, Records, named
from netrift.io.source import Source

_EDGE_WIDTHS = (2, 3)  # Two ends, and perhaps a weight.


def network_among(
    source: Source, arrays: Mapping[str, Any], choices: Choices, first_node: int, to_text: str
) -> Records:
    """Read the one matrix, or the one that --weight names. `to_text` saves an array as CSV."""
    name = _chosen(source, arrays, choices)
    matrix = arrays[name]
    where = f"{source.name}, array {name!r}" if len(arrays) > 1 else source.name
    if not _is_square(matrix) or _may_be_small_edge_table(matrix):
        raise replace(source, name=where).error(_why_not(matrix, to_text))
    size = matrix.shape[0]
    check_claim(where, size, len(source.data))
    records = array_records(matrix, replace(choices, weight=None), where)
    attributes = {
        other: values.tolist()
        for other, values in arrays.items()
        if isinstance(values, np.ndarray)
        and values.shape == (size,)
        and values.dtype.kind in "biufU"
    }
    return replace(
        records,
        labels=Labels(np.arange(first_node, first_node + size), as_text=True),
        attributes=attributes,
        weight=name if len(arrays) > 1 else records.weight,
    )


def _chosen(source: Source, arrays: Mapping[str, Any], choices: Choices) -> str:
    if choices.weight is not None:
        return str(named(list(arrays), choices.weight, f"{source.name}: --weight"))
    if len(arrays) == 1:
        return next(iter(arrays))
    sizes = {array.shape[0] for array in arrays.values() if _is_square(array)}
    rivals = [name for name, array in arrays.items() if _may_be_network(array, sizes)]
    if len(rivals) > 1:
        raise source.error(
            f"any of the arrays {list_some(rivals)} could be the network: choose with --weight NAME"
        )
    if not rivals:
        raise source.error(
            f"there is no square matrix of numbers among {list_some(list(arrays)) or 'its content'}"
            ": save the adjacency matrix, or the edges as CSV"
        )
    return rivals[0]


def _is_square(array: Any) -> bool:
    return bool(
        array.ndim == 2 and array.shape[0] == array.shape[1] > 1 and array.dtype.kind in "biufc"
    )


def _may_be_network(array: Any, node_counts: set[int]) -> bool:
    """A stack of matrices or a table of edges is not read, but must not be overlooked either."""
    if _is_square(array):
        return True
    if not isinstance(array, np.ndarray) or array.dtype.kind not in "biuf":
        return False
    if array.ndim == 3:
        return array.shape[1] in (array.shape[0], array.shape[2])
    # With a row for each node of a matrix, it more likely holds positions or classes.
    return (
        array.ndim == 2
        and node_counts.isdisjoint(array.shape)
        and (_may_be_edges(array) or _may_be_edges(array.T))
    )


def _may_be_edges(array: Any) -> bool:
    if array.shape[1] not in _EDGE_WIDTHS or array.dtype.kind not in "iuf":
        return False
    ends = array[:, :2]
    return bool(((ends >= 0) & (ends == ends.round())).all())


def _may_be_small_edge_table(matrix: Any) -> bool:
    """Two or three edges make a square array too."""
    if not isinstance(matrix, np.ndarray) or not _may_be_edges(matrix) or matrix[:, :2].max() <= 1:
        return False
    return bool(matrix.diagonal().any() or (matrix != matrix.T).any())


def _why_not(array: Any, to_text: str) -> str:
    shape = " by ".join(f"{length:,}" for length in array.shape) or "1 by 1"
    if _is_square(array):
        return (
            f"this {shape} array may be a matrix or a list of edges: save it as sparse if it is a "
            f"matrix, or else with {to_text} and pass --format edgelist"
        )
    if array.ndim != 2 or array.dtype.kind not in "biuf" or min(array.shape) < 2:
        return f"expected one square matrix of numbers, not {shape} of {array.dtype}: save one"
    if min(array.shape) in _EDGE_WIDTHS:
        return (
            f"an adjacency matrix must be square, not {shape}: save it with {to_text}, then pass "
            "--format edgelist if each row is an edge (transpose it first if each column is), or "
            "--format two-mode if rows and columns are two kinds of node"
        )
    return (
        f"an adjacency matrix must be square, not {shape}: if rows and columns are two kinds of "
        f"node, save it dense with {to_text} and pass --format two-mode"
    )
