"""The result of `attack` and `score`: a node set, its damage and the explanation."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.naming import community_caption
from netrift.communities.partition import Partition
from netrift.damage.assessment import Trials
from netrift.damage.fate_changes import changed_fates
from netrift.damage.fates import FATES
from netrift.damage.objectives import Objective
from netrift.damage.put_back import PutBack
from netrift.damage.statistics import Interval
from netrift.graph.budget import describe_loss
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices

# A node that at least this share of the independent restarts chose belongs to the stable core.
CORE_SUPPORT = 0.75


@dataclass(frozen=True)
class RunnerUp:
    nodes: list[Any]
    scores: dict[str, Interval]


@dataclass(frozen=True, eq=False, repr=False)
class DamageData:
    """What the loss of some nodes does to a network's communities."""

    graph: Graph
    settings: dict[str, Any]
    objective: Objective
    reference: Partition
    detector: Detector
    target: int | None  # The reference community under attack, if only one is.
    scores: dict[str, Interval]
    no_removal: dict[str, Interval]
    random_removal: dict[str, Interval]
    beyond_chance: bool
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

    @cached_property
    def nodes(self) -> list[Any]:
        """The removed nodes, most damaging first; a greedy method's come in its own order."""
        return self.graph.labels.take(self.removed)

    @property
    def core(self) -> list[Any] | None:
        """The nodes that most independent restarts agree on; the rest are interchangeable."""
        if self.support is None:
            return None
        return self.graph.labels.take(self.removed[self.support >= CORE_SUPPORT])

    @property
    def verdict(self) -> str:
        objective, random_loss = self.objective, describe_loss(len(self.removed), "random")
        found, nothing, random = (
            objective.format(scores[objective.key].mean)
            for scores in (self.scores, self.no_removal, self.random_removal)
        )
        figures = (
            f"{self.objective.title} is {found}, against {nothing} with nothing removed and "
            f"{random} with {random_loss} removed"
        )
        if self.beyond_chance:
            return f"The damage is beyond chance: {figures}."
        return (
            f"Damage beyond chance was not detected in {self.settings['runs']:,} runs: {figures}."
        )

    def community_id(self, community: int) -> Any:
        """The user's label for a reference community, or else its number."""
        return community if self.reference.names is None else self.reference.names[community]

    @cached_property
    def node_table(self) -> list[dict[str, Any]]:
        """A row for each removed node. `put_back` is the damage that goes when it is put back."""
        graph, nodes, intervals = self.graph, self.removed, self.put_back.intervals
        degrees, communities = graph.degrees[nodes].tolist(), self.reference.labels[nodes].tolist()
        means = (self.put_back.means.round(12) + 0.0).tolist()
        support = None if self.support is None else self.support.round(12).tolist()
        return [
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
                "core": support[place] >= CORE_SUPPORT if support else None,
            }
            for place, label in enumerate(self.nodes)
        ]

    @cached_property
    def community_table(self) -> list[dict[str, Any]]:
        """A row for each reference community, the most affected first.

        Each fate has its share of runs, beside that share with nothing removed. `change` names the
        fate that became more common beyond chance, if one did. Where there are over 100
        communities, those that lost nobody and always held are left out.
        """
        reference, runs = self.reference, len(self.trials.scores)
        lost = np.bincount(reference.labels[self.removed], minlength=reference.count)
        after, before = self.trials.fate_counts / runs, self.no_removal_trials.fate_counts / runs
        changes = changed_fates(self.trials, self.no_removal_trials)
        harm = (before[:, 0] - after[:, 0]) * reference.sizes
        order = np.lexsort((-harm, np.array([change is None for change in changes])))
        untouched = (lost == 0) & (after[:, 0] == 1) & (before[:, 0] == 1)
        return [
            {
                "community": self.community_id(community),
                "name": community_caption(self.graph, reference, community),
                "size": int(reference.sizes[community]),
                "lost": int(lost[community]),
                **dict(zip(FATES, after[community].tolist(), strict=True)),
                **{f"{f}_no_removal": float(before[community, at]) for at, f in enumerate(FATES)},
                "change": changes[community],
            }
            for community in order.tolist()
            if not (untouched[community] and reference.count > 100)
        ]

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "nodes": self.graph.labels.texts(self.removed),
            "reference": self.reference.to_dict(),
            "scores": _scores_to_dict(self.scores),
            "no_removal": _scores_to_dict(self.no_removal),
            "random_removal": _scores_to_dict(self.random_removal),
            "core": None if self.core is None else list(map(str, self.core)),
            "beyond_chance": self.beyond_chance,
            "verdict": self.verdict,
            "cut_off": self.cut_off,
            "finished": self.finished,
            "warnings": self.warnings,
            "notes": self.notes,
            "runners_up": [
                {"nodes": list(map(str, each.nodes)), "scores": _scores_to_dict(each.scores)}
                for each in self.runners_up
            ],
            "node_table": [_labels_as_text(row) for row in self.node_table],
            "community_table": [_labels_as_text(row) for row in self.community_table],
        }

    def __repr__(self) -> str:
        return f"<DamageResult: {describe_loss(len(self.removed))}. {self.verdict}>"


def typical_run(trials: Trials, objective: Objective) -> int:
    """Return the kept run whose score is nearest the mean: neither the worst nor the mildest."""
    scores = trials.scores[:, objective.column]
    return int(np.abs(scores[: len(trials.partitions)] - scores.mean()).round(12).argmin())


def _scores_to_dict(scores: dict[str, Interval]) -> dict[str, dict[str, float]]:
    return {key: interval.to_dict() for key, interval in scores.items()}


def _labels_as_text(row: dict[str, Any]) -> dict[str, Any]:
    return row | {key: str(row[key]) for key in ("node", "community") if key in row}
