"""Measuring the survey's top nodes again: directly, on fresh seeds and references.

Each run is paired with one on the same seed that keeps the node. Where detections are dear, leaders
of different communities are removed together, and told apart by the damage near each.
"""

import numpy as np

from netrift.damage.alone.nearby import Gauge
from netrift.damage.alone.shrinkage import Estimates
from netrift.damage.alone.survey import Parts, Question
from netrift.damage.assessment import Assessor
from netrift.damage.baselines import FEWEST_RUNS
from netrift.damage.statistics import NORMAL_QUANTILE, t_quantile
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Integers, Seeds
from netrift.runtime.progress import Advance

_FEWEST_LEADERS, _MOST_LEADERS = 25, 200
_RUNS_WANTED = 300  # Leaders share detections, and then are fewer, to get so many runs each.
_FEWEST_GROUPS = 10  # So that the top ten are measured even if they are all in one community.


def measure_leaders(
    assessor: Assessor,
    question: Question,
    surveyed: Parts,
    ranked: Integers,
    detections: float,
    advance: Advance,
) -> tuple[Integers, Estimates]:
    """Return the first of the `ranked` nodes, and their damage given the survey and these runs."""
    evaluator = assessor.evaluator
    affordable = int(np.clip(detections / _RUNS_WANTED, _FEWEST_GROUPS, _MOST_LEADERS))
    candidates = ranked[: max(affordable, _FEWEST_LEADERS)]
    # Modularity has no near part to tell leaders apart by, so it treats all as one community.
    communities = evaluator.reference.labels * question.objective.averages_references
    leaders, groups = _grouped(candidates, communities, affordable)
    losses = [leaders[groups == group] for group in range(groups.max() + 1)]
    sets = [np.union1d(question.gone, each).astype(np.uint32) for each in [leaders[:0], *losses]]
    runs = max(FEWEST_RUNS, int(detections / len(sets)))
    seeds, batch = assessor.first_seeds(runs), evaluator.batch_size(runs * len(sets))
    gauge = Gauge.of(evaluator.scorer, question.objective, question.usual)
    rows, parts = gauge.scorer.references.rows_of(leaders), []
    tasks = [(each, seeds[at : at + batch], rows) for each in sets for at in range(0, runs, batch)]
    for part in evaluator.runner.map(_read, tasks, evaluator.graph, gauge):
        parts.append(part)
        advance(len(part))
    by_set = np.split(np.concatenate(parts), len(sets))
    before, *after = map(assessor.samples_of, by_set)
    changes = np.array(after) - before  # By group, sample, leader or whole, and measure.
    near = changes[groups, :, np.arange(len(leaders))]
    far = changes[:, :, -1].copy()
    np.subtract.at(far, groups, near)
    prior_near, prior_far = (Estimates(*(each[:, leaders] for each in it)) for it in surveyed)
    return leaders, prior_near.updated(_mean(near)).plus(
        prior_far.updated(_own_share(_mean(far[groups]), prior_far, groups))
    )


def _grouped(nodes: Integers, communities: Indices, count: int) -> tuple[Integers, Integers]:
    """Put each node in the smallest group with none of its community, or else leave it out."""
    taken: list[set[int]] = [set() for _ in range(count)]
    groups = np.full(len(nodes), -1)
    for place, community in enumerate(communities[nodes].tolist()):
        if free := [group for group in range(count) if community not in taken[group]]:
            groups[place] = min(free, key=lambda group: len(taken[group]))
            taken[groups[place]].add(community)
    return nodes[groups >= 0], groups[groups >= 0]


def _read(graph: Graph, gauge: Gauge, task: tuple[Indices, Seeds, Integers]) -> Floats:
    """Return an array by run, reference, leader and measure, with the whole as one more leader."""
    nodes, seeds, rows = task
    near, whole = gauge.read(graph, [nodes] * len(seeds), seeds)
    return np.concatenate([near[:, rows], whole[:, :, None]], axis=2)


def _mean(samples: Floats) -> Estimates:
    """Average by leader and measure. The variance allows for how few the samples are."""
    count = samples.shape[1]
    widening = (t_quantile(count - 1) / NORMAL_QUANTILE) ** 2
    return Estimates(samples.mean(axis=1).T, widening * samples.var(axis=1, ddof=1).T / count)


def _own_share(of_group: Estimates, prior: Estimates, groups: Integers) -> Estimates:
    """Take from a group's far damage what the survey expects of a leader's companions."""
    companions = (groups[:, None] == groups) & ~np.eye(len(groups), dtype=bool)
    return of_group.plus(Estimates(-prior.means @ companions, prior.variances @ companions))
