"""Matrix Market. SciPy's reader rejects the loose headers that Network Repository's files have."""

import re
from dataclasses import replace

import numpy as np

from netrift.graph.labels import Labels
from netrift.io.formats.numbered import check_count, counting_labels, counts_in, node_of
from netrift.io.limits import check_claim, check_size
from netrift.io.matrices import matrix_records, not_square
from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan, line_of, read_edges
from netrift.io.text.fields import BLANKS, Dialect, blocks
from netrift.io.text.layout import Layout, find_layout
from netrift.io.text.numbers import parse_weights

_DIALECT = Dialect(BLANKS, marks_are_comments=True)


def read(source: Source, choices: Choices) -> Records:
    weighted = choices.own_weights(source.name)
    layout = replace(find_layout(source, BLANKS), dialect=_DIALECT)
    layout = replace(layout, rows=[r for r in layout.rows if not r.fields[0].startswith("%")])
    words = source.data.lstrip()[:200].partition(b"\n")[0].lower().split()
    if b"complex" in words or not layout.rows:
        raise source.error("expected a matrix of real numbers, with its size: export it again", 1)
    dense, general = b"array" in words, not {b"symmetric", b"skew-symmetric"} & set(words)
    sizes, line, first_line = _sizes(layout, 2 if dense else 3)
    if sizes[0] != sizes[1]:
        raise not_square(source.place(line), sizes[0], sizes[1], "list a two-mode network as edges")
    nodes = sizes[0]
    check_claim(source.place(line), nodes, len(source.data))
    if dense:
        return _read_dense(source, nodes, first_line, general, weighted)
    check_size(source.place(line), nodes, sizes[2])
    valued = b"pattern" not in words and len(layout.rows[-1].fields) > 2
    plan = Plan(_DIALECT, first_line, 0, 1, 2 if valued and weighted else None, 3)
    listed = read_edges(source, plan, choices.signed)
    check_count(source, "entries", sizes[2], len(listed.sources))
    places = _places(source, plan, listed, nodes)
    rows, columns = places[listed.sources], places[listed.targets]
    values = np.ones(len(rows)) if listed.weights is None else listed.weights
    return matrix_records(counting_labels(nodes), rows, columns, values, weighted)


def _sizes(layout: Layout, count: int) -> tuple[list[int], int, int]:
    """Return the sizes, their line and the line where the entries begin."""
    first = layout.rows[0]
    commented = layout.comments[-1].lstrip("% ").split() if layout.comments else []
    if re.fullmatch(r"(\d+) \1 \d+", " ".join(commented)) and first.fields != commented:
        return (
            counts_in(layout.source, commented, first.line - 1, "sizes"),
            first.line - 1,
            first.line,
        )
    fields = first.fields if len(first.fields) == count else []
    expected = "the numbers of rows, columns" + " and entries" * (count == 3)
    return counts_in(layout.source, fields, first.line, expected), first.line, first.line + 1


def _places(source: Source, plan: Plan, listed: Records, nodes: int) -> np.ndarray:
    labels = listed.labels
    texts = labels.texts() if isinstance(labels, Labels) else list(map(str, labels))
    for at, text in enumerate(texts):
        if not (text.isdecimal() and len(text) < 19 and 1 <= int(text) <= nodes):
            node_of(source, text, nodes, line_of(source, plan, listed.first_edge_of(at)))  # Raises.
    return np.array(list(map(int, texts)), np.int64) - 1


def _read_dense(
    source: Source, nodes: int, first_line: int, general: bool, weighted: bool
) -> Records:
    """Values go down each column; a symmetric matrix has only those from the diagonal down."""
    plan = Plan(_DIALECT, first_line, 0, 0, 0, 1)
    parts = [block.joined(block.firsts[:-1]) for block in blocks(source, _DIALECT, first_line)]
    values = parse_weights(
        parts, BLANKS, lambda at: source.place(line_of(source, plan, at)), not weighted
    )
    check_count(source, "values", nodes**2 if general else nodes * (nodes + 1) // 2, len(values))
    columns, rows = np.divmod(np.arange(nodes**2), nodes) if general else np.triu_indices(nodes)
    return matrix_records(counting_labels(nodes), rows, columns, values, weighted)
