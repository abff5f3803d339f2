"""What a loss is judged against: removing nothing, and removing as much at random."""

import math

import numpy as np

NO_REMOVAL, RANDOM_REMOVAL = "no removal", "random removal"  # As tables and charts call them.
FEWEST_RUNS = 3
# Random sets get this many nominal seconds at the default runs, and never less work than five
# sets with all their runs.
_RANDOM_SECONDS, _LEAST_RANDOM_WORK = 1.0, 5
# Damage by random sets is skewed, and it takes 19 for a 5% bound that holds for any distribution.
_FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS = 19, 99
_ENOUGH_RUNS_A_SET, _MOST_SPREAD_SETS = 40, 999


def affordable_runs(cost: float) -> float:
    """Return 800 on the smallest graphs, falling about as the root of a run's nominal seconds."""
    return float(min(800, 400 * (2.5e-5 / cost) ** 0.48))


def default_runs(cost: float) -> int:
    """Return that count rounded to one digit, and at least 3. Checkpoints record it."""
    return max(FEWEST_RUNS, int(float(f"{affordable_runs(cost):.1g}")))


def random_effort(cost: float, runs: int) -> tuple[int, int]:
    """Return how many random sets to run, and on how many of the `runs`. Large graphs use few."""
    affordable = _RANDOM_SECONDS / (default_runs(cost) * cost)
    count = int(np.clip(affordable, _FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS))
    share = min(1.0, max(affordable, _LEAST_RANDOM_WORK) / count)
    return count, math.ceil(share * runs)


def spread_over_more_sets(count: int, runs: int) -> tuple[int, int]:
    """Trade runs for sets, so that a verdict near the 5% line depends less on the sets drawn."""
    more = max(count, min(count * runs // _ENOUGH_RUNS_A_SET, _MOST_SPREAD_SETS))
    return more, min(runs, _ENOUGH_RUNS_A_SET)


def cut_down_to(detections: float, count: int, runs: int) -> tuple[int, int]:
    """Fit random sets and their runs into so many detections, keeping 19 sets while that can be."""
    if count * runs <= detections:
        return count, runs
    count = int(np.clip(detections, FEWEST_RUNS, max(_FEWEST_RANDOM_SETS, detections // runs)))
    return count, max(1, int(detections / count))
