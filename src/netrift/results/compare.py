"""The result of `compare`: a tidy table of damage, and a ranking by area under the curve."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.excess import Loss, RandomLosses
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import ROUNDING, Interval
from netrift.damage.structure import Structure
from netrift.errors import NetriftError, choose
from netrift.graph.graph import Graph, counted
from netrift.results.cross_check import LeadCheck, lead_sentence
from netrift.results.plain import plain
from netrift.results.rows import Rows, Tabular
from netrift.results.verdict import no_structure_sentence, paragraph
from netrift.runtime.arrays import Floats, Indices

_MOST_LISTED_NODES, _MOST_NAMED_TIES = 100, 3


class Outcome(NamedTuple):
    """What one method did with one budget."""

    nodes: Indices
    scores: Floats  # An `Assessor`'s samples. Those of all outcomes are paired.
    selection: Floats  # The mean scores on other seeds and references, which rank the methods.
    cut_off: int
    settings: dict[str, Any]
    notes: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class CompareData(Tabular):
    """The damage that each method does with each budget, beside both baselines."""

    TABLES = ("table", "ranking")

    graph: Graph
    settings: dict[str, Any]
    reference: Partition
    objectives: list[str]
    methods: list[str]
    budgets: list[int]
    outcomes: dict[tuple[str, str, int], Outcome]  # By objective, method and budget.
    no_removal: Floats
    selection_no_removal: Floats
    random_means: dict[int, Floats]
    structure: Structure
    warnings: list[str]
    notes: list[str]
    cross_check: LeadCheck | None = None

    @cached_property
    def table(self) -> Rows:
        """A row for each objective, method and budget; the two baselines count as methods.

        `mean`, `low`, `high` and `excess` are for the row's objective. All three means follow.
        """
        return Rows(
            self._row(objective, method, k)
            for objective in self.objectives
            for method in (*self.methods, NO_REMOVAL, RANDOM_REMOVAL)
            for k in self.budgets
        )

    @cached_property
    def ranking(self) -> Rows:
        """For each objective, the methods by area under the damage curve, the largest first.

        `area` is the mean excess over budgets from 0 to the largest. The order comes from
        `selection_area`, the same on other runs, so that the winner's `area` owes nothing to luck.
        Equals share a `rank`, and `tied_with` lists the methods that cannot be told from this one.
        """
        return Rows(row for objective in self.objectives for row in self._rank(objective))

    @cached_property
    def verdicts(self) -> dict[str, str]:
        warning = no_structure_sentence(self.structure)
        return {
            each: paragraph(warning, self._verdict(each), self._disagreement(each))
            for each in self.objectives
        }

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
            "structure": plain(self.structure),
            "table": plain(self.table),
            "ranking": plain(self.ranking),
            "cross_check": plain(self.cross_check),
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
        """Return the samples of one score, signed so that higher is more damage."""
        return OBJECTIVES[objective].damage(self._scores(objective, method, k))

    def random_losses(self, k: int) -> RandomLosses:
        return RandomLosses(self.random_means[k], self.no_removal)

    def _scores(self, objective: str, method: str, k: int) -> Floats:
        if method == NO_REMOVAL:
            return self.no_removal
        return self.outcomes[objective, method, k].scores

    def _row(self, objective: str, method: str, k: int) -> dict[str, Any]:
        goal, outcome = OBJECTIVES[objective], self.outcomes.get((objective, method, k))
        random = self.random_losses(k)
        loss = Loss(outcome.scores if outcome else self.no_removal, self.no_removal)
        score = random.interval if method == RANDOM_REMOVAL else loss.score
        excess = loss.excess(goal).to_dict() if outcome else {}
        return {
            "objective": objective,
            "method": method,
            "baseline": outcome is None,
            "k": k,
            **asdict(score(goal)),
            "beyond_chance": outcome
            and self.structure["present"]
            and loss.worse_than(random, goal),
            "cut_off": outcome and outcome.cut_off,
            **{each.key: score(each).mean for each in OBJECTIVES.values()},
            "excess": excess.get("mean"),
            "excess_low": excess.get("low"),
            "excess_high": excess.get("high"),
            "measurable": outcome and loss.measurable(goal),
        }

    def area(self, objective: str, nothing: Floats, scores: list[Floats]) -> Floats:
        """Return the mean excess by the trapezoid rule, from none at a budget of 0."""
        curve = OBJECTIVES[objective].difference(np.array([nothing, *scores]), nothing)
        return np.asarray(np.trapezoid(curve, [0, *self.budgets], axis=0) / self.budgets[-1])

    def _rank(self, objective: str) -> Iterator[dict[str, Any]]:
        areas, selection = {}, {}
        for method in self.methods:
            found = [self.outcomes[objective, method, k] for k in self.budgets]
            areas[method] = self.area(objective, self.no_removal, [it.scores for it in found])
            area = self.area(objective, self.selection_no_removal, [it.selection for it in found])
            selection[method] = round(float(area), 12) + 0.0
        # A method that leaves nothing to score has no area, and has done most damage.
        merits = {name: math.inf if math.isnan(it) else it for name, it in selection.items()}
        order = sorted(self.methods, key=lambda method: -merits[method])
        for method in order:
            reported = Interval.of(areas[method])
            yield {
                "objective": objective,
                "rank": 1 + sum(it > merits[method] + ROUNDING for it in merits.values()),
                "method": method,
                "area": reported.mean,
                "low": reported.low,
                "high": reported.high,
                "tied_with": [
                    other
                    for other in order
                    if other != method and tied(areas[method], areas[other])
                ],
                "selection_area": selection[method],
            }

    def _disagreement(self, objective: str) -> str:
        if self.cross_check is None or not self.structure["present"]:
            return ""
        return lead_sentence(self.cross_check, OBJECTIVES[objective], self._ties(objective))

    def _ties(self, objective: str) -> list[str]:
        """Return the winner's equals, and any method that overtakes it on the reported runs."""
        best, *others = (row for row in self.ranking if row["objective"] == objective)
        return [
            row["method"]
            for row in others
            if row["method"] in best["tied_with"] or row["area"] > best["area"] or row["rank"] == 1
        ]

    def _verdict(self, objective: str) -> str:
        best = next(row for row in self.ranking if row["objective"] == objective)
        title, runs = OBJECTIVES[objective].title, self.settings["runs"]
        ties = self._ties(objective)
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
