"""The paper's Algorithm 3: pick a community, remove its top node, detect again, and repeat.

On a large graph it costs too much to detect and measure after every removal. Removals then come in
batches between detections, and a costly measurement is reused for several removals. Costs are in
nominal seconds, estimated from sizes and never timed, so results do not depend on the machine. The
constants in those estimates are rough choices.
"""

import heapq
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.partition import Partition
from netrift.errors import NetriftError
from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.methods.request import Choice, Request
from netrift.options import name_of
from netrift.properties.catalog import COMMUNITY_PROPERTIES, DAMAGE, CommunityProperty, NodeProperty
from netrift.properties.community import EdgeCounts
from netrift.properties.measure import (
    load_function,
    measure,
    measuring_cost,
    node_property,
    refuse_needless_exact,
    seconds_allowed,
)
from netrift.properties.ranking import rank_nodes, significant
from netrift.properties.request import Measurement, PropertyRequest, sweep_cost
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.progress import track
lazy from netrift.methods.damage_greedy import damage_values

RECOMMENDED = {
    "modularity_drop": ("link-density", "eigenvector"),
    "nmi": ("link-density", "clustering"),
    "ari": ("conductance", "coreness"),
}
# Nominal seconds for detecting, and as many again for measuring.
_SECONDS, _FEWEST_DETECTIONS = 15.0, 10
# Up to this size, detection follows every removal unless the detector is very slow.
_SMALL_NODES, _SMALL_K, _SMALL_SECONDS = 6_000, 300, 600.0
_STEP_SECONDS = 3e-4  # The bookkeeping for one removal.
_TINY_SHARE = 0.1  # A component is small if it has under this share of the largest one's nodes.

type _Key = tuple[bool, bool, float, int, int, int]  # A community's sort key; its number is last.


class _Plan(NamedTuple):
    batch: int  # Removals between detections.
    allowance: float  # Nominal seconds of measuring for each removal.
    cost: float  # Nominal seconds of the whole run.


def community_greedy(
    request: Request,
    *,
    by: Any = None,
    community_by: str | None = None,
    lowest: bool = False,
    exact: bool = False,
) -> Choice:
    """Pick communities by `community_by`, and the node in each by `by`.

    The first partition is the reference. `lowest` reverses the ranking of nodes only.
    """
    usual = RECOMMENDED.get(request.objective.key, RECOMMENDED["ari"])
    community_by = usual[0] if community_by is None else community_by
    by = usual[1] if by is None else by
    picker, entry = COMMUNITY_PROPERTIES[community_by], node_property(by)
    name, graph, k = name_of(by), request.graph, request.budget.k
    if entry.communal:
        raise NetriftError(
            f"--by {name} compares communities, and --method community-greedy looks inside one: "
            "use it with --method network-greedy"
        )
    approximable = entry.approximable or picker.sweeps_per_source > 0
    refuse_needless_exact(exact, approximable, community_by, name)
    detector, partition = request.evaluator.detector, request.evaluator.reference
    plan = _plan(picker, entry, graph, detector, k)
    damage = damage_values(request, lowest) if by == DAMAGE else None
    run = _Run(request, picker, by, lowest, exact, plan, damage)
    with track(f"Removing by {community_by} and {name}", k) as advance:
        for seed in request.stream.child("detection").seeds(math.ceil(k / plan.batch)):
            if run.chosen:
                partition = detector.detect(graph, seed, np.sort(np.array(run.chosen, np.uint32)))
            communities = _Communities(run, partition)
            for left in reversed(range(min(plan.batch, k - len(run.chosen)))):
                communities.remove_next(again=left > 0)
                advance(1)
    nodes = np.array(run.chosen, np.uint32)
    settings = {"community_by": community_by, "by": name, "lowest": lowest}
    settings |= {
        "exact": run.all_exact and damage is None,
        "batch": plan.batch,
        "ranking_batch": run.most_reuse,
    }
    return Choice(nodes, ranked=True, settings=settings, notes=_notes(run, nodes, community_by))


