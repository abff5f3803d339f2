"""What a loss is judged against: removing nothing, and removing as much at random."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from netrift.damage.statistics import beyond_chance
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.seeds import Stream

NO_REMOVAL, RANDOM_REMOVAL = "no removal", "random removal"  # As tables and charts call them.
_FEWEST_RUNS = 3
_RANDOM_SECONDS, _FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS = 2.0, 5, 99


def default_runs(cost: float) -> int:
    """Return 800 runs on the smallest graphs, falling to 3 as one run's nominal seconds grow.

    The count falls about as the square root of the cost, and is rounded to one digit.
    """
    runs = min(800, 400 * (2.5e-5 / cost) ** 0.48)
    return max(_FEWEST_RUNS, int(float(f"{runs:.1g}")))


class Baselines(ABC):
    """The base of whatever measures losses in repeated runs. Each baseline is measured once."""

    def __init__(self, graph: Graph, cost: float, runs: int, stream: Stream) -> None:
        self.graph, self.runs, self.stream = graph, runs, stream
        self.cost = cost  # Nominal seconds of one run.
        self._random_means: dict[int, Floats] = {}

    @abstractmethod
    def intact(self) -> Floats:
        """Return the measures with nothing removed, one row a run."""

    @abstractmethod
    def _measure_random(self, sets: list[Indices], stream: Stream) -> Floats:
        """Return an array of shape (sets, runs, measures)."""

    def random_means(self, k: int) -> Floats:
        """Return the mean measures of random losses of this size, one row a set."""
        if k not in self._random_means:
            stream = self.stream.child("random removal", k)
            affordable = _RANDOM_SECONDS / (default_runs(self.cost) * self.cost)
            count = int(np.clip(affordable, _FEWEST_RANDOM_SETS, _MOST_RANDOM_SETS))
            sets = Budget.among_all(self.graph, k).random_sets(
                self.graph, count, stream.generator()
            )
            self._random_means[k] = self._measure_random(sets, stream).mean(axis=1)
        return self._random_means[k]

    def beyond_chance(self, rows: Floats, k: int, damage: Callable[[Floats], Floats]) -> bool:
        """Tell whether a loss is worse than both baselines. `damage` is higher for a worse row."""
        found, nothing, random = map(damage, (rows, self.intact(), self.random_means(k)))
        return k > 0 and beyond_chance(float(found.mean()), nothing, random)
