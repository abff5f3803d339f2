"""Measuring every node at once: each detection removes a few nodes of every community, at random.

A node's effect is the damage in the detections that removed it less that in the others. Each round
has references of its own, tries most often the nodes that are least well known, and takes off what
the other removed nodes are expected to do. The constants are rough choices.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.damage.alone.nearby import Gauge
from netrift.damage.alone.predictors import FIXED_COST, predictors
from netrift.damage.alone.shrinkage import Estimates, shrink, shrink_toward
from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import Objective
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Flags, Floats, Indices, Integers
from netrift.runtime.progress import Advance
from netrift.runtime.seeds import Stream

_MOST_ROUNDS, _DRAWS_A_ROUND, _REFERENCES_A_ROUND = 8, 100, 16
_REFERENCES_SHARE, _PREDICTORS_SHARE, _MOST_PREDICTING = 0.1, 0.08, 24
# What one detection removes from a community: its share of the edges plus its share of the shortest
# paths. More would measure each node more often, but in a network that is less like the intact one.
_DEPLETION, _MOST_CHANCE = 0.14, 0.2
_AMPLE_DRAWS = 20_000  # With more, the depletion falls in proportion.
_POOLED_DRAWS = 10  # A node's noise is taken to be its community's, until it has more draws.
_USUAL_FAR = 0.2  # The far part as a share of the near one, until it is measured.
_MOST_FITTED = 20_000  # Nodes to fit the model to.
# The error that no number of draws would remove, from the other removals and the references' luck:
# in the near part and in the far one, as shares of a node's whole damage.
_DESIGN_ERRORS = (0.25, 0.15)


class Parts(NamedTuple):
    """Arrays with a row for each of the two measures, and a column for each node."""

    near: Estimates
    far: Estimates

    @property
    def whole(self) -> Estimates:
        return self.near.plus(self.far)


@dataclass(frozen=True)
class Question:
    """Which damage is wanted, of which nodes."""

    objective: Objective
    usual: float  # The objective's value with only `gone` removed.
    asked: Flags
    gone: Indices  # Nodes that are lost already. A node's damage is what it adds to theirs.


class _Plan(NamedTuple):
    """One round, as its tasks need it."""

    gauge: Gauge
    gone: Indices
    chances: Floats
    expected: Floats  # Of shape (nodes, near and far), for the objective.


@dataclass(frozen=True)
class _Sums:
    """The evidence so far. The last three have rows for near and far in each measure."""

    draws: Floats
    information: Floats  # A node's estimate has the variance of one draw, over this.
    freedom: Floats  # The degrees of freedom in `within`.
    effects: Floats  # Each round's estimate times its information.
    within: Floats  # The squares of a node's draws around their own mean.
    squares: Floats  # Those around what was expected.

    def add(self, plan: _Plan, nodes: Integers, surprises: Floats, detections: int) -> None:
        """Add a round: for each removal of one of `nodes`, four differences from the mean."""
        count = len(self.draws)
        draws = np.bincount(nodes, minlength=count)
        information = draws * (1 - draws / detections)
        self.draws[:] += draws
        self.information[:] += information
        self.freedom[:] += np.maximum(draws - 1, 0)
        self.effects[:2] += information * plan.expected.T
        for row, values in enumerate(surprises):
            sums, squares = (np.bincount(nodes, each, count) for each in (values, values**2))
            self.effects[row] += sums
            self.squares[row] += squares
            self.within[row] += np.maximum(squares - sums**2 / np.maximum(draws, 1), 0)

    def estimates(self, row: int, communities: Indices) -> Estimates:
        pooled = np.bincount(communities, self.squares[row]) + self.squares[row].sum() / (
            self.draws.sum() or 1
        )
        pooled /= np.bincount(communities, self.draws) + 1
        noise = self.within[row] + _POOLED_DRAWS * pooled[communities]
        noise /= self.freedom + _POOLED_DRAWS
        tried = self.information > 0
        information = np.where(tried, self.information, 1)
        return Estimates(
            self.effects[row] / information, np.where(tried, noise / information, np.inf)
        )


def survey(
    evaluator: Evaluator, question: Question, detections: float, stream: Stream, advance: Advance
) -> Parts:
    """Spend about `detections`, and return what is then known of every node."""
    count = evaluator.graph.node_count
    rounds = int(np.clip(detections / _DRAWS_A_ROUND, 2, _MOST_ROUNDS))
    references = _references(evaluator, rounds, _REFERENCES_SHARE * detections, stream)
    predicting = _PREDICTORS_SHARE * detections
    some = references[: int(np.clip(predicting / (2 * FIXED_COST), 1, _MOST_PREDICTING))]
    known, vitality, loads = predictors(evaluator, some, predicting, stream.child("predictors"))
    draws = max(4, int((1 - _REFERENCES_SHARE - _PREDICTORS_SHARE) * detections / rounds))
    advance(detections - rounds * draws)
    doubts = np.abs(known).mean(axis=0)
    sample = _sample(doubts, question.asked, stream)
    sums, expected = _Sums(*np.zeros((3, count)), *np.zeros((3, 4, count))), np.zeros((count, 2))

    def posterior(measure: int) -> list[Estimates]:
        near, far = (sums.estimates(2 * measure + at, references[0].labels) for at in (0, 1))
        near = shrink(near, known, sample)
        if measure == 0 and not question.objective.averages_references:
            guide = Estimates(vitality, np.zeros(count))  # Modularity's damage is all far.
            return [near, shrink_toward(far, guide, 1.0, known, sample)]
        return [near, shrink_toward(far, near, _USUAL_FAR, known, sample)]

    for at in range(rounds):
        own = references[at::rounds] or references
        scorer = evaluator.against(own).scorer
        chances = _chances(
            evaluator.graph, own[0].labels, loads, doubts * question.asked, rounds * draws
        )
        gauge = Gauge.of(scorer, question.objective, question.usual)
        plan = _Plan(gauge, question.gone, chances, expected)
        sums.add(plan, *_round(evaluator, plan, draws, stream.child(at), advance), draws)
        near, far = posterior(0)
        # Rounding keeps the last bits of a fit, which vary by processor, from steering the draws.
        expected = np.c_[near.means, far.means].astype(np.float32).astype(float)
        doubts = np.sqrt(near.variances + far.variances).astype(np.float32).astype(float)
    found = np.array([[near, far], posterior(1)]).transpose(1, 2, 0, 3)
    whole = found[:, 0].sum(axis=0)
    found[:, 1] += np.multiply.outer(_DESIGN_ERRORS, whole) ** 2
    return Parts(*(Estimates(*part) for part in found))


def _references(
    evaluator: Evaluator, rounds: int, detections: float, stream: Stream
) -> Sequence[Partition]:
    if evaluator.scorer.fixed:
        return [evaluator.reference]
    count = int(np.clip(detections / 2, rounds, rounds * _REFERENCES_A_ROUND))
    return evaluator.draw_references(stream, count, detections)


def _sample(guesses: Floats, asked: Flags, stream: Stream) -> Integers:
    """Return the nodes to fit the model to: the likeliest to matter, and as many of the others."""
    nodes, half = np.flatnonzero(asked), _MOST_FITTED // 2
    nodes = nodes[np.argsort(-guesses[nodes], kind="stable")]
    others = stream.child("sample").generator().permutation(nodes[half:])
    return np.concatenate([nodes[:half], others[:half]])


def _chances(
    graph: Graph, communities: Indices, loads: Floats, doubts: Floats, draws: int
) -> Floats:
    """Share out each community's depletion among its members, in proportion to `doubts`.

    None loses a larger share of its edges than the large communities do. If the rest of the graph
    shrank faster than those, the detector would split them, as if its resolution were higher.
    """
    claims = np.bincount(communities, doubts * loads)
    scale = _DEPLETION * min(1, _AMPLE_DRAWS / draws) / np.where(claims > 0, claims, np.inf)
    chances = np.minimum(doubts * scale[communities], _MOST_CHANCE)
    volumes = np.maximum(np.bincount(communities, graph.strengths), np.finfo(float).tiny)
    lost = np.bincount(communities, chances * graph.strengths) / volumes
    usual = np.average(lost, weights=(lost > 0) * np.bincount(communities) ** 2.0)
    return np.asarray(chances * (usual / np.maximum(lost, usual))[communities])


def _round(
    evaluator: Evaluator, plan: _Plan, draws: int, stream: Stream, advance: Advance
) -> tuple[Integers, Floats]:
    """Return a node for each removal, and how far four damages then were from the round's mean."""
    batch = evaluator.batch_size(draws)
    tasks = [(min(batch, draws - at), stream.child(at)) for at in range(0, draws, batch)]
    parts: list[Any] = []
    for (count, _), part in zip(
        tasks, evaluator.runner.map(_draw, tasks, evaluator.graph, plan), strict=True
    ):
        parts.append(part)
        advance(count)
    nodes, near, whole = (np.concatenate([part[at] for part in parts]) for at in range(3))
    usual_near, usual_whole = (np.sum([it[at] for it in parts], axis=0) / draws for at in (3, 4))
    tried, place = np.unique_inverse(nodes)
    near -= plan.gauge.scorer.mean(usual_near[plan.gauge.scorer.references.rows_of(tried)], axis=0)[
        place
    ]
    far = whole - usual_whole - near
    return nodes, np.array([near[:, 0], far[:, 0], near[:, 1], far[:, 1]])


