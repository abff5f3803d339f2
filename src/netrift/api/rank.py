"""`rank`: the nodes in order of one property."""

from dataclasses import field, replace
from typing import Annotated, Any

from netrift.api.options import BY, TABLE_OUTPUT, Ranking, ReferenceOptions
from netrift.errors import NetriftError
from netrift.options import File, Option, flag, name_of, public
from netrift.properties.catalog import NODE_PROPERTIES
from netrift.version import __version__
lazy from netrift.api.results import RankResult
lazy from netrift.api.steps.files import check_files, handing_over
lazy from netrift.api.steps.output import write_table
lazy from netrift.api.steps.study import open_study
lazy from netrift.communities.partition import Partition
lazy from netrift.graph.graph import counted
lazy from netrift.properties.measure import (
    measure,
    node_property,
    refuse_needless_exact,
    seconds_allowed,
)
lazy from netrift.properties.ranking import rank_nodes, significant
lazy from netrift.properties.request import PropertyRequest
lazy from netrift.runtime.arrays import NO_NODES

_DIGITS = 13  # Beyond these, a value shows only the order in which it was summed.


class RankOptions(Ranking, ReferenceOptions):
    by: Annotated[Any, BY] = field(default="degree", kw_only=False)
    top: Annotated[int | None, Option("N", "Keep only the first N nodes.", least=1)] = None
    output: Annotated[File | None, TABLE_OUTPUT] = None


@public(RankOptions)
def rank(options: RankOptions) -> RankResult:
    """Rank the nodes by a property.

    `by` may be your own function from an igraph graph, whose vertices have your labels as their
    "name", to a mapping or list of numbers. The highest go first, undefined values last, and ties
    fall in label order. Properties that need all distances are sampled on a large graph.

    Returns
    -------
    RankResult
        The `values` by node, in ranked order, and whether they are `exact`.

    Examples
    --------
    >>> rank("karate", by="degree", top=3).values
    {'33': 17, '0': 16, '32': 12}
    """
    entry, name = node_property(options.by), name_of(options.by)
    refuse_needless_exact(options.exact, entry.approximable, name)
    if not entry.communal:
        users = ", ".join(other for other, each in NODE_PROPERTIES.items() if each.communal)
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
    result = RankResult(
        study.graph,
        settings | ({"sources": found.sources} if found.sources else {}),
        ranking.nodes,
        values if entry.whole else significant(values, _DIGITS),
        entry.whole,
        found.exact,
        notes + ranking.tie_notes(name),
    )
    if options.output is not None:
        with handing_over(result):
            _write(result, options.output)
    return result


def _unlabelled_notes(reference: Partition, name: str) -> list[str]:
    if not reference.unlabelled_count:
        return []
    others = counted(reference.unlabelled_count, "node")
    return [f"The {name} values leave out {others} with no label, and their edges."]


def _refuse(options: RankOptions, unused: list[str], circumstance: str) -> None:
    for name in options.given(unused):
        raise NetriftError(f"{flag(name)} has no effect {circumstance}")


def _write(result: RankResult, output: File) -> None:
    graph, order = result.graph, result.order
    names = {"name": [graph.names[node] for node in order]} if graph.names else {}
    columns = {"rank": range(1, len(order) + 1), "node": graph.labels.texts(order), **names}
    write_table({**columns, "value": result.numbers()}, output)
