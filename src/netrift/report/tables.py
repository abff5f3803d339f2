"""The tables that pages and notebooks show."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.communities.naming import community_caption
from netrift.communities.partition import Partition
from netrift.damage.fates import FATES
from netrift.damage.objectives import COLUMNS, OBJECTIVES
from netrift.damage.statistics import Interval
from netrift.graph.graph import Graph
from netrift.properties.measure import measure
from netrift.properties.ranking import rank_nodes
from netrift.properties.request import PropertyRequest
from netrift.report.document import Cell, Table, table_of
from netrift.results.compare import CompareData
from netrift.results.damage import DamageData
from netrift.results.protect import ProtectData
from netrift.results.verdict import FATE_NAMES
from netrift.runtime.arrays import Floats, Indices

MOST_ROWS, _MOST_FAILURES = 500, 10
_FAILURES = {
    "cut-off": ("In the whole network", "Nodes it cuts off"),
    "community-cut-off": ("Inside a community", "Members it cuts off"),
}


def interval_cell(format: Callable[[float], str], interval: Interval) -> Cell:
    if math.isnan(interval.mean):
        return Cell(format(interval.mean))
    return Cell(format(interval.mean), interval.mean, f"± {format(interval.margin)}")


def score_table(columns: Mapping[str, dict[str, Interval]], result: DamageData) -> Table:
    """Tabulate each score of the named sets beside `result`'s baselines."""
    columns = {
        **columns,
        "Nothing removed": result.no_removal,
        "Random nodes": result.random_removal,
        **({"Excess": result.excess} if len(columns) == 1 else {}),
    }
    rows = [
        [
            Cell(each.title, aside=f"{each.worse} is worse"),
            *(interval_cell(each.format, scores[each.key]) for scores in columns.values()),
        ]
        for each in COLUMNS
        if each.key in result.scores
    ]
    return table_of([f"Mean of {result.settings['runs']:,} runs", *columns], rows)


def node_table(
    graph: Graph,
    reference: Partition,
    nodes: Indices,
    colours: Mapping[int, str],
    own: Mapping[str, list[Any]],
    caption: str = "",
) -> Table:
    """Tabulate the first nodes with their `own` columns, their degree and their community."""
    shown = nodes[:MOST_ROWS]
    communities = reference.labels[shown].tolist()
    cells = {
        at: Cell(community_caption(graph, reference, at), colour=colours.get(at))
        for at in set(communities)
    }
    columns = {
        "Node": graph.captions(shown),
        **own,
        "Degree": graph.degrees[shown].tolist(),
        "Community": [cells[at] for at in communities],
    }
    rows = zip(*columns.values(), strict=False)
    return table_of(list(columns), rows, caption, len(nodes) - len(shown))


def removed_table(result: DamageData, colours: Mapping[int, str], caption: str = "") -> Table:
    effects, own = result.put_back, dict[str, list[Any]]()
    if effects.intervals is None:
        means = effects.means[:MOST_ROWS].round(12) + 0.0
        own["Damage it adds (estimated)"] = [Cell(f"{mean:.2g}", mean) for mean in means.tolist()]
    else:
        own["Damage it adds"] = [
            interval_cell(result.objective.format, it) for it in effects.intervals
        ]
    if result.support is not None:
        own["Chosen by restarts"] = [
            _share(share, "core" if core else "interchangeable")
            for share, core in zip(
                result.support[:MOST_ROWS].tolist(), result.in_core, strict=False
            )
        ]
    return node_table(result.graph, result.reference, result.removed, colours, own, caption)


def shield_table(result: ProtectData, colours: Mapping[int, str]) -> Table:
    nodes, attack = result.shielded, result.before
    own = {"In the unshielded attack": np.isin(nodes[:MOST_ROWS], attack.removed).tolist()}
    return node_table(result.graph, attack.reference, nodes, colours, own, "Nodes to shield")


def protect_scores(result: ProtectData) -> Table:
    attacks = {"Unshielded": result.before.scores, "Shielded": result.after.scores}
    return score_table(attacks, result.before)


def community_table(result: DamageData, colours: Mapping[int, str]) -> Table:
    by_id = {result.community_id(number): colour for number, colour in colours.items()}
    shown = result.community_table[:MOST_ROWS]
    rows = [
        [
            Cell(row["name"], colour=by_id.get(row["community"])),
            row["size"],
            row["lost"],
            None if row["excess_share"] is None else _share(row["excess_share"], ""),
            FATE_NAMES.get(row["change"]),
            *(_share(row[fate], f"({row[f'{fate}_no_removal']:.0%})") for fate in FATES),
        ]
        for row in shown
    ]
    headers = ["Community", "Size", "Lost", "Share of excess", "Change"]
    headers += [FATE_NAMES[fate].capitalize() for fate in FATES]
    return table_of(headers, rows, left_out=len(result.community_table) - len(shown))


def failure_counts(result: DamageData) -> list[Floats]:
    """Count the others that each node's loss cuts off: overall, and inside its community."""
    labels, unlabelled = result.reference.labels, result.reference.unlabelled
    request = PropertyRequest(result.graph, communities=labels, unlabelled=unlabelled)
    return [np.nan_to_num(measure(by, request).values) for by in _FAILURES]


def failure_tables(
    result: DamageData, counts: list[Floats], colours: Mapping[int, str]
) -> list[Table]:
    graph, reference, found = result.graph, result.reference, []
    for values, (caption, header) in zip(counts, _FAILURES.values(), strict=True):
        nodes = rank_nodes(values, _MOST_FAILURES, allowed=values > 0).nodes
        own = {header: values[nodes].astype(int).tolist()}
        table = node_table(graph, reference, nodes, colours, own, caption)
        found.append(replace(table, left_out=int((values > 0).sum()) - len(nodes)))
    return found


def ranking_table(result: CompareData, objective: str) -> Table:
    goal = OBJECTIVES[objective]
    rows = [
        [
            row["method"],
            row["rank"],
            interval_cell(goal.format, Interval(row["area"], row["low"], row["high"])),
            some_of(row["tied_with"], 3),
        ]
        for row in result.ranking
        if row["objective"] == objective
    ]
    headers = ["Method", "Rank", "Mean damage", "Not told apart from"]
    return table_of(headers, rows, f"Ranking by {goal.title}")


def budget_table(result: CompareData, objective: str) -> Table:
    goal = OBJECTIVES[objective]
    rows = [
        [
            row["method"],
            row["k"],
            interval_cell(goal.format, Interval(row["mean"], row["low"], row["high"])),
            row["beyond_chance"],
            row["cut_off"],
        ]
        for row in result.table
        if row["objective"] == objective
    ]
    headers = ["Method", "Nodes removed", goal.title, "Beyond chance", "Cut off"]
    return table_of(headers, rows, "Every method and budget").head(MOST_ROWS)


def some_of(names: list[str], most: int, total: int | None = None) -> str:
    """Return "a, b and c", or "a, b and 7 more"."""
    rest = (len(names) if total is None else total) - len(names[:most])
    *first, last = [*names[:most], *([f"{rest:,} more"] if rest else [])] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def _share(share: float, aside: str) -> Cell:
    return Cell(f"{share:z.0%}", round(share, 6), aside)
