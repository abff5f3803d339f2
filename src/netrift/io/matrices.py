"""The edges that a square matrix stands for."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.limits import check_claim
from netrift.io.records import Choices, Records, check_weights
from netrift.runtime.arrays import Floats


def not_square(where: str, rows: int, columns: int, remedy: str) -> NetriftError:
    return NetriftError(
        f"{where}: an adjacency matrix must be square, not {rows:,} by {columns:,}: {remedy}"
    )


def matrix_records(
    labels: Labels | Sequence[Hashable],
    rows: NDArray[Any],
    columns: NDArray[Any],
    values: Floats,
    weighted: bool,
) -> Records:
    """Take entries in any order. A symmetric matrix lists each edge twice, but means it once."""
    present = values != 0
    rows, columns, values = rows[present], columns[present], values[present]
    across, down = np.lexsort((values, columns, rows)), np.lexsort((values, rows, columns))
    symmetric = all(
        np.array_equal(one[across], other[down])
        for one, other in ((rows, columns), (columns, rows), (values, values))
    )
    if symmetric:
        upper = rows <= columns
        rows, columns, values = rows[upper], columns[upper], values[upper]
    one_sided = bool((rows <= columns).all() or (rows >= columns).all())
    weights = values if weighted and (values != 1).any() else None
    return Records(labels, rows, columns, weights, "matrix values", directed=not one_sided)


def array_records(
    matrix: Any, choices: Choices, where: str, labels: list[Hashable] | None = None
) -> Records:
    """Read a NumPy or SciPy adjacency matrix."""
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
        values,
        lambda at: f"{where}, entry [{rows[at]}, {columns[at]}]",
        choices.signed or not weighted,
    )
    return matrix_records(labels or Labels(np.arange(size)), rows, columns, values, weighted)
