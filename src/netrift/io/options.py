"""The options for reading a network."""

from dataclasses import field
from typing import Annotated, Any

from netrift.io.catalog import FORMATS
from netrift.options import Option, Options

Column = str | int | None
NEGATIVE = frozendict.fromkeys(("drop", "abs"))


class ReadOptions(Options, group="Reading the network"):
    graph: Annotated[
        Any,
        Option("GRAPH", "A file, - for standard input, or a dataset such as karate.", role="input"),
    ] = field(kw_only=False)
    format: Annotated[str | None, Option("NAME", "If it is misjudged: {choices}.", FORMATS)] = None
    source: Annotated[Column, Option("COLUMN", "The column of each edge's first node.")] = None
    target: Annotated[Column, Option("COLUMN", "The column of each edge's second node.")] = None
    weight: Annotated[Column, Option("COLUMN", "The column or attribute of tie strengths.")] = None
    unweighted: Annotated[bool, Option("", "Ignore any weights.")] = False
    encoding: Annotated[str | None, Option("NAME", "The file's encoding, if not Unicode.")] = None
    delimiter: Annotated[str | None, Option("C", "Between fields: a mark, tab or space.")] = None
    header: Annotated[bool | None, Option("", "Whether the first row names the columns.")] = None
    nodes: Annotated[Any, Option("FILE", "A table of node ids and attributes.", role="input")] = (
        None
    )
    add_edges: Annotated[Any, Option("FILE", "More edges.", repeatable=True, role="input")] = None
    negative: Annotated[str | None, Option("drop|abs", "For negative weights.", NEGATIVE)] = None
    min_weight: Annotated[float | None, Option("W", "Keep edges of at least this weight.")] = None
    density: Annotated[
        str | float | None, Option("N%", "Keep the strongest edges: this share of all pairs.")
    ] = None
