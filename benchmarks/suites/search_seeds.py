"""The damage that `attack` finds: over seeds 0 to 4, or for seed 0 on the large networks.

Each objective is searched for and scored against one reference. The last row for each network is
the default: ARI over many references.
"""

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
SMALL = 10_000


def run():
    harness.header("Network", "k", "Objective", "References", "Mean", "Range")
    for path in harness.network_paths(*BUDGETS):
        graph, k = netrift.load(path), BUDGETS[path.name]
        for objective, references in [*((each, "one") for each in OBJECTIVES), ("ari", "many")]:
            scores = []
            for seed in range(5 if graph.node_count <= SMALL else 1):
                options = harness.one_reference(graph, seed) if references == "one" else {}
                result = netrift.attack(
                    graph, k, objective=objective, seed=seed, cross_check=False, **options
                )
                scores.append(result.scores[OBJECTIVES[objective].key].mean)
            spread = f"{min(scores):.5f} to {max(scores):.5f}"
            harness.row(path.name, k, objective, references, f"{mean(scores):.5f}", spread)
