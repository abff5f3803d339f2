"""Each result in a few lines, for a notebook."""

from dataclasses import replace
from functools import singledispatch

from netrift.communities.naming import group_caption
from netrift.graph.graph import counted
from netrift.report import findings, tables
from netrift.report.document import Summary, render, table_of
from netrift.results.compare import CompareData
from netrift.results.damage import DamageData
from netrift.results.detect import DetectData
from netrift.results.fragility import LEGEND, FragilityData
from netrift.results.info import InfoData
from netrift.results.protect import ProtectData
from netrift.results.rank import RankData
from netrift.results.validate import ValidateData
from netrift.tasks.catalog import ARMS

_ROWS = 10


def notebook_html(summary: Summary) -> str:
    tables = [table.head(_ROWS) for table in summary.tables]
    return render("notebook.html", summary=replace(summary, tables=tables))


@singledispatch
def summarise(result: object) -> Summary:
    raise TypeError(f"{type(result).__name__} has no summary")


@summarise.register
def _damage(result: DamageData) -> Summary:
    scores = tables.score_table({"These nodes": result.scores}, result)
    return replace(
        findings.damage_finding(result), tables=[tables.removed_table(result, {}), scores]
    )


@summarise.register
def _protect(result: ProtectData) -> Summary:
    shown = [tables.shield_table(result, {}), tables.protect_scores(result)]
    return replace(findings.protect_finding(result), tables=shown)


@summarise.register
def _compare(result: CompareData) -> Summary:
    rankings = [tables.ranking_table(result, objective) for objective in result.objectives]
    return replace(findings.compare_finding(result), tables=rankings)


@summarise.register
def _validate(result: ValidateData) -> Summary:
    rows = [
        [title, tables.interval_cell("{:.3f}".format, getattr(result, arm))]
        for arm, title in ARMS.items()
    ]
    rows.append(["Fall, run by run", tables.interval_cell("{:.3f}".format, result.excess)])
    table = table_of(["", result.task.measures[0]], rows)
    paragraphs = [result.explanation, *result.notes]
    return Summary(
        result.verdict, result.graph.describe(), paragraphs, result.warnings, (), [table]
    )


@summarise.register
def _fragility(result: FragilityData) -> Summary:
    table = table_of(*result.texts(_ROWS), left_out=max(0, len(result.larger) - _ROWS))
    headline = f"Each community's worst loss of {counted(result.settings['k'], 'node')}"
    about, paragraphs = result.graph.describe(), [result.verdict, LEGEND]
    return Summary(headline, about, paragraphs, result.warnings, (), [table], result.notes)


@summarise.register
def _detect(result: DetectData) -> Summary:
    graph, partition = result.graph, result.partition
    largest = partition.largest_first[:_ROWS].tolist()
    rows = [[at, group_caption(graph, partition, at), int(partition.sizes[at])] for at in largest]
    table = table_of(["Community", "Members", "Size"], rows, "", partition.count - len(rows))
    headline = f"{counted(partition.count, 'community')}, modularity {partition.modularity:.4f}"
    return Summary(headline, graph.describe(), tables=[table])


@summarise.register
def _rank(result: RankData) -> Summary:
    by, shown = result.settings["by"], result.order[:_ROWS]
    rows = zip(result.graph.captions(shown), result.numbers("undefined", _ROWS), strict=True)
    table = table_of(["Node", by], rows, left_out=len(result.order) - len(shown))
    notes, about = result.notes, result.graph.describe()
    if result.damage:
        texts = result.damage.texts(result.graph, result.order, _ROWS)
        table, notes = table_of(*texts, left_out=table.left_out), [result.damage.legend, *notes]
    headline = f"Nodes by {by}, {'lowest' if result.settings['lowest'] else 'highest'} first"
    return Summary(headline, about, warnings=result.warnings, tables=[table], notes=notes)


@summarise.register
def _info(result: InfoData) -> Summary:
    counts = {
        "Components": result.components,
        "Largest component": result.largest_component,
        "Isolated nodes": result.isolated,
        "Highest degree": result.highest_degree,
    }
    table = table_of(list(counts), [counts.values()])
    return Summary(result.graph.origin.name, result.graph.describe(), tables=[table])
