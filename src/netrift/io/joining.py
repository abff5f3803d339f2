"""Several lists of edges as one network."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.io.records import Records
from netrift.runtime.arrays import Integers
from netrift.runtime.progress import notice


def join_edges(main: Records, added: Records, where: str) -> Records:
    """Return both sets of edges together. Nodes that are spelled alike are the same node."""
    pairs = ((main, added), (added, main))
    if any(one.weights is not None and other.weight is None for one, other in pairs):
        raise NetriftError(
            f"{where}: only one of this and the rest of the network has weights: give both a "
            "column of weights, or pass --unweighted if every listed edge should count alike"
        )
    joined, places = with_nodes(main, added.label_list())
    if len(joined.labels) == len(main.labels) + len(added.labels):
        notice(f"{where}: none of these nodes is in the rest of the network.")
    weights = None
    if main.weights is not None or added.weights is not None:
        parts = (
            np.ones(len(it.sources)) if it.weights is None else it.weights for it in (main, added)
        )
        weights = np.concatenate(list(parts))
    return replace(
        with_attributes(joined, places, added.attributes),
        sources=np.concatenate([main.sources, places[added.sources]]),
        targets=np.concatenate([main.targets, places[added.targets]]),
        weights=weights,
        directed=main.directed or added.directed,
    )


def with_nodes(records: Records, labels: Sequence[Hashable]) -> tuple[Records, Integers]:
    """Add any of these distinct nodes that are new, and return the place of each."""
    known = records.lookup()
    found = known.find_all(labels) if len(known) else [None] * len(labels)
    places = np.array([-1 if node is None else node for node in found], np.int64)
    new = [label for label, node in zip(labels, found, strict=True) if node is None]
    if not new:
        return records, places
    places[places < 0] = len(known) + np.arange(len(new))
    old = known.take()
    attributes = {
        name: [*values, *[None] * len(new)] for name, values in records.attributes.items()
    }
    return replace(records, labels=old + _spelled_like(old, new), attributes=attributes), places


def with_attributes(
    records: Records, places: Integers, attributes: Mapping[str, Sequence[Any]]
) -> Records:
    """Give the nodes at `places` these values. A value that is missing replaces none."""
    merged = dict(records.attributes)
    for name, values in attributes.items():
        column = merged[name] = list(merged.get(name, [None] * len(records.labels)))
        for place, value in zip(places.tolist(), values, strict=True):
            if value is not None:
                column[place] = value
    return replace(records, attributes=merged)


def _spelled_like(old: list[Any], new: list[Any]) -> list[Any]:
    """Keep a file's labels all text, and a Python graph's numbered nodes all numbers."""
    kinds = set(map(type, old))
    if kinds == {str}:
        return [str(label) if isinstance(label, int) else label for label in new]
    if kinds == {int} and all(str(it).isdecimal() and str(int(it)) == str(it) for it in new):
        return list(map(int, new))
    return new
