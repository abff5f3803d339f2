"""The tables and networks that `--output` writes, read back exactly.

Other files are tidied as they are read: padding is dropped and line endings are made alike. That
would turn a label which ends in a tab into another label, and perhaps into another node's.
"""

import csv
import io
from contextlib import suppress
from pkgutil import resolve_name

lazy import polars

from netrift.graph.labels import Labels
from netrift.io.catalog import FORMATS, format_of
from netrift.io.records import Choices
from netrift.io.source import Source
from netrift.io.spelling import exact_labels, respelled
from netrift.io.write_table import Columns, from_cell

_NETWORKS = ("graphml", "gexf")


def saved_network(labels: Labels, source: Source) -> Columns | None:
    """Return the nodes of a GraphML or GEXF file under "node", beside their attributes."""
    format = format_of(source.data, source.suffix)
    if format not in _NETWORKS:
        return None
    records = resolve_name(FORMATS[format].reader)(source.as_text(), Choices(unweighted=True))
    nodes, attributes = exact_labels(records.labels, records.attributes)
    return attributes | {"node": [respelled(labels, str(node)) for node in nodes]}


def saved_table(labels: Labels, source: Source) -> Columns | None:
    """Return the columns of a table in the form of `--output`, if all its rows are nodes."""
    is_parquet = format_of(source.data, source.suffix) == "parquet"
    columns = _parquet_columns(source, len(labels)) if is_parquet else _csv_columns(source)
    if "node" not in columns:
        return None
    nodes = [respelled(labels, str(node)) for node in columns["node"]]
    return None if None in labels.find_all(nodes) else columns | {"node": nodes}


def _csv_columns(source: Source) -> Columns:
    if b'"node",' in source.data.partition(b"\n")[0]:
        with suppress(ValueError, csv.Error):
            table = csv.reader(io.StringIO(source.data.decode("utf-8-sig"), newline=""))
            columns = zip(*table, strict=True)
            return {name: list(map(from_cell, cells)) for name, *cells in columns}
    return {}


def _parquet_columns(source: Source, most_rows: int) -> Columns:
    """A file that is damaged, or longer than any result, is left to the general reader."""
    with suppress(OSError, polars.exceptions.PolarsError, polars.exceptions.PanicException):
        frame = polars.scan_parquet(io.BytesIO(source.data)).head(most_rows + 1).collect()
        if frame.height <= most_rows:
            return frame.to_dict(as_series=False)
    return {}
