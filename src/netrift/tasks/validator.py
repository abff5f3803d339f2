"""The paper's Algorithm 4: a task's performance before and after a removal, beside chance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from netrift.communities.detector import Detector
from netrift.damage.baselines import Baselines, default_runs
from netrift.damage.statistics import Interval
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats, Indices
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream
from netrift.tasks.catalog import ARMS
from netrift.tasks.task import Removal, Task

_BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Performance(Interval):
    """F1 or the active share, as a mean with its 95% interval. Link prediction adds its AUC."""

    auc: Interval | None = None

    @classmethod
    def of_rows(cls, rows: Floats) -> Performance:
        main, *others = map(Interval.of, rows.T)
        return cls(main.mean, main.low, main.high, *others)

    def to_dict(self) -> dict[str, float]:
        figures = {"mean": self.mean, "low": self.low, "high": self.high}
        if self.auc:
            figures |= {"auc": self.auc.mean, "auc_low": self.auc.low, "auc_high": self.auc.high}
        return figures


@dataclass(frozen=True)
class Validation:
    before: Performance
    after: Performance
    original_partition: Performance  # After the removal, under the communities from before it.
    random_removal: Performance
    community_effect: Interval  # `after` less `original_partition`, run by run.
    beyond_chance: bool
    notes: list[str]

    def figures(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_dict() for name in (*ARMS, "community_effect")} | {
            "beyond_chance": self.beyond_chance
        }


class Validator(Baselines):
    """Runs one task for any number of node sets."""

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
        cost = detector.cost(graph) + task.cost(graph)
        super().__init__(graph, cost, runs or default_runs(cost), stream)
        self.detector, self.task, self.runner = detector, task, runner

    def validate(self, nodes: Indices) -> Validation:
        rows = self._measure([nodes], self.stream.child("after"), "after the removal", True)[0]
        after, original, random = rows[:, 0], rows[:, 1], self.random_means(len(nodes))
        arms = [Performance.of_rows(each) for each in (self.before, after, original, random)]
        return Validation(
            **dict(zip(ARMS, arms, strict=True)),
            community_effect=Interval.of(after[:, 0] - original[:, 0]),
            beyond_chance=self.beyond_chance(after, len(nodes), lambda rows: -rows[:, 0]),
            notes=self.task.notes(Removal(self.graph, nodes), min(arm.mean for arm in arms)),
        )

    @cached_property
    def before(self) -> Floats:
        """The measures on the intact graph, one row a run."""
        return self._measure([NO_NODES], self.stream.child("before"), "on the whole graph")[0, :, 0]

    def intact(self) -> Floats:
        return self.before

    def _measure_random(self, sets: list[Indices], stream: Stream) -> Floats:
        return self._measure(sets, stream, "without random sets")[:, :, 0]

    def _measure(
        self, sets: list[Indices], stream: Stream, where: str, original: bool = False
    ) -> Floats:
        """Return an array of shape (sets, runs, partitions, measures)."""
        batch, runs = max(1, int(_BATCH_SECONDS / self.cost)), range(self.runs)
        batches = [
            (nodes, stream.child(number), runs[start : start + batch], original)
            for number, nodes in enumerate(sets)
            for start in runs[::batch]
        ]
        shared, label = (self.graph, self.detector, self.task), f"Running {self.task.title} {where}"
        rows = np.concatenate(list(self.runner.map(_run_batch, batches, *shared, label=label)))
        return rows.reshape(len(sets), self.runs, *rows.shape[1:])


def _run_batch(
    graph: Graph, detector: Detector, task: Task, batch: tuple[Indices, Stream, range, bool]
) -> Floats:
    nodes, stream, runs, original = batch
    removal = Removal(graph, nodes)
    return np.array([task.run(removal, detector, stream.child(run), original) for run in runs])
