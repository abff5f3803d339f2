"""The default `attack` as a whole command: its damage over seeds 0 to 4, its time and memory."""

from statistics import mean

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
    harness.header(
        "Network", "k", "Objective", "Mean", "Range", "Time", "In igraph Louvain runs", "Memory"
    )
    for path in harness.network_paths(*BUDGETS):
        k, unit = BUDGETS[path.name], harness.igraph_louvain_seconds(path)
        for objective, goal in OBJECTIVES.items():
            options = ("--objective", objective)
            harness.run_command("attack", "karate", "-k", 2, "--effort", "quick", *options)
            runs = [
                harness.run_command("attack", path, "-k", k, "--seed", seed, *options)
                for seed in range(5)
            ]
            scores = [each.result["scores"][goal.key]["mean"] for each in runs]
            taken = mean(each.seconds for each in runs)
            harness.row(
                *(path.name, k, objective, f"{mean(scores):.4f}"),
                f"{min(scores):.4f} to {max(scores):.4f}",
                *(harness.duration(taken), f"{taken / unit:,.1f}"),
                f"{max(each.gigabytes for each in runs):.2f} GB",
            )
