"""What every task provides, and the graphs that one of its runs sees."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import ClassVar, NamedTuple, Protocol

from netrift.communities.detector import Detector
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph, survivors
from netrift.runtime.arrays import NO_NODES, Floats, Indices
from netrift.runtime.seeds import Stream


@dataclass(frozen=True)
class Removal:
    """A graph, before and after it loses some nodes."""

    intact: Graph
    removed: Indices  # Sorted and distinct.

    @cached_property
    def survivors(self) -> Indices:
        """For each node of `rest`, its number in the intact graph."""
        return survivors(self.intact, self.removed)

    @cached_property
    def rest(self) -> Graph:
        return induced_subgraph(self.intact, self.survivors) if len(self.removed) else self.intact


class Fit(NamedTuple):
    """A task whose open options have been suited to one graph."""

    task: Task
    fitted: list[str]  # The options whose values came from the graph.
    notes: list[str]  # What was chosen, and why.


class Task(Protocol):
    """A frozen dataclass whose fields are the task's options. Their defaults are the paper's."""

    title: ClassVar[str]
    measures: ClassVar[tuple[str, ...]]  # Higher is better. The verdict is about the first.

    def check(self, graph: Graph) -> None:
        """Refuse a graph on which the task means nothing."""

    def fit(self, graph: Graph, detector: Detector, stream: Stream, given: Collection[str]) -> Fit:
        """Suit the options to the intact graph, apart from those that the user has `given`."""

    def cost(self, graph: Graph) -> float:
        """Return the nominal seconds of one run, apart from its detection."""

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        """Return the measures on `removal.rest` under its own communities.

        With `original`, a second row has them under the intact graph's communities, with every
        other random choice the same. Runs on one stream share as much luck as they can, whatever
        is removed, so that their difference is sharp.
        """

    def obstacle(self, graph: Graph, before: Floats, after: Floats, stream: Stream) -> str | None:
        """Say why the task cannot show harm, if so. `before` and `after` are the mean measures."""

    def notes(self, removal: Removal) -> list[str]:
        """Return cautions about the figures for this removal."""


def detect_partitions(
    graph: Graph, removed: Indices, detector: Detector, stream: Stream, original: bool
) -> list[Indices]:
    """Return each node's community without the `removed` nodes and, for `original`, with them."""
    seed = stream.child("detection").seeds(1)[0]
    losses = [removed, NO_NODES] if original else [removed]
    return [detector.detect(graph, seed, nodes).labels for nodes in losses]


def check_share(option: str, value: object, *, zero: bool, one: bool) -> None:
    """Refuse anything but a number between 0 and 1; `zero` and `one` admit those ends."""
    if isinstance(value, Real) and not isinstance(value, bool):
        share = float(value)
        if 0 < share < 1 or (zero and share == 0) or (one and share == 1):
            return
    low, high = "at least 0" if zero else "above 0", "at most 1" if one else "below 1"
    raise NetriftError(f"{option} must be a number {low} and {high}, not {value!r}")
