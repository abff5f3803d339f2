"""From a chosen set to its `DamageResult`."""

from typing import Any

import numpy as np

from netrift.api.results import DamageResult
from netrift.api.steps.study import Study
from netrift.communities.partition import Partition
from netrift.damage.objectives import ARI, NMI, Objective
from netrift.damage.put_back import PutBack, put_back
from netrift.graph.components import cut_off
from netrift.methods.request import Choice
from netrift.results.damage import RunnerUp


def assess(
    study: Study, choice: Choice, objective: Objective, settings: dict[str, Any]
) -> DamageResult:
    """Measure a chosen set on fresh seeds, beside both baselines, and explain it."""
    assessor, graph, nodes = study.assessor, study.graph, choice.nodes
    trials = assessor.trials(nodes)
    effects = put_back(assessor, nodes, trials, objective, estimate=not choice.finished)
    order = (
        np.arange(len(nodes)) if choice.ranked else np.lexsort((nodes, -effects.means.round(12)))
    )
    return DamageResult(
        graph=graph,
        settings=settings | choice.settings,
        objective=objective,
        reference=study.evaluator.reference,
        detector=study.evaluator.detector,
        target=study.evaluator.scorer.target,
        scores=assessor.intervals(trials.scores),
        no_removal=assessor.intervals(assessor.intact()),
        random_removal=assessor.intervals(assessor.random_means(len(nodes))),
        beyond_chance=assessor.beyond_chance(trials.scores, len(nodes), objective.damage),
        cut_off=cut_off(graph, nodes),
        removed=nodes[order],
        put_back=PutBack(
            effects.means[order], effects.intervals and [effects.intervals[at] for at in order]
        ),
        trials=trials,
        no_removal_trials=assessor.no_removal,
        support=None if choice.support is None else choice.support[order],
        runners_up=[
            RunnerUp(graph.labels.take(other), assessor.intervals(assessor.scores(other)))
            for other in choice.runners_up
        ],
        warnings=study.warnings() + _all_or_nothing(study.evaluator.reference, objective),
        notes=choice.notes,
        finished=choice.finished,
    )


def _all_or_nothing(reference: Partition, objective: Objective) -> list[str]:
    """Warn of a reference against which the objective has no values between 0 and 1."""
    if reference.count == 1 and objective in (ARI, NMI):
        shape = "The reference is a single community"
    elif reference.count == len(reference.labels) and objective == ARI:
        shape = "Every node is alone in its reference community"
    else:
        return []
    return [f"{shape}, so each run's {objective.title} is 0 or 1 and says little about damage."]
