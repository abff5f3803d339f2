"""Pajek's .net and .paj. igraph's reader makes the nodes that a header claims before any check."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.io.formats.escapes import without_references
from netrift.io.formats.numbered import (
    arc_records,
    check_count,
    counting_labels,
    counts_in,
    node_of,
)
from netrift.io.limits import check_claim
from netrift.io.listing import prefer_labels
from netrift.io.records import Choices, Records, weights_of
from netrift.io.source import Source

type Line = tuple[int, str]  # Its number and its text.

_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_NODE_TABLES = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
_TIME_SET = r"\[[\d\s,*-]*\]"
# A relation's number before an edge ("2:"), the times when it is present, and a comment.
_BESIDE_AN_EDGE = re.compile(rf"^\d+\s*:|{_TIME_SET}|\s[%#].*")
# networkx escapes a quote with a backslash. Other programs leave backslashes as they are.
_VERTEX = re.compile(
    rf"""(?P<number>\S+) \s*
    (?: "(?P<escaped>(?:\\.|[^"\\])*+)"(?!\S) | "(?P<quoted>.*?)"(?!\S)
      | {_TIME_SET}$ | (?P<bare>\S*) )""",
    re.VERBOSE,
)
_UNCLOSED_LABEL = re.compile(r'\d+\s+"[^"]*')


def read(source: Source, choices: Choices) -> Records:
    weighted = choices.own_weights(source.name)
    ((line, header), vertices), *sections = _sections(source)
    sizes = _BESIDE_AN_EDGE.sub(" ", header).split()[1:3]
    count, *sides = counts_in(source, sizes, line, "the number of vertices")
    check_claim(source.place(line), count, len(source.data))
    if not sections:
        raise source.error(
            "there is no *Edges or *Arcs section: the file is truncated, so get it again",
            vertices[-1][0] if vertices else line,
        )
    parts = [
        _matrix(source, body, count, sides[0] if sides else 0, choices)
        if _keyword(heading) == "*matrix"
        else _listed(source, body, count, _keyword(heading), choices)
        for (_, heading), body in sections
    ]
    records = parts[0] if len(parts) == 1 else _joined(parts, weighted)
    if not vertices:
        return records
    ids = counting_labels(count).texts()
    labels, attributes = prefer_labels(ids, _attributes(source, vertices, count))
    return replace(records, labels=labels, attributes=attributes)


def _keyword(heading: str) -> str:
    return heading.replace(":", " ").split()[0].lower()


def _lines(source: Source) -> Iterator[Line]:
    lines = enumerate(source.data.decode().split("\n"), 1)
    for line, text in lines:
        text = text.strip()
        if '"' in text and _UNCLOSED_LABEL.fullmatch(text):  # The label holds a line break.
            parts = [text]
            for _, more in lines:
                parts.append(more)
                if '"' in more:
                    break
            text = "\n".join(parts)
            if not (vertex := _VERTEX.match(text)) or vertex["escaped"] is None:
                raise source.error('a quote (") is never closed: close it, or remove it', line)
        if text and text[0] not in "%#":
            yield line, text


def _sections(source: Source) -> list[tuple[Line, list[Line]]]:
    """Return the vertices, then the sections of edges, each with its heading."""
    sections: list[tuple[Line, list[Line]]] = []
    in_network = True
    for line, text in _lines(source):
        kind = _keyword(text) if text[0] == "*" else ""
        if kind == "*network" or kind in _NODE_TABLES:
            in_network = kind == "*network"
        elif not in_network:
            continue
        elif sections and not kind:
            sections[-1][1].append((line, text))
        elif kind == "*vertices" and sections:
            raise source.error("a second network begins: keep one in each file", line)
        elif kind == "*vertices" or (sections and kind in _EDGE_SECTIONS):
            sections.append(((line, text), []))
        else:
            expected = "*Edges or *Arcs" if sections else "*Vertices"
            raise source.error(f"expected {expected}: correct it, or check --format", line)
    if not sections:
        raise source.error("there is no *Vertices line: check --format")
    return sections


def _fields(text: str) -> list[str]:
    if ":" in text or "[" in text or "%" in text or "#" in text:  # Faster than the pattern.
        text = _BESIDE_AN_EDGE.sub(" ", text)
    return text.split()


def _listed(source: Source, body: list[Line], count: int, kind: str, choices: Choices) -> Records:
    lists = kind.endswith("list")
    entries: list[tuple[int, int, str | None, int]] = []
    for line, text in body:
        fields = _fields(text)
        if len(fields) < (1 if lists else 2):
            raise source.error("the edge has one end: complete the row or remove it", line)
        node = node_of(source, fields[0], count, line)
        # Drawing options, such as "c Blue", may stand where the weight would.
        option = len(fields) > 3 and fields[2].isalpha() and fields[2].lower() not in ("nan", "inf")
        weight = None if lists or option or len(fields) < 3 else fields[2]
        for other in fields[1:] if lists else fields[1:2]:
            entries.append((node, node_of(source, other, count, line), weight, line))
    sources, targets = (np.array([entry[end] for entry in entries], np.int64) for end in (0, 1))
    weights = None
    if not choices.unweighted and any(entry[2] for entry in entries):
        texts = [entry[2] or 1 for entry in entries]
        weights = weights_of(texts, lambda edge: source.place(entries[edge][3]), choices.signed)
    directed = kind.startswith("*arcs") and bool(entries)
    return Records(counting_labels(count), sources, targets, weights, "weight", directed)


def _matrix(
    source: Source, body: list[Line], count: int, first_side: int, choices: Choices
) -> Records:
    """A two-mode matrix has a row for each node of the first side, and a column for the rest."""
    cells = [(cell, line) for line, text in body for cell in _fields(text)]
    width = count - first_side
    check_count(source, "matrix cells", (first_side or count) * width, len(cells))
    filled = [at for at, (cell, _) in enumerate(cells) if cell.strip("0.")]
    values = weights_of(
        [cells[at][0] for at in filled],
        lambda entry: source.place(cells[filled[entry]][1]),
        choices.signed or choices.unweighted,
    )
    rows, columns = np.divmod(np.array(filled, np.int64), width)
    records = arc_records(
        counting_labels(count), rows, first_side + columns, values, not choices.unweighted
    )
    return replace(records, directed=False) if first_side else records


def _joined(parts: list[Records], weighted: bool) -> Records:
    weights = None
    if weighted and any(part.weights is not None for part in parts):
        weights = np.concatenate(
            [np.ones(len(part.sources)) if part.weights is None else part.weights for part in parts]
        )
    sources = np.concatenate([part.sources for part in parts])
    targets = np.concatenate([part.targets for part in parts])
    directed = any(part.directed for part in parts)
    return Records(parts[0].labels, sources, targets, weights, "weight", directed)


def _attributes(source: Source, vertices: list[Line], count: int) -> dict[str, list[Any]]:
    attributes: dict[str, list[Any]] = {name: [None] * count for name in ("label", "x", "y")}
    for line, text in vertices:
        vertex = _VERTEX.match(text)
        assert vertex  # The pattern fits any line that is not blank.
        node = node_of(source, vertex["number"], count, line)
        label = vertex["escaped"] or vertex["quoted"] or vertex["bare"] or ""
        if vertex["escaped"] and "\\" in label:
            label = re.sub(r'\\(["\\])', r"\1", label)
        attributes["label"][node] = without_references(label).strip() or None
        with suppress(ValueError):
            x, y = map(float, text[vertex.end() :].split()[:2])
            attributes["x"][node], attributes["y"][node] = x, 1 - y  # Pajek's y grows downward.
    if not any(attributes["x"]):  # networkx puts every node at 0, 0.
        del attributes["x"], attributes["y"]
    return attributes
