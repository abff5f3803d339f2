"""Files that list some of a loaded graph's nodes. The graph settles what is a title or a header."""

import re
from os import PathLike

from netrift.graph.labels import Labels
from netrift.io.node_files import (
    NODE_COLUMNS,
    as_table,
    best_column,
    column_labels,
    is_node,
    is_prose,
    json_label,
    label_of,
    saved_json,
)
from netrift.io.opening import open_source
from netrift.io.records import plain_name
from netrift.io.saved_results import saved_network, saved_table
from netrift.io.source import Source
from netrift.io.text.fields import Dialect, rows
from netrift.io.text.layout import MOST_TITLE_ROWS, find_layout

_BLANK_OR_COMMENT = re.compile(r"""[\s,;]*|[#%]([\s#%].*)?""")


def read_node_file(labels: Labels, file: str | PathLike[str], option: str) -> list[str]:
    """Read a label a line, or the node column of a table, or what `--output` wrote."""
    source = open_source(file, option)
    if network := saved_network(labels, source):
        if "removed" not in network:
            raise source.error("this is a network with no removed nodes: give a list of nodes")
        return [
            node for node, lost in zip(network["node"], network["removed"], strict=True) if lost
        ]
    if table := saved_table(labels, source):
        return table["node"]
    source, delimiter = as_table(source, "nodes")
    if isinstance(saved := saved_json(source, "nodes"), list):
        values = [each.get("node") if isinstance(each, dict) else each for each in saved]
        return [json_label(labels, value) for value in values]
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
    for line, text in list(others.items())[:MOST_TITLE_ROWS]:
        if line > first or is_node(labels, text):
            break
        if plain_name(text) in NODE_COLUMNS:
            others = {at: below for at, below in others.items() if at > line}
            break
        if (column := _node_column(labels, source, delimiter, line)) is not None:
            return column
    return [*whole.values(), *(label_of(labels, text) for text in others.values())]


def _node_column(
    labels: Labels, source: Source, delimiter: str | None, line: int
) -> list[str] | None:
    """Return the nodes of a table whose header is on this line, if it is."""
    layout = find_layout(source, delimiter)
    header = next((row.fields for row in layout.rows if row.line == line), [])
    columns = [at for at, name in enumerate(header) if plain_name(name) in NODE_COLUMNS]
    if not columns or len(header) < 2 or is_prose(layout, header):
        return None
    body = list(rows(layout.source, Dialect(layout.dialect.delimiter), line + 1))
    return column_labels(labels, body, best_column(labels, body, columns))


def _only_field(line: str) -> str:
    """Return a line without the quotes and trailing separators that a spreadsheet adds."""
    text = line.rstrip(",; \t")
    return text[1:-1].replace('""', '"').strip() if text[0] == text[-1] == '"' else text
