"""The paper's Figures 1 to 8, each with a panel for every network that was measured."""

from collections.abc import Iterator
from typing import Any

from netrift.api.validate import make_task
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.methods.heuristics import PAPER_HEURISTICS
from netrift.paper.measure import SEARCH, Measured
from netrift.paper.published import FINDINGS, TASK_FIGURES
from netrift.report.charts.curves import damage_curve, panels, task_curve

_DAMAGE_KEY = [
    "Diamonds: search, at the largest budget only.",
    "Bands and bars: 95% intervals. Where curves coincide, the first in the legend shows.",
]
_TASK_KEY = ["Dotted: under the original communities.", *_DAMAGE_KEY]


def build_figures(measured: dict[str, Measured]) -> Iterator[tuple[int, str, Any]]:
    """Yield each figure's number, title and chart."""
    networks = {each.network.title: each for each in measured.values()}
    for objective, findings in FINDINGS.items():
        for number, community_by in zip(
            findings.figures, (None, findings.community_by), strict=True
        ):
            algorithm = f"Algorithm 3 with {community_by}" if community_by else "Algorithm 2"
            title = f"{algorithm}: {OBJECTIVES[objective].title}"
            charts = {
                name: _damage(each, objective, community_by) for name, each in networks.items()
            }
            yield (number, title, panels(charts, title, _DAMAGE_KEY))
    for name, number in TASK_FIGURES.items():
        task = make_task(name)
        title = f"{task.title.capitalize()} after Algorithm 3"
        charts = {key: _task(each, name, task.measures[0]) for key, each in networks.items()}
        yield (number, title, panels(charts, title, _TASK_KEY))


def _damage(found: Measured, objective: str, community_by: str | None) -> Any:
    names = {each.name: each.by for each in PAPER_HEURISTICS if each.community_by == community_by}
    rows = [
        row | {"method": names.get(row["method"], row["method"])}
        for row in found.heuristics.table
        if row["objective"] == objective and (row["baseline"] or row["method"] in names)
    ]
    rows.append({"method": SEARCH, "k": found.k, **found.score(objective, SEARCH).to_dict()})
    return damage_curve(rows, OBJECTIVES[objective], [*names.values(), SEARCH])


def _task(found: Measured, task: str, measure: str) -> Any:
    results = [row for row in found.tasks if row["task"] == task]
    rows = [
        {"method": f"search for {row['objective']}", "k": row["k"], **row["after"]}
        if row["method"] == SEARCH
        else {"method": row["method"].partition(":")[2], "k": row["k"], **row["after"]}
        | {"original": row["original_partition"]["mean"]}
        for row in results
    ]
    for k, row in {row["k"]: row for row in results}.items():
        rows.append({"method": NO_REMOVAL, "k": k, **row["before"]})
        rows.append({"method": RANDOM_REMOVAL, "k": k, **row["random_removal"]})
    return task_curve(rows, measure)
