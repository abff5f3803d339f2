"""What every method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from netrift.communities.partition import Partition
from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import Objective
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.checkpoint import Checkpoint
from netrift.runtime.seeds import Stream


@dataclass(frozen=True)
class Request:
    """Choose the loss within `budget` that does most damage. Here 0 < k < n, and k are allowed."""

    evaluator: Evaluator
    budget: Budget
    objective: Objective
    stream: Stream  # The only source of seeds for a method.
    checkpoint: Checkpoint = field(default_factory=Checkpoint)

    @property
    def graph(self) -> Graph:
        return self.evaluator.graph

    def with_references(self, count: int, detections: float) -> Request:
        """Return this request with any new references that it needs, made from `detections`."""
        if not self.draws_references:
            return self
        found = self.evaluator.draw_references(self.stream, count, detections)
        return self.against(found)

    def against(self, references: Sequence[Partition]) -> Request:
        """Average over `references`. Surrogates that need one partition work on the first."""
        evaluator = self.evaluator.against(references)
        scorer = replace(evaluator.scorer, reference=references[0])
        return replace(self, evaluator=replace(evaluator, scorer=scorer))

    @property
    def draws_references(self) -> bool:
        return self.objective.averages_references and not self.evaluator.scorer.fixed


@dataclass(frozen=True)
class Choice:
    nodes: Indices
    ranked: bool = False  # Whether the order of `nodes` is the method's own ranking, to be kept.
    settings: dict[str, Any] = field(default_factory=dict)  # Added to the result's settings.
    notes: list[str] = field(default_factory=list)  # Sentences that the user should read.
    runners_up: list[Indices] = field(default_factory=list)
    support: Floats | None = None  # For each node, the share of independent restarts that chose it.
    finished: bool = True


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. From `attack`, `result` holds the best set so far, scored."""

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.choice = choice
        self.result: Any = None
