"""Diffusion: how far independent cascades get when they cross communities less easily."""

from dataclasses import dataclass
from typing import ClassVar

from netrift.communities.detector import Detector
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.runtime.seeds import Stream
from netrift.tasks.cascades import Contagion, active_share
from netrift.tasks.task import Removal, check_share

SATURATED = 0.99


@dataclass(frozen=True)
class Diffusion:
    p_inside: float = 0.7
    p_across: float = 0.3
    seed_share: float = 0.01
    cascades: int = 200
    steps: int = 200

    title: ClassVar[str] = "diffusion"
    measures: ClassVar[tuple[str, ...]] = ("active share",)

    def __post_init__(self) -> None:
        check_share("--p-inside", self.p_inside, zero=True, one=True)
        check_share("--p-across", self.p_across, zero=True, one=True)
        check_share("--seed-share", self.seed_share, zero=False, one=True)

    def check(self, graph: Graph) -> None:
        if not graph.edge_count:
            raise NetriftError("diffusion needs edges to spread along, and the graph has none")

    def cost(self, graph: Graph) -> float:
        return 1e-4 + 1.5e-7 * graph.edge_count * -(-self.cascades // 64)

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        graph = removal.rest
        cascade_seed, detection_seed, original_seed = stream.seeds(3)
        partitions = [detector.detect(graph, detection_seed).labels]
        if original:
            earlier = detector.detect(removal.intact, original_seed)
            partitions.append(earlier.labels[removal.survivors])
        starters = max(1, int(round(self.seed_share * graph.node_count, 6)))
        # No cascade outlasts the nodes, and the kernel's counts have 64 bits.
        steps = int(min(self.steps, graph.node_count))
        contagion = Contagion(self.p_inside, self.p_across, starters, steps)
        return [
            (active_share(graph, labels, contagion, int(self.cascades), cascade_seed),)
            for labels in partitions
        ]

    def notes(self, removal: Removal, lowest: float) -> list[str]:
        if lowest < SATURATED:
            return []
        return [
            "Diffusion is saturated: it reaches nearly every node whatever is removed, so it says "
            "little here. A lower --p-inside and --p-across in `validate` would say more."
        ]
