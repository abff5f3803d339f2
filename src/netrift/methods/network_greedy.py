"""The paper's Algorithm 2: rank the nodes by a property and take the top k."""

import math
from typing import Any

import numpy as np

from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph, survivors
from netrift.methods.request import Choice, Request
from netrift.options import name_of
from netrift.properties.catalog import DAMAGE, NodeProperty
from netrift.properties.measure import (
    measure,
    measuring_cost,
    node_property,
    refuse_needless_exact,
    seconds_allowed,
)
from netrift.properties.ranking import rank_nodes
from netrift.properties.request import BUDGET_SECONDS, PropertyRequest, sweep_cost
from netrift.runtime.arrays import NO_NODES, Indices
from netrift.runtime.progress import track
lazy from netrift.methods.damage_greedy import damage_greedy

RECOMMENDED = {"modularity_drop": "clustering", "nmi": "eccentricity", "ari": "closeness-vitality"}
_FEWEST_RANKINGS = 10  # With `adaptive`, however costly they are. A rough choice.
_COPY_SWEEPS = 3  # Copying what is left of the graph costs about this many passes over it.


def network_greedy(
    request: Request,
    *,
    by: Any = None,
    lowest: bool = False,
    adaptive: bool = False,
    exact: bool = False,
) -> Choice:
    """Take the top k nodes by a property, or the bottom k with `lowest`.

    With `adaptive`, rank what is left again after every removal, or after every batch if that costs
    too much. If a removal mostly changes its neighbours' values, a batch is picked from twice as
    many top nodes, avoiding neighbours of those already picked.
    """
    by = RECOMMENDED.get(request.objective.key, RECOMMENDED["ari"]) if by is None else by
    entry, name, whole, k = node_property(by), name_of(by), request.graph, request.budget.k
    refuse_needless_exact(exact, entry.approximable, name)
    if by == DAMAGE:
        return damage_greedy(request, lowest, adaptive)
    batch, seconds = _plan(entry, whole, k, adaptive)
    chosen = NO_NODES
    estimates: list[str] = []
    with track(f"Removing by {name}" if batch < k else None, k) as advance:
        while len(chosen) < k:
            nodes, count = survivors(whole, chosen), min(batch, k - len(chosen))
            measuring = PropertyRequest(
                induced_subgraph(whole, nodes) if len(chosen) else whole,
                seconds_allowed(exact, seconds),
                request.stream.child("property", len(chosen)),
                request.evaluator.runner,
                request.evaluator.reference.labels[nodes],
                request.evaluator.detector.resolution,
                None if batch < k else f"Measuring {name}",
                request.evaluator.reference.unlabelled,
            )
            found = measure(by, measuring)
            spare = count if adaptive and entry.local and count > 1 else 0
            ranking = rank_nodes(found.values, count + spare, lowest, request.budget.allowed[nodes])
            top = _non_adjacent_first(measuring.graph, ranking.nodes) if spare else ranking.nodes
            chosen = np.concatenate((chosen, nodes[top[:count]]))
            estimates = estimates or found.notes(name)
            advance(count)
    settings = {"by": name, "lowest": lowest, "adaptive": adaptive, "exact": not estimates}
    notes = estimates + ([] if spare else ranking.tie_notes(name))
    if adaptive:
        settings["batch"] = batch
        notes += [f"Nodes were ranked again after every {batch:,} removals."] * (batch > 1)
    return Choice(chosen, ranked=True, settings=settings, notes=notes)


def network_greedy_cost(by: Any, graph: Graph, k: int, adaptive: bool = False) -> float:
    """Return the nominal seconds of one core."""
    entry = node_property(by)
    batch, seconds = _plan(entry, graph, k, adaptive)
    return math.ceil(k / batch) * _ranking_cost(entry, graph, seconds)


def _plan(entry: NodeProperty, graph: Graph, k: int, adaptive: bool) -> tuple[int, float]:
    """Return how many nodes each ranking gives, and the nominal seconds that it may take."""
    if not adaptive:
        return k, BUDGET_SECONDS
    affordable = int(BUDGET_SECONDS / _ranking_cost(entry, graph, math.inf))
    batch = math.ceil(k / max(affordable, _FEWEST_RANKINGS))
    # Allow twice a ranking's share of the time, so that a small overrun does not force sampling.
    return batch, min(2 * batch / k, 1) * BUDGET_SECONDS


def _ranking_cost(entry: NodeProperty, graph: Graph, seconds: float) -> float:
    return measuring_cost(entry, graph, seconds) + _COPY_SWEEPS * sweep_cost(graph)


def _non_adjacent_first(graph: Graph, ranked: Indices) -> Indices:
    """Move to the end each node that has a neighbour picked before it, as its value will change."""
    offsets, neighbours, *_ = graph.adjacency
    changed, waiting = np.zeros(graph.node_count, bool), np.zeros(len(ranked), bool)
    for place, node in enumerate(ranked.tolist()):
        waiting[place] = changed[node]
        if not waiting[place]:
            changed[neighbours[offsets[node] : offsets[node + 1]]] = True
    return ranked[np.argsort(waiting, kind="stable")]
