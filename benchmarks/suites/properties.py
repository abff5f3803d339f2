"""Exact node properties against igraph, NetworKit and networkx."""

import math
from functools import partial

import networkit
import networkx as nx

import netrift
from benchmarks.harness import (
    duration,
    header,
    network_paths,
    networkit_seconds,
    row,
    seconds,
    to_igraph,
    to_networkit,
)
from netrift.properties.measure import measure
from netrift.properties.request import PropertyRequest

ONCE = {"budget": 0.3, "least": 1}


def networkit_eccentricity(peer):
    return [networkit.distance.Eccentricity.getValue(peer, node) for node in peer.iterNodes()]


def networkit_closeness(peer):
    variant = networkit.centrality.ClosenessVariant.GENERALIZED
    return networkit.centrality.Closeness(peer, True, variant).run()


NETWORKIT = {
    "betweenness": lambda peer: networkit.centrality.Betweenness(peer).run(),
    "closeness": networkit_closeness,
    "eccentricity": networkit_eccentricity,
}
IGRAPH = {
    "coreness": lambda peer: peer.coreness(),
    "clustering": lambda peer: peer.transitivity_local_undirected(mode="zero"),
    "constraint": lambda peer: peer.constraint(),
    "eigenvector": lambda peer: peer.eigenvector_centrality(),
}


def ours(graph, by, **options):
    netrift.rank("karate", by)  # Loads or compiles the kernels.
    return seconds(lambda: netrift.rank(graph, by, exact=True), **options)


def paths():
    header("Network", "Property", "netrift", "igraph", "NetworKit", "Speed-up (target 2x)")
    for path in network_paths("power.gml", "facebook_combined.txt", "ca-GrQc.txt"):
        graph = netrift.load(path)
        peer, kit = to_igraph(graph), to_networkit(graph)
        for by, kit_function in NETWORKIT.items():
            own = ours(graph, by)
            rivals = (
                seconds(getattr(peer, by), **ONCE),
                networkit_seconds(partial(kit_function, kit), **ONCE),
            )
            row(path.name, by, *map(duration, (own, *rivals)), f"{min(rivals) / own:.1f}x")


def vitality():
    header("Network", "Closeness vitality", "networkx", "Speed-up (target 100x)")
    peer = nx.connected_watts_strogatz_graph(400, 4, 0.1, seed=0)
    own = ours(netrift.load(peer), "closeness-vitality")
    rival = seconds(lambda: nx.closeness_vitality(peer), **ONCE)
    row("small world, 400 nodes", duration(own), duration(rival), f"{rival / own:,.0f}x")
    for path in network_paths("power.gml"):
        row(path.name, duration(ours(netrift.load(path), "closeness-vitality", **ONCE)), "", "")


def local():
    header("Network", "Property", "netrift, 1 thread", "igraph, with the copy", "Speed-up")
    for path in network_paths("com-amazon.txt.gz"):
        graph = netrift.load(path)
        copying = seconds(partial(to_igraph, graph), **ONCE)
        peer = to_igraph(graph)
        for by, function in IGRAPH.items():
            netrift.rank("karate", by)
            own = seconds(partial(measure, by, PropertyRequest(graph, math.inf)), **ONCE)
            rival = copying + seconds(partial(function, peer), **ONCE)
            row(path.name, by, duration(own), duration(rival), f"{rival / own:.1f}x")


def run():
    paths()
    vitality()
    local()
