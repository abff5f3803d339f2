"""Tables with a row for each node of a loaded graph, and a column for its community."""

import re

from netrift.graph.labels import Labels
from netrift.io.node_files import (
    COMMUNITY_COLUMNS,
    NODE_COLUMNS,
    Assignments,
    best_column,
    column_labels,
    is_node,
    is_prose,
    is_title,
    names_each_node_once,
)
from netrift.io.records import plain_name
from netrift.io.source import Source
from netrift.io.text.fields import Dialect, Row, rows
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout, find_layout
from netrift.io.text.numbers import is_number
from netrift.io.write_table import from_cell
from netrift.runtime.progress import notice

_NUMBERS = re.compile(r"[0-9]+(\s+[0-9]+)+")
_LIST_MARKS = re.compile(r"\s*[,;|]\s*")
_BRACKETS = "[]{}"


def read_community_table(labels: Labels, source: Source, delimiter: str | None) -> Assignments:
    """Return each row's node and its community. A row that gives several counts once for each."""
    layout = find_layout(source, delimiter)
    table = list(rows(layout.source, Dialect(layout.dialect.delimiter)))
    table = [row for row in table if row.fields[0][:1] not in ("#", "%") or _has_node(labels, row)]
    start = _first_assignment(labels, layout, table)
    header, body = (table[start - 1].fields if start else []), table[start:]
    if not header and all(len(row.fields) == 1 for row in body):
        raise source.error(
            "each line holds one value: give a node and its community on each, or all the "
            "members of one community"
        )
    if not header and _lists_communities(labels, body):
        body = [Row(row.line, [row.fields[0], " ".join(row.fields[1:])]) for row in body]
    width = max(len(header), 2) if len(header) >= layout.width else 2
    for row in body:
        if len(row.fields) > width:
            raise source.error(
                f"expected a node and its community, not {len(row.fields)} fields: quote labels "
                "that hold the delimiter, or add a header with 'node' and 'community'",
                row.line,
            )
    node, community = _columns(source, labels, header if len(header) == width else [], body)
    names = [from_cell(row.cell(community)) for row in body]
    return split_overlaps(source, column_labels(labels, body, node), names)


def split_overlaps(source: Source, nodes: list[str], names: list[str]) -> Assignments:
    """Take a cell such as `1 2` or `a;b` for two communities, and not for the name of a third."""
    alone = {name.strip(_BRACKETS) for name in names}
    several = {}
    for name in dict.fromkeys(names):
        listed = _LIST_MARKS.split(name.strip(_BRACKETS))
        if _NUMBERS.fullmatch(name):
            several[name] = name.split()
        elif len(listed) > 1 and alone.issuperset(listed):
            several[name] = listed
        elif len(words := name.split()) > 1 and alone.issuperset(words):
            # "North East" may well be a region beside "North" and "East".
            notice(
                f"{source.name}: {name!r} is read as one community, though each word is one too."
            )
    pairs = [
        (node, each or None)
        for node, name in zip(nodes, names, strict=True)
        for each in several.get(name, [name])
    ]
    return [node for node, _ in pairs], [name for _, name in pairs]


def _lists_communities(labels: Labels, body: list[Row]) -> bool:
    """Return whether some nodes are followed by several numbers, as the LFR benchmark writes."""
    widths = {len(row.fields) for row in body}
    return (
        2 in widths
        and max(widths) > 2
        and all(field.isdecimal() for row in body for field in row.fields[1:])
        and names_each_node_once(labels, column_labels(labels, body, 0))
    )


def _columns(source: Source, labels: Labels, header: list[str], body: list[Row]) -> tuple[int, int]:
    if not header:
        return 0, 1
    plain = list(map(plain_name, header))
    community = next((plain.index(name) for name in COMMUNITY_COLUMNS if name in plain), None)
    others = [at for at, name in enumerate(plain) if at != community and (name or len(plain) == 2)]
    node = best_column(labels, body, [at for at in others if plain[at] in NODE_COLUMNS] or others)
    if community is None and len(others) == 2:
        community = sum(others) - node
    if community is None:
        raise source.error("cannot tell which column holds the communities: call it 'community'")
    return node, community


def _first_assignment(labels: Labels, layout: Layout, table: list[Row]) -> int:
    """Return the place of the first row below any title and header."""
    for place, row in enumerate(table[:MOST_TITLE_ROWS]):
        plain = set(map(plain_name, row.fields))
        named = plain & NODE_COLUMNS and plain.intersection(COMMUNITY_COLUMNS)
        if named and not is_prose(layout, row.fields):
            return place + 1
    if table and table[0].fields == ["", "0"]:  # What pandas writes above a Series with no name.
        return 1
    start = next((at for at, row in enumerate(table) if _has_node(labels, row)), 0)
    # The nearest row above the first known node is a header, unless it reads like the rest.
    later = {field for row in table[start:] for field in row.fields[1:]}
    while start and _reads_like(table[start - 1], later):
        start -= 1
    below = len(table) - start
    return start if is_title(labels, start, below, entries=below) else 0


def _has_node(labels: Labels, row: Row) -> bool:
    return len(row.fields) > 1 and any(is_node(labels, field) for field in row.fields[:2])


def _reads_like(row: Row, communities: set[str]) -> bool:
    return len(row.fields) == 2 and (row.fields[1] in communities or is_number(row.fields[0]))
