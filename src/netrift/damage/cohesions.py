"""The cohesion of many communities from one detection, each under a loss of its own.

A loss in one community barely reaches those far from it. So communities are put into *teams* whose
members have few links to each other, and one detection removes the nodes of a whole team.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netrift.communities.contingency import Counts, new_counts, pairs_together, span
from netrift.communities.partition import Groups
from netrift.damage.evaluator import Evaluator
from netrift.damage.scoring import Scorer
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Integers, Seeds
from netrift.runtime.kernel import kernel

# A loss shrinks the graph, which every community feels a little. That counts as if this share of
# each community's edges led to the others in proportion to their volumes.
_DISTANT_LINKS = 0.01

type Losses = Mapping[int, Indices]  # For each community, a row of nodes for each seed.


@dataclass(frozen=True)
class Cohesions:
    evaluator: Evaluator

    def of_all(self, sets: Indices, seeds: Seeds) -> Floats:
        """Return every community's cohesion without each row of `sets`, on that row's seed."""
        return self._measure([(sets, np.arange(self.evaluator.reference.count))], seeds)[0]

    def of_each(self, losses: Losses, teams: Sequence[Integers], seeds: Seeds) -> dict[int, Floats]:
        """Return each community's cohesion under its own `losses`, and those of its team."""
        work = [(np.hstack([losses[each] for each in team.tolist()]), team) for team in teams]
        return {
            community: values
            for team, found in zip(teams, self._measure(work, seeds), strict=True)
            for community, values in zip(team.tolist(), found.T, strict=True)
        }

    def teams(self, communities: Sequence[int], count: int) -> list[Integers]:
        """Put each community in turn into the one of `count` teams that it has least to do with."""
        starts, others, links, volumes = self._contacts
        count = min(count, len(communities))
        team_of, loads = np.full(len(volumes), count), np.zeros(count)
        for community in communities:
            near = slice(starts[community], starts[community + 1])
            contact = np.bincount(team_of[others[near]], links[near], count + 1)[:count]
            team_of[community] = team = np.argmin(contact + _DISTANT_LINKS * loads)
            loads[team] += volumes[community]
        return [np.flatnonzero(team_of == team) for team in np.unique(team_of[team_of < count])]

    @cached_property
    def _contacts(self) -> tuple[Integers, Integers, Floats, Floats]:
        """The graph of communities in compressed rows, and each one's share of the volume.

        A link's weight is its share of one end's volume plus its share of the other's.
        """
        graph, reference = self.evaluator.graph, self.evaluator.reference
        sources = np.repeat(reference.labels, graph.degrees)
        targets = reference.labels[graph.adjacency.neighbours]
        crossing = np.flatnonzero(sources != targets)
        keys = sources[crossing].astype(np.int64) * reference.count + targets[crossing]
        pairs, pair = np.unique_inverse(keys)
        weights = np.bincount(pair, graph.adjacency.weights[crossing] if graph.weighted else None)
        volumes = np.bincount(reference.labels, graph.strengths)
        ones, others = np.divmod(pairs, reference.count)
        starts = np.searchsorted(ones, np.arange(reference.count + 1))
        links = weights / volumes[ones] + weights / volumes[others]
        return starts, others, links, volumes / (volumes.sum() or 1.0)

    def _measure(self, work: Sequence[tuple[Indices, Integers]], seeds: Seeds) -> list[Floats]:
        evaluator, runs = self.evaluator, len(seeds)
        batch = evaluator.batch_size(runs * len(work))
        tasks = [
            (sets[at : at + batch], seeds[at : at + batch], communities)
            for sets, communities in work
            for at in range(0, runs, batch)
        ]
        parts = iter(list(evaluator.runner.map(_detect, tasks, evaluator.graph, evaluator.scorer)))
        return [np.concatenate([next(parts) for _ in range(0, runs, batch)]) for _ in work]


def _detect(graph: Graph, scorer: Scorer, task: tuple[Indices, Seeds, Integers]) -> Floats:
    sets, seeds, communities = task
    sets = np.sort(sets, axis=1)
    distinct = np.diff(sets.astype(np.int64), axis=1, prepend=-1) > 0  # Two may pick one node.
    starts = np.r_[0, np.cumsum(distinct.sum(axis=1))].astype(np.uint32)
    found = scorer.detector.detect_each(graph, Groups(starts, sets[distinct]), seeds)
    values = np.empty((len(seeds), len(communities)))
    _fill_cohesions(
        scorer.scored_members, communities, *found, new_counts(graph.node_count), values
    )
    return values


@kernel
def _fill_cohesions(
    groups: Groups,
    communities: Integers,
    labels: Indices,
    columns: Indices,
    counts: Counts,
    cohesions: Floats,
) -> None:
    for run in range(len(labels)):
        for column in range(columns[run]):
            counts.overlaps[column] = 0
        for place, community in enumerate(communities):
            places = span(groups.starts, community)
            pairs, together = pairs_together(
                groups.members, places, labels[run], columns[run], counts
            )
            cohesions[run, place] = together / pairs if pairs else 0.0
