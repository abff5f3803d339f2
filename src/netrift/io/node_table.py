"""A table of nodes beside the edges: their ids, and then names, positions and other attributes."""

import math
from collections import Counter
from os import PathLike
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.graph import counted
from netrift.graph.labels import Labels, list_some
from netrift.io.column_names import NODE_IDS, names_nodes, node_pairs
from netrift.io.joining import with_attributes, with_nodes
from netrift.io.labelled_matrices import is_row_numbering
from netrift.io.libraries import is_instance
from netrift.io.matrices import MATRIX_VALUES
from netrift.io.node_files import as_table, label_of
from netrift.io.opening import open_source
from netrift.io.records import Records, plain_name
from netrift.io.source import Source
from netrift.io.text.fields import Row, rows
from netrift.io.text.header import unmarked
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout, find_layout
from netrift.io.text.numbers import is_number, numbers_or_texts
from netrift.io.write_table import Columns
from netrift.runtime.progress import notice

_OPTION = "--nodes"


def add_node_table(records: Records, table: Any, encoding: str | None) -> Records:
    """Give the nodes the table's attributes. Those that only the table has are isolated."""
    labels = records.lookup()
    where, delimiter = _OPTION, None
    by_order = records.weight == MATRIX_VALUES and is_row_numbering(labels.texts())
    if isinstance(table, str | PathLike):
        where = f"{_OPTION} {table}"
        columns, delimiter = _read_file(table, labels, encoding, by_order)
    else:
        columns = _read_frame(table)
    id_column = _id_column(columns, labels)
    count = len(next(iter(columns.values()), ()))
    by_order = by_order and count == len(labels)
    if by_order and (id_column is None or labels.count_found(columns[id_column]) < count):
        notice(f"{where}: its rows are matched to the matrix's rows in their order.")
        ids = labels.take()
    elif id_column is None:
        raise NetriftError(
            f"{where}: no column holds the network's nodes, such as "
            f"{list_some(labels.texts(range(min(3, len(labels)))))}: add one with their ids"
        )
    else:
        ids = columns.pop(id_column)
    if node_pairs([*columns, id_column]) and len(set(map(str, ids))) < len(ids):
        raise NetriftError(f"{where}: this is a table of edges: pass it as --add-edges")
    if delimiter is not None:
        ids = [label_of(labels, it) if str(it).startswith("'") else it for it in ids]
        columns = {name: numbers_or_texts(texts, delimiter) for name, texts in columns.items()}
    _check_ids(ids, labels, where)
    columns = {
        name: values
        for name, values in columns.items()
        if plain_name(name) not in ("", "unnamed0") and any(it is not None for it in values)
    }
    return with_attributes(*with_nodes(records, ids), columns)


def _read_file(
    file: str | PathLike[str], labels: Labels, encoding: str | None, by_order: bool
) -> tuple[Columns, str]:
    source, delimiter = as_table(open_source(file, _OPTION), "nodes", encoding)
    layout = find_layout(source, delimiter)
    header = _header(layout, labels)
    if by_order and sum(1 for _ in rows(layout.source, layout.dialect)) == len(labels):
        header = None  # An atlas's list of labels: a row for each node, and no more.
    first_line = header.line + 1 if header else layout.rows[0].line
    body = list(rows(layout.source, layout.dialect, first_line))
    names = header.fields if header else [f"column {at + 1}" for at in range(layout.width)]
    names = ["label"] if names == ["column 1"] else names
    body = [row for row in body if row.fields != names]  # Joined files repeat their header.
    if body and all(len(row.fields) == len(names) + 1 for row in body):
        names = ["", *names]  # R gives its column of row names no name.
    _check_rows(source, names, body)
    columns = {name: [row.cell(at) or None for row in body] for at, name in enumerate(names)}
    return columns, layout.dialect.delimiter


