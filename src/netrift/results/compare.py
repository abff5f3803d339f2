"""The result of `compare`: a tidy table of damage, and a ranking by area under the curve."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import ROUNDING, Interval, beyond_chance
from netrift.errors import NetriftError, choose
from netrift.graph.graph import Graph, counted
from netrift.runtime.arrays import Floats, Indices

_MOST_LISTED_NODES, _MOST_NAMED_TIES = 100, 3


class Outcome(NamedTuple):
    """What one method did with one budget."""

    nodes: Indices
    scores: Floats  # One row a fresh run. All outcomes share their seeds.
    cut_off: int
    settings: dict[str, Any]
    notes: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class CompareData:
    """The damage that each method does with each budget, beside both baselines."""

    graph: Graph
    settings: dict[str, Any]
    reference: Partition
    objectives: list[str]
    methods: list[str]
    budgets: list[int]
    outcomes: dict[tuple[str, str, int], Outcome]  # By objective, method and budget.
    no_removal: Floats
    random_means: dict[int, Floats]
    warnings: list[str]
    notes: list[str]

    @cached_property
    def table(self) -> list[dict[str, Any]]:
        """A row for each objective, method and budget; the two baselines count as methods.

        `mean`, `low` and `high` are for the row's objective. All three means follow them.
        """
        return [
            self._row(objective, method, k)
            for objective in self.objectives
            for method in (*self.methods, NO_REMOVAL, RANDOM_REMOVAL)
            for k in self.budgets
        ]

    @cached_property
    def ranking(self) -> list[dict[str, Any]]:
        """For each objective, the methods by area under the damage curve, the largest first.

        `area` is the mean damage beyond no removal over budgets from 0 to the largest. Equal areas
        share a `rank`, and `tied_with` lists the methods that these runs cannot tell from this one.
        """
        return [row for objective in self.objectives for row in self._rank(objective)]

    @cached_property
    def verdicts(self) -> dict[str, str]:
        return {objective: self._verdict(objective) for objective in self.objectives}

    def nodes(self, method: str, k: int | None = None, objective: str | None = None) -> list[Any]:
        """Return a method's nodes; by default for the largest budget and the first objective."""
        choose("method", method, dict.fromkeys(self.methods))
        key = (objective or self.objectives[0], method, self.budgets[-1] if k is None else k)
        if key not in self.outcomes:
            raise NetriftError(f"this comparison has no {key[0]} result for k = {key[2]!r}")
        return self.graph.labels.take(self.outcomes[key].nodes)

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text; sets of over 100 nodes are not listed."""
        texts = self.graph.labels.texts
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "reference": self.reference.to_dict(),
            "table": self.table,
            "ranking": self.ranking,
            "verdicts": self.verdicts,
            "choices": [
                {
                    **dict(zip(("objective", "method", "k"), key, strict=True)),
                    "nodes": texts(found.nodes) if key[2] <= _MOST_LISTED_NODES else None,
                    "settings": found.settings,
                    "notes": found.notes,
                }
                for key, found in self.outcomes.items()
            ],
            "warnings": self.warnings,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        size = f"{counted(len(self.methods), 'method')}, {counted(len(self.budgets), 'budget')}"
        return f"<CompareResult: {size}. {' '.join(self.verdicts.values())}>"

    def damage(self, objective: str, method: str, k: int) -> Floats:
        """Return one score in each run, signed so that higher is more damage."""
        return OBJECTIVES[objective].damage(self._scores(objective, method, k))

    def _scores(self, objective: str, method: str, k: int) -> Floats:
        if method == NO_REMOVAL:
            return self.no_removal
        if method == RANDOM_REMOVAL:
            return self.random_means[k]
        return self.outcomes[objective, method, k].scores

    def _row(self, objective: str, method: str, k: int) -> dict[str, Any]:
        scores = self._scores(objective, method, k)
        outcome = self.outcomes.get((objective, method, k))
        found, nothing, random = (
            self.damage(objective, each, k) for each in (method, NO_REMOVAL, RANDOM_REMOVAL)
        )
        intervals = {name: Interval.of(scores[:, each.column]) for name, each in OBJECTIVES.items()}
        return {
            "objective": objective,
            "method": method,
            "baseline": outcome is None,
            "k": k,
            **intervals[objective].to_dict(),
            "beyond_chance": outcome and beyond_chance(float(found.mean()), nothing, random),
            "cut_off": outcome and outcome.cut_off,
            **{each.key: intervals[name].mean for name, each in OBJECTIVES.items()},
        }

    def _areas(self, objective: str, method: str) -> Floats:
        """Return the area in each run, by the trapezoid rule from no damage at a budget of 0."""
        nothing = self.damage(objective, NO_REMOVAL, 0)
        curve = [nothing, *(self.damage(objective, method, k) for k in self.budgets)]
        areas: Floats = np.trapezoid(np.array(curve) - nothing, [0, *self.budgets], axis=0)
        return areas / self.budgets[-1]

    def _rank(self, objective: str) -> Iterator[dict[str, Any]]:
        areas = {method: self._areas(objective, method) for method in self.methods}
        intervals = {method: Interval.of(runs) for method, runs in areas.items()}
        order = sorted(self.methods, key=lambda method: -intervals[method].mean)
        for method in order:
            area = intervals[method]
            yield {
                "objective": objective,
                "rank": 1 + sum(other.mean > area.mean + ROUNDING for other in intervals.values()),
                "method": method,
                "area": area.mean,
                "low": area.low,
                "high": area.high,
                "tied_with": [
                    other
                    for other in order
                    if other != method and tied(areas[method], areas[other])
                ],
            }

    def _verdict(self, objective: str) -> str:
        best = next(row for row in self.ranking if row["objective"] == objective)
        title, ties, runs = OBJECTIVES[objective].title, best["tied_with"], self.settings["runs"]
        passed = sum(
            row["beyond_chance"]
            for row in self.table
            if (row["objective"], row["method"]) == (objective, best["method"])
        )
        chance = f"beyond chance at {passed} of {counted(len(self.budgets), 'budget')}"
        if len(self.methods) == 1:
            return f"By {title}, the damage of {best['method']} is {chance}."
        verdict = f"By {title}, {best['method']} ranks first, with damage {chance}"
        if not ties:
            return verdict + "."
        rest = len(ties) - _MOST_NAMED_TIES
        names = ", ".join(ties[:_MOST_NAMED_TIES]) + (f" and {rest} more" if rest > 0 else "")
        return f"{verdict}, but in {runs:,} runs it ties with {names}."


def tied(one: Floats, other: Floats) -> bool:
    """Tell whether the 95% interval of the difference between paired runs includes zero."""
    difference = Interval.of(one - other)
    return difference.low <= ROUNDING and difference.high >= -ROUNDING
