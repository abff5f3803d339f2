"""From a property's name, or the caller's function, to a value for each node."""

import math
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph
from netrift.options import name_of
from netrift.properties.catalog import DAMAGE, NODE_PROPERTIES, NodeProperty
from netrift.properties.request import BUDGET_SECONDS, Measurement, PropertyRequest, sweep_cost
from netrift.properties.sources import FEWEST_SOURCES, MOST_SOURCES
from netrift.runtime.arrays import Floats
lazy from netrift.graph.foreign import call_on_graph, in_node_order

# Nothing is known of the caller's function: it is priced as a copy to igraph and a quick measure.
_OWN_FUNCTION = NodeProperty("", sweeps=300)
_DAMAGE = NodeProperty("", sweeps=0)  # It is measured beforehand, and then only looked up.
_CALL_SECONDS = 1.5e-4  # Python's overhead in one measurement.

load_function = cache(resolve_name)


def node_property(by: Any) -> NodeProperty:
    """Check the user's `--by`."""
    return _OWN_FUNCTION if callable(by) else _DAMAGE if by == DAMAGE else NODE_PROPERTIES[by]


def seconds_allowed(exact: bool, seconds: float = BUDGET_SECONDS) -> float:
    return math.inf if exact else seconds


def measure(by: Any, request: PropertyRequest) -> Measurement:
    """Return each node's value, and whether the values are exact."""
    entry = node_property(by)
    if entry.communal and request.unlabelled is not None:
        return _among_labelled(by, request)
    found = _call(by, request) if callable(by) else load_function(entry.function)(request)
    if not isinstance(found, Measurement):
        found = Measurement(np.asarray(found, float))
    overhead = _CALL_SECONDS + (0 if entry.iterative else entry.sweeps) * sweep_cost(request.graph)
    return found._replace(exact=bool(found.exact), cost=found.cost + overhead)


def _among_labelled(by: str, request: PropertyRequest) -> Measurement:
    """Measure without the nodes that have no label, whose edges may or may not cross a border."""
    nodes = np.flatnonzero(request.communities != request.unlabelled).astype(np.uint32)
    values = np.full(request.graph.node_count, np.nan)
    if not len(nodes):
        return Measurement(values)
    graph, communities = induced_subgraph(request.graph, nodes), request.communities[nodes]
    found = measure(by, request._replace(graph=graph, communities=communities, unlabelled=None))
    values[nodes] = found.values
    return found._replace(values=values)


def measuring_cost(entry: NodeProperty, graph: Graph, seconds: float = BUDGET_SECONDS) -> float:
    """Return the nominal seconds of measuring within a budget, from the graph's size alone."""
    sweep = sweep_cost(graph)
    search, sources = entry.sweeps_per_source * sweep, float(graph.node_count)
    if sources * search > seconds:
        sources = min(max(seconds / search, FEWEST_SOURCES), MOST_SOURCES, sources)
    return _CALL_SECONDS + entry.sweeps * sweep + sources * search


def refuse_needless_exact(exact: bool, approximable: bool, *names: str) -> None:
    if exact and DAMAGE in names:
        raise NetriftError("--exact has no effect with --by damage, which is always an estimate")
    if exact and not approximable:
        raise NetriftError(
            f"--exact has no effect with {' and '.join(names)}, which "
            f"{'is' if len(names) == 1 else 'are'} always exact"
        )


def _call(function: Any, request: PropertyRequest) -> Floats:
    graph, where = request.graph, f"the property {name_of(function)}"
    answer = call_on_graph(function, graph, int(request.stream.seeds(1)[0]))
    if isinstance(answer, str) or not np.iterable(answer):
        raise NetriftError(f"{where} must return a mapping or a list, not {type(answer).__name__}")
    listed = in_node_order(graph, answer, where)
    try:
        values = np.array(listed, float).reshape(graph.node_count)
    except TypeError, ValueError:
        raise NetriftError(f"{where} must give one number for each node") from None
    return np.where(np.isfinite(values), values, np.nan)
