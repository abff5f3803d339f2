"""The paper's Tables 1 to 7, with our measurements beside its figures."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import Interval
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS
from netrift.paper.measure import EXHAUSTIVE, PAPER_SET, SEARCH, Measured
from netrift.paper.published import COMMUNITY_COLUMNS, FINDINGS, NETWORKS
from netrift.results.rows import Rows

Row = dict[str, Any]


class Table(NamedTuple):
    number: int
    title: str
    caption: str
    columns: list[str]
    rows: list[Row]  # By column; a cell that was not measured is None.
    digits: int

    def to_pandas(self) -> Any:
        return Rows(self.rows).to_pandas()

    def to_polars(self) -> Any:
        return Rows(self.rows).to_polars()

    def texts(self) -> list[list[str]]:
        return [[self._text(row[column]) for column in self.columns] for row in self.rows]

    def _text(self, cell: Any) -> str:
        if isinstance(cell, float):
            return f"{round(cell, self.digits) + 0.0:.{self.digits}f}"
        return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)


def heuristics_of(community_by: str | None) -> list[str]:
    """Return Algorithm 3's ten heuristics for a community property, or Algorithm 2's for None."""
    return [each.name for each in PAPER_HEURISTICS if each.community_by == community_by]


def build_tables(measured: dict[str, Measured], absent: dict[str, str]) -> Iterator[Table]:
    """`absent` says of each other network whether it is "missing" or "skipped"."""

    def table(
        number: int, title: str, caption: str, rows: list[tuple[str, Row]], digits: int
    ) -> Table:
        titled = [
            {"Network": NETWORKS[name].title + (f" ({absent[name]})" if name in absent else "")}
            | row
            for name, row in rows
        ]
        return Table(number, title, caption, list(titled[0]), titled, digits)

    sizes = [(name, _size_row(name, measured.get(name))) for name in NETWORKS]
    caption = "The paper counts known groups; ours are the communities that Louvain finds."
    yield table(1, "The networks", caption, sizes, 3)
    for objective, findings in FINDINGS.items():
        goal, digits = OBJECTIVES[objective], OBJECTIVES[objective].digits
        worse = f"{'Higher' if goal.sign > 0 else 'Lower'} is more damage."
        margin = "± is the widest 95% margin in its row."
        yield table(
            findings.tables[0],
            f"Algorithm 1, {goal.title}, k = 5",
            f"{worse} Nodes go by the paper's numbers. {margin}",
            [(name, _optimum_row(objective, name, measured.get(name))) for name in findings.optima],
            digits,
        )
        yield table(
            findings.tables[1],
            f"Algorithm 3, {goal.title}, k = 5 or 5%",
            f"{worse} Ours and Algorithm 2 are each the best of ten node properties. "
            f"Where several tie, the first is named. {margin}",
            [
                (name, row)
                for name in NETWORKS
                for row in _greedy_rows(objective, name, measured.get(name))
            ],
            digits,
        )


def _size_row(name: str, found: Measured | None) -> Row:
    network = NETWORKS[name]
    return {
        "Nodes, paper": network.nodes,
        "Nodes, ours": found and found.graph.node_count,
        "Edges, paper": network.edges,
        "Edges, ours": found and found.graph.edge_count,
        "Groups, paper": network.communities,
        "Communities, ours": found and found.heuristics.reference.count,
        "Modularity": found and round(found.heuristics.reference.modularity, 12),
    }


def _optimum_row(objective: str, name: str, found: Measured | None) -> Row:
    optimum = FINDINGS[objective].optima[name]
    scores, nodes = {}, {}
    for method in (PAPER_SET, EXHAUSTIVE, SEARCH):
        if found and (objective, method) in found.others:
            scores[method] = found.score(objective, method)
            nodes[method] = _node_list(found, np.sort(found.others[objective, method].nodes))
    means = {method: score.mean for method, score in scores.items()}
    return {
        "Paper's set": " ".join(map(str, sorted(optimum.nodes))),
        "Paper": optimum.value,
        "Its set, measured": means.get(PAPER_SET),
        "Our set": nodes.get(EXHAUSTIVE),
        "Ours": means.get(EXHAUSTIVE),
        "Search's set": nodes.get(SEARCH),
        "Search": means.get(SEARCH),
        "±": _widest(scores.values()),
    }


def _node_list(found: Measured, nodes: Any) -> str:
    if found.numbering is None:
        return " ".join(found.graph.labels.texts(nodes))
    return " ".join(map(str, np.flatnonzero(np.isin(found.numbering, nodes))))


def _greedy_rows(objective: str, name: str, found: Measured | None) -> Iterator[Row]:
    for column, value in zip(COMMUNITY_COLUMNS, FINDINGS[objective].best_scores[name], strict=True):
        row: Row = {"Community by": column, "Paper": value, "Ours": None, "Node by": None}
        fields = {"Ours": heuristics_of(column), "Algorithm 2": heuristics_of(None)}
        fields |= {"Search": [SEARCH], "Random": [RANDOM_REMOVAL], "Nothing": [NO_REMOVAL]}
        row |= dict.fromkeys([*fields, "±"])
        if found:
            best = {title: found.best(objective, methods) for title, methods in fields.items()}
            scores = {title: found.score(objective, method) for title, method in best.items()}
            row |= {title: score.mean for title, score in scores.items()}
            row |= {"Node by": HEURISTICS[best["Ours"]].by, "±": _widest(scores.values())}
        yield row


def _widest(intervals: Iterable[Interval]) -> float | None:
    return max((round(each.high - each.mean, 12) for each in intervals), default=None)
