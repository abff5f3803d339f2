"""UCINET's DL. igraph's reader lacks half matrices, two-mode data and UCINET's own headings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import numpy as np

from netrift.graph.labels import list_some
from netrift.io.formats.numbered import arc_records, check_count, node_of
from netrift.io.formats.ucinet_header import Header, fields_of, read_header
from netrift.io.records import Choices, Records, named, two_sides, weights_of
from netrift.io.source import Source

type Line = tuple[int, list[str]]  # Its number and its fields.
type Tie = tuple[int, int, str, int]  # Row, column, value and line.

_MISSING = 1e37  # UCINET writes 1e38 for a value that is not known.
_END_OF_RELATION = re.compile(r"[!|]")


class _Side:
    """The nodes that rows or columns stand for. One-mode data has the same side for both."""

    def __init__(self, source: Source, size: int, labels: list[str]) -> None:
        self.source, self.size = source, size
        self.places = {label: place for place, label in enumerate(labels)}

    def place(self, text: str, is_label: bool, line: int | None) -> int:
        if not is_label:
            return node_of(self.source, text, self.size, line)
        place = self.places.setdefault(text, len(self.places))
        if place >= self.size:
            raise self.source.error(
                f"{text!r} is one more than the {self.size:,} nodes declared: correct it or the "
                "header",
                line,
            )
        return place

    def labels(self) -> list[str]:
        """Nodes that the header counts and nothing names go by their numbers."""
        numbers = (str(n) for n in count(len(self.places) + 1) if str(n) not in self.places)
        return [*self.places, *islice(numbers, self.size - len(self.places))]


def read(source: Source, choices: Choices) -> Records:
    header, first_line, text = read_header(source)
    lines = [(line, fields_of(row)) for line, row in enumerate(text.split("\n"), first_line)]
    relation = _chosen_relation(source, header, choices)
    rows = columns = _Side(source, header.rows, header.row_labels or header.column_labels)
    if header.two_mode:
        rows = _Side(source, header.rows, header.row_labels)
        columns = _Side(source, header.columns, header.column_labels)
    read_ties = _listed_ties if "list" in header.layout else _matrix_ties
    ties = list(read_ties(source, header, lines, relation, rows, columns))
    values = weights_of(
        [tie[2] for tie in ties],
        lambda at: source.place(ties[at][3]),
        choices.signed or choices.unweighted,
    )
    if (missing := values >= _MISSING).any():
        raise source.error(
            "a value is UCINET's code for missing: correct it, or write 0 for no edge",
            ties[missing.argmax()][3],
        )
    sources, targets = (np.array([tie[end] for tie in ties], np.int64) for end in (0, 1))
    labels = rows.labels()
    if header.two_mode:
        labels, targets = _both_sides(labels, columns.labels()), targets + header.rows
    records = arc_records(labels, sources, targets, values, not choices.unweighted)
    one_way = records.directed and not header.two_mode and "half" not in header.layout
    return replace(records, directed=one_way, weight=header.relations[relation])


def _chosen_relation(source: Source, header: Header, choices: Choices) -> int:
    """Relations such as liking and disliking must not be added up."""
    names = header.relations
    if choices.weight is not None:
        return names.index(named(names, choices.weight, f"{source.name}: --weight"))
    if len(names) > 1:
        raise source.error(f"there are relations {list_some(names)}: choose one with --weight NAME")
    return 0


def _both_sides(left: list[str], right: list[str]) -> list[str]:
    if set(left).isdisjoint(right):
        return left + right
    return two_sides(left, right)


def _listed_ties(
    source: Source, header: Header, lines: list[Line], relation: int, rows: _Side, columns: _Side
) -> Iterator[Tie]:
    current, last, is_edge = 0, 0, header.layout.startswith("edge")
    for line, fields in lines:
        if len(fields) == 1 and _END_OF_RELATION.fullmatch(fields[0]):
            current += 1
        elif fields:
            last = current
            if is_edge and len(fields) > 3:
                raise source.error("expected two nodes and a value: quote labels with spaces", line)
            # Every relation is read, as a node may be named in only one of them.
            row = rows.place(fields[0], header.rows_embedded, line)
            value = fields[2] if is_edge and len(fields) == 3 else "1"
            for other in fields[1:2] if is_edge else fields[1:]:
                column = columns.place(other, header.columns_embedded, line)
                if current == relation:
                    yield row, column, value, line
    check_count(source, "relations", len(header.relations), last + 1)


def _matrix_ties(
    source: Source, header: Header, lines: list[Line], relation: int, rows: _Side, columns: _Side
) -> Iterator[Tie]:
    """Line breaks mean nothing in a matrix: a long row may take several lines."""
    fields = [(field, line) for line, row in lines for field in row if field != "!"]
    size = header.rows * header.rows_embedded + header.columns * header.columns_embedded
    size += header.rows * (header.columns + 1) // 2 if "half" in header.layout else 0
    size += header.rows * header.columns if "half" not in header.layout else 0
    size -= 0 if header.diagonal else header.rows
    check_count(source, "values and labels", size * len(header.relations), len(fields))
    stream = iter(fields[relation * size : (relation + 1) * size])
    places = list(range(header.columns))
    if header.columns_embedded:
        places = [columns.place(text, True, line) for text, line in islice(stream, len(places))]
    elif header.column_labels:
        places = [columns.place(text, True, None) for text in header.column_labels]
    for row in range(header.rows):
        node = row
        if header.rows_embedded:
            text, line = next(stream)
            node = rows.place(text, True, line)
        first = row if header.layout == "upperhalf" else 0
        for column in range(first, row + 1 if header.layout == "lowerhalf" else header.columns):
            if header.diagonal or column != row:
                value, line = next(stream)
                if value != "0":
                    yield node, places[column], value, line
