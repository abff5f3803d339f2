"""Recombining sets community by community.

To first order, NMI and ARI are sums over the reference communities. So one detection tests a
set's part in every community at once, and a better set takes each part from the best trial.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.objectives import NMI, Objective
from netrift.runtime.arrays import Floats, Indices, Integers


class Trial(NamedTuple):
    nodes: Indices
    damage: float
    agreements: Floats  # What each reference community adds to the objective, up to a factor.


def community_agreements(
    reference: Partition, found: Partition, objective: Objective, level: float
) -> Floats:
    """Split the objective, linearised where its value is `level`, among reference communities."""
    alive = found.labels < found.count
    keys = reference.labels[alive].astype(np.int64) * found.count + found.labels[alive]
    keys, cells = np.unique(keys, return_counts=True)
    rows, columns = np.divmod(keys, found.count)
    row_sizes, column_sizes = np.bincount(rows, cells)[rows], np.bincount(columns, cells)[columns]
    survivors = cells.sum()
    if objective == NMI:
        margins = np.log(row_sizes * column_sizes / survivors**2)
        each = 2 * np.log(cells / survivors) - (2 - level) * margins
    else:
        row_share, column_share = (
            (cells * sizes).sum() / survivors**2 for sizes in (row_sizes, column_sizes)
        )
        each = (
            cells
            - (level / 2 + (1 - level) * row_share) * column_sizes
            - (level / 2 + (1 - level) * column_share) * row_sizes
            # The expected index has both margins in it, and must be taken off only once.
            + (1 - level) * row_share * column_share * survivors
        )
    return np.asarray(np.bincount(rows, cells * each, reference.count), np.float64)


def recombine(reference: Partition, trials: Sequence[Trial], k: int) -> Indices:
    """Take each community's nodes from the trial that is best there, at one price a node.

    The price is the highest that still buys at least k nodes, if any does.
    """
    homes = [reference.labels[trial.nodes] for trial in trials]
    counts = np.array([np.bincount(home, minlength=reference.count) for home in homes])
    attacked = np.flatnonzero(counts.any(axis=0))
    counts = counts[:, attacked]
    agreements = np.array([trial.agreements[attacked] for trial in trials])

    def picks(price: float) -> Integers:
        return np.asarray((agreements + price * counts).argmin(axis=0))

    high = float(np.ptp(agreements, axis=0).max()) + 1
    low = -high
    for _ in range(50):
        price = (low + high) / 2
        bought = counts[picks(price), np.arange(len(attacked))].sum()
        low, high = (price, high) if bought >= k else (low, price)
    source = np.zeros(reference.count, np.int64)
    source[attacked] = picks(low)
    parts = [trial.nodes[source[homes[at]] == at] for at, trial in enumerate(trials)]
    return np.sort(np.concatenate(parts))
