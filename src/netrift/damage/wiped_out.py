"""The communities that a loss itself takes away, which no score on the survivors can see."""

import numpy as np

from netrift.damage.scoring import Scorer
from netrift.runtime.arrays import Indices, Integers


def losses_by_community(scorer: Scorer, removed: Indices) -> tuple[Integers, Integers]:
    """Return each reference community's scored members, and how many of them are removed."""
    labels, count, scored = scorer.reference.labels, scorer.reference.count, scorer.scored
    lost = np.bincount(labels[removed[scored[removed]]], minlength=count)
    return np.bincount(labels[scored], minlength=count), lost


def wiped_out(sizes: Integers, lost: Integers) -> Integers:
    """Return the communities that lose at least half of their members, the largest loss first."""
    gone = np.flatnonzero((2 * lost >= sizes) & (lost > 0))
    return gone[np.argsort(-lost[gone], kind="stable")]
