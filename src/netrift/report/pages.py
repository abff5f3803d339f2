"""`--report`: the sections of the page for `attack`, `score`, `protect` and `compare`."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from netrift.damage.objectives import OBJECTIVES
from netrift.report import findings, pictures, tables
from netrift.report.charts.curves import damage_curve
from netrift.report.charts.moves import ATTRIBUTION_MARGIN
from netrift.report.charts.network import network_chart
from netrift.report.charts.scene import Scene
from netrift.report.document import Chart, Page, Section, Table
from netrift.results.compare import CompareData
from netrift.results.damage import DamageData
from netrift.results.protect import ProtectData
from netrift.runtime.arrays import Floats

type Rows = list[dict[str, Any]]

_NOISE_SWITCH = "Show what changes with nothing lost, in place of “Before”"
_BANDS = "Bars and shading are 95% intervals; the level grey band is that of removing nothing."


def damage_page(result: DamageData, curve: Callable[[], Rows], threads: bool) -> Page:
    """`curve` runs detections; with `threads`, the network is drawn meanwhile."""

    def draw() -> tuple[Scene, Section, Section]:
        scene = pictures.damage_scene(result)
        network = _network("Before and after", scene, _NOISE_SWITCH, network_chart(scene, (1, 2)))
        return scene, network, _flow("Where the members went", result, scene)

    with _meanwhile(draw, threads) as drawn:
        rows = curve()
        failures = tables.failure_counts(result)
        scene, network, flow = drawn()
    scores = tables.score_table({"These nodes": result.scores}, result)
    sections = [
        network,
        flow,
        _budget(damage_curve(rows, result.objective), scores),
        Section(
            "The lost nodes",
            _added_damage(result),
            tables=[tables.removed_table(result, scene.colours)],
        ),
        _communities("The communities", result, scene),
        _failures(result, failures, scene),
    ]
    return Page(findings.damage_finding(result), sections)


def protect_page(result: ProtectData, curve: Rows) -> Page:
    scene = pictures.protect_scene(result)
    attacks = [
        tables.removed_table(result.before, scene.colours, "Without the shields"),
        tables.removed_table(result.after, scene.colours, "With the shields"),
    ]
    sections = [
        Section(
            "What to shield",
            "A shielded node cannot be lost, so the attack has to move elsewhere.",
            tables=[tables.shield_table(result, scene.colours)],
        ),
        _network("Without the shields and with them", scene),
        _budget(damage_curve(curve, result.before.objective), tables.protect_scores(result)),
        Section("The worst attacks found", _added_damage(result.after), tables=attacks),
        _flow("Where members still go, with the shields", result.after, scene),
        _communities("The communities, with the shields", result.after, scene),
        _failures(result.before, tables.failure_counts(result.before), scene),
    ]
    return Page(findings.protect_finding(result), sections)


def compare_page(result: CompareData) -> Page:
    sections = [
        Section(
            f"Damage by {OBJECTIVES[objective].title}",
            "Methods are ranked by their mean damage beyond removing nothing, over budgets from 0 "
            f"to {result.budgets[-1]:,}. {_BANDS}",
            [
                Chart(
                    pictures.compare_curve(result, objective),
                    "Damage against the number of nodes removed",
                )
            ],
            [tables.ranking_table(result, objective), tables.budget_table(result, objective)],
        )
        for objective in result.objectives
    ]
    return Page(findings.compare_finding(result), sections)


@contextmanager
def _meanwhile[T](work: Callable[[], T], threads: bool) -> Iterator[Callable[[], T]]:
    """Yield a function that returns `work()`, begun now if there are `threads`."""
    if not threads:
        yield work
    else:
        with ThreadPoolExecutor(1) as pool:
            yield pool.submit(work).result


def _network(title: str, scene: Scene, switch: str = "", alternative: Any = None) -> Section:
    return Section(
        title,
        "A community keeps its colour for as long as it lasts; a part that breaks away takes "
        "another, and fragments are grey. Detection is random, so some colours change even when "
        f"nothing is lost. {scene.layout.caption}",
        [Chart(network_chart(scene), f"The network, drawn twice. {title}.", switch, alternative)],
        footnote="Point at a dot for its name. Ctrl and scroll zooms, Shift and drag moves, and a "
        "double click resets. Where communities outnumber the colours, some share one.",
    )


def _flow(title: str, result: DamageData, scene: Scene) -> Section:
    chart = pictures.flow_of(result, scene)
    return Section(
        title,
        "On the left are the most affected communities, named for their best-connected members "
        "unless you named them. On the right is where their members are in the run drawn above. "
        "Strong ribbons are the moves that the loss explains. Pale ones stayed together. Grey "
        "ones were removed, or moved in a way that may be only the detector's noise.",
        [Chart(chart, "Ribbons from each community to where its members went")],
        footnote=f"A ribbon is strong if {len(result.trials.partitions) - 1} other runs repeat its "
        f"move more than {len(result.no_removal_trials.partitions)} runs with nothing removed do, "
        f"by at least {100 * ATTRIBUTION_MARGIN:.0f} percentage points. "
        "Point at a ribbon for its figures.",
    )


def _budget(chart: Any, scores: Table) -> Section:
    return Section(
        "Damage against budget",
        "The nodes are lost one after another, in the order of their table, and each step is "
        "scored on fresh runs. An attack chosen for a smaller budget may do more than these first "
        f"nodes. {_BANDS}",
        [Chart(chart, "Damage against the number of nodes removed")],
        [scores],
    )


def _added_damage(result: DamageData) -> str:
    text = (
        "The damage that a node adds is how much of the change in "
        f"{result.objective.title} goes when that node alone is put back."
    )
    if result.put_back.intervals is None:
        text += " With so many nodes it is estimated, not measured."
    if len(result.removed) > tables.MOST_ROWS:
        text += " The options --output and --json list every node."
    return text


def _communities(title: str, result: DamageData, scene: Scene) -> Section:
    unlisted = result.reference.community_count - len(result.community_table)
    return Section(
        title,
        "Each community's share of the excess in ARI, and the share of runs in which it met each "
        "fate, with the share when nothing is removed in brackets. "
        "A change is named only where the difference is beyond chance.",
        tables=[tables.community_table(result, scene.colours)],
        footnote="A community has split if under two thirds of its survivors stay together, and "
        "merged if they make up under two thirds of their new community. Both can be so."
        + (f" Not listed: {unlisted:,} that lost nobody and always held." if unlisted else ""),
    )


def _failures(result: DamageData, counts: list[Floats], scene: Scene) -> Section:
    overall, inside = tables.failure_tables(result, counts, scene.colours)
    absences = [
        f"No single node cuts off others {where}."
        for table, where in ((overall, "in the whole network"), (inside, "inside its community"))
        if not table.rows
    ]
    text = (
        "Nodes whose loss alone cuts others off: from the largest remaining piece of the network, "
        "or of their own community when only its own links count. These counts are exact."
    )
    return Section("Single points of failure", " ".join([text, *absences]), (), [overall, inside])
