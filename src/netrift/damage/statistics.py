"""Intervals and bounds for noisy measurements."""

import math
from dataclasses import asdict, dataclass

import numpy as np
lazy from scipy.special import stdtrit

from netrift.runtime.arrays import Floats

SIGNIFICANCE = 0.05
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
        spread = float(stdtrit(count - 1, 1 - SIGNIFICANCE / 2) * np.std(samples, ddof=1))
        margin = spread / math.sqrt(count)
        # Adding 0.0 turns a negative zero into zero.
        return cls(*(round(value, 12) + 0.0 for value in (mean, mean - margin, mean + margin)))

    @property
    def margin(self) -> float:
        return self.high - self.mean

    def to_dict(self) -> dict[str, float]:
        return asdict(self)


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


def beyond_chance(damage: float, no_removal: Floats, random_means: Floats) -> bool:
    """Tell whether damage (higher is more) is past both what noise and what a random set gives."""
    return damage > max(Interval.of(no_removal).high, prediction_bound(random_means)) + ROUNDING


def measurable(excess: Interval) -> bool:
    """Tell whether the interval of an excess (higher is more damage) lies above zero."""
    return excess.low > ROUNDING


def worse_than_random(excess: Interval, random_excess: Floats) -> bool:
    """Tell whether an excess is measurable, and past what one more random set would reach."""
    return measurable(excess) and excess.mean > prediction_bound(random_excess) + ROUNDING
