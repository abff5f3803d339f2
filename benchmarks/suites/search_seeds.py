"""The damage that the default `attack` finds, over seeds 0 to 4."""

from statistics import mean

import netrift
from benchmarks import harness
from netrift.damage.objectives import OBJECTIVES

BUDGETS = {
    "karate.gml": 5,
    "football.gml": 5,
    "dolphins.gml": 5,
    "power.gml": "5%",
    "coauthorship.txt": "5%",
    "com-amazon.txt.gz": "5%",
}


def run():
    harness.header("Network", "k", "Objective", "Mean", "Range")
    for path in harness.network_paths(*BUDGETS):
        graph, k = netrift.load(path), BUDGETS[path.name]
        for objective, goal in OBJECTIVES.items():
            results = (
                netrift.attack(graph, k, objective=objective, seed=seed) for seed in range(5)
            )
            scores = [each.scores[goal.key].mean for each in results]
            spread = f"{min(scores):.4f} to {max(scores):.4f}"
            harness.row(path.name, k, objective, f"{mean(scores):.4f}", spread)
