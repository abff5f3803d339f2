"""Pajek's .net and .paj. igraph's reader makes the nodes that a header claims before any check."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.io.formats.numbered import check_count, counting_labels, counts_in, node_of
from netrift.io.limits import check_claim
from netrift.io.listing import prefer_labels
from netrift.io.matrices import matrix_records
from netrift.io.records import Choices, Records, weights_of
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows

_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_NODE_TABLES = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")


def read(source: Source, choices: Choices) -> Records:
    weighted = choices.own_weights(source.name)
    (header, vertices), *sections = _sections(source)
    count, *sides = counts_in(source, header.fields[1:3], header.line, "the number of vertices")
    check_claim(source.place(header.line), count, len(source.data))
    if not sections:
        raise source.error(
            "there is no *Edges or *Arcs section: the file is truncated, so get it again",
            (vertices[-1] if vertices else header).line,
        )
    entries: list[tuple[int, int, str | None, int]] = []
    directed = False
    for heading, body in sections:
        kind = heading.fields[0].lower()
        directed |= kind.startswith("*arcs") and bool(body)
        if kind == "*matrix":
            entries += _matrix_entries(source, body, count, sides[0] if sides else 0)
        else:
            entries += _listed_entries(source, body, count, kind.endswith("list"))
    sources, targets = (np.array([entry[end] for entry in entries], np.int64) for end in (0, 1))
    weights = None
    if weighted and any(entry[2] for entry in entries):
        texts = [entry[2] or 1 for entry in entries]
        weights = weights_of(texts, lambda edge: source.place(entries[edge][3]), choices.signed)
    records = Records(counting_labels(count), sources, targets, weights, "weight", directed)
    if all(heading.fields[0].lower() == "*matrix" for heading, _ in sections):
        values = np.ones(len(entries)) if weights is None else weights
        records = matrix_records(records.labels, sources, targets, values, weighted)
    if not vertices:
        return records
    ids = counting_labels(count).texts()
    labels, attributes = prefer_labels(ids, _attributes(source, vertices, count))
    return replace(records, labels=labels, attributes=attributes)


def _sections(source: Source) -> list[tuple[Row, list[Row]]]:
    """Return the vertices, then the sections of edges, each with its heading."""
    sections: list[tuple[Row, list[Row]]] = []
    in_network = True
    for row in rows(source, Dialect(BLANKS, marks_are_comments=True)):
        kind = row.fields[0].lower()
        if kind == "*network" or kind in _NODE_TABLES:
            in_network = kind == "*network"
        elif not in_network:
            continue
        elif kind == "*vertices" and sections:
            raise source.error("a second network begins: keep one in each file", row.line)
        elif kind == "*vertices" or (sections and kind in _EDGE_SECTIONS):
            sections.append((row, []))
        elif not sections or kind.startswith("*"):
            expected = "*Edges or *Arcs" if sections else "*Vertices"
            raise source.error(f"expected {expected}: correct it, or check --format", row.line)
        else:
            sections[-1][1].append(row)
    if not sections:
        raise source.error("there is no *Vertices line: check --format")
    return sections


def _listed_entries(
    source: Source, body: list[Row], count: int, lists: bool
) -> list[tuple[int, int, str | None, int]]:
    entries = []
    for line, fields in body:
        if len(fields) < 2 and not lists:
            raise source.error("the edge has one end: complete the row or remove it", line)
        node = node_of(source, fields[0], count, line)
        # Drawing options, such as "c Blue", may stand where the weight would.
        option = len(fields) > 3 and fields[2].isalpha() and fields[2].lower() not in ("nan", "inf")
        weight = None if lists or option or len(fields) < 3 else fields[2]
        others = fields[1:] if lists else fields[1:2]
        entries += [(node, node_of(source, other, count, line), weight, line) for other in others]
    return entries


def _matrix_entries(
    source: Source, body: list[Row], count: int, first_side: int
) -> list[tuple[int, int, str | None, int]]:
    """A two-mode matrix has a row for each node of the first side, and a column for the rest."""
    cells, width = [(cell, row.line) for row in body for cell in row.fields], count - first_side
    check_count(source, "matrix cells", (first_side or count) * width, len(cells))
    return [
        (at // width, first_side + at % width, cell, line)
        for at, (cell, line) in enumerate(cells)
        if cell.strip("0.")
    ]


def _attributes(source: Source, vertices: list[Row], count: int) -> dict[str, list[Any]]:
    attributes: dict[str, list[Any]] = {name: [None] * count for name in ("label", "x", "y")}
    for line, fields in vertices:
        node = node_of(source, fields[0], count, line)
        attributes["label"][node] = fields[1] if len(fields) > 1 else None
        with suppress(ValueError):
            x, y = map(float, fields[2:4])
            attributes["x"][node], attributes["y"][node] = x, 1 - y  # Pajek's y grows downward.
    if not any(attributes["x"]):  # networkx puts every node at 0, 0.
        del attributes["x"], attributes["y"]
    return attributes
