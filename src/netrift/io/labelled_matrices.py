"""A grid of numbers with labels, from text or a data frame: one set of nodes, or two."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io.column_names import is_measure
from netrift.io.matrices import matrix_records, not_square
from netrift.io.records import Choices, Records, check_weights, plain_name, two_sides
from netrift.runtime.arrays import Floats

_TOTALS = ("all", "total", "sum", "grandtotal")


@dataclass(frozen=True)
class Grid:
    values: Floats  # Two-dimensional.
    rows: Sequence[Hashable]  # The labels. Where none were given, 0, 1, 2 and so on.
    columns: Sequence[Hashable]
    where: str
    place: Callable[[int, int], str]  # Says where a row's and a column's cell was listed.


def is_row_numbering(labels: Sequence[Hashable]) -> bool:
    """Return whether labels only count, from 0 as in pandas or from 1 as in R."""
    start = int(str(labels[0]) == "1") if labels else 0
    return all(str(label) == str(at) for at, label in enumerate(labels, start))


def _are_numbers(labels: Sequence[Hashable]) -> bool:
    return all(str(label).isdecimal() for label in labels)


def grid_records(grid: Grid, choices: Choices) -> Records:
    """Return the edges. `choices.format` can settle whether rows and columns are the same nodes."""
    weighted = choices.own_weights(grid.where)
    _check_labels(grid)
    rows, columns = _nodes(grid, choices.format)
    by_text = {str(label): label for label in (*columns, *rows)}
    places = {text: place for place, text in enumerate(by_text)}
    row_nodes, column_nodes = (
        np.array([places[str(label)] for label in labels], np.int64) for labels in (rows, columns)
    )
    down, across = np.nonzero(grid.values)
    sources, targets, values = row_nodes[down], column_nodes[across], grid.values[down, across]
    values[(sources == targets) & ~np.isfinite(values)] = 0  # Fisher's z of a node with itself.
    check_weights(
        values, lambda at: grid.place(down[at], across[at]), choices.signed or not weighted
    )
    two_mode = len(by_text) == len(rows) + len(columns)
    records = matrix_records(list(by_text.values()), sources, targets, values, weighted)
    return replace(records, format="two-mode" if two_mode else "matrix")


def _check_labels(grid: Grid) -> None:
    for labels in (grid.rows, grid.columns):
        texts = list(map(str, labels))
        if "" in texts or len(set(texts)) < len(texts):
            odd = [text for at, text in enumerate(texts) if not text or text in texts[:at]]
            raise NetriftError(
                f"{grid.where}: a matrix's rows and columns must have the same labels, each "
                f"once: check {list_some(odd)}"
            )
    for labels, values in ((grid.columns, grid.values), (grid.rows, grid.values.T)):
        if plain_name(labels[-1]) in _TOTALS and np.allclose(values[:, :-1].sum(1), values[:, -1]):
            raise NetriftError(f"{grid.where}: {labels[-1]!r} holds totals: remove them")


def _nodes(grid: Grid, format: str | None) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    """Return the node of each row, and of each column."""
    rows, columns, values = grid.rows, grid.columns, grid.values
    beside, above = set(map(str, rows)), set(map(str, columns))
    if format == "two-mode" and not beside.isdisjoint(above):
        return two_sides(rows, ()), two_sides((), columns)
    if format in ("two-mode", "crosstab") or beside == above:
        return rows, columns
    square = len(rows) == len(columns)
    symmetric = square and np.allclose(values, values.T)
    # Unlike a two-mode matrix, an adjacency matrix is symmetric or has an empty diagonal.
    one_mode = symmetric or (square and not np.nan_to_num(values.diagonal()).any())
    # Numbers on both sides that differ are a crosstab's labels, not a count of the rows.
    counted = symmetric or not (_are_numbers(rows) and _are_numbers(columns))
    if square and counted and (one_mode or format == "matrix"):
        if is_row_numbering(rows):
            return columns, columns
        if is_row_numbering(columns):
            return rows, rows
    # R puts an X before a column's name that is a number, and dots in place of spaces.
    pairs = zip(map(plain_name, rows), map(plain_name, columns), strict=False)
    if square and all(column in (row, f"x{row}") for row, column in pairs):
        return rows, rows
    two_sets = "pass --format two-mode if rows and columns are different kinds of node"
    if (
        not square
        and str(rows[0]) == str(columns[0]) == "0"
        and all(map(is_row_numbering, (rows, columns)))
    ):
        raise not_square(grid.where, len(rows), len(columns), f"complete it, or {two_sets}")
    # A crosstab lacks the row or the column of some nodes.
    if not beside.isdisjoint(above) and not symmetric:
        if format == "matrix":
            return rows, columns
        two_sets = (
            f"pass --format matrix if a label means the same node on both sides, or {two_sets}"
        )
    if one_mode or not beside.isdisjoint(above):
        raise NetriftError(
            f"{grid.where}: a matrix's rows and columns must have the same labels, each once: "
            f"check {list_some(sorted(beside ^ above))}, or {two_sets}"
        )
    if square and is_row_numbering(rows):
        raise NetriftError(
            f"{grid.where}: pass --format matrix if rows and columns are the same nodes, or "
            f"{two_sets}"
        )
    if values.all() or (values < 0).any() or all(map(is_measure, columns[:2])):
        raise NetriftError(
            f"{grid.where}: this may be a table of nodes, which goes with its edges as --nodes, "
            f"or a matrix: {two_sets}"
        )
    return rows, columns
