"""How many runs and references stand behind a reported figure.

Running on until an interval looks good would favour lucky runs. So a pilot, on seeds of its own,
fixes the number of runs before the first reported one is made, and is then thrown away. Where a
pilot would be too short to trust, all the runs that can be afforded are made.
"""

import math

import numpy as np

from netrift.damage.baselines import affordable_runs, default_runs
from netrift.damage.statistics import NORMAL_QUANTILE
from netrift.runtime.arrays import Floats

_MARGIN = 0.05  # What the runs may add to the excess's interval, as a share of the excess.
_SHORTEST_PILOT = 20
_MOST_OVER_USUAL, _MOST_RUNS = 7, 2000
# If a community changes in all of 10 runs, that stands out among 3,000 communities.
_FEWEST_RUNS = 10
_SETS_IN_FULL = 4  # Up to this many sets in a comparison each get the most runs.
_RUNS_A_REFERENCE, _FEWEST_REFERENCES, _MOST_REFERENCES = 4, 4, 32
_REFERENCE_SECONDS = 1.0  # Nominal, for making them all.


def most_runs(cost: float) -> int:
    """`cost` is a detection's nominal seconds, here and below."""
    return int(np.clip(_MOST_OVER_USUAL * affordable_runs(cost), _FEWEST_RUNS, _MOST_RUNS))


def fewest_runs(cost: float) -> int:
    """Return the runs that are made whatever the precision. A pilot has as many."""
    return default_runs(cost) if default_runs(cost) >= _SHORTEST_PILOT else most_runs(cost)


def runs_for_many(sets: int, cost: float) -> int:
    """Return the runs for each of many sets, which share what a few sets could have."""
    shared = _SETS_IN_FULL * most_runs(cost) // sets
    return max(default_runs(cost), min(shared, most_runs(cost)))


def runs_needed(pilot: Floats, digits: int, cost: float) -> int:
    """Return the runs for a precise excess, given the pilot's excess in each of its runs.

    There is no use in a margin below half of the last of the `digits` that are shown.
    """
    margin = max(_MARGIN * abs(float(pilot.mean())), 0.5 * 10.0**-digits)
    needed = (NORMAL_QUANTILE * float(pilot.std(ddof=1)) / margin) ** 2
    rounded = 10 * math.ceil(round(needed / 10, 6))
    return int(np.clip(rounded, fewest_runs(cost), most_runs(cost)))


def reference_effort(cost: float, runs: int) -> tuple[int, float]:
    """Return how many references to draw, and the detections to make them from.

    Whoever asks for very few `runs` gets fewer references, but ones that are as good.
    """
    usual = int(np.clip(most_runs(cost) / _RUNS_A_REFERENCE, _FEWEST_REFERENCES, _MOST_REFERENCES))
    count = min(usual, max(runs, _FEWEST_REFERENCES))
    return count, max(_REFERENCE_SECONDS / cost, most_runs(cost) / 2) * count / usual
