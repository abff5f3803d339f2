"""`fragility` beside `attack --community` for each large community, and its time in attacks."""

import numpy as np

import netrift
from benchmarks import harness

BUDGETS = {"karate.gml": 3, "football.gml": 3, "openflights_world.graphml.gz": 5}
LARGEST = 10


def run():
    for path in harness.network_paths("power.gml"):
        harness.run_command("fragility", "karate", "-k", 1, "--effort", "quick")  # Compiles.
        ours, one = (harness.run_command(it, path, "-k", 5) for it in ("fragility", "attack"))
        harness.header("Network", "Communities", "Time", "In attacks")
        count, cost = len(ours.result["table"]), f"{ours.seconds / one.seconds:.1f}"
        harness.row(path.name, count, harness.duration(ours.seconds), cost)
    harness.header("Network", "k", "Mean cohesion after", "By attack", "As good", "Largest gap")
    for path in harness.network_paths(*BUDGETS):
        graph, k = netrift.load(path), BUDGETS[path.name]
        rows = sorted(netrift.fragility(graph, k).table, key=lambda row: -row["size"])[:LARGEST]
        theirs = [
            netrift.attack(graph, k, community=row["community"], cross_check=False).scores[
                "cohesion"
            ]
            for row in rows
        ]
        pairs = list(zip(rows, theirs, strict=True))
        harness.row(
            path.name,
            k,
            f"{np.mean([row['after'] for row in rows]):.3f}",
            f"{np.mean([each.mean for each in theirs]):.3f}",
            f"{sum(row['after_low'] <= it.high + 1e-9 for row, it in pairs)} of {len(rows)}",
            f"{max(row['after'] - it.mean for row, it in pairs):.3f}",
        )
