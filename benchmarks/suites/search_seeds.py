"""The damage that `attack` does to one reference: over seeds 0 to 4, or for seed 0 elsewhere."""

from statistics import mean

import netrift
from benchmarks import harness
from netrift.damage.objectives import OBJECTIVES

BUDGETS = dict.fromkeys(["karate.gml", "dolphins.gml", "football.gml"], 5) | dict.fromkeys(
    [
        *("power.gml", "coauthorship.txt", "com-amazon.txt.gz", "dimacs9-COL.txt.gz"),
        *("openflights_world.graphml.gz", "polblogs.gml", "tech-RL-caida.edges.gz"),
    ],
    "5%",
)
FIVE_SEEDS = ("karate.gml", "dolphins.gml", "football.gml", "power.gml")


def run():
    harness.header("Network", "k", "Objective", "Mean", "Range")
    for path in harness.network_paths(*BUDGETS):
        graph, k = netrift.load(path), BUDGETS[path.name]
        for name, objective in OBJECTIVES.items():
            scores = []
            for seed in range(5 if path.name in FIVE_SEEDS else 1):
                options = harness.one_reference(graph, seed) | {"seed": seed, "cross_check": False}
                result = netrift.attack(graph, k, objective=name, **options)
                scores.append(result.scores[objective.key].mean)
            spread = f"{min(scores):.5f} to {max(scores):.5f}"
            harness.row(path.name, k, name, f"{mean(scores):.5f}", spread)
