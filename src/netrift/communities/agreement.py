"""How far a detected partition agrees with a reference, on the scored nodes that survive.

`contingency` sums up the table whose rows are the reference's communities and whose columns are the
detected ones. Each score is a formula in those sums. With fewer than two scored nodes, NMI and ARI
are NaN; other degenerate cases score as in scikit-learn.
"""

from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Flags, Floats


class Agreement(NamedTuple):
    """The sums that scores are made from: arrays with a value for each detection and reference.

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
    target_pairs: Floats  # The pairs in the community under attack, and those still together.
    target_pairs_together: Floats
    matched: Floats  # The survivors that are in their community's match, if that was asked for.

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
    return _unless_degenerate(sums, _ratio(2 * information * related, entropies))


def ari(sums: Agreement) -> Floats:
    """Return the adjusted Rand index (Hubert and Arabie, 1985)."""
    expected = _ratio(sums.row_pairs * sums.column_pairs, sums.survivors * (sums.survivors - 1) / 2)
    most = (sums.row_pairs + sums.column_pairs) / 2
    return _unless_degenerate(sums, _ratio(sums.cell_pairs - expected, most - expected))


def cohesion(sums: Agreement) -> Floats:
    """Return the share of the attacked community's surviving pairs that are still together."""
    return _ratio(sums.target_pairs_together, sums.target_pairs)


def displaced(sums: Agreement) -> Floats:
    """Return how many survivors are outside the detected community that theirs is matched to."""
    return sums.survivors - sums.matched


def _unless_degenerate(sums: Agreement, scores: Floats) -> Floats:
    return np.where(sums.survivors < 2, np.nan, np.where(sums.identical, 1.0, scores))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole > 0, whole, np.inf)
