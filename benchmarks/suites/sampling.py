"""How much of the exact top 5% a sample finds. Nothing here is timed."""

import math
from unittest.mock import patch

import numpy as np

import netrift
from benchmarks.harness import header, network_paths, row
from netrift.communities.detector import Detector
from netrift.graph.components import components
from netrift.graph.subgraph import induced_subgraph
from netrift.properties import sources
from netrift.properties.community import EdgeCounts, compactness
from netrift.properties.distances import depths
from netrift.properties.measure import measure
from netrift.properties.ranking import rank_nodes, significant
from netrift.properties.request import PropertyRequest
from netrift.runtime.backend import open_runner
from netrift.runtime.seeds import Stream

NETWORKS = {
    "facebook_combined.txt": "social",
    "ca-GrQc.txt": "collaboration",
    "power.gml": "power grid",
    "dimacs9-COL.txt.gz": "road, 8,000 nodes of it",
    "com-amazon.txt.gz": "co-purchase, 8,000 nodes of it",
}
PROPERTIES = ("betweenness", "closeness", "eccentricity", "closeness-vitality")
SOURCES, SEEDS, MOST_NODES = (128, 1024), 3, 8_000


def within_reach(graph):
    """Cut a large network down to the nodes nearest one, so that exact values are affordable."""
    if graph.node_count <= MOST_NODES:
        return graph
    labels, _ = components(graph)
    giant = np.flatnonzero(labels == np.bincount(labels).argmax()).astype(np.uint32)
    nearest = giant[np.argsort(depths(graph, giant[:1])[giant], kind="stable")[:MOST_NODES]]
    return induced_subgraph(graph, np.sort(nearest))


def overlap(estimate, exact):
    """The share of the sampled top 5% that belongs in the exact top 5%, ties included."""
    count = max(1, len(exact) // 20)
    threshold = significant(exact)[rank_nodes(exact, count).nodes[-1]]
    return (significant(exact)[rank_nodes(estimate, count).nodes] >= threshold).mean()


def sampled(function, graph, runner, count):
    """Return a function's values from exactly `count` sources, for each seed."""
    with patch.object(sources, "FEWEST_SOURCES", count):
        return [
            function(PropertyRequest(graph, 0.0, Stream((s,)), runner)).values for s in range(SEEDS)
        ]


def compactness_error(graph, runner):
    """The worst relative error of a community's compactness from the smallest sample."""
    counts = EdgeCounts(graph, Detector().detect(graph, 0))
    linked = np.flatnonzero(counts.inner_ends).astype(np.uint32)
    exact = compactness(counts, linked, PropertyRequest(graph, math.inf)).values
    estimates = sampled(lambda request: compactness(counts, linked, request), graph, runner, 64)
    return np.abs(np.array(estimates) / exact - 1).max()


def run():
    print(f"\nMeans of {SEEDS} seeds, with {' / '.join(map(str, SOURCES))} sources.")
    header("Network", "Kind", *PROPERTIES, "Worst compactness error, 64 sources")
    with open_runner() as runner:
        for path in network_paths(*NETWORKS):
            graph, cells = within_reach(netrift.load(path, unweighted=True)), []
            for by in PROPERTIES:
                exact = measure(by, PropertyRequest(graph, math.inf, runner=runner)).values
                shares = [
                    np.mean([overlap(values, exact) for values in estimates])
                    for count in SOURCES
                    for estimates in [
                        sampled(lambda q, by=by: measure(by, q), graph, runner, count)
                    ]
                ]
                cells.append(" / ".join(f"{share:.0%}" for share in shares))
            row(path.name, NETWORKS[path.name], *cells, f"{compactness_error(graph, runner):.1%}")
