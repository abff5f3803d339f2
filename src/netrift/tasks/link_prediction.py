"""Link prediction: hide some edges, then tell them from unlinked pairs by their communities."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from netrift.communities.detector import Detector
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats
from netrift.runtime.seeds import Stream
from netrift.tasks.link_score_names import LINK_SCORES
from netrift.tasks.link_scores import link_scores
from netrift.tasks.splits import draw_edges, draw_non_edges, unlinked_pairs, without_edges
from netrift.tasks.task import Removal, check_share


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

    def cost(self, graph: Graph) -> float:
        return 2e-4 + 3e-8 * graph.edge_count

    def run(
        self, removal: Removal, detector: Detector, stream: Stream, original: bool
    ) -> list[tuple[float, ...]]:
        graph = removal.rest
        split_seed, detection_seed, original_seed = stream.seeds(3)
        count = min(graph.edge_count, max(1, round(self.hold_out * graph.edge_count)))
        held = draw_edges(graph, count, split_seed)
        pairs = np.concatenate([held, draw_non_edges(graph, count, stream.generator())])
        training = without_edges(graph, held)
        partitions = [detector.detect(training, detection_seed).labels]
        if original:
            # The intact graph's partition must not have seen the held-out edges either.
            earlier = without_edges(removal.intact, removal.survivors[held])
            partitions.append(detector.detect(earlier, original_seed).labels[removal.survivors])
        kind = LINK_SCORES[self.link_score]
        scored = (link_scores(training, labels, pairs, kind) for labels in partitions)
        return [
            (f1(each[:count], each[count:]), auc(each[:count], each[count:])) for each in scored
        ]

    def notes(self, removal: Removal, lowest: float) -> list[str]:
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
