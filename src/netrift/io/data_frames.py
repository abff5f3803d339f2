"""pandas and Polars frames, by the same rules as tables in files."""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.column_names import is_numbering, node_pairs
from netrift.io.column_values import Rows
from netrift.io.columns import SAMPLE_ROWS, Table, end_columns, is_directed, weight_column
from netrift.io.frame_matrices import frame_as_matrix
from netrift.io.libraries import is_instance
from netrift.io.records import WEIGHT_NAMES, Choices, Records, check_weights, plain_name, weights_of
from netrift.io.third_column import without_false_weights
from netrift.io.unused_columns import check_unused_numbers

_HEAD_ROWS = 200


def frame_records(frame: Any, choices: Choices, where: str, as_text: bool = False) -> Records:
    """Read a table of edges or a matrix. With `as_text`, labels become text, as a file's are."""
    is_pandas = is_instance(frame, "pandas", "DataFrame")
    if is_pandas and frame.columns.nlevels == 2 and len(frame.columns.unique(0)) == 1:
        frame = frame.droplevel(0, axis=1)  # A pivot table's name for its values.
    if (matrix := frame_as_matrix(frame, choices, where, as_text)) is not None:
        return matrix
    row_names = frame.index if is_pandas else range(as_text, len(frame) + as_text)
    frame = _with_ends_from_index(frame, choices) if is_pandas else frame
    names = list(frame.columns)
    unnamed = names[:1] == ["column_0"] or all(str(it) == str(at) for at, it in enumerate(names))
    table = Table(
        where,
        names,
        not unnamed,
        _rows(frame[:_HEAD_ROWS]),
        lambda: _rows(frame[:: len(frame) // SAMPLE_ROWS + 1]),
    )
    ends = end_columns(table, choices)
    weight = weight_column(names, choices, where)
    guessed = weight is None and not choices.unweighted and unnamed and len(names) == 3
    if guessed and 2 not in ends and frame[names[2]].to_numpy().dtype.kind in "iuf":
        weight = 2

    def place(row: int) -> str:
        return f"{where}, row {row_names[row]}"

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
    records = Records(
        labels,
        codes[: len(frame)],
        codes[len(frame) :],
        weights,
        None if weight is None else str(names[weight]),
        is_directed(table),
        columns=(table.called(ends[0]), table.called(ends[1])),
    )
    if table.has_header and weight is None and not choices.unweighted:
        check_unused_numbers(table, ends, records)
    return without_false_weights(records, where, "name it 'weight'") if guessed else records


def _rows(frame: Any) -> Rows:
    if is_instance(frame, "polars", "DataFrame"):
        return list(frame.rows())
    return list(frame.to_numpy(object, na_value=None).tolist())


def _with_ends_from_index(frame: Any, choices: Choices) -> Any:
    """Return a pandas frame with its index as columns, if an edge's ends may be there."""
    index, names = frame.index, list(frame.columns)
    levels = [f"level_{at}" if name is None else name for at, name in enumerate(index.names)]
    given = {plain_name(name) for name in (choices.source, choices.target) if name is not None}
    if not set(levels).isdisjoint(names) or is_numbering(list(map(str, names))):
        return frame
    if given:
        wanted = not given.isdisjoint(map(plain_name, levels))
    elif node_pairs(names):
        wanted = False
    elif index.nlevels > 1:
        wanted = True
    else:
        others = [name for name in names if plain_name(name) not in WEIGHT_NAMES]
        is_id = index.is_unique and len(others) >= 2 and not node_pairs(levels + names)
        wanted = index.name is not None and not is_id
    return frame.reset_index(names=levels) if wanted else frame


def _number_nodes(
    columns: list[Any], as_text: bool, where: str
) -> tuple[Labels | Sequence[Hashable], Any]:
    arrays = [column.to_numpy() for column in columns]
    if all(a.dtype.kind in "iu" and (abs(a.astype(float)) < 1e17).all() for a in arrays):
        ends = np.concatenate([array.astype(np.int64) for array in arrays])
        numbers, codes = np.unique(ends, return_inverse=True)
        return Labels(numbers, as_text), codes
    labels, codes = _number(chain.from_iterable(column.to_list() for column in columns), where)
    if as_text:
        labels, merged = _number((_text(label, where) for label in labels), where)
        return labels, merged[codes]
    known = set(labels)
    for label in labels:
        if not isinstance(label, str) and str(label) in known:
            raise NetriftError(
                f"{where}: the node {label} is also there as text: give both columns one type"
            )
    return labels, codes


def _number(values: Iterable[Any], where: str) -> tuple[list[Any], Any]:
    """Return the distinct values, and the place among them of each value."""
    places: dict[Hashable, int] = {}
    try:
        codes = np.array([places.setdefault(value, len(places)) for value in values], np.int64)
    except TypeError as error:
        raise NetriftError(f"{where}: a node must be hashable ({error})") from None
    return list(places), codes


def _text(label: object, where: str) -> str:
    if isinstance(label, bytes):  # Some programs write Parquet's text without marking it as such.
        try:
            label = label.decode()
        except UnicodeError:
            raise NetriftError(f"{where}: the node {label!r:.40} is not text: save it so") from None
    whole = isinstance(label, float) and label.is_integer()
    return unicodedata.normalize("NFC", f"{label:.0f}" if whole else str(label))