def community_greedy_cost(
    community_by: str, by: Any, graph: Graph, detector: Detector, k: int
) -> float:
    """Return the nominal seconds of one core."""
    return _plan(COMMUNITY_PROPERTIES[community_by], node_property(by), graph, detector, k).cost


def _plan(
    picker: CommunityProperty, entry: NodeProperty, graph: Graph, detector: Detector, k: int
) -> _Plan:
    """Choose how often to detect and how much to measure, and estimate the total cost.

    Each detection is followed by scoring all communities (two passes over the graph, plus searches
    from about 64 sources if `picker` needs them) and by ranking about a quarter of the graph.
    Each removal needs a ranking in one community. That is taken to hold a fifth of the nodes and
    edges, and so to cost a 25th of ranking the graph. Measuring gets at least 50 passes in all.
    """
    scoring = (2 + 64 * picker.sweeps_per_source) * sweep_cost(graph)
    each_round = detector.cost(graph) + scoring + measuring_cost(entry, graph, 0) / 4
    small = graph.node_count <= _SMALL_NODES and k <= _SMALL_K
    affordable = int((_SMALL_SECONDS if small else _SECONDS) / each_round)
    batch = math.ceil(k / max(affordable, _FEWEST_DETECTIONS))
    allowance = max(_SECONDS, _FEWEST_DETECTIONS * sweep_cost(graph) * 5) / k
    ranking = min(measuring_cost(entry, graph, math.inf) / 25, allowance)
    cost = math.ceil(k / batch) * each_round + k * (_STEP_SECONDS + ranking)
    return _Plan(batch, allowance, cost)


@dataclass
class _Run:
    """The state that lasts across detections, including the time spent on measuring."""

    request: Request
    picker: CommunityProperty
    by: Any
    lowest: bool
    exact: bool
    plan: _Plan
    damage: Floats | None  # With `--by damage`: each node's in the intact graph, measured once.
    chosen: list[int] = field(default_factory=list)
    spent: float = 0.0
    all_exact: bool = True
    most_reuse: int = 1  # The most removals that one ranking or one score has served.

    def property_request(self, graph: Graph) -> PropertyRequest:
        """Return a request to measure `graph`, with the time that it may take.

        Each removal earns one allowance, and a tenth of the total is granted in advance. A request
        gets an eighth of what is unspent, counting 20 batches' worth at most, so that one community
        cannot use it all. It never gets less than one allowance.
        """
        allowance, request = self.plan.allowance, self.request
        saved = allowance * (len(self.chosen) + request.budget.k / 10) - self.spent
        seconds = max(allowance, min(saved, allowance * self.plan.batch * 20) / 8)
        stream = request.stream.child("property", len(self.chosen))
        return PropertyRequest(
            graph, seconds_allowed(self.exact, seconds), stream, request.evaluator.runner
        )

    def charge(self, found: Measurement) -> int:
        """Record a measurement's cost, and return how many removals' allowances it used."""
        self.spent += found.cost
        self.all_exact &= bool(found.exact)
        return max(1, math.ceil(found.cost / self.plan.allowance))


