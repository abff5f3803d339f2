"""The result of `validate`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from netrift.graph.budget import describe_loss
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Indices
from netrift.tasks.task import Task
from netrift.tasks.validator import Validation


@dataclass(frozen=True, eq=False, repr=False)
class ValidateData(Validation):
    """A task's performance, and the loss that it was measured for."""

    graph: Graph
    settings: dict[str, Any]
    task: Task
    removed: Indices
    warnings: list[str]

    @cached_property
    def nodes(self) -> list[Any]:
        return self.graph.labels.take(self.removed)

    @property
    def verdict(self) -> str:
        figures = (
            f"{self.task.measures[0]} is {self.after.mean:.3f}, against {self.before.mean:.3f} "
            f"with nothing removed and {self.random_removal.mean:.3f} with "
            f"{describe_loss(len(self.removed), 'random')} removed"
        )
        if self.beyond_chance:
            return f"The removal hurts {self.task.title} more than chance does: {figures}."
        return (
            f"Harm to {self.task.title} beyond chance was not detected in "
            f"{self.settings['runs']:,} runs: {figures}."
        )

    @property
    def explanation(self) -> str:
        """Say how much of the change is due to the communities rather than to the lost nodes."""
        effect, measure = self.community_effect, self.task.measures[0]
        if effect.low <= 0 <= effect.high:
            return f"The change of communities has no detectable effect of its own on {measure}."
        return (
            f"The change of communities itself {'raises' if effect.mean > 0 else 'lowers'} "
            f"{measure} by {abs(effect.mean):.2g} (± {effect.high - effect.mean:.2g})."
        )

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "nodes": self.graph.labels.texts(self.removed),
            **self.figures(),
            "verdict": self.verdict,
            "warnings": self.warnings,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        return f"<ValidateResult: {describe_loss(len(self.removed))}. {self.verdict}>"
