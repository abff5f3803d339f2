"""`protect`: choose nodes to shield, so that the worst remaining attack does least damage."""

from dataclasses import dataclass
from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import ROUNDING, Interval
from netrift.errors import NetriftError, choose
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph, counted
from netrift.methods.effort import EFFORTS, search_detections
from netrift.methods.protection import choose_shield
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import Indices
from netrift.studies.assess import assess
from netrift.studies.call import record_call
from netrift.studies.damage_result import DamageResult, format_score
from netrift.studies.display import ProtectViews
from netrift.studies.files import Destination, check_files, keeping
from netrift.studies.output import write_table
from netrift.studies.selection import allowed_nodes, parse_budget
from netrift.studies.study import StudyOptions, open_study


@dataclass(frozen=True, eq=False, repr=False)
class ProtectResult(ProtectViews):
    """The nodes to shield, and the worst attack found `before` and `after` shielding them."""

    graph: Graph
    settings: dict[str, Any]
    shielded: Indices  # Node numbers, in the order of `nodes`.
    before: DamageResult
    after: DamageResult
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
        objective = self.before.objective
        attack, noise = self.before.scores[objective.key], self.before.no_removal[objective.key]
        worst_noise = max(objective.sign * noise.low, objective.sign * noise.high)
        return min(self.gain.low, objective.sign * attack.mean - worst_noise) > ROUNDING

    @property
    def verdict(self) -> str:
        objective = self.before.objective
        before, after, gain, low, high = (
            format_score(objective.key, value)
            for value in (
                self.before.scores[objective.key].mean,
                self.after.scores[objective.key].mean,
                *self.gain.to_dict().values(),
            )
        )
        shielding = f"Shielding {counted(len(self.shielded), 'node')}"
        figures = (
            f"the worst {self.settings['k']:,}-node attack found goes from {objective.title} "
            f"{before} to {after}, a gain of {gain} ({low} to {high})"
        )
        if self.measurable:
            return f"{shielding} helps: {figures}."
        harmless = "" if self.before.beyond_chance else ", and no attack was beyond chance anyway"
        return f"{shielding} buys nothing measurable: {figures}{harmless}."

    @property
    def node_table(self) -> list[dict[str, Any]]:
        """A row for each shielded node."""
        graph, attacked = self.graph, set(self.before.removed.tolist())
        return [
            {
                "node": label,
                "name": graph.names[node] if graph.names else None,
                "degree": int(graph.degrees[node]),
                "community": self.before.community_id(int(self.before.reference.labels[node])),
                "in_worst_attack": node in attacked,
            }
            for node, label in zip(self.shielded.tolist(), self.nodes, strict=True)
        ]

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


def protect(
    graph: Any,
    k: int | str,
    p: int | str,
    *,
    objective: str = "ari",
    effort: str = "normal",
    protected: Any = None,
    candidates: Any = None,
    output: Destination = None,
    report: Destination = None,
    **options: Unpack[StudyOptions],
) -> ProtectResult:
    """Choose `p` nodes to shield, so that the worst loss of `k` other nodes does least damage.

    `protected` nodes are shielded already, and if `candidates` are given only they can be lost.
    The worst attack is the worst that was found: a stronger attacker may do more.

    >>> protect("karate", k=1, p=1, effort="quick").measurable
    True
    """
    call = record_call(protect, locals())
    goal = choose("--objective", objective, OBJECTIVES)
    choose("--effort", effort, EFFORTS)
    check_files(call, network=False)
    with open_study(graph, **options) as study:
        lost, shields = parse_budget(k, study.graph), parse_budget(p, study.graph, "-p")
        allowed = allowed_nodes(study.graph, lost, protected, candidates)
        if lost + shields > allowed.sum():
            raise NetriftError(
                f"-k {lost:,} and -p {shields:,} need {lost + shields:,} nodes that can be lost, "
                f"but there are {allowed.sum():,}"
            )
        request = Request(
            study.evaluator, Budget(lost, allowed), goal, study.stream.child("protect")
        )
        detections = search_detections(study.evaluator.cost, effort)
        found = choose_shield(request, shields, detections, study.runs)
        settings = study.settings(
            method="protect",
            objective=objective,
            k=lost,
            p=shields,
            effort=effort,
            attacks_kept=found.attacks_kept,
            defences_tried=found.defences_tried,
        )
        before, after = (
            assess(study.assessor, Choice(nodes), goal, settings, study.warnings())
            for nodes in (found.worst_before, found.worst_after)
        )
        gains = goal.sign * (before.after.scores - after.after.scores)[:, goal.column]
        result = ProtectResult(
            study.graph, settings, found.shielded, before, after, Interval.of(gains)
        )
        with keeping(result):
            if output is not None:
                write_table(result.node_table, output)
            if report is not None:
                from netrift.studies.reporting import write_protect_report

                write_protect_report(result, study.assessor, call)
    return result
