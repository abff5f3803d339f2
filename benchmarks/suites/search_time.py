"""The default `attack` as a whole command."""

from benchmarks import harness

BUDGETS = {
    "karate.gml": [5],
    "football.gml": [5],
    "power.gml": [5, "5%"],
    "facebook_combined.txt": [10],
    "com-amazon.txt.gz": [10, "5%"],
}


def run():
    harness.header("Network", "k", "Time", "In igraph Louvain runs", "Memory")
    harness.run_command("attack", "karate", "-k", 5)  # Compiles, if need be.
    for path in harness.network_paths(*BUDGETS):
        for k in BUDGETS[path.name]:
            done = harness.run_command("attack", path, "-k", k)
            units = done.seconds / harness.igraph_louvain_seconds(path)
            taken, memory = harness.duration(done.seconds), f"{done.gigabytes:.2f} GB"
            harness.row(path.name, k, taken, f"{units:,.1f}", memory)
