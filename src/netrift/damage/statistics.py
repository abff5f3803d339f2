"""Intervals and bounds for noisy measurements."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
lazy from scipy.special import stdtrit

from netrift.runtime.arrays import Floats, Integers

SIGNIFICANCE = 0.05
NORMAL_QUANTILE = 1.96  # The standard errors in a 95% margin, given many samples.
# Differences smaller than this are rounding, not damage.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Interval:
    """A mean, with the 95% Student-t interval of that mean."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, samples: Floats) -> Interval:
        """Summarise two or more independent samples."""
        count, mean = len(samples), float(np.mean(samples))
        spread = t_quantile(count - 1) * float(np.std(samples, ddof=1))
        return cls.around(mean, spread / math.sqrt(count))

    @classmethod
    def around(cls, mean: float, margin: float) -> Interval:
        # Adding 0.0 turns a negative zero into zero.
        return cls(*(round(value, 12) + 0.0 for value in (mean, mean - margin, mean + margin)))

    @property
    def margin(self) -> float:
        return self.high - self.mean

    def to_dict(self) -> dict[str, Any]:
        return {key: or_none(value) for key, value in asdict(self).items()}


def t_quantile(freedom: int) -> float:
    """Return the standard errors in a 95% margin, given the degrees of freedom."""
    return float(stdtrit(freedom, 1 - SIGNIFICANCE / 2))


def or_none(value: float) -> float | None:
    """JSON has no NaN, so an undefined figure is null there."""
    return None if math.isnan(value) else value


def prediction_bound(samples: Floats) -> float:
    """Return a value that one more sample exceeds at most about 5% of the time.

    This is the one-sided Student-t prediction bound. Damage by random sets is often skewed, so
    with 19 samples or more it is raised to the order statistic that holds for any distribution.
    """
    count = len(samples)
    spread = stdtrit(count - 1, 1 - SIGNIFICANCE) * np.std(samples, ddof=1)
    bound = float(np.mean(samples) + spread * math.sqrt(1 + 1 / count))
    from_top = int(SIGNIFICANCE * (count + 1))
    return max(bound, float(np.sort(samples)[-from_top])) if from_top else bound


def crossed_samples(scores: Floats, drawn: Integers) -> Floats:
    """Turn scores of shape (runs, distinct references, ...) into rows fit for a Student-t interval.

    Every run meets every reference, so the scores are far from independent. Runs and the references
    that were `drawn` are therefore dealt into as many blocks. A block's sample is the mean of its
    runs plus the mean of its references less the overall mean: the jackknife's pseudo-value. With
    one reference there is nothing to add, and the runs are the samples.
    """
    if scores.shape[1] == 1:
        return scores[:, 0]
    blocks = min(len(scores), len(drawn))
    by_run = np.array([scores[block::blocks].mean(axis=0) for block in range(blocks)])
    table = np.array([by_run[:, drawn[block::blocks]].mean(axis=1) for block in range(blocks)])
    return np.asarray(table.mean(axis=0) + table.mean(axis=1) - table.mean(axis=(0, 1)))


def measurable(excess: Interval) -> bool:
    """Tell whether the interval of an excess (higher is more damage) lies above zero."""
    return excess.low > ROUNDING


def worse_than_random(excess: Interval, random_excess: Floats) -> bool:
    """Tell whether an excess is measurable, and past what one more random set would reach."""
    return measurable(excess) and excess.mean > prediction_bound(random_excess) + ROUNDING
