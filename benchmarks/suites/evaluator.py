"""Scoring node sets beside a plain igraph loop, and whole commands in igraph's units."""

import math

import igraph
import numpy as np

import netrift
from benchmarks import harness
from netrift.api.options import StudyOptions
from netrift.api.steps.study import open_study

K = 4


def run():
    harness.header("Detections a second", "netrift", "igraph loop", "Ratio")
    for path in harness.network_paths("karate.gml", "football.gml"):
        graph = netrift.load(path)
        ours, theirs = _our_rate(graph), _igraph_rate(graph)
        harness.row(path.name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x")

    harness.header("Command", "Time", "Peak memory", "Peer", "Its time", "Ratio")
    for path in harness.network_paths("football.gml"):
        graph = netrift.load(path)
        one_pass = math.comb(graph.node_count, K) / _igraph_rate(graph)
        _command(path, K, ["exhaustive"], "one pass of the igraph loop, extrapolated", one_pass)
    for path in harness.network_paths("com-amazon.txt.gz"):
        two_runs = 2 * harness.igraph_louvain_seconds(path)
        _command(path, "5%", ["network-greedy", "--by", "degree"], "two igraph runs", two_runs)


def _random_sets(graph, count):
    places = np.random.default_rng(0).random((count, graph.node_count))
    return places.argsort(axis=1)[:, :K].astype(np.uint32)


def _our_rate(graph):
    sets = _random_sets(graph, 100_000)
    with open_study(StudyOptions(graph)) as study:
        evaluator, seeds = study.evaluator, study.stream.seeds(len(sets))[:, None]
        return len(sets) / harness.seconds(lambda: evaluator.scores(sets, seeds))


def _igraph_rate(graph):
    """Copy, delete, detect and compare, as a user of igraph would."""
    peer, sets = harness.to_igraph(graph), _random_sets(graph, 2000).tolist()
    reference = harness.igraph_louvain(peer)
    membership, quality = reference.membership, reference.modularity

    def scores(nodes):
        rest = peer.copy()
        rest.delete_vertices(nodes)
        found = rest.community_multilevel()
        pair = [c for node, c in enumerate(membership) if node not in nodes], found.membership
        agreement = [igraph.compare_communities(*pair, name) for name in ("nmi", "adjusted_rand")]
        return quality - found.modularity, *agreement

    return len(sets) / harness.seconds(lambda: list(map(scores, sets)))


def _command(path, k, method, peer, peer_seconds):
    harness.run_command("attack", path, "-k", 1, "--method", "network-greedy", "--by", "degree")
    done = harness.run_command("attack", path, "-k", k, "--method", *method)
    harness.row(
        f"`attack {path.name} -k {k} --method {' '.join(method)}`",
        harness.duration(done.seconds),
        f"{done.gigabytes:.2f} GB",
        peer,
        harness.duration(peer_seconds),
        f"{peer_seconds / done.seconds:.1f}x",
    )
