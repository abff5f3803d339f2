"""The result of `fragility`."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from netrift.communities.naming import community_caption, community_ids
from netrift.communities.partition import Partition
from netrift.damage.statistics import ROUNDING, Interval
from netrift.damage.structure import Structure
from netrift.graph.budget import describe_loss
from netrift.graph.graph import Graph, counted
from netrift.results.plain import plain
from netrift.results.rows import Rows, Tabular, labels_as_text
from netrift.results.verdict import no_structure_sentence, paragraph
from netrift.runtime.arrays import Indices

LEGEND = (
    "Intact and After are cohesion: the share of pairs of surviving members that stay together. "
    "* marks a loss beyond chance."
)
_MOST_NAMED, _APART = 10, 0.5


class WorstLoss(NamedTuple):
    """One community's cohesion, with nothing removed and after its worst loss."""

    community: int
    nodes: Indices
    intact: Interval
    after: Interval
    measurable: bool
    beyond_chance: bool
    too_small: bool  # Whether the loss leaves fewer than two members, and so no pair.

    @property
    def share_lost(self) -> float:
        intact = self.intact.mean
        return round(1 - self.after.mean / intact, 12) + 0.0 if intact > ROUNDING else 0.0


@dataclass(frozen=True, eq=False, repr=False)
class FragilityData(Tabular):
    graph: Graph
    settings: dict[str, Any]
    reference: Partition
    losses: list[WorstLoss]  # The most fragile first.
    structure: Structure
    warnings: list[str]
    notes: list[str]

    @cached_property
    def table(self) -> Rows:
        """A row for each community, by the share of its cohesion that its worst loss takes."""
        ids = community_ids(self.reference)
        return Rows(
            {
                "community": ids[loss.community],
                "name": self._name(loss),
                "size": int(self.reference.sizes[loss.community]),
                "intact": loss.intact.mean,
                "after": loss.after.mean,
                "after_low": loss.after.low,
                "after_high": loss.after.high,
                "share_lost": loss.share_lost,
                "nodes": self.graph.labels.take(loss.nodes),
                "measurable": loss.measurable,
                "beyond_chance": loss.beyond_chance,
                "too_small": loss.too_small,
            }
            for loss in self.losses
        )

    def flat_table(self) -> Rows:
        """Return `table` for a file: each row's nodes are one text, a JSON list of their labels."""
        return Rows(
            row | {"nodes": json.dumps(list(map(str, row["nodes"])), ensure_ascii=False)}
            for row in self.table
        )

    @cached_property
    def larger(self) -> list[WorstLoss]:
        """The losses of the communities that are too large to be simply removed."""
        return [loss for loss in self.losses if not loss.too_small]

    @property
    def verdict(self) -> str:
        loss, small = describe_loss(self.settings["k"]), len(self.losses) - len(self.larger)
        harmed = [each for each in self.larger if each.measurable]
        answer = f"No community is shown to lose cohesion with {loss}." if self.larger else ""
        if harmed:
            worst = harmed[0]
            answer = (
                f"The most fragile community is “{self._name(worst)}”: losing {loss} takes its "
                f"cohesion from {worst.intact.mean:.3f} to {worst.after.mean:.3f}. The damage is "
                f"beyond chance in {sum(each.beyond_chance for each in harmed):,} of "
                f"{counted(len(self.larger), 'community')}."
            )
            if worst.intact.mean < _APART:
                answer += " Most of that community's pairs are apart even with nothing removed."
        apart = (
            f"That leaves aside {counted(small, 'community')} so small that the loss would leave "
            "fewer than two members."
        )
        if not self.larger:
            apart = "Every community is so small that the loss would leave fewer than two members."
        return paragraph(no_structure_sentence(self.structure), answer, apart if small else "")

    def texts(self, count: int) -> tuple[list[str], list[list[str]]]:
        """Return the headers and the first `count` rows of the larger communities, to be read."""
        rows = [
            [
                self._name(loss),
                f"{self.reference.sizes[loss.community]:,}",
                f"{loss.intact.mean:.3f}",
                f"{loss.after.mean:.3f} ± {loss.after.margin:.3f}",
                f"{loss.share_lost:.0%}{' *'[loss.beyond_chance]}",
                self._nodes_text(loss) if loss.measurable else "none found",
            ]
            for loss in self.larger[:count]
        ]
        return ["Community", "Size", "Intact", "After", "Lost", "Worst loss"], rows

    def _nodes_text(self, loss: WorstLoss) -> str:
        labels = self.graph.labels.texts(loss.nodes[:_MOST_NAMED])
        return ", ".join(labels + ["..."] * (len(loss.nodes) > _MOST_NAMED))

    def _name(self, loss: WorstLoss) -> str:
        return community_caption(self.graph, self.reference, loss.community)

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "reference": self.reference.to_dict(),
            "structure": plain(self.structure),
            "table": [
                labels_as_text(it) | {"nodes": list(map(str, it["nodes"]))} for it in self.table
            ],
            "verdict": self.verdict,
            "warnings": self.warnings,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        return f"<FragilityResult: {self.verdict}>"
