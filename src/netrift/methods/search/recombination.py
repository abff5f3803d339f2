"""Recombining sets community by community: the crossover step of `evolution`.

To first order, NMI and ARI are sums over the reference communities. One detection therefore tests
a set's nodes in every community at once, and a better set can take each community's nodes from
whichever trial did best there.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.runtime.arrays import Floats, Indices, Integers


class Trial(NamedTuple):
    """A set, with its mean results over a few detections."""

    nodes: Indices
    damage: float
    agreements: Floats  # What each reference community adds to the objective, by `attribution`.


def recombine(reference: Partition, trials: Sequence[Trial], k: int) -> Indices:
    """Choose a trial for each community, so as to take about k nodes with the least agreement.

    This is a multiple-choice knapsack problem, solved by Lagrangian relaxation. Each node taken
    costs a penalty, and bisection finds the highest penalty that still takes k nodes or more. If
    none does, the result has fewer.
    """
    communities = [reference.labels[trial.nodes] for trial in trials]
    counts = np.array([np.bincount(each, minlength=reference.count) for each in communities])
    attacked = np.flatnonzero(counts.any(axis=0))
    counts = counts[:, attacked]
    agreements = np.array([trial.agreements[attacked] for trial in trials])

    def best_trials(penalty: float) -> Integers:
        return np.asarray((agreements + penalty * counts).argmin(axis=0))

    high = float(np.ptp(agreements, axis=0).max()) + 1  # Outweighs any gain in agreement.
    low = -high
    for _ in range(50):  # About the bits in a float.
        penalty = (low + high) / 2
        taken = counts[best_trials(penalty), np.arange(len(attacked))].sum()
        low, high = (penalty, high) if taken >= k else (low, penalty)
    source = np.zeros(reference.count, np.int64)
    source[attacked] = best_trials(low)
    parts = [trial.nodes[source[communities[at]] == at] for at, trial in enumerate(trials)]
    return np.sort(np.concatenate(parts))
