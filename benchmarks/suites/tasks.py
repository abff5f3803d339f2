"""Cascades against cynetdiff, link scores against networkx, and whole validations."""

from array import array

import networkx as nx
import numpy as np
from cynetdiff.models import IndependentCascadeModel

import netrift
from benchmarks.harness import (
    duration,
    header,
    igraph_louvain_seconds,
    network_paths,
    row,
    run_command,
    seconds,
)
from netrift.runtime.backend import open_runner
from netrift.tasks.cascades import Contagion, active_share
from netrift.tasks.catalog import TASKS
from netrift.tasks.link_score_names import LINK_SCORES
from netrift.tasks.link_scores import link_scores
from netrift.tasks.splits import draw_edges, draw_non_edges

NETWORKS = ("football.gml", "power.gml", "com-amazon.txt.gz")
PEER_SCORES = {
    "within-inter-cluster": nx.within_inter_cluster,
    "common-neighbours": nx.cn_soundarajan_hopcroft,
    "resource-allocation": nx.ra_index_soundarajan_hopcroft,
}
CASCADES, FEWEST_PAIRS = 200, 5000


def run():
    graphs = [netrift.load(path) for path in network_paths(*NETWORKS)]
    partitioned = [(graph, netrift.detect(graph).partition.labels) for graph in graphs]
    header("Network", "cynetdiff, a cascade", "Ours, 2 threads", "Speed-up (target 4x)", "1 thread")
    for graph, labels in partitioned:
        cascades(graph, labels)
    header("Network", "Link score", "Pairs", "networkx", "Ours", "Speed-up (target 50x)")
    for graph, labels in partitioned:
        links(graph, labels)
    header("Amazon less 5% by degree", "Time", "igraph Louvain runs (target under 10)", "Memory")
    for path in network_paths(NETWORKS[-1]):
        for task in TASKS:
            choice = ("-k", "5%", "--method", "network-greedy", "--by", "degree")
            done = run_command("validate", path, "--task", task, *choice)
            units = done.seconds / igraph_louvain_seconds(path)
            row(task, duration(done.seconds), f"{units:.1f}", f"{done.gigabytes:.2f} GB")


def cascades(graph, labels):
    """cynetdiff repeats in its own compiled loop, and is spared drawing new starters."""
    contagion = Contagion(0.7, 0.3, max(1, graph.node_count // 100), 200)
    offsets, neighbours = graph.adjacency[:2]
    chances = np.where(labels[graph.edge_sources()] == labels[neighbours], 0.7, 0.3)
    peer = IndependentCascadeModel(
        array("I", offsets[:-1]), array("I", neighbours), activation_probs=array("f", chances)
    )
    starters = np.random.default_rng(0).choice(graph.node_count, contagion.starters, False).tolist()
    trials = max(20, 2_000_000 // graph.edge_count)
    theirs = seconds(lambda: peer.compute_marginal_gains(starters, [], trials)) / trials
    runs = max(2, 100_000 // graph.edge_count)
    two, one = (_cascade_seconds(graph, labels, contagion, runs, jobs) for jobs in (2, 1))
    times = (f"{each * 1e6:,.1f} µs" for each in (theirs, two))
    row(graph.origin.name, *times, f"{theirs / two:.1f}x", f"{theirs / one:.1f}x")


def _cascade_seconds(graph, labels, contagion, runs, jobs):
    with open_runner(jobs) as runner:
        shared = (graph, labels, contagion, CASCADES)
        taken = seconds(lambda: list(runner.map(active_share, range(runs), *shared)))
    return taken / (runs * CASCADES)


def links(graph, labels):
    """The pairs are those of one split, or of many in a row where one has too few to time."""
    count = graph.edge_count // 10
    pairs = np.concatenate(
        [
            part
            for seed in range(-(-FEWEST_PAIRS // (2 * count)))
            for part in (
                draw_edges(graph, count, seed),
                draw_non_edges(graph, count, np.random.default_rng(seed)),
            )
        ]
    )
    peer, listed = nx.empty_graph(graph.node_count), list(map(tuple, pairs.tolist()))
    peer.add_edges_from(np.column_stack(graph.edges()[:2]).tolist())
    nx.set_node_attributes(peer, dict(enumerate(labels.tolist())), "community")
    for name in PEER_SCORES:
        kind = LINK_SCORES[name]
        theirs = seconds(lambda name=name: list(PEER_SCORES[name](peer, listed)), budget=0.5)
        ours = seconds(lambda kind=kind: link_scores(graph, labels, pairs, kind), budget=0.5)
        times = (duration(theirs), duration(ours))
        row(graph.origin.name, name, f"{len(pairs):,}", *times, f"{theirs / ours:.0f}x")
