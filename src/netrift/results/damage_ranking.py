"""The table of `rank --by damage`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from netrift.damage.alone.table import NodeDamage
from netrift.damage.objectives import DISPLACED, Objective
from netrift.damage.statistics import ROUNDING, Interval
from netrift.graph.graph import Graph
from netrift.results.verdict import interval_text
from netrift.runtime.arrays import Floats, Indices, Integers


@dataclass(frozen=True, eq=False)
class DamageColumns:
    """What the damage table has beside each node's value. The arrays are in node order."""

    objective: Objective
    damage: NodeDamage
    cut_off: Floats

    def of(self, order: Indices) -> dict[str, list[Any]]:
        excess, margins, displaced, direct = (each[order] for each in self.damage)
        return {
            "low": (excess - margins).round(12).tolist(),
            "high": (excess + margins).round(12).tolist(),
            "displaced": displaced.tolist(),
            "cut_off": self.cut_off[order].astype(np.int64).tolist(),
            "direct": direct.tolist(),
        }

    def ranks(self, order: Indices) -> Integers:
        """Give each node the rank of the first in its tie.

        A tie goes on until a node can be told from that first one: until their difference is more
        than its 95% margin.
        """
        values, margins = (each[order].tolist() for each in self.damage[:2])
        ranks, first = np.empty(len(order), np.int64), 0
        for place, (value, margin) in enumerate(zip(values, margins, strict=True)):
            if abs(value - values[first]) > (margin**2 + margins[first] ** 2) ** 0.5 + ROUNDING:
                first = place
            ranks[place] = first + 1
        return ranks

    def texts(self, graph: Graph, order: Indices, count: int) -> tuple[list[str], list[list[str]]]:
        """Return the headers and the first `count` rows, for people to read."""
        shown, ranks = order[:count], self.ranks(order[: count + 1])
        excess, margins, displaced, direct = (each[shown] for each in self.damage)
        # In a large network one node does little, so show three digits of the largest value.
        largest = np.nanmax(np.abs(excess), initial=0) or 1.0
        digits = max(self.objective.digits, 2 - math.floor(math.log10(largest)))
        format = self.objective._replace(digits=digits).format
        rows = [
            [
                f"{'=' * int((ranks == ranks[at]).sum() > 1)}{ranks[at]:,}",
                caption,
                "~" * (not direct[at])
                + interval_text(format, Interval.around(excess[at], margins[at])),
                DISPLACED.format(displaced[at]),
                f"{self.cut_off[shown[at]]:,.0f}",
            ]
            for at, caption in enumerate(graph.captions(shown))
        ]
        return ["Rank", "Node", f"Excess {self.objective.title}", "Displaces", "Cuts off"], rows

    @property
    def legend(self) -> str:
        return (
            "Excess is the damage that the node's loss adds to the detector's noise, with its 95% "
            "margin; below 0, communities are steadier without it. Displaces: how many more nodes "
            "end up in another group. = marks nodes that cannot be told apart"
            + ("." if self.damage.direct.all() else ", and ~ one that had no runs of its own.")
        )
