"""A loss beside its baselines: how much damage it adds, and whether that is more than chance."""

import math
from dataclasses import dataclass

import numpy as np

from netrift.damage.objectives import Objective
from netrift.damage.statistics import Interval, measurable, worse_than_random
from netrift.runtime.arrays import Floats


@dataclass(frozen=True)
class RandomLosses:
    means: Floats  # One row of scores a set.
    intact: Floats  # The samples with nothing removed, on the seeds that these sets had.

    def interval(self, objective: Objective) -> Interval:
        """The sets share their references and the luck of their seeds, so that margin is added.

        Sets that leave the score undefined are left out.
        """
        means = self.means[:, objective.column]
        defined = means[~np.isnan(means)]
        by_set = Interval.of(defined if len(defined) > 1 else means)
        shared = Interval.of(self.intact[:, objective.column])
        return Interval.around(by_set.mean, math.hypot(by_set.margin, shared.margin))

    def excess(self, objective: Objective) -> Floats:
        return np.asarray(objective.damage(self.means) - objective.damage(self.intact).mean())


@dataclass(frozen=True)
class Loss:
    """The paired samples of an `Assessor`, with a set removed and with nothing removed."""

    after: Floats
    intact: Floats

    def score(self, objective: Objective) -> Interval:
        return Interval.of(self.after[:, objective.column])

    def no_removal(self, objective: Objective) -> Interval:
        return Interval.of(self.intact[:, objective.column])

    def excess(self, objective: Objective) -> Interval:
        """Return the damage beyond that of removing nothing. Higher is worse."""
        return Interval.of(objective.difference(self.after, self.intact))

    def measurable(self, objective: Objective) -> bool:
        return measurable(self._judged(objective))

    def worse_than(self, random: RandomLosses, objective: Objective) -> bool:
        return worse_than_random(self._judged(objective), random.excess(objective))

    def _judged(self, objective: Objective) -> Interval:
        """Return the excess, in which an undefined score counts as the worst."""
        return Interval.of(objective.damage(self.after) - objective.damage(self.intact))
