"""igraph's detectors, each from an igraph graph with edges to a membership list."""

from typing import Any


def infomap(graph: Any) -> Any:
    # One trial, like one run of any other detector: the reference is already a best of several.
    return graph.community_infomap(_weights(graph), trials=1).membership


def label_propagation(graph: Any) -> Any:
    return graph.community_label_propagation(_weights(graph)).membership


def walktrap(graph: Any) -> Any:
    return graph.community_walktrap(_weights(graph)).as_clustering().membership


def fast_greedy(graph: Any) -> Any:
    return graph.community_fastgreedy(_weights(graph)).as_clustering().membership


def girvan_newman(graph: Any) -> Any:
    return graph.community_edge_betweenness(weights=_weights(graph)).as_clustering().membership


def _weights(graph: Any) -> str | None:
    return "weight" if graph.is_weighted() else None