def _header(layout: Layout, labels: Labels) -> Row | None:
    """Return the row that names the columns, below any title."""
    first = layout.rows[0]
    commented = layout.commented_header()
    has_node = any(node is not None for node in labels.find_all(first.fields[:1]))
    if has_node and not NODE_IDS.fullmatch(plain_name(first.fields[0])):
        return commented if commented and len(commented.fields) == layout.width else None
    # Rows end early where their last cells are empty, so a header may be wider than most.
    wide = (row for row in layout.rows[:MOST_TITLE_ROWS] if len(row.fields) >= layout.width)
    header = next(wide, first)
    above = [row for row in layout.rows if row.line < header.line]
    if above and len(above[-1].fields) == layout.width - 1 > 1:
        header = above[-1] if any(map(is_number, header.fields)) else header
    if header.fields[0] and is_number(header.fields[0]):
        return None
    return unmarked(header)


def _check_rows(source: Source, names: list[str], body: list[Row]) -> None:
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise source.error(f"two columns are called {twice[0]!r}: rename one")
    for row in body:
        if len(row.fields) > len(names):
            raise source.error(
                f"the row has {len(row.fields)} fields, not {len(names)}: put quotes around any "
                "text that holds the delimiter",
                row.line,
            )


def _read_frame(frame: Any) -> Columns:
    if is_instance(frame, "polars", "LazyFrame"):
        frame = frame.collect()
    if is_instance(frame, "polars", "DataFrame"):
        columns = frame.to_dict(as_series=False)
    elif is_instance(frame, "pandas", "DataFrame"):
        cells = frame.astype(object).where(frame.notna(), None)
        columns = {str(name): cells.iloc[:, at].tolist() for at, name in enumerate(frame.columns)}
        index = {str(frame.index.name or ""): frame.index.tolist()}
        # An index with no name may be only the rows' numbers, so the columns go before it.
        columns = index | columns if frame.index.name else columns | index
    else:
        raise NetriftError(
            f"{_OPTION} must be a file or a data frame, not a {type(frame).__name__}"
        )
    return {
        name: [None if isinstance(it, float) and math.isnan(it) else it for it in values]
        for name, values in columns.items()
    }


def _id_column(columns: Columns, labels: Labels) -> str | None:
    """Return the column that holds most of the network's nodes; of equals, one named as an id.

    Counts and positions match numbered nodes by chance, so a column that is neither first nor
    named as an id must hold every node.
    """
    unnamed = [name for name in columns if plain_name(name) in ("", "unnamed0")]
    named = [name for name in columns if name not in unnamed]
    ids = [name for name in named if NODE_IDS.fullmatch(plain_name(name)) or names_nodes(name)]
    best, most = None, 0
    for name in dict.fromkeys([*ids, *named[:1], *unnamed, *named]):
        found = labels.count_found(columns[name])
        if found == len(labels):
            return name
        if found > most and name in (*ids, *named[:1], *unnamed):
            best, most = name, found
    return best


def _check_ids(ids: list[Any], labels: Labels, where: str) -> None:
    if None in ids:
        raise NetriftError(
            f"{where}: row {ids.index(None) + 1} of the nodes has no id: give it one"
        )
    texts = list(map(str, ids))
    if twice := [text for text, count in Counter(texts).items() if count > 1]:
        raise NetriftError(f"{where}: more than one row has the id {list_some(twice)}: keep one")
    nodes = labels.find_all(ids)
    listed = set(nodes)
    unlisted = labels.texts(node for node in range(len(labels)) if node not in listed)
    if unlisted == ["0"] and set(texts) == set(map(str, range(1, len(labels) + 1))):
        raise NetriftError(
            f"{where}: the table counts its nodes from 1, and the network from 0: number them alike"
        )
    if new := [text for text, node in zip(texts, nodes, strict=True) if node is None]:
        notice(f"{where}: there is no edge at {counted(len(new), 'node')}: {list_some(new)}.")
    if unlisted:
        notice(
            f"{where}: there is no row for {counted(len(unlisted), 'node')}: {list_some(unlisted)}."
        )