class _Communities:
    """A priority queue of one detection's communities, kept up to date as nodes are removed.

    `_keys` has each community's current key, and heap entries that differ from it are skipped.
    A score is computed again once its community has lost `_rescore_after` nodes.
    """

    def __init__(self, run: _Run, partition: Partition) -> None:
        self._run, self._counts = run, EdgeCounts(run.request.graph, partition)
        choosable = partition.labels[run.request.budget.allowed]
        self._choosable = np.bincount(choosable, minlength=partition.count + 1)[:-1]
        self._labelled = run.request.evaluator.reference.labelled
        self._scored = np.bincount(partition.labels[self._labelled], minlength=partition.count)
        self._values = np.empty(partition.count)
        self._rescore_after = np.ones(partition.count, np.int64)
        self._score_age = np.zeros(partition.count, np.int64)
        self._rankings: dict[int, tuple[list[int], int]] = {}  # Top nodes, and how many are used.
        self._keys: dict[int, _Key] = {}
        self._heap: list[_Key] = []
        everyone = np.flatnonzero(self._choosable).astype(np.uint32)
        self._score(everyone)
        self._queue(everyone)

    def remove_next(self, again: bool) -> None:
        """Remove the best community's top node; with `again`, prepare for another removal."""
        while self._keys.get(self._heap[0][-1]) != self._heap[0]:
            heapq.heappop(self._heap)
        community = self._heap[0][-1]
        node = self._top_node(community)
        self._run.chosen.append(node)
        if again:
            self._choosable[community] -= 1
            self._scored[community] -= self._labelled[node]
            del self._keys[community]
            self._update(community, self._counts.remove(node))

    def _top_node(self, community: int) -> int:
        """Return a community's next node, ranking its members again if the ranking is used up."""
        run = self._run
        nodes, place = self._rankings.get(community, ([], 0))
        if place == len(nodes):
            members, inside = self._counts.inside(np.array([community], np.uint32))
            if run.damage is None:
                found = measure(run.by, run.property_request(inside))
            else:
                found = Measurement(run.damage[members])
            uses = min(run.charge(found), run.plan.batch)
            ranking = rank_nodes(
                found.values, uses, run.lowest, run.request.budget.allowed[members]
            )
            nodes, place = members[ranking.nodes].tolist(), 0
        self._rankings[community] = nodes, place + 1
        run.most_reuse = max(run.most_reuse, place + 1)
        return nodes[place]

    def _update(self, community: int, neighbours: Indices) -> None:
        """Queue a community again after it lost a node, and the communities next to that node.

        A score based on paths inside a community does not change when another loses a node.
        """
        by_paths = self._run.picker.sweeps_per_source > 0
        affected = [] if by_paths else neighbours.tolist()
        changed = np.array(sorted({community, *affected}), np.uint32)
        changed = changed[self._choosable[changed] > 0]
        self._score_age[community] += 1
        self._run.most_reuse = max(self._run.most_reuse, int(self._score_age[community]))
        if len(changed) and self._score_age[community] >= self._rescore_after[community]:
            self._rescore_after[community] = self._score(changed)
        self._queue(changed)

    def _score(self, communities: Indices) -> int:
        """Score these communities, and return how many removals' allowances that used."""
        run = self._run
        found = load_function(run.picker.function)(
            self._counts, communities, run.property_request(run.request.graph)
        )
        values = significant(found.values if run.picker.lowest else -found.values)
        self._values[communities] = np.where(np.isnan(values), np.inf, values)
        self._score_age[communities] = 0
        return run.charge(found)

    def _queue(self, communities: Indices) -> None:
        """Edgeless communities go last, but for those with no labelled member, which no score sees.

        Ties go to the larger, then to the lowest label.
        """
        counts = self._counts
        edgeless, sizes = counts.inner_ends[communities] == 0, counts.sizes[communities]
        columns = (
            self._scored[communities] == 0,
            edgeless,
            self._values[communities],
            -sizes,
            counts.first_members(communities),
            communities,
        )
        for key in zip(*(column.tolist() for column in columns), strict=True):
            self._keys[key[-1]] = key
            heapq.heappush(self._heap, key)


def _notes(run: _Run, nodes: Indices, community_by: str) -> list[str]:
    notes = []
    if run.plan.batch > 1:
        notes.append(f"Communities were detected again after every {run.plan.batch:,} removals.")
    if run.most_reuse > 1:
        notes.append(
            f"Large communities were measured again after up to {run.most_reuse:,} removals."
        )
    if not run.all_exact:
        notes.append("Some values are estimates; --exact computes them in full.")
    labels, _ = components(run.request.graph)
    sizes = np.bincount(labels)
    tiny = int((sizes[labels[nodes]] < _TINY_SHARE * sizes.max()).sum())
    if 2 * tiny > len(nodes):
        notes.append(
            f"{tiny:,} of the {len(nodes):,} chosen lie in small components apart from the main "
            f"network, which {community_by} favours."
        )
    return notes
