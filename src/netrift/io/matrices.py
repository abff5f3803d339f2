"""The edges that a square matrix stands for."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.records import Records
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
