"""The damage that shields avoid, with all that makes that figure uncertain."""

import math
from collections.abc import Sequence

import numpy as np

from netrift.damage.assessment import Assessor, Trials
from netrift.damage.objectives import Objective
from netrift.damage.statistics import Interval, t_quantile
from netrift.runtime.arrays import Indices


def gain_of(
    assessor: Assessor,
    objective: Objective,
    attacks: tuple[Trials, Trials],
    repeats: Sequence[Sequence[Indices]],
) -> Interval:
    """Return the damage of the first of the `attacks` less that of the second.

    Both are only the worst that a search happened to find, and another seed would find others. So
    the interval adds, to the noise of runs and references, the spread in damage among the
    `repeats`: for each of the two, the sets that independent searches found.
    """
    before, after = (assessor.samples_of(each.by_reference) for each in attacks)
    measured = Interval.of(objective.difference(before, after))
    means = [objective.damage(assessor.samples(sets)).mean(axis=1) for sets in repeats]
    variance = sum(float(np.var(each, ddof=1)) for each in means)
    searching = t_quantile(sum(len(each) - 1 for each in means)) * math.sqrt(variance)
    return Interval.around(measured.mean, math.hypot(measured.margin, searching))
