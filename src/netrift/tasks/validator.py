"""The paper's Algorithm 4: a task's performance before and after a removal, beside chance.

Run number i has the same seeds whatever is removed, so figures are compared run by run.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from netrift.communities.detector import Detector
from netrift.damage.baselines import default_runs, random_effort
from netrift.damage.statistics import Interval, measurable, worse_than_random
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices, array_digest
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream
from netrift.tasks.catalog import ARMS
from netrift.tasks.task import Removal, Task

DIGITS = 3  # Of the figures in a verdict.
_LAST_DIGIT = 10.0**-DIGITS
# Enough runs detect any change. One below this share of the intact figure is of no consequence.
_NEGLIGIBLE_SHARE = 0.01
_BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Performance(Interval):
    """F1 or the active share, as a mean with its 95% interval. Link prediction adds its AUC."""

    auc: Interval | None = None

    @classmethod
    def of_rows(cls, rows: Floats) -> Performance:
        main, *others = map(Interval.of, rows.T)
        return cls(main.mean, main.low, main.high, *others)

    @classmethod
    def of_random_sets(cls, rows: Floats, before: Floats) -> Performance:
        """Summarise an array of shape (sets, runs, measures), paired with `before`'s first runs."""
        main, *others = map(_random_interval, np.moveaxis(rows, -1, 0), before.T, strict=True)
        return cls(main.mean, main.low, main.high, *others)

    def to_dict(self) -> dict[str, float]:
        figures = {"mean": self.mean, "low": self.low, "high": self.high}
        if self.auc:
            figures |= {"auc": self.auc.mean, "auc_low": self.auc.low, "auc_high": self.auc.high}
        return figures


def _random_interval(samples: Floats, before: Floats) -> Interval:
    """Return the intact graph's mean less the sets' mean fall. `samples` has a row for each set.

    The sets share their runs' luck, so the spread between them alone would understate the error.
    The variance of that luck, as the intact graph shows it, is added.
    """
    runs = samples.shape[1]
    by_set = Interval.of(before.mean() - (before[:runs] - samples).mean(axis=1))
    margin = math.hypot(by_set.margin, Interval.of(before).margin * math.sqrt(len(before) / runs))
    return Interval.around(by_set.mean, margin)


@dataclass(frozen=True)
class Validation:
    before: Performance
    after: Performance
    original_partition: Performance  # After the removal, under the communities from before it.
    random_removal: Performance
    community_effect: Interval  # `after` less `original_partition`, run by run.
    excess: Interval  # `before` less `after`, run by run: higher is worse.
    measurable: bool  # Whether the excess is above zero, and large enough to matter.
    beyond_chance: bool  # Whether it is also worse than a random set's.
    inconclusive: str | None  # Why the task cannot show harm here. Both answers are then False.
    notes: list[str]

    def figures(self) -> dict[str, Any]:
        intervals = (*ARMS, "community_effect", "excess")
        return {name: getattr(self, name).to_dict() for name in intervals} | {
            name: getattr(self, name) for name in ("measurable", "beyond_chance", "inconclusive")
        }


def matters(change: float, before: float) -> bool:
    """Tell whether a change from `before` shows in a verdict's digits and is of any consequence."""
    return abs(change) >= max(_LAST_DIGIT, _NEGLIGIBLE_SHARE * before)


class Validator:
    """Runs one task for any number of node sets. Each baseline is measured once."""

    def __init__(
        self,
        graph: Graph,
        detector: Detector,
        task: Task,
        runner: Runner,
        runs: int | None,
        stream: Stream,
    ) -> None:
        task.check(graph)
        self.graph, self.detector, self.task = graph, detector, task
        self.runner, self.stream = runner, stream
        self.cost = detector.cost(graph) + task.cost(graph)  # Nominal seconds of one run.
        self.runs = runs or default_runs(self.cost)
        self._random_rows: dict[tuple[int, str], Floats] = {}

    def validate(self, nodes: Indices, budget: Budget | None = None) -> Validation:
        """Judge `nodes` beside random sets from the budget that they were chosen under, if any."""
        rows = self._measure([nodes], self.runs, "after the removal", original=True)[0]
        after, original = rows[:, 0], rows[:, 1]
        random = self._random(budget or Budget.among_all(self.graph, len(nodes)))
        excess = Interval.of(self.before[:, 0] - after[:, 0])
        # A random set is compared with this one on the runs that both had.
        random_excess = excess.mean + (after[: random.shape[1], 0] - random[:, :, 0]).mean(axis=1)
        obstacle = self.task.obstacle(
            self.graph, self.before.mean(axis=0), after.mean(axis=0), self.stream.child("obstacle")
        )
        before = Performance.of_rows(self.before)
        random_removal = Performance.of_random_sets(random, self.before)
        harmed = not obstacle and measurable(excess) and matters(excess.mean, before.mean)
        visibly_worse = random_removal.mean - float(after[:, 0].mean()) >= _LAST_DIGIT
        return Validation(
            before=before,
            after=Performance.of_rows(after),
            original_partition=Performance.of_rows(original),
            random_removal=random_removal,
            community_effect=Interval.of(after[:, 0] - original[:, 0]),
            excess=excess,
            measurable=harmed,
            beyond_chance=harmed and visibly_worse and worse_than_random(excess, random_excess),
            inconclusive=obstacle,
            notes=self.task.notes(Removal(self.graph, nodes)),
        )

    @cached_property
    def before(self) -> Floats:
        """The measures on the intact graph, one row a run."""
        return self._measure([NO_NODES], self.runs, "on the whole graph")[0, :, 0]

    def _random(self, budget: Budget) -> Floats:
        """Return the measures without random sets, in an array of shape (sets, runs, measures)."""
        key = (budget.k, array_digest(budget.allowed))
        if key not in self._random_rows:
            count, runs = random_effort(self.cost, self.runs)
            generator = self.stream.child("random removal", budget.k).generator()
            sets = budget.random_sets(self.graph, count, generator)
            self._random_rows[key] = self._measure(sets, runs, "without random sets")[:, :, 0]
        return self._random_rows[key]

    def _measure(
        self, sets: list[Indices], count: int, where: str, original: bool = False
    ) -> Floats:
        """Return `count` runs of each set, in the shape (sets, runs, partitions, measures)."""
        batch, runs = max(1, int(_BATCH_SECONDS / self.cost)), range(count)
        batches = [
            (nodes, self.stream.child("runs"), runs[start : start + batch], original)
            for nodes in map(np.sort, sets)
            for start in runs[::batch]
        ]
        shared, label = (self.graph, self.detector, self.task), f"Running {self.task.title} {where}"
        rows = np.concatenate(list(self.runner.map(_run_batch, batches, *shared, label=label)))
        return rows.reshape(len(sets), count, *rows.shape[1:])


def _run_batch(
    graph: Graph, detector: Detector, task: Task, batch: tuple[Indices, Stream, range, bool]
) -> Floats:
    nodes, stream, runs, original = batch
    removal = Removal(graph, nodes)
    return np.array([task.run(removal, detector, stream.child(run), original) for run in runs])
