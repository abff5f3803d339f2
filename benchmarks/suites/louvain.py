"""One Louvain run beside igraph's and NetworKit's PLM, on every network over 1,000 nodes."""

import itertools
import random
import statistics
import time

import networkit
from scipy.stats import sem

import netrift
from benchmarks import harness


def run():
    harness.header(
        *("Network", "Nodes", "netrift", "igraph", "PLM", "Against igraph", "Against PLM"),
        *("Modularity", "igraph's modularity"),
    )
    for path in harness.network_paths():
        graph = netrift.load(path)
        if graph.node_count > 1000:
            harness.row(path.name, f"{graph.node_count:,}", *_compare(graph))


def _compare(graph):
    peer, plm_graph = harness.to_igraph(graph), harness.to_networkit(graph)
    seeds = itertools.count()
    random.seed(0)
    netrift.detect(graph, runs=1)  # Loads the kernels.
    ours, our_quality = _sample(lambda: netrift.detect(graph, seed=next(seeds), runs=1), 20)
    igraph, igraph_quality = _sample(lambda: harness.igraph_louvain(peer), 5)
    plm = harness.networkit_seconds(lambda: networkit.community.PLM(plm_graph).run(), budget=0.5)
    ratios = (f"{theirs / ours:.1f}x" for theirs in (igraph, plm))
    return *map(harness.duration, (ours, igraph, plm)), *ratios, our_quality, igraph_quality


def _sample(detect, least):
    """Return the median time, and the mean modularity with its standard error."""
    times, qualities = [], []
    while len(times) < least or sum(times) < 1:
        began = time.perf_counter()
        found = detect()
        times.append(time.perf_counter() - began)
        qualities.append(found.modularity)
    return statistics.median(times), f"{statistics.mean(qualities):.4f} ± {sem(qualities):.4f}"
