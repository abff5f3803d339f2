"""Turning what a user passes as a graph into a Graph."""

import os
import re
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypedDict

import numpy as np

from netrift.errors import NetriftError, choose, suggestion
from netrift.graph.adjacency import adjacency_of
from netrift.graph.graph import Graph, Origin
from netrift.graph.labels import Labels
from netrift.io.catalog import BINARY_FORMATS, FORMATS, format_of
from netrift.io.datasets import DATASETS, fetch_dataset
from netrift.io.formats.xml import declared_encoding
from netrift.io.objects import read_object
from netrift.io.records import Choices, Records, assemble
from netrift.io.source import open_source


class ReadOptions(TypedDict, total=False):
    """The keyword arguments of `load`, which every public function passes on to it."""

    format: str | None
    source: str | None
    target: str | None
    weight: str | None
    unweighted: bool
    encoding: str | None


def load(
    graph: Any,
    *,
    format: str | None = None,
    source: str | None = None,
    target: str | None = None,
    weight: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
) -> Graph:
    """Return a network as an undirected simple Graph.

    `graph` is a path, "-" for standard input, a dataset's name, a networkx, igraph or NetworKit
    graph, a SciPy or NumPy matrix, a pandas or Polars frame of edges, or a list of pairs.
    A file's format is judged from its content and name, unless `format` gives it. `source`,
    `target` and `weight` name columns, or number them from 1. Text is Unicode unless `encoding`
    says otherwise. Anything that cannot be read with confidence raises NetriftError.

    >>> load([("a", "b", 2.5), ("b", "c", 1), ("b", "a", 1)])
    <Graph edge list: 3 nodes, 2 edges, weighted by weight (1 repeated or reverse edge merged)>
    """
    if weight is not None and unweighted:
        raise NetriftError("--weight and --unweighted contradict each other: give one")
    choices = Choices(source, target, weight, bool(unweighted))
    if isinstance(graph, str | os.PathLike):
        file = _locate(graph)
        if file is not None:
            return assemble(*_read_file(file, format, encoding, choices))
        graph = _karate()
    if format is not None or encoding is not None:
        raise NetriftError("--format and --encoding apply only to a file")
    if isinstance(graph, Graph):
        return _reread(graph, choices)
    name, records = read_object(graph, choices)
    return assemble(records, Origin(name))


def _locate(name: str | os.PathLike[str]) -> str | os.PathLike[str] | None:
    """Return the file to read, or None for the dataset that needs none."""
    if not isinstance(name, str) or name == "-":
        return name
    # A folder that happens to be called like a dataset does not hide it.
    is_dataset = name.casefold() in ("karate", *DATASETS)
    if os.path.lexists(name) and not (is_dataset and Path(name).is_dir()):
        return name
    if is_dataset:
        return None if name.casefold() == "karate" else fetch_dataset(name.casefold())
    if re.match(r"\w+://", name):
        raise NetriftError(f"{name} is an address: download it, and give the file")
    hint = suggestion(name, ["karate", *DATASETS])
    raise NetriftError(f"there is no file or dataset called {name!r}{hint}")


def _read_file(
    file: str | os.PathLike[str], format: str | None, encoding: str | None, choices: Choices
) -> tuple[Records, Origin]:
    """A function of its own, so that the file's bytes are freed before the graph is built."""
    if format is not None:
        choose("--format", format, FORMATS)
    source = open_source(file)
    if not source.data or source.data.isspace():
        raise source.error("the file is empty")
    if (format or format_of(source.data, source.suffix)) not in BINARY_FORMATS:
        source = source.as_text(encoding or declared_encoding(source))
    elif encoding is not None:
        raise source.error("--encoding applies only to text")
    format = format or format_of(source.data, source.suffix)
    if not FORMATS[format].has_columns:
        choices.refuse_columns(source.name)
    records = resolve_name(FORMATS[format].reader)(source, choices)
    if file == "-":
        return records, Origin(source.name, None, format)
    return records, Origin(Path(file).name, Path(file).absolute(), format)


def _karate() -> Graph:
    import igraph

    sources, targets = np.array(igraph.Graph.Famous("Zachary").get_edgelist()).T
    return assemble(Records(Labels(np.arange(34), True), sources, targets), Origin("karate"))


def _reread(graph: Graph, choices: Choices) -> Graph:
    choices.refuse_columns(graph.origin.name)
    if choices.weight not in (None, graph.origin.weight):
        raise NetriftError(
            f"{graph.origin.name}: --weight has no effect on a graph that is already loaded"
        )
    if not (choices.unweighted and graph.weighted):
        return graph
    return replace(
        graph,
        adjacency=adjacency_of(graph.adjacency.offsets, graph.adjacency.neighbours, None),
        weight_scale=1.0,
        origin=replace(graph.origin, weight=None),
    )
