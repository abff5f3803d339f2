"""Each node's excess when it alone is lost.

In a small network every node is measured directly, just as `score` would. In any other, a `survey`
estimates them all, and the `leaders` are measured again.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netrift.damage.alone.leaders import measure_leaders
from netrift.damage.alone.survey import Question, survey
from netrift.damage.assessment import Assessor
from netrift.damage.baselines import FEWEST_RUNS
from netrift.damage.objectives import DISPLACED, Objective
from netrift.damage.precision import most_runs
from netrift.damage.statistics import NORMAL_QUANTILE, Interval
from netrift.properties.ranking import rank_nodes, significant
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.progress import listening, track

_DIRECT_RUNS = 400  # If every node can have so many runs of its own, there is no survey.
_FEWEST_SURVEYED = 50  # Nor is there for fewer nodes, which are too few to fit its model to.
_LEADERS_SHARE = 0.25  # Of the detections.
_DIGITS = 6  # Far more than are measured, and fewer than a processor's rounding could change.


class NodeDamage(NamedTuple):
    """A value for each node. It is 0 for an isolated node, and NaN for one not asked about."""

    excess: Floats
    margins: Floats  # Of the 95% intervals.
    displaced: Floats  # The excess in nodes displaced.
    direct: Flags  # Whether it was measured by runs of its own.


def damage_alone(
    assessor: Assessor,
    objective: Objective,
    detections: float,
    allowed: Flags,
    lowest: bool = False,
    gone: Indices = NO_NODES,
) -> NodeDamage:
    """Measure what each allowed node adds to the loss of `gone`, in about `detections`.

    The leaders are those with most damage, or with the `lowest`.
    """
    evaluator = assessor.evaluator
    asked, zeros = allowed & (evaluator.graph.degrees > 0), np.where(allowed, 0.0, np.nan)
    found = NodeDamage(zeros, zeros.copy(), zeros.copy(), allowed & ~asked)
    if detections >= _DIRECT_RUNS * asked.sum() or asked.sum() < _FEWEST_SURVEYED:
        _measure_directly(assessor, objective, detections, asked, gone, found)
    else:
        question = Question(objective, assessor.usual(objective, gone), asked, gone)
        _estimate(assessor, question, detections, lowest, found)
    excess, margins, displaced = (significant(each.round(12), _DIGITS) + 0.0 for each in found[:3])
    return NodeDamage(excess, margins, displaced, found.direct)


def _measure_directly(
    assessor: Assessor,
    objective: Objective,
    detections: float,
    asked: Flags,
    gone: Indices,
    out: NodeDamage,
) -> None:
    nodes, cost = np.flatnonzero(asked), assessor.evaluator.cost
    runs = int(np.clip(detections / (len(nodes) + 1), FEWEST_RUNS, most_runs(cost)))
    assessor = replace(assessor, runs=runs)
    before = assessor.samples([gone])[0]
    with track("Removing each node", len(nodes)) as advance, listening(None):
        for node in nodes:
            after = assessor.samples([np.r_[gone, node]])[0]
            excess = Interval.of(objective.difference(after, before))
            out.excess[node], out.margins[node] = excess.mean, excess.margin
            out.displaced[node] = DISPLACED.difference(after, before).mean()
            advance(1)
    out.direct[nodes] = True


def _estimate(
    assessor: Assessor, question: Question, detections: float, lowest: bool, out: NodeDamage
) -> None:
    asked, stream = question.asked, assessor.stream.child("survey")
    with track("Measuring every node", detections) as advance, listening(None):
        direct = _LEADERS_SHARE * detections
        parts = survey(assessor.evaluator, question, detections - direct, stream, advance)
        means, variances = parts.whole
        # A node that may well be near the top deserves a look as much as one that seems to be.
        hopes = (-1 if lowest else 1) * means[0] + np.sqrt(variances[0])
        ranked = rank_nodes(significant(hopes, _DIGITS), allowed=asked).nodes.astype(np.int64)
        leaders, measured = measure_leaders(assessor, question, parts, ranked, direct, advance)
    means[:, leaders], variances[:, leaders] = measured
    out.excess[asked], out.displaced[asked] = means[:, asked]
    out.margins[asked] = NORMAL_QUANTILE * np.sqrt(variances[0, asked])
    out.direct[leaders] = True
