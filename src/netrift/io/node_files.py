"""What lists of nodes and tables of communities share: opening them, and finding their nodes."""

import json
import unicodedata
from contextlib import suppress
from typing import Any

from netrift.graph.labels import Labels
from netrift.io.catalog import format_of
from netrift.io.source import Source
from netrift.io.spelling import respelled
from netrift.io.text.fields import BLANKS, Row
from netrift.io.text.layout import Layout
from netrift.io.write_table import from_cell
lazy from netrift.io.formats.binary_tables import parquet_as_text, sheet_as_text

NODE_COLUMNS = {"node", "nodes", "nodeid", "id", "label", "name", "vertex", "gene", "protein"}
# Of several in one table, the one that comes first here holds the communities.
COMMUNITY_COLUMNS = (
    *("community", "communities", "communityid", "communitybefore", "modularityclass", "cluster"),
    *("clusterid", "group", "module", "partition", "membership", "class", "faction"),
)

type Assignments = tuple[list[str], list[Any]]  # Nodes, and the community of each or None.


def is_prose(layout: Layout, fields: list[str]) -> bool:
    """Return whether a row is a title that was split at its spaces, or not at all."""
    return len(fields) != layout.width and (len(fields) == 1 or layout.dialect.delimiter == BLANKS)


def as_table(source: Source, sheet: str, encoding: str | None = None) -> tuple[Source, str | None]:
    """Return an opened file as text, and its delimiter if that is known."""
    format = format_of(source.data, source.suffix)
    if format not in ("excel", "parquet"):
        return source.as_text(encoding), None
    return sheet_as_text(source, (sheet,)) if format == "excel" else parquet_as_text(source), "\t"


def saved_json(source: Source, key: str) -> Any:
    """Return the part of a JSON file that a netrift result keeps under `key`, or else all of it."""
    if format_of(source.data, source.suffix) == "json":
        with suppress(ValueError, RecursionError):
            document = json.loads(source.data)
            return document.get(key, document) if isinstance(document, dict) else document
    return None


def best_column(labels: Labels, body: list[Row], columns: list[int]) -> int:
    """Return the first column that names the most nodes: Gephi exports both Id and Label."""

    def known(column: int) -> int:
        return labels.count_found(column_labels(labels, body, column))

    return columns[0] if len(columns) == 1 else max(columns, key=known, default=0)


def column_labels(labels: Labels, body: list[Row], column: int) -> list[str]:
    texts = [row.cell(column) for row in body]
    return [label_of(labels, text) for text in texts] if None in labels.find_all(texts) else texts


def label_of(labels: Labels, text: str) -> str:
    """Return the label that a cell stands for, undoing what was done to show it safely."""
    plain = from_cell(text)
    if plain != text and labels.find(label := respelled(labels, plain)) is not None:
        return label
    return respelled(labels, text)


def json_label(labels: Labels, value: Any) -> str:
    """Return the label that a JSON value stands for. Its escapes may hide uncomposed accents."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    composed = unicodedata.normalize("NFC", text)
    return respelled(labels, composed if composed != text and labels.find(text) is None else text)


def is_node(labels: Labels, text: str) -> bool:
    return labels.find(label_of(labels, text)) is not None


def is_title(labels: Labels, above: int, below: int, entries: int) -> bool:
    """Return whether the rows `above` the first known node can be passed over as a title.

    If they outnumber the rows `below`, whose `entries` are too few for the graph, the file's labels
    mostly differ from the graph's. Reading those rows too gets the unknown nodes named.
    """
    return above <= below or entries >= len(labels)


def names_every_node(labels: Labels, texts: list[str]) -> bool:
    return labels.count_found(texts) == len(labels)


def names_each_node_once(labels: Labels, texts: list[str]) -> bool:
    return len(texts) == len(labels) and names_every_node(labels, texts)
