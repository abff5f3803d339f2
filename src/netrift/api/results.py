"""The results that users get: the data of `netrift.results`, with charts and a notebook display.

Each `plot` returns an Altair chart, which `save("name.png")` writes.
"""

from typing import Any

from netrift.results.compare import CompareData
from netrift.results.damage import DamageData
from netrift.results.detect import DetectData
from netrift.results.fragility import FragilityData
from netrift.results.info import InfoData
from netrift.results.protect import ProtectData
from netrift.results.rank import RankData
from netrift.results.validate import ValidateData
from netrift.runtime.backend import open_runner
lazy from netrift.api.steps.budget_curve import assessor_of, damage_curve_rows, protect_curve_rows
lazy from netrift.io import export
lazy from netrift.report import pictures, summaries
lazy from netrift.report.charts.curves import damage_curve, task_comparison
lazy from netrift.report.charts.network import network_chart
lazy from netrift.report.charts.theme import Figure, themed


class _InNotebooks:
    def _repr_html_(self) -> str:
        return summaries.notebook_html(summaries.summarise(self))


class DamageResult(DamageData, _InNotebooks):
    """What `attack` and `score` return: some `nodes`, and what their loss does.

    `scores`, `no_removal`, `random_removal` and `excess` map "modularity_drop", "nmi", "ari" and
    "displaced" to a mean and its 95% interval, all from seeds and references that no search used.
    """

    def to_networkx(self) -> Any:
        """Return the network on your own nodes, with the fields of `members`. Needs networkx."""
        return export.to_networkx(self.graph, self.member_columns())

    def to_igraph(self) -> Any:
        """Return the network with the fields of `members`. Each vertex's "name" is your node."""
        return export.to_igraph(self.graph, self.member_columns())

    def plot(self, noise: bool = False) -> Figure:
        """Draw the network before and after the loss, in one layout and matched colours.

        With `noise`, a panel between them shows what changes when nothing is removed.
        """
        return themed(network_chart(pictures.damage_scene(self), (0, 1, 2) if noise else (0, 2)))

    def plot_flow(self) -> Figure:
        """Draw where the members of the most affected communities went."""
        return themed(pictures.flow_of(self, pictures.damage_scene(self)))

    def plot_budget(self, jobs: int | None = None) -> Figure:
        """Draw the damage of the first 1 to k nodes over the noise band. This runs detections."""
        with open_runner(jobs, threads=self.detector.compiled) as runner:
            rows = damage_curve_rows(self, assessor_of(self, runner))
        return themed(damage_curve(rows, self.objective))


class ProtectResult(ProtectData, _InNotebooks):
    """What `protect` returns: the `nodes` to shield, and the worst attack `before` and `after`."""

    before: DamageResult
    after: DamageResult

    def plot(self) -> Figure:
        """Draw the network after the worst attack found, without the shields and with them."""
        return themed(network_chart(pictures.protect_scene(self)))

    def plot_flow(self) -> Figure:
        """Draw where the communities' members go under the worst attack that is still possible."""
        return themed(pictures.flow_of(self.after, pictures.protect_scene(self)))

    def plot_budget(self, jobs: int | None = None) -> Figure:
        """Draw the damage of the first 1 to k nodes of both attacks. This runs detections."""
        with open_runner(jobs, threads=self.before.detector.compiled) as runner:
            rows = protect_curve_rows(self, assessor_of(self.before, runner))
        return themed(damage_curve(rows, self.before.objective))


class CompareResult(CompareData, _InNotebooks):
    """What `compare` returns: a `table` of damage, and a `ranking` of the methods."""

    def plot(self, objective: str | None = None) -> Figure:
        """Draw damage against budget, with the leading methods in colour."""
        return themed(pictures.compare_curve(self, objective or self.objectives[0]))


class ValidateResult(ValidateData, _InNotebooks):
    """What `validate` returns: a task's performance `before` and `after` the loss of `nodes`.

    `original_partition` is the performance after the loss under the communities from before it,
    which separates the effect of lost nodes from that of broken communities.
    """

    def plot(self) -> Figure:
        """Draw the four figures and their intervals."""
        return themed(task_comparison(self.figures(), self.task.measures[0]))


class FragilityResult(FragilityData, _InNotebooks):
    """What `fragility` returns: a `table` of each community's worst loss, most fragile first."""


class DetectResult(DetectData, _InNotebooks):
    """What `detect` returns: each node's `membership`, and the `communities`."""


class RankResult(RankData, _InNotebooks):
    """What `rank` returns: each node's value, in ranked order."""


class InfoResult(InfoData, _InNotebooks):
    """What `info` returns: the `graph` that was read, and some counts."""
