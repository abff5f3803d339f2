"""The edges that a square matrix stands for."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.limits import check_claim
from netrift.io.records import Choices, Records, check_weights, two_sides
from netrift.runtime.arrays import Floats

MATRIX_VALUES = "matrix values"
_ROUNDING = 1e-5  # Relative. Covers single precision.


def not_square(where: str, rows: int, columns: int, remedy: str) -> NetriftError:
    return NetriftError(
        f"{where}: an adjacency matrix must be square, not {rows:,} by {columns:,}: {remedy}"
    )


def is_symmetric(rows: NDArray[Any], columns: NDArray[Any], values: Floats) -> bool:
    """Return whether each entry has its mirror image, up to rounding as in np.corrcoef."""
    across, down = np.lexsort((values, columns, rows)), np.lexsort((values, rows, columns))
    return (
        np.array_equal(rows[across], columns[down])
        and np.array_equal(columns[across], rows[down])
        and np.allclose(values[across], values[down], rtol=_ROUNDING, atol=0)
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
    if is_symmetric(rows, columns, values):
        upper = rows <= columns
        rows, columns, values = rows[upper], columns[upper], values[upper]
    one_sided = bool((rows <= columns).all() or (rows >= columns).all())
    weights = values if weighted and (values != 1).any() else None
    return Records(labels, rows, columns, weights, MATRIX_VALUES, directed=not one_sided)


def array_records(matrix: Any, choices: Choices, where: str) -> Records:
    """Read a NumPy or SciPy adjacency matrix, or a two-mode one if the format says so."""
    remedy = "if its rows are edges, pass array.tolist()"
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise NetriftError(f"{where}: expected a square array of real numbers: {remedy}")
    (height, width), two_mode = matrix.shape, choices.format == "two-mode"
    if height != width and not two_mode:
        two_sets = "if rows and columns are different kinds of node, --format two-mode"
        raise not_square(where, height, width, f"{remedy}, and {two_sets}")
    if isinstance(matrix, np.ndarray):
        rows, columns = np.nonzero(matrix)
        values = np.asarray(matrix)[rows, columns].astype(float)
    else:
        check_claim(where, max(height, width), 16 * matrix.nnz)
        entries = matrix.tocoo(copy=True).astype(float)
        entries.sum_duplicates()
        rows, columns, values = entries.row, entries.col, entries.data
    weighted = choices.own_weights(where)
    if not two_mode:  # Correlation matrices often have NaN or infinity on the diagonal.
        values[(rows == columns) & ~np.isfinite(values)] = 0
    check_weights(
        values,
        lambda at: f"{where}, entry [{rows[at]}, {columns[at]}]",
        choices.signed or not weighted,
    )
    if two_mode:
        sides = two_sides(range(height), range(width))
        return matrix_records(sides, rows, columns + height, values, weighted)
    return matrix_records(Labels(np.arange(height)), rows, columns, values, weighted)
