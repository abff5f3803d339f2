"""Whole commands on a large synthetic network, in runs of NetworKit's PLM on two threads.

NETRIFT_SCALE_GRAPH names the edge list. At LiveJournal's size this suite can take an hour.
"""

import os

import networkit

import netrift
from benchmarks import harness

_GREEDY = "attack -k 5% --method community-greedy --objective"
_VALIDATE = "validate -k 5% --method network-greedy --by degree --task"
COMMANDS = (
    "attack -k 10",
    "attack -k 5%",
    "attack -k 5% --detector leiden",
    f"{_GREEDY} modularity",
    f"{_GREEDY} nmi",
    f"{_GREEDY} ari",
    f"{_VALIDATE} link-prediction",
    f"{_VALIDATE} diffusion",
)


def run():
    path = os.environ.get("NETRIFT_SCALE_GRAPH")
    if not path:
        print("Skipped: set NETRIFT_SCALE_GRAPH to a large synthetic edge list.")
        return
    plm = _compare_louvain(path)
    harness.header("Command", "Time", "In PLM runs", "Peak memory")
    for command in COMMANDS:
        name, *options = command.split()
        harness.run_command(name, "karate", *options)  # Compiles, if need be.
        done = harness.run_command(name, path, *options)
        cost = f"{done.seconds / plm:.1f}"
        harness.row(
            f"`{command}`", harness.duration(done.seconds), cost, f"{done.gigabytes:.2f} GB"
        )


def _compare_louvain(path):
    """Print one Louvain run beside one of PLM, and return PLM's time."""
    graph = netrift.load(path)
    print(f"\nSynthetic: {graph.describe()}")
    netrift.detect("karate", runs=1)  # Loads the kernels.
    ours = harness.seconds(lambda: netrift.detect(graph, runs=1), least=2)
    peer = harness.to_networkit(graph)
    networkit.setNumberOfThreads(2)
    plm = harness.seconds(lambda: networkit.community.PLM(peer).run(), least=2)
    harness.header("Louvain, netrift", "PLM, two threads", "Ratio")
    harness.row(harness.duration(ours), harness.duration(plm), f"{plm / ours:.1f}x")
    return plm
