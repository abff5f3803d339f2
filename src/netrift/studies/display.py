"""How results show themselves in a notebook. The chart libraries load on first use."""

from typing import TYPE_CHECKING, cast

from netrift.runtime.runner import open_runner
lazy from netrift.report.charts.theme import Figure, themed

if TYPE_CHECKING:
    from netrift.studies.damage_result import DamageResult
    from netrift.studies.protect import ProtectResult


class Displayed:
    """The base of every result."""

    def _repr_html_(self) -> str:
        from netrift.report.document import notebook_html
        from netrift.studies.summaries import summarise

        return notebook_html(summarise(self))


class DamageViews(Displayed):
    """The charts of `attack` and `score`: Altair charts, which `save("name.png")` writes."""

    def plot(self, noise: bool = False) -> Figure:
        """Draw the network before and after the loss, in one layout and matched colours.

        With `noise`, a panel between them shows what changes when nothing is removed.
        """
        from netrift.report.charts.network import network_chart
        from netrift.studies.pictures import damage_scene

        scene = damage_scene(cast("DamageResult", self))
        return themed(network_chart(scene, (0, 1, 2) if noise else (0, 2)))

    def plot_flow(self) -> Figure:
        """Draw where the members of the most affected communities went."""
        from netrift.studies.pictures import damage_scene, flow_of

        result = cast("DamageResult", self)
        scene = damage_scene(result)
        return themed(flow_of(result, scene, scene.panels[-1]))

    def plot_budget(self, jobs: int | None = None) -> Figure:
        """Draw the damage of the first 1 to k nodes over the noise band. This runs detections."""
        from netrift.studies.pictures import assessor_of, damage_budget

        result = cast("DamageResult", self)
        with open_runner(jobs, threads=result.detector.compiled) as runner:
            return themed(damage_budget(result, assessor_of(result, runner)))


class ProtectViews(Displayed):
    """The charts of `protect`. Its `before` and `after` have their own."""

    def plot(self) -> Figure:
        """Draw the network after the worst attack found, without the shields and with them."""
        from netrift.report.charts.network import network_chart
        from netrift.studies.pictures import protect_scene

        return themed(network_chart(protect_scene(cast("ProtectResult", self))))

    def plot_flow(self) -> Figure:
        """Draw where the communities' members go under the worst attack that is still possible."""
        from netrift.studies.pictures import flow_of, protect_scene

        result = cast("ProtectResult", self)
        scene = protect_scene(result)
        return themed(flow_of(result.after, scene, scene.panels[-1]))

    def plot_budget(self, jobs: int | None = None) -> Figure:
        """Draw the damage of the first 1 to k nodes of both attacks. This runs detections."""
        from netrift.studies.pictures import assessor_of, protect_budget

        result = cast("ProtectResult", self)
        with open_runner(jobs, threads=result.before.detector.compiled) as runner:
            return themed(protect_budget(result, assessor_of(result.before, runner)))
