"""Which communities fare worse after a removal than they do by the detector's noise alone."""

import numpy as np
lazy from scipy.special import gammaln

from netrift.damage.assessment import Trials
from netrift.damage.fates import FATES, HELD
from netrift.damage.statistics import SIGNIFICANCE
from netrift.runtime.arrays import Flags, Floats


def changed_fates(after: Trials, before: Trials) -> list[str | None]:
    """Name, for each community, the fate that the removal made more common beyond chance.

    A community is claimed only if its fates differ from those with nothing removed, by Fisher's
    exact test, with the false discovery rate over all communities held to 5%.
    """
    runs = after.runs
    rises = after.fate_counts - before.fate_counts
    rises[:, HELD] = -runs - 1
    fates = rises.argmax(axis=1)
    rows = np.arange(len(fates))
    counts = np.c_[after.fate_counts[rows, fates], before.fate_counts[rows, fates]]
    tables, table = np.unique(counts, axis=0, return_inverse=True)
    tails = np.array([_fisher_tails(more, fewer, runs) for more, fewer in tables])[table.ravel()]
    # The largest rise was picked from three, so its chance is tripled.
    chances, least_possible = tails.T * (len(FATES) - 1)
    # A fate that is too rare or too common to pass takes no share of the 5% (Tarone, 1990).
    testable, claimed = least_possible <= SIGNIFICANCE, np.zeros(len(fates), bool)
    claimed[testable] = _discoveries(chances[testable])
    return [FATES[fate] if claim else None for fate, claim in zip(fates, claimed, strict=True)]


def _fisher_tails(after: int, before: int, runs: int) -> tuple[float, float]:
    """Return the chance of at least `after` of these events falling in one of two equal samples.

    The second value is that chance for the most uneven split that there could have been.
    """
    events = after + before
    splits = np.arange(max(0, events - runs), min(events, runs) + 1)
    log_ways = -sum(gammaln(n + 1) + gammaln(runs - n + 1) for n in (splits, events - splits))
    ways = np.exp(log_ways - np.max(log_ways))
    return float(ways[splits >= after].sum() / ways.sum()), float(ways[-1] / ways.sum())


def _discoveries(chances: Floats) -> Flags:
    """Benjamini and Hochberg's procedure."""
    ordered = np.sort(chances)
    passing = ordered[ordered <= SIGNIFICANCE * np.arange(1, len(ordered) + 1) / len(ordered)]
    return np.asarray(chances <= passing.max(initial=-1.0))
