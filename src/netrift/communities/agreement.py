"""How far a detected partition agrees with a reference, on the nodes that survive.

A kernel sums up the contingency table, whose rows are the reference's communities and whose columns
are the detected ones, one row at a time. Each score is then a formula in those sums. Degenerate
cases score as in scikit-learn.
"""

from math import log
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Groups
from netrift.runtime.arrays import Flags, Floats, Indices
from netrift.runtime.kernel import step


class Agreement(NamedTuple):
    """The sums that scores are made from, each an array with a value for every detection.

    Counts are floats, since products of pair counts overflow integers near 100,000 nodes.
    """

    modularity_drop: Floats  # The reference's modularity less the detected partition's.
    survivors: Floats
    cells: Floats  # How many cells, rows and columns of the table are not empty.
    rows: Floats
    columns: Floats
    cell_pairs: Floats  # The pairs of nodes that share a cell, a row, or a column.
    row_pairs: Floats
    column_pairs: Floats
    cell_logs: Floats  # The sums of n log n over the sizes of cells, rows and columns.
    row_logs: Floats
    column_logs: Floats
    whole_log: Floats  # n log n of the survivors. From the kernel, so equal on every processor.
    target_pairs: Floats  # The pairs in the row under attack, and those of them that share a cell.
    target_pairs_together: Floats

    @property
    def identical(self) -> Flags:
        return np.asarray((self.cells == self.rows) & (self.cells == self.columns))


def modularity_drop(sums: Agreement) -> Floats:
    return sums.modularity_drop


def nmi(sums: Agreement) -> Floats:
    """Return normalised mutual information, over the arithmetic mean of the two entropies."""
    information = sums.whole_log + sums.cell_logs - sums.row_logs - sums.column_logs
    entropies = 2 * sums.whole_log - sums.row_logs - sums.column_logs
    related = (sums.rows > 1) & (sums.columns > 1) & (information > 0)
    return np.where(sums.identical, 1.0, _ratio(2 * information * related, entropies))


def ari(sums: Agreement) -> Floats:
    """Return the adjusted Rand index (Hubert and Arabie, 1985)."""
    expected = _ratio(sums.row_pairs * sums.column_pairs, sums.survivors * (sums.survivors - 1) / 2)
    most = (sums.row_pairs + sums.column_pairs) / 2
    return np.where(sums.identical, 1.0, _ratio(sums.cell_pairs - expected, most - expected))


def cohesion(sums: Agreement) -> Floats:
    """Return the share of the attacked community's surviving pairs that are still together."""
    return _ratio(sums.target_pairs_together, sums.target_pairs)


def _ratio(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole > 0, whole, np.inf)


class Counters(NamedTuple):
    """Scratch arrays, each longer than the number of detected communities."""

    sizes: Indices
    overlaps: Indices
    touched: Indices


@step
def start_counting(labels: Indices, nodes: int, count: int, counters: Counters) -> None:
    """Count the size of each detected community, and clear the overlaps."""
    for community in range(count + 1):
        counters.sizes[community] = counters.overlaps[community] = 0
    for node in range(nodes):
        counters.sizes[labels[node]] += 1


@step
def count_row(reference: Groups, row: int, labels: Indices, count: int, counters: Counters) -> int:
    """Count where one reference community's survivors went, and return in how many directions.

    Those detected communities are listed in `touched`; the caller zeroes their `overlaps` again.
    """
    found = 0
    counters.overlaps[count] = 1  # Keeps the removed nodes out of `touched`.
    for place in range(np.uint64(reference.starts[row]), np.uint64(reference.starts[row + 1])):
        community = labels[reference.members[place]]
        counters.touched[found] = community
        found += counters.overlaps[community] == 0
        counters.overlaps[community] += 1
    return found


@step
def sum_table(
    reference: Groups, target: int, labels: Indices, count: int, counters: Counters, sums: Floats
) -> None:
    """Fill in the fields of an Agreement after its first. `target` is the row under attack."""
    start_counting(labels, len(reference.members), count, counters)
    survivors = cells = rows = target_pairs = target_together = 0.0
    cell_pairs = row_pairs = column_pairs = cell_logs = row_logs = column_logs = 0.0
    for row in range(len(reference.starts) - 1):
        found = count_row(reference, row, labels, count, counters)
        size = together = 0.0
        for place in range(found):
            overlap = float(counters.overlaps[counters.touched[place]])
            counters.overlaps[counters.touched[place]] = 0
            size += overlap
            together += _pairs(overlap)
            cell_logs += _x_log_x(overlap)
        if row == target:
            target_pairs, target_together = _pairs(size), together
        survivors += size
        cell_pairs += together
        row_pairs += _pairs(size)
        row_logs += _x_log_x(size)
        cells += found
        rows += found > 0
    for column in range(count):
        column_pairs += _pairs(float(counters.sizes[column]))
        column_logs += _x_log_x(float(counters.sizes[column]))
    sums[1], sums[2], sums[3], sums[4] = survivors, cells, rows, count
    sums[5], sums[6], sums[7] = cell_pairs, row_pairs, column_pairs
    sums[8], sums[9], sums[10], sums[11] = cell_logs, row_logs, column_logs, _x_log_x(survivors)
    sums[12], sums[13] = target_pairs, target_together


@step
def _pairs(size: float) -> float:
    return size * (size - 1) / 2


@step
def _x_log_x(size: float) -> float:
    return size * log(size) if size > 1 else 0.0
