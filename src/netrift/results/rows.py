"""The tables of results, and their conversion to data frames."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar

lazy import pandas
lazy import polars

from netrift.errors import choose
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Indices


class Rows(list[dict[str, Any]]):
    """A table: a list with a dict for each row."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), names: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self._names = tuple(names)  # The columns that it has even if it is empty.

    @classmethod
    def of_columns(cls, columns: Mapping[str, Sequence[Any]]) -> Rows:
        rows = zip(*columns.values(), strict=True)
        return cls(dict(zip(columns, row, strict=True)) for row in rows)

    @property
    def columns(self) -> dict[str, list[Any]]:
        names = dict.fromkeys(chain(self._names, *self))
        return {name: [row.get(name) for row in self] for name in names}

    def to_pandas(self) -> Any:
        """Return a pandas DataFrame. This needs pandas."""
        return pandas.DataFrame(self.columns)

    def to_polars(self) -> Any:
        """Return a Polars DataFrame. A column that mixes numbers and text becomes text."""
        return polars.DataFrame(self.columns, strict=False)


class Tabular:
    """A result with tables."""

    TABLES: ClassVar[tuple[str, ...]] = ("table",)  # Their attributes, the main one first.

    def to_pandas(self, table: str | None = None) -> Any:
        """Return the main table, or the one of this name, as a pandas DataFrame."""
        return self._rows(table).to_pandas()

    def to_polars(self, table: str | None = None) -> Any:
        """Return the main table, or the one of this name, as a Polars DataFrame."""
        return self._rows(table).to_polars()

    def _rows(self, table: str | None) -> Rows:
        name = choose("table", table or self.TABLES[0], {each: each for each in self.TABLES})
        rows: Rows = getattr(self, name)
        return rows


def node_columns(graph: Graph, nodes: Indices | None = None) -> dict[str, list[Any]]:
    """Return the columns that say who these nodes, or all, are: with names if there are any."""
    columns = {"node": graph.labels.take(nodes)}
    if graph.names:
        columns["name"] = list(graph.names) if nodes is None else [graph.names[it] for it in nodes]
    return columns


def labels_as_text(row: dict[str, Any]) -> dict[str, Any]:
    """Return a row as JSON has it."""
    labels = (key for key in ("node", "community", "to") if row.get(key) is not None)
    return row | {key: str(row[key]) for key in labels}
