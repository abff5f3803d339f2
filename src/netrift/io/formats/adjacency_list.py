"""Adjacency lists: a node and its neighbours on each line, or networkx's multiline layout."""

import ast
import re
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.io.formats.numbered import check_count
from netrift.io.listing import Listing
from netrift.io.matrices import matrix_records
from netrift.io.records import Choices, Records, neighbour_records
from netrift.io.signatures import NETWORKX_HEADING
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows

_EDGE_VALUES = re.compile(rb"\{(?:\}|['\"].*\})[ \t]*$", re.MULTILINE)
_NUMPY_SCALAR = re.compile(r"\bnp\.\w+\(([^()]*)\)")
_WEIGHT = re.compile(r"[+-]?\d*\.\d+(e[+-]?\d+)?|.+:[\d.]+")  # As in "0.5", or "7:0.5".


def read(source: Source, choices: Choices) -> Records:
    from_networkx = re.match(NETWORKX_HEADING, source.data) is not None
    first_line = 3 if from_networkx else 1  # Its first line starts with a mark and no blank.
    if _EDGE_VALUES.search(source.data):
        records = _read_multiline(source, choices, first_line)
    else:
        choices.own_weights(source.name)
        dialect = Dialect(choices.delimiter or _delimiter(source, first_line))
        body = list(rows(source, dialect, first_line))
        if from_networkx:
            _check_complete(source, body)
        else:
            body = _without_decoration(source, body)
            _check_only_nodes(source, body)
        records = neighbour_records((fields[0], fields[1:]) for _, fields in body)
    return _once_each(records)


def _delimiter(source: Source, first_line: int) -> str:
    """Blanks, or else the one mark that the rows have instead. Where they have both, ask."""
    lines = source.data.decode().split("\n")[first_line - 1 :]
    text = "\n".join(line.strip() for line in lines if not line.startswith(("#", "%")))
    marks = [mark for mark in "\t,;|" if mark in text]
    if not marks:
        return BLANKS
    if len(marks) == 1 and not re.search(f"[^\\s{marks[0]}] +[^\\s{marks[0]}]", text):
        return marks[0]
    raise source.error(
        f"the nodes may be separated by spaces or by {' or '.join(map(repr, marks))}: "
        "say which with --delimiter"
    )


def _check_complete(source: Source, body: list[Row]) -> None:
    """networkx gives each node one row, and does not quote a label that holds the delimiter."""
    listed = {row.fields[0] for row in body}
    for line, fields in body:
        if missing := set(fields) - listed:
            raise source.error(
                f"{min(missing)!r} has no row of its own: the file is truncated, or its labels "
                "hold the delimiter, so write it again as GraphML",
                line,
            )
    if len(listed) < len(body):
        raise source.error("a node has two rows, so labels hold the delimiter: write GraphML")


def _without_decoration(source: Source, body: list[Row]) -> list[Row]:
    """Take off comments such as "#text", and the colon of "node: neighbours"."""
    marked = [row for row in body if row.fields[0].startswith(("#", "%"))]
    plain = [row for row in body if not row.fields[0].startswith(("#", "%"))]
    if plain and all(row.fields[0].removesuffix(":").isdecimal() for row in plain):
        body = plain
    elif marked:
        neighbours = {node for row in body for node in row.fields[1:]}
        for line, fields in marked:
            if fields[0] not in neighbours:
                raise source.error(
                    f"{fields[0]!r} may be a node or a comment: put a space after a comment's "
                    "mark, or list the node among its neighbours' neighbours too",
                    line,
                )
    if all(fields[0].endswith(":") or fields[1:2] == [":"] for _, fields in body):
        return [
            Row(line, [node.removesuffix(":"), *(other for other in others if other != ":")])
            for line, (node, *others) in body
        ]
    return body


def _check_only_nodes(source: Source, body: list[Row]) -> None:
    """Refuse a heading, weights or degrees, all of which would pass for nodes."""
    listed: set[str] = set()
    wide = any(len(row.fields) > 2 for row in body)
    for line, fields in body:
        if not fields[0] or (wide and fields[0] in listed):
            raise source.error(
                "each row must start with a node of its own: if this is a table of edges or a "
                "matrix, pass --format csv",
                line,
            )
        listed.add(fields[0])
    for line, fields in body:
        for other in fields[1:]:
            if other not in listed and _WEIGHT.fullmatch(other):
                raise source.error(f"{other!r} looks like a weight: list one edge a row", line)
    # One or two rows could fit these last tests by chance.
    if len(body) <= 2:
        return
    if wide and all(fields[1:2] == [str(len(fields) - 2)] for _, fields in body):
        raise source.error("each row's second field counts its neighbours: remove those counts")
    named = [row for row in body if not row.fields[0].isdecimal()]
    if named == body[:1] and not any(named[0].fields[0] in row.fields for row in body[1:]):
        raise source.error("this looks like a heading: start it with '# '", named[0].line)


def _read_multiline(source: Source, choices: Choices, first_line: int) -> Records:
    """A node and its degree on one line, then a line for each neighbour and its edge's values."""
    listing, awaited, node = Listing(source), 0, ""
    delimiter = choices.delimiter or BLANKS
    separators = " \t" if delimiter == BLANKS else delimiter
    heading = re.compile(rf"(.+)[{re.escape(separators)}]\s*(\d{{1,18}})")
    for line, text in enumerate(source.data.decode().split("\n"), 1):
        text = text.strip()
        if line < first_line or text[:2] in ("", "#", "# "):
            continue
        if awaited:
            other, brace, values = text.partition("{")
            other = other.rstrip().removesuffix(delimiter).rstrip()
            listing.add_edge(node, other, _edge_values(source, brace + values, line), line)
            awaited -= 1
        elif found := heading.fullmatch(text):
            node, awaited = found[1].strip(), int(found[2])
            listing.add_node(node, {}, line)
        else:
            raise source.error(
                "expected a node and its number of neighbours: check --delimiter, or pass "
                "--format edgelist if each row is an edge",
                line,
            )
    check_count(source, "neighbours", len(listing.edges) + awaited, len(listing.edges))
    return listing.records(choices)


def _edge_values(source: Source, text: str, line: int) -> dict[str, Any]:
    try:
        values = ast.literal_eval(_NUMPY_SCALAR.sub(r"\1", text or "{}"))
    except ValueError, TypeError, SyntaxError, RecursionError, MemoryError:
        values = None
    if not isinstance(values, dict):
        raise source.error(f"{text!r:.40} is not a dictionary of plain values: write GraphML", line)
    return values


def _once_each(records: Records) -> Records:
    """An undirected list has every edge at one end or at both. A mixture shows direction."""
    sources, targets, size = records.sources, records.targets, len(records.labels)
    weighted = records.weights is not None
    values = np.ones(len(sources)) if records.weights is None else records.weights
    returned = np.isin(sources * size + targets, targets * size + sources)[sources != targets]
    if not returned.all():
        return replace(records, directed=bool(returned.any()))
    merged = matrix_records(records.labels, sources, targets, values, weighted)
    return replace(merged, weight=records.weight)
