"""Files that give each node of a loaded graph its community."""

from os import PathLike
from typing import Any

from netrift.graph.labels import Labels
from netrift.io.node_files import (
    NODE_COLUMNS,
    best_column,
    column_labels,
    is_node,
    is_prose,
    open_table,
    saved_json,
    unescaped,
)
from netrift.io.records import plain_name
from netrift.io.source import Source
from netrift.io.text.fields import Dialect, Row, rows
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout, find_layout
from netrift.io.text.numbers import is_number

_COMMUNITY_COLUMNS = (
    *("community", "communities", "communityid", "communitybefore", "modularityclass", "cluster"),
    *("clusterid", "group", "module", "partition", "membership", "class", "faction"),
)


def read_community_file(
    labels: Labels, file: str | PathLike[str], option: str
) -> tuple[list[str], list[Any]]:
    """Return each row's node and its community, which is None where the row gives none."""
    source, delimiter = open_table(file, option, "communities")
    if isinstance(saved := saved_json(source, "membership"), dict):
        return list(saved), [None if name is None else str(name) for name in saved.values()]
    layout = find_layout(source, delimiter)
    table = list(rows(layout.source, Dialect(layout.dialect.delimiter)))
    table = [row for row in table if row.fields[0][:1] not in ("#", "%") or _has_node(labels, row)]
    start = _first_assignment(labels, layout, table)
    header, body = (table[start - 1].fields if start else []), table[start:]
    width = max(len(header), 2) if len(header) >= layout.width else 2
    for row in body:
        if len(row.fields) > width:
            raise source.error(
                f"expected a node and its community, not {len(row.fields)} fields: quote labels "
                "that hold the delimiter, or add a header with 'node' and 'community'",
                row.line,
            )
    node, community = _columns(source, labels, header if len(header) == width else [], body)
    names = [unescaped(row.cell(community)) for row in body]
    return column_labels(labels, body, node), [name or None for name in names]


def _columns(source: Source, labels: Labels, header: list[str], body: list[Row]) -> tuple[int, int]:
    if not header:
        return 0, 1
    plain = list(map(plain_name, header))
    community = next((plain.index(name) for name in _COMMUNITY_COLUMNS if name in plain), None)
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
        named = plain & NODE_COLUMNS and plain.intersection(_COMMUNITY_COLUMNS)
        if named and not is_prose(layout, row.fields):
            return place + 1
    if table and table[0].fields == ["", "0"]:  # What pandas writes above a Series with no name.
        return 1
    start = next((at for at, row in enumerate(table) if _has_node(labels, row)), 0)
    # The nearest row above the first known node is a header, unless it reads like the rest.
    later = {field for row in table[start:] for field in row.fields[1:]}
    while start and _reads_like(table[start - 1], later):
        start -= 1
    return start


def _has_node(labels: Labels, row: Row) -> bool:
    return len(row.fields) > 1 and any(is_node(labels, field) for field in row.fields[:2])


def _reads_like(row: Row, communities: set[str]) -> bool:
    return len(row.fields) == 2 and (row.fields[1] in communities or is_number(row.fields[0]))
