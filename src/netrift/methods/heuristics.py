"""The paper's 40 heuristics and their published rivals, each under a stable name."""

from typing import Any, NamedTuple

from netrift.communities.detector import Detector
from netrift.graph.graph import Graph
from netrift.methods.community_greedy import community_greedy, community_greedy_cost
from netrift.methods.network_greedy import network_greedy, network_greedy_cost
from netrift.methods.request import Choice, Request
from netrift.properties.catalog import COMMUNITY_PROPERTIES, NODE_PROPERTIES


class Heuristic(NamedTuple):
    """A greedy method with its options: community-greedy if `community_by` is given."""

    by: str
    community_by: str | None = None
    adaptive: bool = False

    @property
    def method(self) -> str:
        return "community-greedy" if self.community_by else "network-greedy"

    @property
    def name(self) -> str:
        """Such as "network-greedy:degree" or "community-greedy:conductance:coreness"."""
        parts = (self.method, self.community_by, self.by, "adaptive" * self.adaptive)
        return ":".join(filter(None, parts))

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that make `attack` run it."""
        return {"method": self.method} | {k: v for k, v in self._asdict().items() if v}

    def run(self, request: Request) -> Choice:
        """Choose nodes, in the order of removal, on the request's own runner and stream."""
        if self.community_by:
            return community_greedy(request, by=self.by, community_by=self.community_by)
        return network_greedy(request, by=self.by, adaptive=self.adaptive)

    def cost(self, graph: Graph, detector: Detector, k: int) -> float:
        """Return the nominal seconds of one core, from sizes alone, like `Detector.cost`."""
        if self.community_by:
            return community_greedy_cost(self.community_by, self.by, graph, detector, k)
        return network_greedy_cost(self.by, graph, k, self.adaptive)


PAPER_HEURISTICS = [
    Heuristic(by, community_by)
    for community_by in (None, *COMMUNITY_PROPERTIES)
    for by, entry in NODE_PROPERTIES.items()
    if entry.in_paper
]
RIVALS = [
    *(Heuristic(by) for by, entry in NODE_PROPERTIES.items() if not entry.in_paper),
    Heuristic("modularity-vitality", adaptive=True),
]
HEURISTICS = {each.name: each for each in (*PAPER_HEURISTICS, *RIVALS)}
