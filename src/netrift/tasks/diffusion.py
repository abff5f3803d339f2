"""Diffusion: how far independent cascades get when they cross communities less easily."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

from netrift.communities.detector import Detector
from netrift.damage.statistics import ROUNDING
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats
from netrift.runtime.seeds import Stream
from netrift.tasks.cascades import Contagion, active_share
from netrift.tasks.reach import halfway_probability, highest_reach
from netrift.tasks.task import Fit, Removal, check_share, detect_partitions

_PAPER_INSIDE, _PAPER_ACROSS = 0.7, 0.3
_RATIO = _PAPER_ACROSS / _PAPER_INSIDE
_FITTED = "fitted to the intact graph, so that cascades get half as far as they could"
_FOLLOWS = f"follows from the paper's ratio of {_PAPER_ACROSS} across to {_PAPER_INSIDE} inside"
# Cascades that come within this share of the most or the least that they could reach are stuck.
_MARGIN = 0.05
# A trial of the fit runs cascades until they have had this many starters between them, since one
# cascade from many starters varies little. With few starters it stops at the second number.
_PILOT_STARTERS, _MOST_PILOT_CASCADES = 4096, 512


@dataclass(frozen=True)
class Diffusion:
    p_inside: float = _PAPER_INSIDE
    p_across: float = _PAPER_ACROSS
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

    def fit(self, graph: Graph, detector: Detector, stream: Stream, given: Collection[str]) -> Fit:
        """Fit the probabilities in the paper's ratio. One that is given sets the other."""
        match "p_inside" in given, "p_across" in given:
            case False, False:
                task = self._halfway(graph, detector, stream, _RATIO)
                note = f"Both probabilities were {_FITTED}."
                return Fit(task, ["p_inside", "p_across"], [note])
            case False, True if self.p_across == 0:  # The ratio would stop all spread.
                task = self._halfway(graph, detector, stream, ratio=0.0)
                return Fit(task, ["p_inside"], [f"The probability inside was {_FITTED}."])
            case False, True:
                task = replace(self, p_inside=min(1.0, _rounded(self.p_across / _RATIO)))
                return Fit(task, [], [f"The probability inside {_FOLLOWS}."])
            case True, False:
                task = replace(self, p_across=_rounded(self.p_inside * _RATIO))
                return Fit(task, [], [f"The probability across {_FOLLOWS}."])
        return Fit(self, [], [])

    def _halfway(self, graph: Graph, detector: Detector, stream: Stream, ratio: float) -> Diffusion:
        detection_seed, cascade_seed = stream.seeds(2)
        labels, contagion = detector.detect(graph, detection_seed).labels, self._contagion(graph)
        cascades = min(_MOST_PILOT_CASCADES, math.ceil(_PILOT_STARTERS / contagion.starters))

        def reach(p_inside: float) -> float:
            trial = contagion._replace(p_inside=p_inside, p_across=p_inside * ratio)
            return active_share(graph, labels, trial, cascades, cascade_seed)

        p_inside = _rounded(halfway_probability(graph, reach))
        return replace(self, p_inside=p_inside, p_across=_rounded(p_inside * ratio))

    def cost(self, graph: Graph) -> float:
        return 1e-4 + 1.5e-7 * graph.edge_count * -(-self.cascades // 64)

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        graph, removed = removal.intact, removal.removed
        contagion, seed = self._contagion(graph, len(removed)), stream.child("cascades").seeds(1)[0]
        return [
            (active_share(graph, labels, contagion, int(self.cascades), seed, removed),)
            for labels in detect_partitions(graph, removed, detector, stream, original)
        ]

    def _contagion(self, graph: Graph, lost: int = 0) -> Contagion:
        nodes = graph.node_count
        intact_starters = max(1, int(round(self.seed_share * nodes, 6)))
        # Rounding the survivors' share down instead would let any one of 200 nodes take half of
        # the starters with it, and that would pass for harm.
        starters = max(1, round(intact_starters * (nodes - lost) / nodes))
        # No cascade outlasts the nodes, and the kernel's counts have 64 bits.
        return Contagion(self.p_inside, self.p_across, starters, int(min(self.steps, nodes)))

    def obstacle(self, graph: Graph, before: Floats, after: Floats, stream: Stream) -> str | None:
        starters = self._contagion(graph).starters
        least, most = starters / graph.node_count, highest_reach(graph, starters)
        # A removal that ends the saturation, as by cutting the graph in two, does show harm.
        if min(before[0], after[0]) >= most - _MARGIN * (most - least) - ROUNDING:
            return (
                "it is saturated, since cascades reach nearly every node that they can, with or "
                "without the removal. Try lower probabilities or a lower seed share"
            )
        if before[0] - least <= _MARGIN * min(least, most - least):
            return (
                "cascades die out, since they hardly leave their starters even with nothing "
                "removed. Try higher probabilities"
            )
        return None

    def notes(self, removal: Removal) -> list[str]:
        return []


def _rounded(probability: float) -> float:
    """Keep three digits, so that what is printed can be passed back to get the same figures."""
    return float(f"{probability:.3g}")
