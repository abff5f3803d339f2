"""The result of `rank`."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from netrift.graph.graph import Graph, counted
from netrift.results.plain import plain
from netrift.results.rows import Rows, Tabular, labels_as_text, node_columns
from netrift.runtime.arrays import Floats, Indices
lazy from netrift.results.damage_ranking import DamageColumns


@dataclass(frozen=True, eq=False, repr=False)
class RankData(Tabular):
    graph: Graph
    settings: dict[str, Any]
    order: Indices
    ordered_values: Floats
    whole: bool  # Whether the values are whole numbers.
    exact: bool
    notes: list[str]
    damage: DamageColumns | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def nodes(self) -> list[Any]:
        """The caller's own node objects, in ranked order."""
        return self.graph.labels.take(self.order)

    @cached_property
    def values(self) -> dict[Any, float]:
        """Each ranked node's value, in ranked order; NaN where it is undefined."""
        return dict(zip(self.nodes, self.numbers(math.nan), strict=True))

    def numbers(self, undefined: Any = None, count: int | None = None) -> list[Any]:
        """Return the first `count` values, or all, as plain numbers."""
        kind = int if self.whole else float
        values = self.ordered_values[:count].tolist()
        return [undefined if math.isnan(value) else kind(value) for value in values]

    def columns(self) -> dict[str, list[Any]]:
        """Return the columns of `table`."""
        order, damage = self.order, self.damage
        return {
            "rank": damage.ranks(order).tolist() if damage else list(range(1, len(order) + 1)),
            **node_columns(self.graph, order),
            "value": self.numbers(),
            **(damage.of(order) if damage else {}),
        }

    @cached_property
    def table(self) -> Rows:
        """A row for each ranked node. By damage, those that cannot be told apart share a rank."""
        return Rows.of_columns(self.columns())

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text, and an undefined value is None."""
        rows = self.table if self.damage else []
        more = {"table": [labels_as_text(plain(row)) for row in rows], "warnings": self.warnings}
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings | {"graph_hash": self.graph.digest},
            "values": dict(zip(self.graph.labels.texts(self.order), self.numbers(), strict=True)),
            "exact": self.exact,
            "notes": self.notes,
            **(more if self.damage else {}),
        }

    def __repr__(self) -> str:
        first = ", ".join(self.graph.captions(self.order[:3]))
        ranked = f"{counted(len(self.order), 'node')} by {self.settings['by']}"
        return f"<RankResult: {ranked}{'' if self.exact else ' (estimated)'}, first {first}>"
