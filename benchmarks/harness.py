"""What the suites share: the networks, the peers, timers and Markdown tables."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import netrift

DATA = Path(os.environ.get("NETRIFT_DATA", Path(__file__).parents[2] / "shared" / "data"))

# A child inherits its parent's peak memory, so a small go-between starts the command.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def network_paths(*names):
    """Yield the named files under DATA/networks, or all that hold a network; say what is absent.

    The pattern in NETRIFT_NETWORKS, if set, narrows them down.
    """
    folder = DATA / "networks"
    everything = (
        p for p in sorted(folder.glob("*")) if not p.stem.endswith(("labels", "factions"))
    )
    only = os.environ.get("NETRIFT_NETWORKS", "")
    for path in [folder / name for name in names] or everything:
        if not re.search(only, path.name):
            continue
        if path.exists():
            yield path
        else:
            print(f"Skipped {path.name}: it is not in {folder}", flush=True)


def one_reference(graph, seed=0):
    """Return the options that score against the partition of `detect` alone, as the paper does."""
    return {"communities": netrift.detect(graph, seed=seed).membership, "resolution": 1}


def seconds(function, budget=1.0, least=3):
    """Return the median time of at least `least` calls, repeating for `budget` seconds."""
    times = []
    while len(times) < least or sum(times) < budget:
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


class CommandRun(NamedTuple):
    seconds: float
    gigabytes: float
    result: dict


def run_command(*arguments, env=None):
    """Run `netrift ARGUMENTS --json` and measure the whole process."""
    command = [sys.executable, "-m", "netrift", *map(str, arguments), "--json"]
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command], capture_output=True, text=True, env=env
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    result, measures = done.stdout.splitlines()
    elapsed, kilobytes = map(float, measures.split())
    return CommandRun(elapsed, kilobytes * 1024 / 1e9, json.loads(result))


def to_igraph(graph):
    import igraph

    sources, targets, weights = graph.edges()
    attributes = {} if weights is None else {"weight": weights.tolist()}
    return igraph.Graph(graph.node_count, np.c_[sources, targets], edge_attrs=attributes)


def igraph_louvain(peer):
    return peer.community_multilevel(weights="weight" if peer.is_weighted() else None)


def igraph_leiden(peer):
    """Two iterations, on modularity: igraph's default is the constant Potts model."""
    return peer.community_leiden("modularity", "weight" if peer.is_weighted() else None)


def to_networkit(graph):
    import networkit

    sources, targets, weights = graph.edges()
    ends = (sources.astype(np.uint64), targets.astype(np.uint64))
    result = networkit.Graph(graph.node_count, weighted=graph.weighted)
    result.addEdges(ends if weights is None else (weights, ends))
    return result


def networkit_seconds(function, **options):
    """Return a NetworKit call's time at the better of one and two threads."""
    import networkit

    times = []
    for threads in (1, 2):
        networkit.setNumberOfThreads(threads)
        times.append(seconds(function, **options))
    return min(times)


@cache
def igraph_louvain_seconds(path):
    """The unit in which whole commands are measured."""
    peer = to_igraph(netrift.load(path))
    return seconds(lambda: igraph_louvain(peer), least=2)


def header(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(time_taken):
    return f"{time_taken * 1e3:.3g} ms" if time_taken < 0.9995 else f"{time_taken:.1f} s"


def figure(score):
    return f"{score['mean']:.4f} ± {score['high'] - score['mean']:.4f}"


def keeps_up(ours, rival):
    """Say whether one row of `compare` is as damaging as another, or their intervals meet."""
    higher_is_worse = ours["objective"] == "modularity"
    holds = ours["high"] >= rival["low"] if higher_is_worse else ours["low"] <= rival["high"]
    return "yes" if holds else "NO"
