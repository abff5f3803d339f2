"""Timing one detection beside the peers'. They take turns, so that a slow spell hits them all."""

import random
import time

import networkit
import numpy as np

import netrift
from benchmarks import harness

_FEWEST_ROUNDS, _SECONDS = 3, 4


def compare(detector, igraph_detector, networkit_detector):
    name = networkit_detector.__name__
    harness.header(
        *("Network", "Nodes", "netrift", "Against igraph", f"Against {name}"),
        *("Modularity", "igraph's"),
    )
    for path in harness.network_paths():
        graph = netrift.load(path)
        if graph.node_count > 1000:
            figures = _measure(graph, detector, igraph_detector, networkit_detector)
            harness.row(path.name, f"{graph.node_count:,}", *figures)


def _measure(graph, detector, igraph_detector, networkit_detector):
    peer, networkit_peer = harness.to_igraph(graph), harness.to_networkit(graph)
    random.seed(0)
    netrift.detect(graph, runs=1)  # Loads the kernels.
    times, qualities = [], []

    def timed(function, *arguments, **keywords):
        began = time.perf_counter()
        found = function(*arguments, **keywords)
        times[-1].append(time.perf_counter() - began)
        return found

    while len(times) < _FEWEST_ROUNDS or np.sum(times) < _SECONDS:
        times.append([])
        ours = timed(netrift.detect, graph, detector=detector, seed=len(times), runs=1)
        theirs = timed(igraph_detector, peer).membership
        weights = "weight" if graph.weighted else None
        qualities.append([ours.modularity, peer.modularity(theirs, weights)])
        for threads in (1, 2):
            networkit.setNumberOfThreads(threads)
            timed(lambda: networkit_detector(networkit_peer).run())
    _, igraph, *by_threads = np.median([np.divide(each, each[0]) for each in times], axis=0)
    return (
        harness.duration(np.median(times, axis=0)[0]),
        *(f"{ratio:.1f}x" for ratio in (igraph, min(by_threads))),
        *(f"{quality:.4f}" for quality in np.mean(qualities, axis=0)),
    )
