"""The one way from what a reader returns to a Graph."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.graph.build import build_graph
from netrift.graph.graph import Graph, Origin
from netrift.graph.labels import Labels, order_labels
from netrift.io.limits import check_size
from netrift.io.records import Records, plain_name, usual_name
from netrift.io.thresholds import Thresholds, apply_thresholds
from netrift.runtime.arrays import Floats
from netrift.runtime.progress import notice

_NODE_NAMES = ("name", "label", "title")
_COORDINATE_NAMES = (
    *(("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("long", "lat")),
    ("x", "y"),
)


def assemble(
    records: Records, origin: Origin, thresholds: Thresholds, unweighted: bool = False
) -> Graph:
    """Put the nodes in canonical order, apply the thresholds and build the graph."""
    if not len(records.labels):
        raise NetriftError(f"{origin.path or origin.name}: the network has no nodes")
    check_size(origin.name, len(records.labels), len(records.sources))
    labels = records.labels
    if not isinstance(labels, Labels):
        _notice_two_spellings(labels, origin.name)
        labels, records = _in_canonical_order(records)
    records, origin = apply_thresholds(records, origin, thresholds)
    if unweighted and records.weights is not None:
        present = records.weights > 0
        sources, targets = records.sources[present], records.targets[present]
        records = replace(records, sources=sources, targets=targets, weights=None)
    weight = None if records.weights is None else records.weight
    origin = replace(origin, weight=weight, directed=records.directed)
    return replace(
        build_graph(labels, records.sources, records.targets, records.weights, origin),
        attributes=records.attributes,
        names=_names(labels, records.attributes),
        coordinates=_coordinates(records.attributes),
    )


def _in_canonical_order(records: Records) -> tuple[Labels, Records]:
    labels, order = order_labels(records.label_list())
    nodes = np.empty(len(order), np.uint32)
    nodes[order] = np.arange(len(order))
    places = order.tolist()
    attributes = {name: [each[at] for at in places] for name, each in records.attributes.items()}
    sources, targets = nodes[records.sources], nodes[records.targets]
    records = replace(records, sources=sources, targets=targets, attributes=attributes)
    return labels, replace(records, labels=labels)


def _notice_two_spellings(labels: Sequence[Any], where: str) -> None:
    texts = [label for label in labels if isinstance(label, str)]
    if len(set(map(str.casefold, texts))) == len(texts):
        return
    first: dict[str, str] = {}
    twins = [
        (other, text)
        for text in sorted(texts)
        if (other := first.setdefault(text.casefold(), text)) != text
    ]
    more = f" There are {len(twins):,} such pairs." if len(twins) > 1 else ""
    notice(
        f"{where}: the labels {twins[0][0]!r} and {twins[0][1]!r} differ only in case, and are "
        f"read as two nodes.{more}"
    )


def _names(labels: Labels, attributes: Mapping[str, Sequence[Any]]) -> list[str | None] | None:
    qualified = [name for name in attributes if re.search(r"[\W_]name\Z", name, re.IGNORECASE)]
    # A column such as osm_name will do. Of first_name and last_name, neither would.
    for usual in (*_NODE_NAMES, *map(plain_name, qualified if len(qualified) == 1 else ())):
        if (key := usual_name(attributes, [usual])) is not None:
            names = [None if value in (None, "") else str(value) for value in attributes[key]]
            if any(
                name not in (None, text) for name, text in zip(names, labels.texts(), strict=True)
            ):
                return names
    return None


def _coordinates(attributes: Mapping[str, Sequence[Any]]) -> Floats | None:
    for pair in _COORDINATE_NAMES:
        keys = [usual_name(attributes, [name]) for name in pair]
        if None not in keys:
            points = np.column_stack([list(map(_coordinate, attributes[key])) for key in keys])
            points[~np.isfinite(points).all(axis=1)] = np.nan
            if not np.isnan(points).all():
                return points
    return None


def _coordinate(value: Any) -> float:
    try:
        return float(value)
    except TypeError, ValueError, OverflowError:
        return math.nan
