"""`rank`: the nodes in order of one property, or of their damage."""

from dataclasses import field, replace
from typing import Annotated, Any

from netrift.api.options import BY, EFFORT, OBJECTIVE, TABLE_OUTPUT, Ranking, ReferenceOptions
from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError
from netrift.methods.effort import table_detections
from netrift.options import File, Option, flag, name_of, public
from netrift.properties.catalog import DAMAGE, NODE_PROPERTIES
from netrift.version import __version__
lazy from netrift.api.results import RankResult
lazy from netrift.api.steps.files import check_files, handing_over
lazy from netrift.api.steps.output import write_table
lazy from netrift.api.steps.study import open_study
lazy from netrift.communities.partition import Partition
lazy from netrift.damage.alone.table import damage_alone
lazy from netrift.graph.budget import Budget
lazy from netrift.graph.graph import counted
lazy from netrift.properties.measure import (
    measure,
    node_property,
    refuse_needless_exact,
    seconds_allowed,
)
lazy from netrift.properties.ranking import rank_nodes, significant
lazy from netrift.properties.request import PropertyRequest
lazy from netrift.results.damage_ranking import DamageColumns
lazy from netrift.results.verdict import no_structure_sentence
lazy from netrift.runtime.arrays import NO_NODES

_DIGITS = 13  # Beyond these, a value shows only the order in which it was summed.


class RankOptions(Ranking, ReferenceOptions):
    by: Annotated[Any, BY] = field(default="degree", kw_only=False)
    top: Annotated[int | None, Option("N", "Keep only the first N nodes.", least=1)] = None
    objective: Annotated[str, OBJECTIVE] = "ari"
    effort: Annotated[
        str | None, EFFORT._replace(help="How long to measure damage: {choices}. Default normal.")
    ] = None
    output: Annotated[File | None, TABLE_OUTPUT] = None


@public(RankOptions)
def rank(options: RankOptions) -> RankResult:
    """Rank the nodes by a property, or by the damage that each does alone.

    With `by="damage"`, a value is the excess in the `objective` when that node alone is lost, and
    `table` adds its interval and how many nodes it displaces and cuts off.

    `by` may be your own function from an igraph graph, whose vertices have your labels as their
    "name", to a mapping or list of numbers. The highest go first, undefined values last, and ties
    fall in label order. Properties that need all distances are sampled on a large graph.

    Returns
    -------
    RankResult
        The `values` by node, in ranked order, their `table`, and whether they are `exact`.

    Examples
    --------
    >>> rank("karate", by="degree", top=3).values
    {'33': 17, '0': 16, '32': 12}
    """
    refuse_needless_exact(
        options.exact, node_property(options.by).approximable, name_of(options.by)
    )
    result = _by_damage(options) if options.by == DAMAGE else _by_property(options)
    if options.output is not None:
        with handing_over(result):
            write_table(result.columns(), options.output)
    return result


def _by_damage(options: RankOptions) -> RankResult:
    objective, effort = OBJECTIVES[options.objective], options.effort or "normal"
    check_files(options, network=False)
    with open_study(options) as study:
        graph, everyone = study.graph, Budget.among_all(study.graph, 1).allowed
        detections = table_detections(study.evaluator.cost, effort)
        damage = damage_alone(study.assessor, objective, detections, everyone, options.lowest)
        settings = study.settings(by=DAMAGE, lowest=bool(options.lowest), top=options.top)
        settings |= {"objective": options.objective, "effort": effort}
        del settings["runs"]
        notes, warnings = study.notes(), study.warnings()
        if not study.structure["present"]:
            warnings.append(no_structure_sentence(study.structure))
    order = rank_nodes(damage.excess, options.top, options.lowest).nodes
    columns = DamageColumns(objective, damage, measure("cut-off", PropertyRequest(graph)).values)
    values = damage.excess[order]
    return RankResult(graph, settings, order, values, False, False, notes, columns, warnings)


def _by_property(options: RankOptions) -> RankResult:
    entry, name = node_property(options.by), name_of(options.by)
    _refuse(options, ["effort"], f"with --by {name}: it belongs to --by damage")
    if not entry.communal:
        users = ", ".join([DAMAGE, *(it for it, each in NODE_PROPERTIES.items() if each.communal)])
        unused = ["communities", "detector", "resolution"]
        _refuse(options, unused, f"with --by {name}: it belongs to {users}")
    elif options.communities is not None and name != "modularity-vitality":
        # Only modularity vitality has a use for a resolution once the communities are given.
        _refuse(options, ["detector", "resolution"], f"with --by {name} and --communities")
        options = replace(options, resolution=1.0)  # Spares the search for the best one.
    elif options.communities is not None and options.resolution is not None:
        _refuse(options, ["detector"], "when --communities and --resolution are both given")
    check_files(options, network=False)
    with open_study(options) as study:
        settings = {"version": __version__, "seed": study.seed, "by": name}
        settings |= {"lowest": bool(options.lowest), "top": options.top}
        labels, unlabelled, resolution = NO_NODES, None, 1.0
        if entry.communal:
            reference = study.evaluator.reference
            labels, unlabelled = reference.labels, reference.unlabelled
            resolution = study.evaluator.detector.resolution
            settings = study.settings(**settings)
            del settings["runs"]
        # The same stream as network-greedy's, so that both sample the same sources.
        stream, label = study.stream.child("method", "property", 0), f"Measuring {name}"
        request = PropertyRequest(
            study.graph,
            seconds_allowed(options.exact),
            stream,
            study.runner,
            labels,
            resolution,
            label,
            unlabelled,
        )
        found = measure(options.by, request)
        notes = found.notes(name) + (_unlabelled_notes(reference, name) if entry.communal else [])
    ranking = rank_nodes(found.values, options.top, options.lowest)
    values = found.values[ranking.nodes]
    return RankResult(
        study.graph,
        settings | ({"sources": found.sources} if found.sources else {}),
        ranking.nodes,
        values if entry.whole else significant(values, _DIGITS),
        entry.whole,
        found.exact,
        notes + ranking.tie_notes(name),
    )


def _unlabelled_notes(reference: Partition, name: str) -> list[str]:
    if not reference.unlabelled_count:
        return []
    others = counted(reference.unlabelled_count, "node")
    return [f"The {name} values leave out {others} with no label, and their edges."]


def _refuse(options: RankOptions, unused: list[str], circumstance: str) -> None:
    for name in options.given(unused):
        raise NetriftError(f"{flag(name)} has no effect {circumstance}")
