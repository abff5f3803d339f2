"""Making the caller's detector use the weights. igraph's and networkx's ignore them unless told."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from inspect import Parameter
from typing import Any

import igraph

# These take weights first, but their signatures say only `*args`.
_VAGUE = (igraph.Graph.community_spinglass, igraph.Graph.community_optimal_modularity)
_WEIGHTS_FIRST = inspect.signature(lambda graph, weights=None, *_more, **_keywords: None)


def weight_arguments(
    function: Callable[..., Any], graph: Any, *arguments: Any, **keywords: Any
) -> dict[str, Any]:
    """Return the keyword that gives `function` the weights, unless the other arguments set it.

    Where the graph has none, a function that must have them gets None.
    """
    values = graph.es["weight"] if graph.is_weighted() else None
    by_name = {"weights": values, "edge_weights": values, "weight": values and "weight"}
    with suppress(ValueError, TypeError):  # It has no signature, or the call itself will fail.
        signature = _WEIGHTS_FIRST if function in _VAGUE else inspect.signature(function)
        given = signature.bind_partial(graph, *arguments, **keywords).arguments
        unset = signature.parameters.keys() - given - getattr(function, "keywords", {}).keys()
        return {
            name: value
            for name, value in by_name.items()
            if name in unset and (values or signature.parameters[name].default is Parameter.empty)
        }
    return {}


class WeightedGraph(igraph.Graph):  # type: ignore[misc]
    """An igraph graph whose `community_` methods use `es["weight"]` by default."""


def _weighted(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(graph: Any, *arguments: Any, **keywords: Any) -> Any:
        keywords |= weight_arguments(method, graph, *arguments, **keywords)
        return method(graph, *arguments, **keywords)

    return call


for _name in dir(igraph.Graph):
    if _name.startswith("community_"):
        setattr(WeightedGraph, _name, _weighted(getattr(igraph.Graph, _name)))
