"""Cytoscape's SIF: a node, a kind of interaction and any number of other nodes on each line."""

import numpy as np

from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, rows


def read(source: Source, choices: Choices) -> Records:
    choices.own_weights(source.name)
    places: dict[str, int] = {}
    ends = []
    # As in Cytoscape, one tab anywhere makes spaces part of the names.
    for line, fields in rows(source, Dialect("\t" if b"\t" in source.data else BLANKS)):
        if len(fields) == 2 or not fields[0]:
            raise source.error(
                "expected a node, an interaction and other nodes: complete the row, or pass "
                "--format edgelist",
                line,
            )
        node = places.setdefault(fields[0], len(places))
        ends += [(node, places.setdefault(other, len(places))) for other in fields[2:] if other]
    sources, targets = np.array(ends, np.int64).reshape(-1, 2).T
    return Records(list(places), sources, targets)
