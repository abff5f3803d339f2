"""Data frames that hold a matrix rather than a table of edges."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.io.column_names import node_pairs
from netrift.io.labelled_matrices import Grid, grid_records, is_row_numbering
from netrift.io.libraries import is_instance
from netrift.io.records import WEIGHT_NAMES, Choices, Records, plain_name, usual_name
from netrift.runtime.arrays import Floats

_WIDEST_EDGES = 3  # Two nodes and a weight. A matrix that small needs more evidence.
_HEAD_ROWS = 50


def frame_as_matrix(frame: Any, choices: Choices, where: str, as_text: bool) -> Records | None:
    """Return the network of a frame that is a matrix, and None for any other frame."""
    forced = choices.format in ("matrix", "two-mode")
    if forced:
        choices.refuse_columns(where)
    elif choices.source is not None or choices.target is not None or not len(frame):
        return None
    frame, beside = _without_row_labels(frame)
    above: list[Hashable] = list(frame.columns)
    if above == [f"column_{at}" for at in range(len(above))]:  # Polars' names for no names.
        above = list(range(len(above)))
    if not _is_numeric(frame):
        if forced:
            raise NetriftError(f"{where}: a matrix must hold only numbers, beside its labels")
        return None
    is_pandas = is_instance(frame, "pandas", "DataFrame")
    if is_pandas and frame.columns.nlevels > 1 and frame.index.nlevels == 1:
        raise NetriftError(f"{where}: the columns hold several matrices: pass one of them")
    # A crosstab or a pivot table names both axes, and its labels are those of an edge's two ends.
    crossed = is_pandas and None not in (frame.index.name, frame.columns.name)
    if not (forced or crossed or _is_matrix(frame, beside, above, where)):
        return None
    rows = list(beside)
    if as_text:
        rows, above = list(map(str, rows)), list(map(str, above))
    grid = Grid(
        _values(frame),
        rows,
        above,
        where,
        lambda row, column: f"{where}, row {rows[row]!r}, column {above[column]!r}",
    )
    return grid_records(
        grid, replace(choices, format="crosstab") if crossed and not forced else choices
    )


def _without_row_labels(frame: Any) -> tuple[Any, Any]:
    """Return the cells, and the rows' labels: a column of them, or the index, or row numbers."""
    names = list(frame.columns)
    is_pandas = is_instance(frame, "pandas", "DataFrame")
    for at in (0, -1) if len(names) > 2 and len(set(names)) == len(names) else ():
        column, others = frame[names[at]], names[1:] if at == 0 else names[:-1]
        marked = plain_name(names[at]) in ("", "unnamed0", "indexlevel0")
        matching = len(frame) == len(others) and set(map(str, column)) == set(map(str, others))
        if marked or matching or (at == 0 and not _is_numeric(frame[[names[0]]])):
            return frame[others], column
    return frame, frame.index if is_pandas else range(len(frame))


def _is_numeric(frame: Any) -> bool:
    if is_instance(frame, "polars", "DataFrame"):
        return all(kind.is_numeric() or kind.to_python() is bool for kind in frame.dtypes)
    return all(kind.kind in "biuf" for kind in frame.dtypes)


def _values(frame: Any) -> Floats:
    """A missing value is no edge, as an empty cell of a file is."""
    is_polars = is_instance(frame, "polars", "DataFrame")
    values = frame.cast(float).to_numpy() if is_polars else frame.to_numpy(float, na_value=np.nan)
    return np.where(np.isnan(values), 0.0, values)


def _is_matrix(frame: Any, beside: Any, above: list[Hashable], where: str) -> bool:
    size = len(above)
    square = len(frame) == size
    matching = square and set(map(str, beside)) == set(map(str, above))
    if matching and (size > _WIDEST_EDGES or not is_row_numbering(above)):
        return True
    if node_pairs(above) or usual_name(above, WEIGHT_NAMES) is not None or size < 2:
        return False
    head = _values(frame if square else frame[:_HEAD_ROWS])
    symmetric = square and bool(np.allclose(head, head.T))
    diagonal = set(head.diagonal().tolist())
    if symmetric and (diagonal == {0} or (diagonal == {1} and size > 2)):
        return True
    if square and size > _WIDEST_EDGES:
        if symmetric or diagonal == {0}:
            return True
        raise NetriftError(
            f"{where}: this may be a matrix or a table of edges: pass --format matrix, or "
            "--source and --target"
        )
    # Edges between nodes 0 and 1 alone would be no network.
    binary = (
        len(frame) > 2 and np.isin(head, (0, 1)).all() and np.isin(_values(frame), (0, 1)).all()
    )
    named_rows = isinstance(next(iter(beside)), str)
    # In a table of edges, only one node can be called 0.
    mostly_zero = size > 2 and ((head == 0).mean(axis=0)[:2] > 0.2).all()
    return bool(binary or (mostly_zero and (named_rows or size > _WIDEST_EDGES)))
