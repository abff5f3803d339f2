"""What happens more often after a removal than by the detector's noise alone.

Many things are tested at once, so each kind of claim has its false discovery rate held to 5%.
"""

import numpy as np
lazy from scipy.special import gammaln, stdtr

from netrift.damage.assessment import Trials
from netrift.damage.fates import FATES, HELD
from netrift.damage.statistics import ROUNDING, SIGNIFICANCE
from netrift.runtime.arrays import Flags, Floats, Integers


def changed_fates(after: Trials, before: Trials) -> list[str | None]:
    """Name, for each community, the fate that the removal made more common beyond chance."""
    runs = after.runs
    rises = after.fate_counts - before.fate_counts
    rises[:, HELD] = -runs - 1
    fates = rises.argmax(axis=1)
    counts = (each.fate_counts[np.arange(len(fates)), fates] for each in (after, before))
    claimed = more_common(*counts, runs=runs, picked_from=len(FATES) - 1)
    return [FATES[fate] if claim else None for fate, claim in zip(fates, claimed, strict=True)]


def more_common(after: Integers, before: Integers, *, runs: int, picked_from: int = 1) -> Flags:
    """Flag the events that happen in more of the `runs` than before, by Fisher's exact test.

    If each event is the one that rose most of several, its chance is multiplied by their number.
    """
    tables, table = np.unique(after * (runs + 1) + before, return_inverse=True)
    tails = [_fisher_tails(it // (runs + 1), it % (runs + 1), runs) for it in tables.tolist()]
    chances, least_possible = np.reshape(tails, (-1, 2))[table].T * picked_from
    # An event that is too rare or too common to pass takes no share of the 5% (Tarone, 1990).
    testable, claimed = least_possible <= SIGNIFICANCE, np.zeros(len(after), bool)
    claimed[testable] = _discoveries(chances[testable])
    return claimed


def above_zero(samples: Floats) -> Flags:
    """Flag the columns whose mean is above zero beyond chance, by Student's t-test."""
    means, errors = samples.mean(axis=0), samples.std(axis=0, ddof=1) / np.sqrt(len(samples))
    testable, claimed = np.abs(samples).max(axis=0) > ROUNDING, np.zeros(len(means), bool)
    chances = stdtr(len(samples) - 1, -means[testable] / np.maximum(errors[testable], ROUNDING))
    claimed[testable] = _discoveries(chances)
    return claimed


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
