"""Files that name a loaded graph's nodes. The graph itself settles what is a title or a header."""

import json
from contextlib import suppress
from os import PathLike
from typing import Any

from netrift.graph.labels import Labels
from netrift.io.catalog import format_of
from netrift.io.records import plain_name
from netrift.io.source import Source, open_source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows
from netrift.io.text.layout import find_layout
from netrift.io.text.numbers import is_number
from netrift.io.write_table import as_cell

_NODE_COLUMNS = {"node", "nodes", "nodeid", "id", "label", "name", "vertex", "gene", "protein"}
_COMMUNITY_COLUMNS = (
    *("community", "communities", "communityid", "communitybefore", "modularityclass", "cluster"),
    *("clusterid", "group", "module", "partition", "membership", "class", "faction"),
)
_MOST_TITLE_ROWS = 20


def read_node_file(labels: Labels, file: str | PathLike[str], option: str) -> list[str]:
    """Read a label a line, or the node column of a table, or what `--output` wrote."""
    source, delimiter = _open(file, option, "nodes")
    if isinstance(saved := _saved(source, "nodes"), list):
        return [str(each.get("node") if isinstance(each, dict) else each) for each in saved]
    # A whole line comes first, since a label may hold commas, spaces, quotes or a leading #.
    lines = [line.strip() for line in source.data.decode().split("\n")]
    known = [node is not None for node in labels.find_all(lines)]
    others = {at for at, text in enumerate(lines, 1) if text and not known[at - 1]}
    whole = [text for text, found in zip(lines, known, strict=True) if found and text]
    if not any(lines[at - 1][:2].strip() not in ("#", "%") for at in others):
        return whole
    layout = find_layout(source, delimiter)
    table = [row for row in rows(layout.source, layout.dialect) if row.line in others]
    first = min((at for at, found in enumerate(known, 1) if found), default=len(lines))
    for place, row in enumerate(table[:_MOST_TITLE_ROWS]):
        columns = [at for at, name in enumerate(row.fields) if plain_name(name) in _NODE_COLUMNS]
        titled = not any(_is_node(labels, above.fields[0]) for above in table[:place])
        prose = layout.dialect.delimiter == BLANKS and len(row.fields) > layout.width
        if columns and titled and row.line < first and not prose:
            body = table[place + 1 :]
            return whole + _labels(labels, body, _best_column(labels, body, columns))
    single = [Row(at, fields if len(fields) == 1 else [lines[at - 1]]) for at, fields in table]
    return whole + _labels(labels, single, 0)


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
    start = next((at for at, row in enumerate(table) if _has_node(labels, row)), 0)
    # The nearest row above the first known node is a header, unless it reads like the rest.
    later = {field for row in table[start:] for field in row.fields[1:]}
    while start and _reads_like(table[start - 1], later):
        start -= 1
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
    return [
        _unescaped(text) if text.startswith("'") and labels.find(text) is None else text
        for text in texts
    ]


def _unescaped(text: str) -> str:
    """Take off the apostrophe that `--output` puts before what a spreadsheet would run."""
    return text[1:] if text.startswith("'") and as_cell(text[1:]) == text else text


def _is_node(labels: Labels, text: str) -> bool:
    return labels.find(text) is not None or labels.find(_unescaped(text)) is not None


def _has_node(labels: Labels, row: Row) -> bool:
    named = any(plain_name(field) in _COMMUNITY_COLUMNS for field in row.fields)
    if named and any(plain_name(field) in _NODE_COLUMNS for field in row.fields):
        return False
    return len(row.fields) > 1 and any(_is_node(labels, field) for field in row.fields[:2])


def _reads_like(row: Row, communities: set[str]) -> bool:
    return len(row.fields) == 2 and (row.fields[1] in communities or is_number(row.fields[0]))
