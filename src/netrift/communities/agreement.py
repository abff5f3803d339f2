"""How far a detected partition agrees with a reference, on the nodes that survive.

NMI has arithmetic normalisation and degenerate cases score as in scikit-learn. The contingency
table is never stored: it is met one row, that is one reference community, at a time.
"""

from math import log
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Groups
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import step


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
def agreement(
    reference: Groups, target: int, labels: Indices, count: int, counters: Counters
) -> tuple[float, float, float]:
    """Return NMI, ARI and the share of the `target` community's pairs that are still together."""
    start_counting(labels, len(reference.members), count, counters)
    # Pair counts are floats: their products overflow 64-bit integers near 100,000 nodes.
    survivors = cell_pairs = row_pairs = column_pairs = 0.0
    cell_logs = row_logs = column_logs = cohesion = 0.0
    cells = rows = 0
    for row in range(len(reference.starts) - 1):
        found = count_row(reference, row, labels, count, counters)
        size = together = 0.0
        for place in range(found):
            overlap = float(counters.overlaps[counters.touched[place]])
            counters.overlaps[counters.touched[place]] = 0
            size += overlap
            together += _pairs(overlap)
            cell_logs += _x_log_x(overlap)
        if row == target and size > 1:
            cohesion = together / _pairs(size)
        survivors += size
        cell_pairs += together
        row_pairs += _pairs(size)
        row_logs += _x_log_x(size)
        cells += found
        rows += found > 0
    if cells == rows and cells == count:
        return 1.0, 1.0, cohesion
    for column in range(count):
        column_pairs += _pairs(float(counters.sizes[column]))
        column_logs += _x_log_x(float(counters.sizes[column]))
    information = _x_log_x(survivors) + cell_logs - row_logs - column_logs
    entropies = 2 * _x_log_x(survivors) - row_logs - column_logs
    expected = row_pairs * column_pairs / _pairs(survivors)
    nmi = 2 * information / entropies if rows > 1 and count > 1 and information > 0 else 0.0
    return nmi, (cell_pairs - expected) / ((row_pairs + column_pairs) / 2 - expected), cohesion


@step
def _pairs(size: float) -> float:
    return size * (size - 1) / 2


@step
def _x_log_x(size: float) -> float:
    return size * log(size) if size > 1 else 0.0
