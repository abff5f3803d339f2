"""Matrix Market. SciPy's reader rejects the loose headers that Network Repository's files have."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from netrift.io.formats.numbered import (
    arc_records,
    check_count,
    counting_labels,
    counts_in,
    numbered_edges,
)
from netrift.io.limits import check_claim, check_size
from netrift.io.matrices import not_square
from netrift.io.records import Choices, Records, check_weights
from netrift.io.source import Source
from netrift.io.text.edges import Plan, line_of
from netrift.io.text.fields import BLANKS, Dialect, Row, blocks, rows
from netrift.io.text.numbers import parse_weights

_DIALECT = Dialect(BLANKS, marks_are_comments=True)
_SIZES_IN_A_COMMENT = re.compile(r"%+\s*(\d+)\s+\1\s+\d+\s*")
_SAMPLED_ROWS = 100


def read(source: Source, choices: Choices) -> Records:
    weighted = choices.own_weights(source.name)
    signed = choices.signed or not weighted
    sample = list(islice(rows(source, _DIALECT), _SAMPLED_ROWS))
    words = source.data.lstrip()[:200].partition(b"\n")[0].lower().split()
    if b"complex" in words or not sample:
        raise source.error("expected a matrix of real numbers, with its size: export it again", 1)
    dense, skew = b"array" in words, b"skew-symmetric" in words
    general = not skew and not {b"symmetric", b"hermitian"} & set(words)
    line, fields = sample[0] if dense else _size_row(source, sample[0])
    expected = "the numbers of rows, columns" + ("" if dense else " and entries")
    sizes = counts_in(source, fields if len(fields) == (2 if dense else 3) else [], line, expected)
    if sizes[0] != sizes[1]:
        raise not_square(source.place(line), sizes[0], sizes[1], "list a two-mode network as edges")
    nodes = sizes[0]
    check_claim(source.place(line), nodes, len(source.data))
    if dense:
        plan = Plan(_DIALECT, line + 1, 0, 0, 0, 1)
        listed = _read_dense(source, plan, nodes, general, skew, signed)
    else:
        check_size(source.place(line), nodes, sizes[2])
        # Values are read even for --unweighted, because a stored zero is no edge.
        valued = b"pattern" not in words and len(sample[-1].fields) > 2
        plan = Plan(_DIALECT, line + 1, 0, 1, 2 if valued else None, 3)
        listed = numbered_edges(source, plan, nodes, signed)
        check_count(source, "entries", sizes[2], len(listed.sources))
    across, down = listed.sources, listed.targets
    values = np.ones(len(across)) if listed.weights is None else listed.weights
    if skew:  # Each stored cell stands also for its negative, across the diagonal.
        where = f"{source.name}, which is skew-symmetric"
        across, down = np.append(across, down), np.append(down, across)
        values = check_weights(np.append(values, -values), lambda _: where, signed)
    records = arc_records(listed.labels, across, down, values, weighted)
    return records if general or skew else replace(records, directed=False)


def _size_row(source: Source, first: Row) -> Row:
    """Network Repository puts the sizes in the last comment, and the first row is an entry."""
    above = source.data[: source.line_start(first.line)].decode().rstrip().rpartition("\n")[2]
    if not _SIZES_IN_A_COMMENT.fullmatch(above):
        return first
    commented = Row(first.line - 1, above.lstrip("%").split())
    if len(first.fields) != 3:
        return commented
    # Either could be the sizes, so see which of them counts the entries.
    count = sum(len(block.lines) for block in blocks(source, _DIALECT))
    if first.fields[2] == str(count - 1) and first.fields[0] == first.fields[1]:
        return first
    is_square = first.fields[0] == first.fields[1]
    return commented if commented.fields[2] == str(count) or not is_square else first


def _read_dense(
    source: Source, plan: Plan, nodes: int, general: bool, skew: bool, signed: bool
) -> Records:
    """Values go down each column: from the diagonal if symmetric, and from below it if skew."""
    parts = [block.joined(block.firsts[:-1]) for block in blocks(source, _DIALECT, plan.first_line)]
    values = parse_weights(
        parts, BLANKS, lambda at: source.place(line_of(source, plan, at)), signed
    )
    half = nodes * (nodes - 1) // 2 + (0 if skew else nodes)
    check_count(source, "values", nodes**2 if general else half, len(values))
    down, across = (
        np.divmod(np.arange(nodes**2), nodes) if general else np.triu_indices(nodes, int(skew))
    )
    return Records(counting_labels(nodes), across, down, values)
