"""`--nulls`: the same study again on rewirings of the network."""

from collections.abc import Callable
from dataclasses import replace

from netrift.api.results import DamageResult
from netrift.api.steps.study import Study
from netrift.damage.excess import Loss
from netrift.damage.objectives import ARI, MODULARITY, Objective
from netrift.damage.statistics import ROUNDING, Interval
from netrift.graph.rewiring import rewired
from netrift.results.nulls import Null, rank_among
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import listening, track


def with_nulls(
    result: DamageResult, study: Study, count: int | None, choose: Callable[[Study], Indices]
) -> DamageResult:
    """Add `count` rewirings to a result. `choose` gives the nodes to remove from each.

    The user's own communities mean nothing in a rewiring, so there they are detected.
    """
    if not count:
        return result
    objective, rewirings = result.objective, []
    with track("Repeating on rewirings", count) as advance, listening(None):
        for number in range(count):
            graph = rewired(study.graph, study.stream.child("null", number))
            null = Study(graph, study.runner, study.seed, study.asked_runs, result.detector)
            rewirings.append(_measure(null, choose(null), objective))
            advance(1)
    excess, intact = (each[objective.key] for each in (result.excess, result.no_removal))
    nulls = rank_among(_share(excess, intact, objective, result.structure["modularity"]), rewirings)
    return replace(result, nulls=nulls, settings=result.settings | {"nulls": count})


def _measure(study: Study, nodes: Indices, objective: Objective) -> Null:
    assessor = study.precise_assessor(nodes, objective)
    loss = Loss(assessor.samples([nodes])[0], assessor.intact)
    excess, intact = loss.excess(objective), loss.no_removal(objective)
    return Null(
        stability=loss.no_removal(ARI).mean,
        score=loss.score(objective),
        excess=excess,
        share=_share(excess, intact, objective, study.evaluator.reference.modularity),
    )


def _share(excess: Interval, intact: Interval, objective: Objective, modularity: float) -> float:
    """Divide by what there was to lose: the score, or the modularity, with nothing removed."""
    whole = modularity - intact.mean if objective == MODULARITY else intact.mean
    return 0.0 if whole <= ROUNDING else round(excess.mean / whole, 12)
