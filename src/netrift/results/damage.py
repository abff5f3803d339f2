"""The result of `attack` and `score`: a node set, its damage and the explanation."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.naming import community_caption, community_ids
from netrift.communities.partition import Partition
from netrift.damage.assessment import Trials
from netrift.damage.cross_check import CrossCheck
from netrift.damage.objectives import ARI, DISPLACED, Objective
from netrift.damage.put_back import PutBack
from netrift.damage.scoring import Scorer
from netrift.damage.statistics import Interval, measurable
from netrift.damage.structure import Structure
from netrift.damage.wiped_out import losses_by_community, wiped_out
from netrift.graph.budget import Budget, describe_loss
from netrift.graph.graph import Graph
from netrift.results import verdict
from netrift.results.communities import community_rows
from netrift.results.cross_check import disagreement_sentence
from netrift.results.members import Members
from netrift.results.nulls import Nulls, nulls_sentence
from netrift.results.plain import plain
from netrift.results.rows import Rows, Tabular, labels_as_text, node_columns
from netrift.runtime.arrays import Flags, Floats, Indices, Integers

# A node of the stable core was chosen by more than this share of the independent restarts.
CORE_SUPPORT = 0.75


@dataclass(frozen=True)
class RunnerUp:
    nodes: list[Any]
    scores: dict[str, Interval]


@dataclass(frozen=True, eq=False, repr=False)
class DamageData(Tabular):
    """What the loss of some nodes does to a network's communities."""

    TABLES = ("node_table", "community_table", "move_table", "members", "wiped_out")

    graph: Graph
    settings: dict[str, Any]
    objective: Objective
    scorer: Scorer  # With the references behind the figures.
    budget: Budget  # What the nodes, and the random sets, were chosen from.
    scores: dict[str, Interval]
    no_removal: dict[str, Interval]
    random_removal: dict[str, Interval]
    excess: dict[str, Interval]  # Beyond the damage with nothing removed. Higher is worse.
    measurable: bool
    beyond_chance: bool
    structure: Structure
    cut_off: int
    removed: Indices  # Node numbers, in the order of `nodes`.
    put_back: PutBack
    trials: Trials
    no_removal_trials: Trials
    support: Floats | None = None
    runners_up: list[RunnerUp] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    finished: bool = True
    nulls: Nulls | None = None
    cross_check: CrossCheck | None = None

    @property
    def reference(self) -> Partition:
        """The partition that names the communities: the user's, or the one that `detect` gives."""
        return self.scorer.reference

    @property
    def detector(self) -> Detector:
        return self.scorer.detector

    @property
    def target(self) -> int | None:
        return self.scorer.target

    @cached_property
    def nodes(self) -> list[Any]:
        """The removed nodes, most damaging first; a greedy method's come in its own order."""
        return self.graph.labels.take(self.removed)

    @cached_property
    def in_core(self) -> Flags:
        """For each node, whether most restarts chose it and it adds measurable damage."""
        if self.support is None or self.put_back.intervals is None:
            return np.zeros(len(self.removed), bool)
        return np.asarray(
            (self.support > CORE_SUPPORT) & [*map(measurable, self.put_back.intervals)]
        )

    @property
    def core(self) -> list[Any] | None:
        """The nodes that another search would choose too, and that are shown to matter.

        The rest are interchangeable, as far as the runs can tell. Only `search` has a core.
        """
        return None if self.support is None else self.graph.labels.take(self.removed[self.in_core])

    @cached_property
    def wiped_out(self) -> Rows:
        """A row for each community that loses at least half of its members, with the counts."""
        sizes, lost = losses_by_community(self.scorer, self.removed)
        rows = (
            {
                "community": self.community_id(community),
                "name": community_caption(self.graph, self.reference, community),
                "size": int(sizes[community]),
                "lost": int(lost[community]),
            }
            for community in wiped_out(sizes, lost).tolist()
        )
        return Rows(rows, ("community", "name", "size", "lost"))

    @property
    def undefined(self) -> bool:
        """Whether too few scored nodes survive for the objective to have a value."""
        return math.isnan(self.scores[self.objective.key].mean)

    @property
    def verdict(self) -> str:
        """What is gone, whether the damage is measurable and beyond chance, and who feels it."""
        gone = verdict.wiped_out_sentence(self.wiped_out)
        change = ""
        if not self.beyond_chance:  # A mild overall figure must not hide a grave local one.
            gone = gone or verdict.largest_loss_sentence(self.community_table)
            changed = (row for row in self.community_table if row["change"])
            change = next((f"{verdict.fate_clause(row)}." for row in changed), "")
        return verdict.paragraph(
            gone,
            verdict.no_structure_sentence(self.structure),
            self._judgement(),
            self.disagreement,
            change if self.structure["present"] else "",
            verdict.displaced_sentence(self.excess[DISPLACED.key]) if self.measurable else "",
            verdict.cut_off_sentence(self.cut_off),
            self._core_sentence(),
            nulls_sentence(self.nulls) if self.nulls else "",
        )

    @property
    def disagreement(self) -> str:
        """A sentence on how the other detector's answer differs, if it does."""
        if self.cross_check is None or self.undefined or not self.structure["present"]:
            return ""
        excess, grade = self.excess[self.objective.key], self.measurable + self.beyond_chance
        return disagreement_sentence(
            self.cross_check, self.objective, self.detector.name, excess, grade
        )

    def _core_sentence(self) -> str:
        """Say which of a search's nodes to rely on."""
        if self.support is None or self.undefined:
            return ""
        if self.put_back.intervals is None:
            return verdict.unmeasured_core_sentence(int((self.support > CORE_SUPPORT).sum()))
        return verdict.core_sentence(int(self.in_core.sum()), len(self.removed))

    def _judgement(self) -> str:
        objective, kind = self.objective, "random allowed" if self.budget.restriction else "random"
        random_loss = describe_loss(len(self.removed), kind)
        if self.undefined:
            total = ": the loss is total" if self.measurable else ""
            return (
                f"Fewer than two scored nodes are left, so {objective.title} is undefined{total}."
            )
        found, nothing, random = (
            objective.format(scores[objective.key].mean)
            for scores in (self.scores, self.no_removal, self.random_removal)
        )
        if self.beyond_chance:
            answer = "The damage is beyond chance"
        elif self.measurable and not self.budget.leaves_a_choice:
            answer = "The damage is measurable, and no other set was allowed to compare it with"
        elif self.measurable and self.structure["present"]:
            answer = "The damage is measurable, but not shown to be worse than a random loss's"
        elif self.measurable:
            answer = "The loss does change what the detector finds"
        else:
            runs = self.settings["runs"]
            answer = f"Overall damage among the survivors was not detected in {runs:,} runs"
        return (
            f"{answer}: {objective.title} is {found}, against {nothing} with nothing removed and "
            f"{random} with {random_loss} removed."
        )

    def community_id(self, community: int) -> Any:
        """The user's label for a reference community, or else its number."""
        return community_ids(self.reference)[community]

    @cached_property
    def node_table(self) -> Rows:
        """A row for each removed node. `put_back` is the damage that goes when it is put back."""
        graph, nodes, intervals = self.graph, self.removed, self.put_back.intervals
        degrees, communities = graph.degrees[nodes].tolist(), self.reference.labels[nodes].tolist()
        means = (self.put_back.means.round(12) + 0.0).tolist()
        support = None if self.support is None else self.support.round(12).tolist()
        return Rows(
            {
                "node": label,
                "name": graph.names[nodes[place]] if graph.names else None,
                "degree": degrees[place],
                "community": self.community_id(communities[place]),
                "put_back": means[place],
                "put_back_low": intervals[place].low if intervals else None,
                "put_back_high": intervals[place].high if intervals else None,
                "estimated": intervals is None,
                "support": support[place] if support else None,
                "core": bool(self.in_core[place]) if support else None,
            }
            for place, label in enumerate(self.nodes)
        )

    @cached_property
    def _communities(self) -> tuple[Integers, Rows]:
        trials, shares = (self.trials, self.no_removal_trials), measurable(self.excess[ARI.key])
        return community_rows(self.graph, self.scorer, self.removed, trials, shares)

    @property
    def community_table(self) -> Rows:
        """A row for each reference community, by its share of the excess, the affected ones first.

        Each fate has its share of runs, beside that share with nothing removed. `change` names the
        fate that became more common beyond chance, if one did. Where there are over 100
        communities, those that lost nobody and always held are left out.
        """
        return self._communities[1]

    @cached_property
    def move_table(self) -> Rows:
        """For each affected community, a row for each main group that its changed members join."""
        numbers, rows = self._communities
        return self._members.move_table(numbers[: sum(row["affected"] for row in rows)])

    @cached_property
    def _members(self) -> Members:
        return Members(self.graph, self.scorer, self.removed, self.trials, self.no_removal_trials)

    def member_columns(self) -> dict[str, list[Any]]:
        """Return the fields of `members` but for the node itself, as columns in node order."""
        return self._members.columns()

    @cached_property
    def members(self) -> Rows:
        """A row for each node: is it removed or cut off, how often does it move, and where to?"""
        return Rows.of_columns(node_columns(self.graph) | self.member_columns())

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "nodes": self.graph.labels.texts(self.removed),
            "reference": self.reference.to_dict(),
            "scores": plain(self.scores),
            "no_removal": plain(self.no_removal),
            "random_removal": plain(self.random_removal),
            "excess": plain(self.excess),
            "core": None if self.core is None else list(map(str, self.core)),
            "measurable": self.measurable,
            "beyond_chance": self.beyond_chance,
            "wiped_out": [labels_as_text(row) for row in self.wiped_out],
            "structure": plain(self.structure),
            "nulls": plain(self.nulls),
            "cross_check": plain(self.cross_check),
            "verdict": self.verdict,
            "cut_off": self.cut_off,
            "finished": self.finished,
            "warnings": self.warnings,
            "notes": self.notes,
            "runners_up": [
                {"nodes": list(map(str, each.nodes)), "scores": plain(each.scores)}
                for each in self.runners_up
            ],
            "node_table": [labels_as_text(plain(row)) for row in self.node_table],
            "community_table": [labels_as_text(row) for row in self.community_table],
            "move_table": [labels_as_text(row) for row in self.move_table],
        }

    def __repr__(self) -> str:
        return f"<DamageResult: {describe_loss(len(self.removed))}. {self.verdict}>"


def typical_run(trials: Trials, objective: Objective) -> int:
    """Return the kept run whose score is nearest the mean: neither the worst nor the mildest."""
    scores = objective.damage(trials.scores)
    return int(np.abs(scores[: len(trials.partitions)] - scores.mean()).round(12).argmin())
