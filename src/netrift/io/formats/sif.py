"""Cytoscape's SIF: a node, a kind of interaction and any number of other nodes on each line."""

from collections.abc import Iterator

from netrift.io.records import Choices, Records, neighbour_records
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, rows


def read(source: Source, choices: Choices) -> Records:
    choices.own_weights(source.name)
    return neighbour_records(_rows(source))


def _rows(source: Source) -> Iterator[tuple[str, list[str]]]:
    # As in Cytoscape, one tab anywhere makes spaces part of the names.
    for line, fields in rows(source, Dialect("\t" if b"\t" in source.data else BLANKS)):
        if len(fields) == 2 or not fields[0]:
            raise source.error(
                "expected a node, an interaction and other nodes: complete the row, or pass "
                "--format edgelist",
                line,
            )
        yield fields[0], fields[2:]
