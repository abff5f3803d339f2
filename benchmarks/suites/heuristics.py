"""The paper's 40 heuristics at k = 5%, as whole commands. This takes about half an hour."""

from benchmarks.harness import (
    duration,
    header,
    igraph_louvain_seconds,
    network_paths,
    row,
    run_command,
)
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS

# The costliest of each kind, for the networks with long paths and with hubs.
HARDEST = [
    "network-greedy:eccentricity",
    "network-greedy:closeness-vitality",
    "community-greedy:conductance:closeness-vitality",
    "community-greedy:compactness:eigenvector",
]


def arguments(heuristic):
    for name, value in heuristic.options.items():
        yield f"--{name.replace('_', '-')}"
        if value is not True:
            yield value


def table(path, heuristics):
    unit = igraph_louvain_seconds(path)
    print(f"\n{path.name}: one igraph Louvain run takes {duration(unit)}.")
    costs = ("Time", "igraph Louvain runs (target under 20)", "GB (target under 2)")
    header("Heuristic", *costs, "Batch", "Exact", "Modularity drop", "NMI", "ARI")
    for heuristic in heuristics:
        run_command("attack", "karate", "-k", 2, *arguments(heuristic))  # Compiles the kernels.
        taken, gigabytes, result = run_command("attack", path, "-k", "5%", *arguments(heuristic))
        settings, scores = result["settings"], result["scores"]
        row(
            heuristic.name,
            duration(taken),
            f"{taken / unit:.1f}",
            f"{gigabytes:.2f}",
            settings.get("batch", ""),
            "yes" if settings["exact"] else "no",
            *(f"{scores[key]['mean']:.4f}" for key in ("modularity_drop", "nmi", "ari")),
        )


def run():
    for path in network_paths("com-amazon.txt.gz"):
        table(path, [*PAPER_HEURISTICS, HEURISTICS["network-greedy:modularity-vitality:adaptive"]])
    for path in network_paths("dimacs9-COL.txt.gz", "tech-RL-caida.edges.gz"):
        table(path, [HEURISTICS[name] for name in HARDEST])
