"""Turning what a user passes as a graph into a Graph."""

import os
import re
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
lazy import igraph

from netrift.errors import NetriftError, suggestion
from netrift.graph.adjacency import adjacency_of
from netrift.graph.build import build_graph
from netrift.graph.graph import Graph, Origin
from netrift.graph.labels import Labels
from netrift.io.assembly import assemble
from netrift.io.catalog import BINARY_FORMATS, DELIMITED_FORMATS, FORMATS, format_of
from netrift.io.datasets import DATASETS, fetch_dataset
from netrift.io.formats.xml import declared_encoding
from netrift.io.joining import join_edges
from netrift.io.objects import read_object
from netrift.io.opening import open_source
from netrift.io.options import ReadOptions
from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.thresholds import parse_thresholds
lazy from netrift.io.node_table import add_node_table

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
_COLLECTION_FORMATS = ("npz", "mat", "dl")  # Where --weight chooses one of several matrices.
_TABLE_FORMATS = ("edgelist", "csv", "tsv", "matrix", "two-mode", "excel")  # Those with headers.


def read_graph(options: ReadOptions) -> Graph:
    graph, nodes, encoding = options.graph, options.nodes, options.encoding
    thresholds = parse_thresholds(options.negative, options.min_weight, options.density)
    # With a threshold, the weights first choose the edges, and only then are ignored.
    skip_weights = bool(options.unweighted) and thresholds.option is None
    if options.header not in (None, True, False):
        raise NetriftError(f"--header must be True or False, not {options.header!r}")
    columns = (options.source, options.target, options.weight)
    source, target, weight = (None if it is None else str(it) for it in columns)
    choices = Choices(
        source,
        target,
        weight,
        skip_weights,
        signed=options.negative is not None,
        delimiter=None if options.delimiter is None else _delimiter(options.delimiter),
        header=options.header,
        format=options.format,
    )
    more = _as_list(options.add_edges)
    if isinstance(graph, Graph) and not more and nodes is None and thresholds.option is None:
        return _reread(graph, choices, encoding)
    records, origin = _read(graph, choices, encoding)
    for each in more:
        added, added_origin = _read(each, choices, encoding)
        if added_origin.path in origin.paths:
            raise NetriftError(f"--add-edges {each}: this file is given twice")
        records = join_edges(records, added, f"--add-edges {added_origin.name}")
        origin = replace(origin, added=(*origin.added, added_origin))
    if nodes is not None:
        records = add_node_table(records, nodes, encoding)
        if isinstance(nodes, str | os.PathLike):
            origin = replace(origin, node_table=Path(nodes).absolute())
    return assemble(records, origin, thresholds, bool(options.unweighted))


def _delimiter(given: object) -> str:
    delimiter = _DELIMITER_NAMES.get(str(given).lower(), str(given))
    if not re.fullmatch(r"[\x01-\x7f]", delimiter) or re.match(r'[\r\n"a-zA-Z0-9]', delimiter):
        raise NetriftError(
            f"--delimiter must be one punctuation mark, or tab or space, not {given!r}"
        )
    return delimiter


def _as_list(add_edges: Any) -> list[Any]:
    """Tell a list of files or frames from one list of pairs."""
    if add_edges is None:
        return []
    if not isinstance(add_edges, list | tuple):
        return [add_edges]
    is_pairs = any(isinstance(it, list | tuple) and it and np.isscalar(it[0]) for it in add_edges)
    return [add_edges] if is_pairs else list(add_edges)


def _read(graph: Any, choices: Choices, encoding: str | None) -> tuple[Records, Origin]:
    if isinstance(graph, str | os.PathLike):
        file = _locate(graph)
        if file is not None:
            return _read_file(file, choices, encoding)
        graph = _karate()
    if isinstance(graph, Graph):
        graph = _reread(graph, choices, encoding)
        return _records_of(graph), graph.origin
    _check_object_options(choices, encoding)
    name, records = read_object(graph, choices)
    return records, Origin(name, columns=records.columns)


def _locate(name: str | os.PathLike[str]) -> str | os.PathLike[str] | None:
    """Return the file to read, or None for the dataset that needs none."""
    if not isinstance(name, str) or name == "-":
        return name
    # A folder that happens to be called like a dataset does not hide it.
    is_dataset = name.casefold() in ("karate", *DATASETS)
    if os.path.lexists(name) and not (is_dataset and Path(name).is_dir()):
        return name
    if is_dataset:
        if name.casefold() == "karate":
            return None
        return fetch_dataset(name.casefold(), lambda file: read_graph(ReadOptions(file)))
    if re.match(r"\w+://", name):
        raise NetriftError(f"{name} is an address: download it, and give the file")
    hint = suggestion(name, ["karate", *DATASETS])
    raise NetriftError(f"there is no file or dataset called {name!r}{hint}")


def _read_file(
    file: str | os.PathLike[str], choices: Choices, encoding: str | None
) -> tuple[Records, Origin]:
    """A function of its own, so that the file's bytes are freed before the graph is built."""
    source = open_source(file)
    if not source.data or source.data.isspace():
        raise source.error("the file is empty")
    if (choices.format or format_of(source.data, source.suffix)) not in BINARY_FORMATS:
        source = source.as_text(encoding or declared_encoding(source))
    elif encoding is not None:
        raise source.error("--encoding applies only to text")
    format = choices.format or format_of(source.data, source.suffix)
    _check_options(source, format, choices)
    records = resolve_name(FORMATS[format].reader)(source, choices)
    name, path = (source.name, None) if file == "-" else (Path(file).name, Path(file).absolute())
    return records, Origin(name, path, records.format or format, columns=records.columns)


def _check_options(source: Source, format: str, choices: Choices) -> None:
    if format not in _COLLECTION_FORMATS:
        _refuse_contradiction(choices)
    if not FORMATS[format].has_columns:
        choices.refuse_columns(source.name)
    if choices.delimiter is not None and format not in DELIMITED_FORMATS:
        raise source.error(f"--delimiter does not apply to the format {format}")
    if choices.header is not None and format not in _TABLE_FORMATS:
        raise source.error(f"--header and --no-header do not apply to the format {format}")


def _refuse_contradiction(choices: Choices) -> None:
    if choices.weight is not None and choices.unweighted:
        raise NetriftError("--weight and --unweighted contradict each other: give one")


def _check_object_options(choices: Choices, encoding: str | None) -> None:
    _refuse_contradiction(choices)
    given = {"encoding": encoding, "delimiter": choices.delimiter, "header": choices.header}
    for option, value in given.items():
        if value is not None:
            raise NetriftError(f"--{option} applies only to a file")


def _karate() -> Graph:
    sources, targets = np.array(igraph.Graph.Famous("Zachary").get_edgelist()).T
    return build_graph(Labels(np.arange(34), True), sources, targets, None, Origin("karate"))


def _records_of(graph: Graph) -> Records:
    sources, targets, weights = graph.edges()
    weights = None if weights is None else weights * graph.weight_scale
    origin = graph.origin
    return Records(
        graph.labels, sources, targets, weights, origin.weight, origin.directed, graph.attributes
    )


def _reread(graph: Graph, choices: Choices, encoding: str | None) -> Graph:
    _check_object_options(choices, encoding)
    if choices.format is not None:
        raise NetriftError("--format applies only to a file")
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
