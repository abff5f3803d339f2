"""Files that name a loaded graph's nodes. The graph itself settles what is a title or a header."""

import json
import re
from contextlib import suppress
from os import PathLike
from typing import Any

from netrift.graph.labels import Labels
from netrift.io.catalog import format_of
from netrift.io.records import plain_name
from netrift.io.source import Source, open_source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows
from netrift.io.text.layout import Layout, find_layout
from netrift.io.text.numbers import is_number
from netrift.io.write_table import as_cell

_NODE_COLUMNS = {"node", "nodes", "nodeid", "id", "label", "name", "vertex", "gene", "protein"}
_COMMUNITY_COLUMNS = (
    *("community", "communities", "communityid", "communitybefore", "modularityclass", "cluster"),
    *("clusterid", "group", "module", "partition", "membership", "class", "faction"),
)
_BLANK_OR_COMMENT = re.compile(r"""[\s,;]*|[#%]([\s#%].*)?""")
_MOST_TITLE_ROWS = 20


def read_node_file(labels: Labels, file: str | PathLike[str], option: str) -> list[str]:
    """Read a label a line, or the node column of a table, or what `--output` wrote."""
    source, delimiter = _open(file, option, "nodes")
    if isinstance(saved := _saved(source, "nodes"), list):
        return [str(each.get("node") if isinstance(each, dict) else each) for each in saved]
    # A whole line comes first, since a label may hold commas, spaces, quotes or a leading #.
    lines = [line.strip() for line in source.data.decode().split("\n")]
    nodes = labels.find_all(lines)
    whole = {at: text for at, text in enumerate(lines, 1) if text and nodes[at - 1] is not None}
    others = {
        at: _only_field(text)
        for at, text in enumerate(lines, 1)
        if at not in whole and not _BLANK_OR_COMMENT.fullmatch(text)
    }
    first = min(whole, default=len(lines))
    for line, text in list(others.items())[:_MOST_TITLE_ROWS]:
        if line > first or _is_node(labels, text):
            break
        if plain_name(text) in _NODE_COLUMNS:
            others = {at: below for at, below in others.items() if at > line}
            break
        if (column := _node_column(labels, source, delimiter, line)) is not None:
            return column
    return [*whole.values(), *(_label(labels, text) for text in others.values())]


def _node_column(
    labels: Labels, source: Source, delimiter: str | None, line: int
) -> list[str] | None:
    """Return the nodes of a table whose header is on this line, if it is."""
    layout = find_layout(source, delimiter)
    header = next((row.fields for row in layout.rows if row.line == line), [])
    columns = [at for at, name in enumerate(header) if plain_name(name) in _NODE_COLUMNS]
    if not columns or len(header) < 2 or _is_prose(layout, header):
        return None
    body = list(rows(layout.source, Dialect(layout.dialect.delimiter), line + 1))
    return _labels(labels, body, _best_column(labels, body, columns))


def _is_prose(layout: Layout, fields: list[str]) -> bool:
    """Return whether a row is a title that was split at its spaces, or not at all."""
    return len(fields) != layout.width and (len(fields) == 1 or layout.dialect.delimiter == BLANKS)


def _only_field(line: str) -> str:
    """Return a line without the quotes and trailing separators that a spreadsheet adds."""
    text = line.rstrip(",; \t")
    return text[1:-1].replace('""', '"').strip() if text[0] == text[-1] == '"' else text


def read_community_file(
    labels: Labels, file: str | PathLike[str], option: str
) -> tuple[list[str], list[Any]]:
    """Return each row's node and its community, which is None where the row gives none."""
    source, delimiter = _open(file, option, "communities")
    if isinstance(saved := _saved(source, "membership"), dict):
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
    names = [_unescaped("".join(row.fields[community : community + 1])) for row in body]
    return _labels(labels, body, node), [name or None for name in names]


def _open(file: str | PathLike[str], option: str, sheet: str) -> tuple[Source, str | None]:
    """Return the file as text, and its delimiter if that is known."""
    source = open_source(file, option)
    format = format_of(source.data, source.suffix)
    if format not in ("excel", "parquet"):
        return source.as_text(), None
    from netrift.io.formats.frames import parquet_as_text, sheet_as_text

    return sheet_as_text(source, (sheet,)) if format == "excel" else parquet_as_text(source), "\t"


def _saved(source: Source, key: str) -> Any:
    """Return the part of a JSON file that a netrift result keeps under `key`, or else all of it."""
    if format_of(source.data, source.suffix) == "json":
        with suppress(ValueError, RecursionError):
            document = json.loads(source.data)
            return document.get(key, document) if isinstance(document, dict) else document
    return None


def _columns(source: Source, labels: Labels, header: list[str], body: list[Row]) -> tuple[int, int]:
    if not header:
        return 0, 1
    plain = list(map(plain_name, header))
    community = next((plain.index(name) for name in _COMMUNITY_COLUMNS if name in plain), None)
    others = [at for at, name in enumerate(plain) if at != community and (name or len(plain) == 2)]
    node = _best_column(labels, body, [at for at in others if plain[at] in _NODE_COLUMNS] or others)
    if community is None and len(others) == 2:
        community = sum(others) - node
    if community is None:
        raise source.error("cannot tell which column holds the communities: call it 'community'")
    return node, community


def _best_column(labels: Labels, body: list[Row], columns: list[int]) -> int:
    """Return the first column that names the most nodes: Gephi exports both Id and Label."""

    def known(column: int) -> int:
        return len(set(labels.find_all(_labels(labels, body, column))) - {None})

    return columns[0] if len(columns) == 1 else max(columns, key=known, default=0)


def _labels(labels: Labels, body: list[Row], column: int) -> list[str]:
    texts = ["".join(row.fields[column : column + 1]) for row in body]
    return [_label(labels, text) for text in texts] if None in labels.find_all(texts) else texts


def _label(labels: Labels, text: str) -> str:
    plain = _unescaped(text)
    return plain if plain != text and labels.find(plain) is not None else text


def _unescaped(text: str) -> str:
    """Take off the apostrophe that `--output` puts before what a spreadsheet would run."""
    return text[1:] if text.startswith("'") and as_cell(text[1:]) == text else text


def _is_node(labels: Labels, text: str) -> bool:
    return labels.find(_label(labels, text)) is not None


def _first_assignment(labels: Labels, layout: Layout, table: list[Row]) -> int:
    """Return the place of the first row below any title and header."""
    for place, row in enumerate(table[:_MOST_TITLE_ROWS]):
        plain = set(map(plain_name, row.fields))
        named = plain & _NODE_COLUMNS and plain.intersection(_COMMUNITY_COLUMNS)
        if named and not _is_prose(layout, row.fields):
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
    return len(row.fields) > 1 and any(_is_node(labels, field) for field in row.fields[:2])


def _reads_like(row: Row, communities: set[str]) -> bool:
    return len(row.fields) == 2 and (row.fields[1] in communities or is_number(row.fields[0]))
