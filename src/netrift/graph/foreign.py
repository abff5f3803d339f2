"""Handing a graph to code that is not ours, igraph's or the caller's, and keeping it repeatable."""

import inspect
import random
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import igraph
import numpy as np

from netrift.errors import NetriftError
from netrift.graph.default_weights import WeightedGraph, weight_arguments
from netrift.graph.graph import Graph
from netrift.graph.labels import list_some

# igraph draws from one generator for the whole process, so one call at a time may use it.
_GENERATOR_LOCK = threading.RLock()


def to_igraph(graph: Graph, kind: Any = igraph.Graph) -> Any:
    """Vertex i is node i. A weighted graph's edges have the attribute "weight"."""
    sources, targets, weights = graph.edges()
    attributes = {} if weights is None else {"weight": weights.tolist()}
    pairs = zip(sources.data, targets.data, strict=True)  # Lists would take 80 bytes an edge.
    return kind(graph.node_count, pairs, edge_attrs=attributes)


def as_given(graph: Graph, kind: Any = igraph.Graph) -> Any:
    """Return an igraph copy with the caller's own weights, and their labels as each "name"."""
    copy = to_igraph(graph, kind)
    copy.vs["name"] = graph.labels.take()
    if graph.weighted:
        copy.es["weight"] = [weight * graph.weight_scale for weight in copy.es["weight"]]
    return copy


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    """Give igraph a generator of its own, and then its default back: the `random` module."""
    with _GENERATOR_LOCK:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)


def call_on_graph(
    function: Callable[..., Any], graph: Graph, seed: int, detecting: bool = False
) -> Any:
    """Call the caller's function on an igraph copy in their own labels and weights.

    networkx's own functions get a networkx graph instead. A function that is `detecting`
    communities is also told to use the weights, which most would otherwise ignore.
    """
    copy = as_given(graph, WeightedGraph if detecting and graph.weighted else igraph.Graph)
    copy.vs["_nx_name"] = copy.vs["name"]  # `to_networkx` reads this.
    home = getattr(getattr(function, "func", function), "__module__", None) or ""
    if detecting:
        function = partial(function, **weight_arguments(function, copy))
    if home.partition(".")[0] == "networkx":
        copy = copy.to_networkx()
    seed %= 2**32  # What NumPy's legacy generator, and so many libraries, accept.
    with seeded_igraph(seed):
        if _takes_seed(function):
            return function(copy, seed=seed)
        with _seeded_globals(seed):
            return function(copy)


def in_node_order(graph: Graph, answer: Iterable[Any], where: str) -> list[Any]:
    """Turn a mapping from labels, or a list in the order of the vertices, into such a list."""
    if not hasattr(answer, "items"):
        values = list(answer)
        if len(values) != graph.node_count:
            raise NetriftError(
                f"{where} gave {len(values):,} values for {graph.node_count:,} nodes"
            )
        return values
    by_label: Mapping[Any, Any] = dict(answer.items())
    labels = graph.labels.take()
    if missing := [str(label) for label in labels if label not in by_label]:
        raise NetriftError(f"{where} gave nothing for {list_some(missing)}")
    return [by_label[label] for label in labels]


def _takes_seed(function: Callable[..., Any]) -> bool:
    with suppress(ValueError):  # Some compiled functions have no signature.
        return "seed" in inspect.signature(function).parameters
    return False


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    """Seed the generators that a function without a seed falls back on, and restore them."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002
