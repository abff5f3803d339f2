"""Finding the paper's networks. One that is not found is missing: nothing stands in for it."""

from pathlib import Path
from typing import Any

import numpy as np
lazy import igraph

from netrift.api.load import load
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.io.datasets import DATASETS, fetch_dataset
from netrift.paper.published import NETWORKS
from netrift.runtime.arrays import Indices

# What each network's file may be called, with or without ".gz". Karate is built in.
FILE_NAMES = {
    "football": ("football.gml", "football.zip"),
    "railway": ("railway.gml", "railway.txt", "railway.csv"),
    "coauthorship": ("coauthorship.txt", "coauthorship_network"),
    "amazon": ("com-amazon.ungraph.txt", "com-amazon.txt"),
    "livejournal": ("com-lj.ungraph.txt", "com-lj.txt", "com-livejournal.txt"),
}


def locate(name: str, data: Path | None) -> Any:
    """Return what `load` takes for a network, from under `data` or else by download."""
    if name == "karate":
        # By name, a file that happened to be called karate would be read instead.
        return igraph.Graph.Famous("Zachary")
    usual = FILE_NAMES[name]
    if data is None:
        if name in DATASETS:
            return fetch_dataset(name, load)
        raise NetriftError(f"it has no public address, so put {usual[0]} in a --data folder")
    found = [
        path
        for path in data.rglob("*")
        if path.name.casefold().removesuffix(".gz") in usual and path.is_file()
    ]
    if not found:
        raise NetriftError(f"no {' or '.join(usual)} is under --data")
    return min(found, key=lambda path: (len(path.parts), path))


def numbering(name: str, graph: Graph) -> Indices | None:
    """Return the node behind each of the paper's numbers, where that is known.

    The paper counts from 0 in the order of the file, as the ids in football.gml do.
    """
    if graph.node_count != NETWORKS[name].nodes:
        return None
    if name == "karate":
        return np.arange(graph.node_count, dtype=np.uint32)
    ids = [str(each) for each in graph.attributes.get("id") or graph.labels.texts()]
    positions = list(map(str, range(graph.node_count)))
    if name != "football" or set(ids) != set(positions):
        return None
    return np.array(list(map(ids.index, positions)), np.uint32)
