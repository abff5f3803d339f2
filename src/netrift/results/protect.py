"""The result of `protect`."""

from dataclasses import astuple, dataclass
from typing import Any

from netrift.damage.statistics import Interval, measurable
from netrift.graph.graph import Graph, counted
from netrift.results.cross_check import gain_sentence
from netrift.results.damage import DamageData
from netrift.results.rows import Rows, Tabular
from netrift.results.verdict import no_structure_sentence, paragraph
from netrift.runtime.arrays import Indices


@dataclass(frozen=True, eq=False, repr=False)
class ProtectData(Tabular):
    """The nodes to shield, and the worst attack found `before` and `after` shielding them."""

    TABLES = ("node_table",)

    graph: Graph
    settings: dict[str, Any]
    shielded: Indices  # Node numbers, in the order of `nodes`.
    before: DamageData
    after: DamageData
    gain: Interval  # The damage avoided, in the units of the objective.

    @property
    def nodes(self) -> list[Any]:
        """The nodes to shield, those that the attacks relied on most first."""
        return self.graph.labels.take(self.shielded)

    @property
    def measurable(self) -> bool:
        """Whether the gain is clear of zero, and the attack that it avoids clear of noise.

        The attack need not beat random sets: they often hit a lone weak point too.
        """
        averted = self.before.undefined and not self.after.undefined
        return (averted or measurable(self.gain)) and self.before.measurable

    @property
    def verdict(self) -> str:
        objective = self.before.objective
        scores = (it.scores[objective.key].mean for it in (self.before, self.after))
        before, after, gain, low, high = map(objective.format, (*scores, *astuple(self.gain)))
        shielding = f"Shielding {counted(len(self.shielded), 'node')}"
        figures = (
            f"the worst {self.settings['k']:,}-node attack found goes from {objective.title} "
            f"{before} to {after}, a gain of {gain} ({low} to {high})"
        )
        warning = no_structure_sentence(self.before.structure)
        if self.before.undefined:
            left = f"{objective.title} is {after} with the shields"
            figures = f"the worst attack found leaves fewer than two nodes to score, and {left}"
        if self.measurable:
            return paragraph(warning, f"{shielding} helps: {figures}.", self.disagreement)
        harmless = "" if self.before.measurable else ", and no attack did measurable damage anyway"
        return paragraph(warning, f"{shielding} buys nothing measurable: {figures}{harmless}.")

    @property
    def disagreement(self) -> str:
        """A sentence if the other detector does not see a gain that this one does."""
        before, after = self.before.cross_check, self.after.cross_check
        if before is None or after is None or not self.measurable:
            return ""
        return gain_sentence(before, after, self.before.objective)

    @property
    def node_table(self) -> Rows:
        """A row for each shielded node."""
        graph, attacked = self.graph, set(self.before.removed.tolist())
        return Rows(
            {
                "node": label,
                "name": graph.names[node] if graph.names else None,
                "degree": int(graph.degrees[node]),
                "community": self.before.community_id(int(self.before.reference.labels[node])),
                "in_worst_attack": node in attacked,
            }
            for node, label in zip(self.shielded.tolist(), self.nodes, strict=True)
        )

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "nodes": self.graph.labels.texts(self.shielded),
            "gain": self.gain.to_dict(),
            "measurable": self.measurable,
            "verdict": self.verdict,
            "before": self.before.to_dict(),
            "after": self.after.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<ProtectResult: {self.verdict}>"
