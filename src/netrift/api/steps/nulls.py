"""`--nulls`: the same study again on rewirings of the network."""

from collections.abc import Callable
from dataclasses import replace

from netrift.api.results import DamageResult
from netrift.api.steps.damage_files import write_damage_files
from netrift.api.steps.study import Study
from netrift.damage.excess import Loss
from netrift.damage.objectives import ARI, MODULARITY, Objective
from netrift.damage.statistics import ROUNDING, Interval
from netrift.graph.rewiring import rewired
from netrift.methods.request import Choice, Interrupted
from netrift.options import Options
from netrift.results.nulls import Null, rank_among
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import listening, track


def finish_with_nulls(
    result: DamageResult, study: Study, options: Options, choose: Callable[[Study], Indices]
) -> DamageResult:
    """Add any rewirings to a finished result, and write its files.

    `choose` gives the nodes to remove from a rewiring. Ctrl-C hands over what is done by then.
    """
    count, rewirings = options.given(["nulls"]).get("nulls", 0), list[Null]()
    try:
        with track("Repeating on rewirings" if count else None, count) as advance, listening(None):
            for number in range(count):
                # The user's own communities mean nothing in a rewiring, so there they are detected.
                graph = rewired(study.graph, study.stream.child("null", number))
                null = Study(graph, study.runner, study.seed, study.asked_runs, result.detector)
                rewirings.append(_measure(null, choose(null), result.objective))
                advance(1)
    except KeyboardInterrupt:
        warning = f"Interrupted: only {len(rewirings):,} of the {count:,} rewirings were measured."
        interrupt = Interrupted(Choice(result.removed))
        interrupt.result = _ranked(replace(result, warnings=[*result.warnings, warning]), rewirings)
        write_damage_files(interrupt.result, study, options, finished=False)
        raise interrupt from None
    result = _ranked(result, rewirings)
    write_damage_files(result, study, options)
    return result


def _ranked(result: DamageResult, rewirings: list[Null]) -> DamageResult:
    if not rewirings:
        return result
    objective = result.objective
    excess, intact = (each[objective.key] for each in (result.excess, result.no_removal))
    nulls = rank_among(_share(excess, intact, objective, result.reference.modularity), rewirings)
    return replace(result, nulls=nulls, settings=result.settings | {"nulls": len(rewirings)})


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
