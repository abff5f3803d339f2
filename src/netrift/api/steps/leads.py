"""Whether the winner of a comparison stays ahead under the other detector."""

from collections.abc import Iterator

import numpy as np

from netrift.damage.cross_check import CrossChecker
from netrift.damage.statistics import Interval
from netrift.results.compare import CompareData
from netrift.results.cross_check import Lead, LeadCheck
from netrift.runtime.arrays import Floats, Indices, array_digest

_RIVALS = 3  # The best methods after the winner that chose other nodes.


def check_leads(result: CompareData, checker: CrossChecker) -> LeadCheck:
    assessor, scored = checker.assessor, dict[str, Floats]()

    def samples(nodes: Indices) -> Floats:
        if (key := array_digest(np.sort(nodes))) not in scored:
            label = f"Checking with {checker.detector.title()}"
            scored[key] = assessor.samples([nodes], label=label)[0]
        return scored[key]

    def area(objective: str, method: str) -> Floats:
        sets = (result.outcomes[objective, method, k].nodes for k in result.budgets)
        return result.area(objective, assessor.intact, list(map(samples, sets)))

    def leads(objective: str) -> Iterator[Lead]:
        winner, *rivals = _leaders(result, objective)
        for rival in rivals[:_RIVALS]:
            lead = Interval.of(area(objective, winner) - area(objective, rival))
            yield Lead(objective=objective, winner=winner, rival=rival, lead=lead)

    found = [lead for objective in result.objectives for lead in leads(objective)]
    return LeadCheck(detector=checker.detector, runs=assessor.runs, leads=found)


def _leaders(result: CompareData, objective: str) -> list[str]:
    """Return the methods by rank, less any that chose just what a better one did."""
    distinct: dict[tuple[str, ...], str] = {}
    for row in result.ranking:
        if row["objective"] == objective:
            sets = (result.outcomes[objective, row["method"], k].nodes for k in result.budgets)
            distinct.setdefault(tuple(array_digest(np.sort(it)) for it in sets), row["method"])
    return list(distinct.values())
