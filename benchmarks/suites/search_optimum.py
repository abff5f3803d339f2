"""The default search beside the raced exhaustive optimum, on fresh seeds."""

import netrift
from benchmarks import harness
from netrift.damage.objectives import OBJECTIVES

BUDGETS = {"karate.gml": (1, 2, 3, 4, 5), "dolphins.gml": (4,), "football.gml": (3,)}


def run():
    harness.header("Network", "k", "Objective", "Search", "Exhaustive", "Within the interval")
    for path in harness.network_paths(*BUDGETS):
        result = netrift.compare(
            path, BUDGETS[path.name], objective=list(OBJECTIVES), method=["search", "exhaustive"]
        )
        rows = {(row["objective"], row["k"], row["method"]): row for row in result.table}
        for k in result.budgets:
            for objective in OBJECTIVES:
                ours, best = rows[objective, k, "search"], rows[objective, k, "exhaustive"]
                figures = harness.figure(ours), harness.figure(best)
                harness.row(path.stem, k, objective, *figures, harness.keeps_up(ours, best))
