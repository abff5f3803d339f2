"""Link prediction: hide some edges, then tell them from unlinked pairs by their communities."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from netrift.communities.detector import Detector
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.runtime.arrays import NO_NODES, Floats
from netrift.runtime.seeds import Stream
from netrift.tasks.link_score_names import COMMON_NEIGHBOURS, LINK_SCORES
from netrift.tasks.link_scores import link_scores
from netrift.tasks.splits import draw_test_pairs, unlinked_pairs, without_edges
from netrift.tasks.task import Fit, Removal, check_share, detect_partitions

_NEEDS_NO_NEIGHBOUR = "same-community"
# The other scores miss every held-out edge whose ends have no common neighbour. The default is one
# of them only where most such edges have one, and none can work where they rarely do.
_MOST, _RARELY = 1 / 2, 1 / 4
# That share is estimated from this many edges, to about 0.03, or on a tiny graph from these splits.
_PILOT_EDGES, _MOST_PILOT_SPLITS = 1000, 100
_LEAST_USEFUL_AUC = 0.55  # Guessing gives 0.5.


@dataclass(frozen=True)
class LinkPrediction:
    link_score: str = "within-inter-cluster"
    hold_out: float = 0.1

    title: ClassVar[str] = "link prediction"
    measures: ClassVar[tuple[str, ...]] = ("F1", "AUC")

    def __post_init__(self) -> None:
        check_share("--hold-out", self.hold_out, zero=False, one=False)

    def check(self, graph: Graph) -> None:
        if not graph.edge_count:
            raise NetriftError("link prediction needs edges to hold out, and the graph has none")
        if not unlinked_pairs(graph):
            raise NetriftError(
                "link prediction needs unlinked pairs to compare with, and the graph is complete"
            )

    def fit(self, graph: Graph, detector: Detector, stream: Stream, given: Collection[str]) -> Fit:
        if "link_score" in given:
            return Fit(self, [], [])
        share = self._share_with_common_neighbour(graph, stream)
        score, reason = self.link_score, f"{share:.0%} of held-out edges have a common neighbour"
        if share < _MOST:
            score, reason = _NEEDS_NO_NEIGHBOUR, f"{reason}, which the other scores need"
        note = f"The link score was fitted to this graph: {score}, because {reason}."
        return Fit(replace(self, link_score=score), ["link_score"], [note])

    def cost(self, graph: Graph) -> float:
        return 2e-4 + 3e-8 * graph.edge_count

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        held, unlinked = draw_test_pairs(removal, self.hold_out, stream)
        pairs, count = np.concatenate([held, unlinked]), len(held)
        # No partition may have seen the held-out edges, not even the intact graph's.
        whole = without_edges(removal.intact, removal.survivors[held])
        training = without_edges(removal.rest, held) if len(removal.removed) else whole
        partitions = detect_partitions(whole, removal.removed, detector, stream, original)
        kind = LINK_SCORES[self.link_score]
        scored = (
            link_scores(training, labels[removal.survivors], pairs, kind) for labels in partitions
        )
        return [
            (f1(each[:count], each[count:]), auc(each[:count], each[count:])) for each in scored
        ]

    def obstacle(self, graph: Graph, before: Floats, after: Floats, stream: Stream) -> str | None:
        if self.link_score != _NEEDS_NO_NEIGHBOUR:
            share = self._share_with_common_neighbour(graph, stream)
            if share < _RARELY:
                return (
                    f"{self.link_score} cannot work on this graph, since it needs a common "
                    f"neighbour and {share:.0%} of held-out edges have one. Try the link score "
                    f"{_NEEDS_NO_NEIGHBOUR}"
                )
        _, intact_auc = before
        if intact_auc < _LEAST_USEFUL_AUC:
            return (
                f"{self.link_score} cannot work on this graph, since even with nothing removed it "
                f"does little or no better than guessing (AUC {intact_auc:.2f}). Try diffusion"
            )
        return None

    def _share_with_common_neighbour(self, graph: Graph, stream: Stream) -> float:
        """Estimate the share of held-out edges whose ends still have a common neighbour."""
        splits = math.ceil(
            min(_MOST_PILOT_SPLITS, _PILOT_EDGES / (self.hold_out * graph.edge_count))
        )
        one_community, shares = np.zeros(graph.node_count, np.uint32), []
        for split in range(splits):
            held, _ = draw_test_pairs(Removal(graph, NO_NODES), self.hold_out, stream.child(split))
            scores = link_scores(without_edges(graph, held), one_community, held, COMMON_NEIGHBOURS)
            shares.append(np.mean(scores > 0))
        return float(np.mean(shares))

    def notes(self, removal: Removal) -> list[str]:
        if not removal.rest.edge_count:
            return ["No edge survives, so nothing can be predicted: F1 counts as 0 and AUC as 0.5."]
        if not unlinked_pairs(removal.rest):
            return ["The survivors are all linked, so no prediction is wrong: AUC counts as 0.5."]
        if self.link_score == "common-neighbours":
            return ["With this score, F1 is the same under any communities: only AUC can differ."]
        return []


def f1(edges: Floats, non_edges: Floats) -> float:
    """Return F1 when every pair that scores above 0 is predicted to be an edge."""
    right, wrong = np.count_nonzero(edges), np.count_nonzero(non_edges)
    return float(2 * right / (right + wrong + len(edges))) if right else 0.0


def auc(edges: Floats, non_edges: Floats) -> float:
    """Return the chance that an edge outscores a non-edge; a tie counts as half."""
    if not len(edges) or not len(non_edges):
        return 0.5
    # Rounding makes equal sums tie, whatever the order of their terms.
    edges, non_edges = np.sort(edges.round(10)), np.sort(non_edges.round(10))
    beaten = non_edges.searchsorted(edges).sum() + non_edges.searchsorted(edges, "right").sum()
    return float(beaten / (2 * len(edges) * len(non_edges)))
