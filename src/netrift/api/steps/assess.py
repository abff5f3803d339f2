"""From a chosen set to its `DamageResult`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from netrift.api.results import DamageResult
from netrift.api.steps.study import Study
from netrift.damage.assessment import Assessor
from netrift.damage.excess import Loss
from netrift.damage.objectives import ARI, DISPLACED, NMI, Objective
from netrift.damage.put_back import PutBack, put_back
from netrift.damage.scoring import Scorer
from netrift.damage.statistics import Interval
from netrift.graph.budget import Budget
from netrift.graph.components import cut_off
from netrift.methods.request import Choice
from netrift.results.damage import RunnerUp
from netrift.runtime.arrays import Indices


def assess(
    study: Study,
    choice: Choice,
    budget: Budget,
    objective: Objective,
    settings: dict[str, Any],
    assessor: Assessor | None = None,
) -> DamageResult:
    """Measure a set chosen within `budget` beside both baselines, and explain it.

    Without an `assessor` it gets the runs that it needs, unless the user is waiting after Ctrl-C.
    """
    graph, nodes = study.graph, choice.nodes
    if assessor is None:
        assessor = study.precise_assessor(nodes, objective) if choice.finished else study.assessor
    scorer, trials = assessor.evaluator.scorer, assessor.trials(nodes)
    effects = put_back(assessor, nodes, trials, objective, estimate=not choice.finished)
    order = (
        np.arange(len(nodes)) if choice.ranked else np.lexsort((nodes, -effects.means.round(12)))
    )
    loss, random = (
        Loss(assessor.samples_of(trials.by_reference), assessor.intact),
        study.random_losses(budget),
    )

    def each_score(interval: Callable[[Objective], Interval]) -> dict[str, Interval]:
        return {each.key: interval(each) for each in (*scorer.objectives, DISPLACED)}

    def runner_up(other: Indices) -> RunnerUp:
        scores = each_score(Loss(assessor.samples([other])[0], assessor.intact).score)
        return RunnerUp(graph.labels.take(other), scores)

    no_removal, has_communities = each_score(loss.no_removal), study.structure["present"]
    cross_check = None
    if study.cross_check and choice.finished:
        cross_check = study.cross_checker.check(nodes, budget, objective, has_communities)
    effort = {"runs": assessor.runs, "references": len(scorer.references.drawn)}
    return DamageResult(
        graph=graph,
        settings=settings | choice.settings | effort,
        objective=objective,
        scorer=scorer,
        budget=budget,
        scores=each_score(loss.score),
        no_removal=no_removal,
        random_removal=each_score(random.interval),
        excess=each_score(loss.excess),
        measurable=loss.measurable(objective),
        beyond_chance=has_communities and loss.worse_than(random, objective),
        cross_check=cross_check,
        structure=study.structure | {"stability": no_removal[ARI.key].mean},
        cut_off=cut_off(graph, nodes),
        removed=nodes[order],
        put_back=PutBack(
            effects.means[order], effects.intervals and [effects.intervals[at] for at in order]
        ),
        trials=trials,
        no_removal_trials=assessor.no_removal,
        support=None if choice.support is None else choice.support[order],
        runners_up=list(map(runner_up, choice.runners_up)),
        warnings=study.warnings() + _all_or_nothing(scorer, objective),
        notes=study.notes() + choice.notes,
        finished=choice.finished,
    )


def _all_or_nothing(scorer: Scorer, objective: Objective) -> list[str]:
    """Warn of a reference against which the objective has no values between 0 and 1."""
    sizes = np.bincount(scorer.reference.labels[scorer.scored])
    if np.count_nonzero(sizes) == 1 and objective in (ARI, NMI):
        shape = "The reference is a single community"
    elif sizes.max(initial=0) == 1 and objective == ARI:
        shape = "Every node is alone in its reference community"
    else:
        return []
    return [f"{shape}, so each run's {objective.title} is 0 or 1 and says little about damage."]
