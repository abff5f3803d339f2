"""The result of `validate`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from netrift.damage.statistics import measurable
from netrift.graph.budget import describe_loss
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Indices
from netrift.tasks.task import Task
from netrift.tasks.validator import DIGITS, Validation, matters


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
        title, runs = self.task.title, self.settings["runs"]
        if self.inconclusive:
            return f"Nothing can be said about harm to {title}: {self.inconclusive}."
        after, before, random = (
            f"{arm.mean:.{DIGITS}f}" for arm in (self.after, self.before, self.random_removal)
        )
        kind = "random allowed" if "choosable" in self.settings else "random"
        figures = (
            f"{self.task.measures[0]} is {after}, against {before} with nothing removed and "
            f"{random} with {describe_loss(len(self.removed), kind)} removed"
        )
        if self.beyond_chance:
            return f"The removal hurts {title} more than chance does: {figures}."
        if self.measurable:
            return (
                f"The removal hurts {title}, but is not shown to be worse than chance: {figures}."
            )
        if measurable(self.excess):
            return f"The removal changes {title} too little to matter: {figures}."
        return f"Harm to {title} was not detected in {runs:,} runs: {figures}."

    @property
    def explanation(self) -> str:
        """Say how much of the change is due to the communities rather than to the lost nodes."""
        effect, measure = self.community_effect, self.task.measures[0]
        if self.inconclusive:
            return f"The effect of the change of communities on {measure} cannot be judged here."
        if effect.low <= 0 <= effect.high:
            return f"The change of communities has no detectable effect of its own on {measure}."
        if not matters(effect.mean, self.before.mean):
            return f"The change of communities itself moves {measure} too little to matter."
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
