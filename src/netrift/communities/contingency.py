"""Counting the contingency tables of one detection against several references (see `overlay`).

A table's rows are a reference's communities and its columns the detected ones. It is never stored:
one row at a time is counted, used and cleared.
"""

from typing import NamedTuple

import numpy as np

from netrift.communities.overlay import Overlay
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import step


class Counts(NamedTuple):
    """Scratch arrays. A *piece* is the part of an atom that went to one column."""

    sizes: Indices  # The scored nodes in each column.
    overlaps: Indices  # The present row's cells, by column. Zero between rows.
    touched: Indices  # The columns in which the present row is not empty.
    first_pieces: Indices  # Atom a has the pieces from first_pieces[a] up to first_pieces[a + 1].
    piece_columns: Indices
    piece_sizes: Indices
    match_rows: Indices  # For each column, the row that it is matched to, and their overlap.
    match_sizes: Indices


def new_counts(nodes: int) -> Counts:
    return Counts(*np.empty((len(Counts._fields), nodes + 2), np.uint32))


@step
def span(starts: Indices, group: int) -> range:
    """The places of one group's items. Being unsigned, they need no check for negative indices."""
    return range(np.uint64(starts[group]), np.uint64(starts[group + 1]))


@step
def split_atoms(overlay: Overlay, labels: Indices, columns: int, counts: Counts) -> None:
    """Cut the atoms into pieces by a detection's `labels`. Everything below needs this first."""
    for column in range(columns):
        counts.sizes[column] = counts.overlaps[column] = 0
    pieces = counts.first_pieces[0] = 0
    starts, members = overlay.atoms
    for atom in range(len(starts) - 1):
        for place in range(_count_nodes(members, span(starts, atom), labels, columns, counts)):
            column, size = take_cell(place, counts)
            counts.piece_columns[pieces], counts.piece_sizes[pieces] = column, size
            counts.sizes[column] += size
            pieces += 1
        counts.first_pieces[atom + 1] = pieces


@step
def _count_nodes(
    nodes: Indices, places: range, labels: Indices, columns: int, counts: Counts
) -> int:
    found = 0
    counts.overlaps[columns] = 1  # Keeps the removed nodes out of `touched`.
    for place in places:
        found = _add_to_cell(labels[nodes[place]], 1, found, counts)
    return found


@step
def count_row(overlay: Overlay, row: int, counts: Counts) -> int:
    """Count one row, and return how many cells it has. The caller must take each of them."""
    found = 0
    for place in span(overlay.rows.starts, row):
        for piece in span(counts.first_pieces, overlay.rows.members[place]):
            column, size = counts.piece_columns[piece], counts.piece_sizes[piece]
            found = _add_to_cell(column, size, found, counts)
    return found


@step
def _add_to_cell(column: int, size: int, found: int, counts: Counts) -> int:
    counts.touched[found] = column
    is_new: int = counts.overlaps[column] == 0
    counts.overlaps[column] += size
    return found + is_new


@step
def take_cell(place: int, counts: Counts) -> tuple[int, int]:
    """Return the column and size of one of the present row's cells, and clear it."""
    column = counts.touched[place]
    size = counts.overlaps[column]
    counts.overlaps[column] = 0
    return column, size


@step
def sum_tables(overlay: Overlay, columns: int, counts: Counts, sums: Floats) -> None:
    """Fill in each reference's Agreement, from `survivors` to `whole_log`."""
    survivors = filled_columns = 0
    column_pairs = column_logs = 0.0
    for column in range(columns):
        survivors += counts.sizes[column]
        filled_columns += counts.sizes[column] > 0
        column_pairs += _pairs(counts.sizes[column])
        column_logs += overlay.x_log_x[counts.sizes[column]]
    for reference in range(len(sums)):
        cells = rows = 0
        cell_pairs = row_pairs = cell_logs = row_logs = 0.0
        for row in range(overlay.first_rows[reference], overlay.first_rows[reference + 1]):
            found, size = count_row(overlay, row, counts), 0
            for place in range(found):
                _, overlap = take_cell(place, counts)
                size += overlap
                cell_pairs += _pairs(overlap)
                cell_logs += overlay.x_log_x[overlap]
            row_pairs += _pairs(size)
            row_logs += overlay.x_log_x[size]
            cells += found
            rows += found > 0
        out = sums[reference]
        out[1], out[2], out[3], out[4] = survivors, cells, rows, filled_columns
        out[5], out[6], out[7] = cell_pairs, row_pairs, column_pairs
        out[8], out[9], out[10] = cell_logs, row_logs, column_logs
        out[11] = overlay.x_log_x[survivors]


@step
def pairs_together(
    nodes: Indices, places: range, labels: Indices, columns: int, counts: Counts
) -> tuple[float, float]:
    """Return the pairs among the survivors at these `places`, and how many share a column."""
    size, together = 0, 0.0
    for place in range(_count_nodes(nodes, places, labels, columns, counts)):
        _, overlap = take_cell(place, counts)
        size += overlap
        together += _pairs(overlap)
    return _pairs(size), together


@step
def match_rows(overlay: Overlay, reference: int, columns: int, counts: Counts) -> int:
    """Match rows to columns one to one, largest cell first, and return the nodes in those cells.

    This is the suitor algorithm (Manne and Halappanavar, 2014), which needs no sorting. A row takes
    its largest cell among the columns that no larger cell holds, and whichever row it ousts looks
    again.
    """
    for column in range(columns):
        counts.match_sizes[column] = 0
    matched = 0
    for first in range(overlay.first_rows[reference], overlay.first_rows[reference + 1]):
        row, looking = np.uint32(first), True
        while looking:
            best = most = np.uint32(0)
            for place in range(count_row(overlay, row, counts)):  # type: ignore[arg-type]
                column, overlap = take_cell(place, counts)
                if overlap > most and overlap > counts.match_sizes[column]:
                    best, most = np.uint32(column), np.uint32(overlap)
            if not most:
                break
            ousted, looking = counts.match_rows[best], counts.match_sizes[best] > 0
            matched += int(most) - int(counts.match_sizes[best])
            counts.match_rows[best], counts.match_sizes[best], row = row, most, ousted
    return matched


@step
def _pairs(size: int) -> float:
    return float(size) * (float(size) - 1) / 2
