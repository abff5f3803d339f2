"""`rank`: the nodes in order of one property."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from netrift.errors import NetriftError, whole_number
from netrift.graph.graph import Graph, counted
from netrift.io.load import ReadOptions
from netrift.properties.catalog import NODE_PROPERTIES
from netrift.properties.measure import budget, measure, node_property, refuse_needless_exact
from netrift.properties.ranking import rank_nodes, significant
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import NO_NODES, Floats, Indices
from netrift.runtime.naming import name_of
from netrift.studies.call import record_call
from netrift.studies.display import Displayed
from netrift.studies.files import Destination, check_files, keeping
from netrift.studies.output import write_table
from netrift.studies.study import open_study
from netrift.version import __version__

_DIGITS = 13  # Beyond these, a value shows only the order in which it was summed.


@dataclass(frozen=True, eq=False, repr=False)
class RankResult(Displayed):
    graph: Graph
    settings: dict[str, Any]
    order: Indices
    ordered_values: Floats
    whole: bool
    exact: bool
    notes: list[str]

    @property
    def nodes(self) -> list[Any]:
        """The caller's own node objects, in ranked order."""
        return self.graph.labels.take(self.order)

    @cached_property
    def values(self) -> dict[Any, float]:
        """Each ranked node's value, in ranked order; NaN where it is undefined."""
        return dict(zip(self.nodes, self.numbers(math.nan), strict=True))

    def numbers(self, undefined: Any = None, count: int | None = None) -> list[Any]:
        """Return the first `count` values, or all, as plain numbers."""
        kind = int if self.whole else float
        values = self.ordered_values[:count].tolist()
        return [undefined if math.isnan(value) else kind(value) for value in values]

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text, and an undefined value is None."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings | {"graph_hash": self.graph.digest},
            "values": dict(zip(self.graph.labels.texts(self.order), self.numbers(), strict=True)),
            "exact": self.exact,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        first = ", ".join(self.graph.captions(self.order[:3]))
        ranked = f"{counted(len(self.order), 'node')} by {self.settings['by']}"
        return f"<RankResult: {ranked}{'' if self.exact else ' (estimated)'}, first {first}>"


def rank(
    graph: Any,
    by: Any = "degree",
    *,
    lowest: bool = False,
    top: int | None = None,
    exact: bool = False,
    communities: Any = None,
    detector: Any = None,
    resolution: float | None = None,
    output: Destination = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    **options: Unpack[ReadOptions],
) -> RankResult:
    """Rank the nodes by a property, highest first, and keep the first `top` or all.

    `by` is a property's name, or your own function from an igraph graph, whose vertices have
    your labels as their "name", to a mapping or list of numbers. Undefined values go last, and
    ties fall in label order. Properties that need all distances are sampled on a large graph,
    unless `exact`; the result's `exact` says which happened.

    >>> rank("karate", by="degree", top=3).values
    {'33': 17, '0': 16, '32': 12}
    """
    call = record_call(rank, locals())
    entry, name = node_property(by), name_of(by)
    refuse_needless_exact(exact, entry.approximable, name)
    detection = {"communities": communities, "detector": detector, "resolution": resolution}
    # Only modularity vitality has a use for a detector's resolution once communities are given.
    if not entry.communal:
        users = ", ".join(other for other, each in NODE_PROPERTIES.items() if each.communal)
        _refuse(detection, f"with --by {name}: it belongs to {users}")
    elif communities is not None and name != "modularity-vitality":
        _refuse({**detection, "communities": None}, f"with --by {name} and --communities")
    elif communities is not None and resolution is not None:
        _refuse({"detector": detector}, "when --communities and --resolution are both given")
    top = None if top is None else whole_number("--top", top, least=1)
    check_files(call, network=False)
    if communities is not None and name != "modularity-vitality":
        detection["resolution"] = 1.0  # Spares the search for the one that recovers them best.
    running: dict[str, Any] = {"seed": seed, "jobs": jobs, "scheduler": scheduler}
    with open_study(graph, **running, **detection, **options) as study:
        settings = {
            "version": __version__,
            "seed": study.seed,
            "by": name,
            "lowest": bool(lowest),
            "top": top,
        }
        labels, resolution = NO_NODES, 1.0
        if entry.communal:
            labels = study.evaluator.reference.labels
            resolution = study.evaluator.detector.resolution
            settings = study.settings(**settings)
            del settings["runs"]
        # The same stream as network-greedy's, so that both sample the same sources.
        stream = study.stream.child("method", "property", 0)
        label = f"Measuring {name}"
        request = PropertyRequest(
            study.graph, budget(exact), stream, study.runner, labels, resolution, label
        )
        found = measure(by, request)
    ranking = rank_nodes(found.values, top, lowest)
    result = RankResult(
        study.graph,
        settings | ({"sources": found.sources} if found.sources else {}),
        ranking.nodes,
        found.values[ranking.nodes]
        if entry.whole
        else significant(found.values[ranking.nodes], _DIGITS),
        entry.whole,
        found.exact,
        found.notes(name) + ranking.tie_notes(name),
    )
    if output is not None:
        with keeping(result):
            _write(result, output)
    return result


def _refuse(options: dict[str, Any], circumstance: str) -> None:
    for option, value in options.items():
        if value is not None:
            raise NetriftError(f"--{option} has no effect {circumstance}")


def _write(result: RankResult, output: Any) -> None:
    graph, order = result.graph, result.order
    names = {"name": [graph.names[node] for node in order]} if graph.names else {}
    columns = {"rank": range(1, len(order) + 1), "node": graph.labels.texts(order), **names}
    write_table({**columns, "value": result.numbers()}, output)
