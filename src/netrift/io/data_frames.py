"""pandas and Polars frames."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.columns import end_columns, weight_column
from netrift.io.libraries import is_instance
from netrift.io.matrices import array_records
from netrift.io.records import Choices, Records, check_weights, weights_of


def frame_records(frame: Any, choices: Choices, where: str, as_text: bool = False) -> Records:
    """Read a pandas or Polars edge table, or a pandas frame that is a labelled matrix."""
    names, is_pandas = list(frame.columns), is_instance(frame, "pandas", "DataFrame")
    if is_pandas and _is_matrix(frame, choices):
        return array_records(frame.loc[names].to_numpy(), choices, where, names)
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
            weights = check_weights(column.to_numpy().astype(float), place, choices.signed)
        else:
            weights = weights_of(column.to_list(), place, choices.signed)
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
