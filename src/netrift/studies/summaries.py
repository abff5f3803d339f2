"""Each result in a few lines, for a notebook."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from netrift.communities.naming import community_caption
from netrift.graph.graph import counted
from netrift.report.document import Summary, table_of
from netrift.studies import findings, tables
from netrift.studies.damage_result import DamageResult
from netrift.tasks.catalog import ARMS

if TYPE_CHECKING:
    from netrift.studies.compare_result import CompareResult
    from netrift.studies.detect import DetectResult
    from netrift.studies.info import InfoResult
    from netrift.studies.paper.result import ReproduceResult
    from netrift.studies.protect import ProtectResult
    from netrift.studies.rank import RankResult
    from netrift.studies.validate import ValidateResult

_ROWS = 10


def summarise(result: Any) -> Summary:
    summary = _SUMMARIES[type(result).__name__](result)
    return replace(summary, tables=[table.head(_ROWS) for table in summary.tables])


def _damage(result: DamageResult) -> Summary:
    scores = tables.score_table({"These nodes": result.scores}, result)
    return replace(
        findings.damage_finding(result), tables=[tables.removed_table(result, {}), scores]
    )


def _protect(result: ProtectResult) -> Summary:
    shown = [tables.shield_table(result, {}), tables.protect_scores(result)]
    return replace(findings.protect_finding(result), tables=shown)


def _compare(result: CompareResult) -> Summary:
    rankings = [tables.ranking_table(result, objective) for objective in result.objectives]
    return replace(findings.compare_finding(result), tables=rankings)


def _validate(result: ValidateResult) -> Summary:
    rows = [[title, tables.interval_cell("", getattr(result, arm))] for arm, title in ARMS.items()]
    table = table_of(["", result.task.measures[0]], rows)
    paragraphs = [result.explanation, *result.notes]
    return Summary(
        result.verdict, result.graph.describe(), paragraphs, result.warnings, (), [table]
    )


def _detect(result: DetectResult) -> Summary:
    graph, partition = result.graph, result.partition
    largest = partition.largest_first[:_ROWS].tolist()
    rows = [
        [at, community_caption(graph, partition, at), int(partition.sizes[at])] for at in largest
    ]
    table = table_of(["Community", "Members", "Size"], rows, "", partition.count - len(rows))
    headline = f"{counted(partition.count, 'community')}, modularity {partition.modularity:.4f}"
    return Summary(headline, graph.describe(), tables=[table])


def _rank(result: RankResult) -> Summary:
    by, shown = result.settings["by"], result.order[:_ROWS]
    rows = zip(result.graph.captions(shown), result.numbers("undefined", _ROWS), strict=True)
    table = table_of(["Node", by], rows, left_out=len(result.order) - len(shown))
    headline = f"Nodes by {by}, {'lowest' if result.settings['lowest'] else 'highest'} first"
    return Summary(headline, result.graph.describe(), tables=[table], notes=result.notes)


def _reproduce(result: ReproduceResult) -> Summary:
    networks = ", ".join(each.network.title for each in result.measured.values())
    table = table_of(*result.claim_grid())
    return Summary("The paper's claims, tested", networks, tables=[table], notes=result.notes)


def _info(result: InfoResult) -> Summary:
    counts = {
        "Components": result.components,
        "Largest component": result.largest_component,
        "Isolated nodes": result.isolated,
        "Highest degree": result.highest_degree,
    }
    table = table_of(list(counts), [counts.values()])
    return Summary(result.graph.origin.name, result.graph.describe(), tables=[table])


# By name, so that showing one result does not import every study.
_SUMMARIES: dict[str, Callable[[Any], Summary]] = {
    "CompareResult": _compare,
    "DamageResult": _damage,
    "DetectResult": _detect,
    "InfoResult": _info,
    "ProtectResult": _protect,
    "RankResult": _rank,
    "ReproduceResult": _reproduce,
    "ValidateResult": _validate,
}