def _draw(
    graph: Graph, plan: _Plan, task: tuple[int, Stream]
) -> tuple[Integers, Floats, Floats, Floats, Floats]:
    """Return the nodes removed, the damage near each and in all, and the sums of both over draws.

    What the removed nodes were expected to do is taken off the objective.
    """
    (count, stream), gauge = task, plan.gauge
    chosen = stream.generator().random((count, graph.node_count)) < plan.chances
    draws, nodes = chosen.nonzero()
    chosen[:, plan.gone] = True
    sets = [np.flatnonzero(each).astype(np.uint32) for each in chosen]
    near, whole = gauge.read(graph, sets, stream.child("runs").seeds(count))
    whole, rows = gauge.scorer.mean(whole), gauge.scorer.references.rows_of(nodes)
    places, expected = (draws * near.shape[1] + rows).ravel(), plan.expected[nodes]
    taken_off = np.bincount(places, np.tile(expected[:, 0], len(rows)), near.size // 2)
    near[..., 0] -= taken_off.reshape(count, -1)
    whole[:, 0] -= np.bincount(draws, expected.sum(axis=1), count)
    near_each = gauge.scorer.mean(near[draws, rows], axis=0)
    return nodes, near_each, whole[draws], near.sum(axis=0), whole.sum(axis=0)
