"""`rank --by damage`: its time, its agreement between seeds and with long direct measurements.

The peer is a loop that removes each node in turn and runs igraph's Louvain until that node's margin
is as narrow as netrift's. Its time is extrapolated, and no node is asked for a narrower margin than
the widest in the top ten, which flatters the loop.
"""

import random

import numpy as np

import netrift
from benchmarks import harness
from netrift.api.options import StudyOptions
from netrift.api.steps.study import open_study
from netrift.damage.objectives import ARI

TUNED_ON = ("power.gml", "openflights_world.graphml.gz", "email-Eu-core.txt", "coauthorship.txt")
HELD_OUT = (
    *("com-amazon.txt.gz", "ca-GrQc.txt", "facebook_combined.txt", "../field/scigrid-lines.csv"),
    *("../formats/snap/lastfm_asia_edges.csv", "../formats/snap/as20graph.txt"),
)
DIRECT_SECONDS = 2.0  # Nominal, for each of the top ten.


def run():
    harness.run_command("rank", "karate", "--by", "damage")  # Compiles, if need be.
    harness.header(
        *("Network", "Time", "In igraph runs", "Memory", "Against a loop", "Two seeds"),
        *("Top ten over direct", "Within 25%", "Direct margin"),
    )
    for path in harness.network_paths(*TUNED_ON, *HELD_OUT):
        first, second = (
            harness.run_command("rank", path, "--by", "damage", "--seed", seed) for seed in (0, 1)
        )
        values, top = first.result["values"], first.result["table"][:10]
        correlation = np.corrcoef([*values.values()], [*map(second.result["values"].get, values)])
        graph, seconds = netrift.load(path), min(first.seconds, second.seconds)
        direct, margins = _direct(graph, [row["node"] for row in top])
        ours = np.array([row["value"] for row in top])
        one_run = harness.igraph_louvain_seconds(path)
        runs = _runs_for(graph, max(row["high"] - row["value"] for row in top))
        harness.row(
            path.name,
            harness.duration(seconds),
            f"{seconds / one_run:,.1f}",
            f"{first.gigabytes:.2f} GB",
            f"{graph.node_count * runs * one_run / seconds:,.0f}x",
            f"{correlation[0, 1]:.2f}",
            f"{ours.sum() / direct.sum():.2f}",
            f"{np.sum(np.abs(ours - direct) <= 0.25 * direct)} of 10",
            f"{np.median(margins / ours):.0%}",
        )


def _direct(graph, labels):
    """Return each node's excess and margin as `score` measures them, on another seed."""
    with open_study(StudyOptions(graph, seed=2)) as study:
        assessor = study.assessor
        runs = int(DIRECT_SECONDS / assessor.evaluator.cost)
        assessor = type(assessor)(assessor.evaluator, runs, assessor.stream, explains=False)
        samples = assessor.samples(graph.labels.locate(labels, "")[:, None])
        found = [netrift.Interval.of(it) for it in ARI.difference(samples, assessor.intact)]
    return np.array([(each.mean, each.margin) for each in found]).T


def _runs_for(graph, margin):
    """Return the runs of igraph's Louvain whose mean ARI has this margin, and at least one."""
    import igraph

    random.seed(0)
    peer = harness.to_igraph(graph)
    found = [harness.igraph_louvain(peer) for _ in range(6 if peer.ecount() > 100_000 else 40)]
    half = len(found) // 2
    scores = [
        np.mean([igraph.compare_communities(it, each, "adjusted_rand") for it in found[:half]])
        for each in found[half:]
    ]
    return max(1.0, (1.96 * np.std(scores, ddof=1) / margin) ** 2)
