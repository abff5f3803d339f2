"""Formats whose header counts the nodes, and whose rows call them 1, 2, 3 and so on."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.graph.labels import Labels
from netrift.io.matrices import matrix_records
from netrift.io.records import Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan, line_of, read_edges
from netrift.runtime.arrays import Floats

_WHOLE = re.compile(r"[0-9]{1,18}")


def counting_labels(count: int) -> Labels:
    return Labels(np.arange(1, count + 1), as_text=True)


def counts_in(source: Source, fields: list[str], line: int, expected: str) -> list[int]:
    if not fields or not all(map(_WHOLE.fullmatch, fields)):
        raise source.error(f"expected {expected}: correct the line, or check --format", line)
    return list(map(int, fields))


def node_of(source: Source, text: str, count: int, line: int | None) -> int:
    """Return the place, from 0, of the node with this number."""
    if not _WHOLE.fullmatch(text) or not 1 <= int(text) <= count:
        raise source.error(
            f"{text!r:.40} is not a node number from 1 to {count:,}: correct it or the header", line
        )
    return int(text) - 1


def numbered_edges(source: Source, plan: Plan, count: int, signed: bool) -> Records:
    """Read rows of edges between the nodes 1 to `count`, whether or not all have an edge."""
    listed = read_edges(source, plan, signed)
    texts = listed.lookup().texts()
    for at, text in enumerate(texts):
        if not (_WHOLE.fullmatch(text) and 1 <= int(text) <= count):
            node_of(source, text, count, line_of(source, plan, listed.first_edge_of(at)))  # Raises.
    places = np.array(list(map(int, texts)), np.int64) - 1
    sources, targets = places[listed.sources], places[listed.targets]
    return Records(counting_labels(count), sources, targets, listed.weights)


def arc_records(
    labels: Labels | Sequence[Hashable],
    rows: NDArray[Any],
    columns: NDArray[Any],
    values: Floats,
    weighted: bool,
) -> Records:
    """Read cells that the format defines as one-way: any asymmetry then means direction."""
    records = matrix_records(labels, rows, columns, values, weighted)
    arcs = np.count_nonzero(values[rows != columns])
    halved = np.count_nonzero(records.sources != records.targets) < arcs
    return replace(records, directed=bool(arcs and not halved))


def check_count(source: Source, things: str, declared: int, found: int) -> None:
    if found != declared:
        raise source.error(
            f"the header declares {declared:,} {things}, but there are {found:,}: "
            + ("the file is truncated, so get it again" if found < declared else "correct it"),
            source.last_line,
        )
