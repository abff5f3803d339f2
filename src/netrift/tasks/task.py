"""What every task provides, and the graphs that one of its runs sees."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import ClassVar, Protocol

from netrift.communities.detector import Detector
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph, survivors
from netrift.runtime.arrays import Indices
from netrift.runtime.seeds import Stream


@dataclass(frozen=True)
class Removal:
    """A graph, before and after it loses some nodes."""

    intact: Graph
    removed: Indices

    @cached_property
    def survivors(self) -> Indices:
        """For each node of `rest`, its number in the intact graph."""
        return survivors(self.intact, self.removed)

    @cached_property
    def rest(self) -> Graph:
        return induced_subgraph(self.intact, self.survivors) if len(self.removed) else self.intact


class Task(Protocol):
    """A frozen dataclass whose fields are the task's options."""

    title: ClassVar[str]
    measures: ClassVar[tuple[str, ...]]  # Higher is better. The verdict is about the first.

    def check(self, graph: Graph) -> None:
        """Refuse a graph on which the task means nothing."""

    def cost(self, graph: Graph) -> float:
        """Return the nominal seconds of one run, apart from its detection."""

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        """Return the measures on `removal.rest` under its own communities.

        With `original`, a second row has them under the intact graph's communities, with every
        other random choice the same.
        """

    def notes(self, removal: Removal, lowest: float) -> list[str]:
        """Return cautions about a result in which no mean is below `lowest`."""


def check_share(option: str, value: object, *, zero: bool, one: bool) -> None:
    """Refuse anything but a number between 0 and 1; `zero` and `one` admit those ends."""
    if isinstance(value, Real) and not isinstance(value, bool):
        share = float(value)
        if 0 < share < 1 or (zero and share == 0) or (one and share == 1):
            return
    low, high = "at least 0" if zero else "above 0", "at most 1" if one else "below 1"
    raise NetriftError(f"{option} must be a number {low} and {high}, not {value!r}")
