"""Where the search of one community starts: some likely sets, and a pool of nodes to try."""

from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.scoring import Scorer
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph
from netrift.graph.subgraph import induced_subgraph
from netrift.methods.racing import distinct_sets
from netrift.methods.search.shatter import ShatterPlan, shatter
from netrift.properties.articulation import cut_off
from netrift.properties.betweenness import betweenness
from netrift.properties.ranking import rank_nodes
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Indices
from netrift.runtime.seeds import Stream

# For shattering, from halves to single nodes. Louvain at 1 would often leave the community whole.
_RESOLUTIONS = (0.5, 2.0, np.inf, 1.0, 6.0, 0.2)


class Start(NamedTuple):
    pool: Indices  # Sorted. It has every node of the sets.
    sets: Indices


class Scope(NamedTuple):
    budget: Budget
    pool_size: int
    plans: int  # How many sets to make by shattering.
    seconds: float  # Nominal, for betweenness in all communities together.


def start_of(graph: Graph, scorer: Scorer, scope: Scope, task: tuple[int, Stream]) -> Start:
    """Look at a community's members and their neighbours, and at no other part of the graph."""
    (community, stream), budget = task, scope.budget
    members = scorer.reference.members(community)
    offsets, neighbours = graph.adjacency[:2]
    ends = np.concatenate([neighbours[offsets[node] : offsets[node + 1]] for node in members])
    inside, share = induced_subgraph(graph, members), len(members) / graph.node_count
    request = PropertyRequest(inside, scope.seconds * share, stream)
    rankings = [
        members[rank_nodes(values, scope.pool_size, allowed=budget.allowed[members]).nodes]
        for values in (
            inside.strengths,
            betweenness(request).values,
            cut_off(request) + inside.strengths / (1 + inside.strengths.max()),
            2 * inside.strengths - graph.strengths[members],
        )
    ]
    outside, links = np.unique_counts(ends[scorer.reference.labels[ends] != community])
    by_links = rank_nodes(links.astype(float), scope.pool_size, allowed=budget.allowed[outside])
    rankings.append(outside[by_links.nodes])
    sets = [each[: budget.k] for each in rankings if len(each) >= budget.k]
    if len(rankings[0]) >= budget.k:
        sets = [*_shattered(graph, scorer, scope, members, outside, stream), *sets]
    nodes = np.concatenate(rankings)
    turns = np.concatenate([np.arange(len(each)) for each in rankings])
    # In a small network every node is tried: one far away can change which communities merge.
    listed = np.concatenate(
        [*sets, nodes[np.argsort(turns, kind="stable")], budget.choices[: scope.pool_size]]
    )
    pool = listed[np.sort(np.unique(listed, return_index=True)[1])]
    pool = pool[: max(scope.pool_size, len(np.unique(sets)))]
    return Start(np.sort(pool), distinct_sets(sets or [pool[: budget.k]]))


def _shattered(
    graph: Graph, scorer: Scorer, scope: Scope, members: Indices, outside: Indices, stream: Stream
) -> list[Indices]:
    nodes = np.union1d(members, outside)
    around, is_member = induced_subgraph(graph, nodes), np.isin(nodes, members)
    labels = np.where(is_member, 0, np.cumsum(~is_member)).astype(np.uint32)  # Outsiders alone.
    local = Scorer(Partition(labels, len(outside) + 1, 0.0), scorer.detector, is_member, target=0)
    plans = [
        ShatterPlan(scope.budget.k, resolution, 0.4, overshoot)
        for overshoot in (1.0, 2.0)
        for resolution in _RESOLUTIONS
    ]
    return [
        nodes[shatter(around, local, scope.budget.allowed[nodes], plan, seed)]
        for plan, seed in zip(plans, stream.child("shatter").seeds(scope.plans), strict=False)
    ]
