"""Reading the edges of delimited text, once its columns are known."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from netrift.io.records import Records
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Block, Dialect, blocks
from netrift.io.text.numbers import parse_weights
from netrift.io.text.vocabulary import Vocabulary
from netrift.runtime.arrays import Indices


class Plan(NamedTuple):
    """Where the edges are. Columns count from 0."""

    dialect: Dialect
    first_line: int
    source: int
    target: int
    weight: int | None
    widest: int | None  # A wider row means that a label holds the delimiter.


def read_edges(source: Source, plan: Plan, signed: bool) -> Records:
    vocabulary = Vocabulary(source)
    sources, targets, weight_texts = [], [], []
    for block in blocks(source, plan.dialect, plan.first_line):
        _check_widths(source, plan, block)
        sources.append(vocabulary.encode(block, _nodes(source, block, plan.source)))
        targets.append(vocabulary.encode(block, _nodes(source, block, plan.target)))
        if plan.weight is not None:
            weight_texts.append(block.joined(block.firsts[:-1] + np.uint32(plan.weight)))
    labels, ends = vocabulary.decode(sources, targets)
    weights = None
    if plan.weight is not None:
        weights = parse_weights(
            weight_texts,
            plan.dialect.delimiter,
            lambda row: source.place(line_of(source, plan, row)),
            signed,
        )
    return Records(labels, ends[0], ends[1], weights)


def line_of(source: Source, plan: Plan, edge: int) -> int:
    """Find an edge's line by reading again, which spares keeping a line for every edge."""
    return next(islice(_lines(source, plan), edge, None))


def _lines(source: Source, plan: Plan) -> Iterator[int]:
    for block in blocks(source, plan.dialect, plan.first_line):
        yield from block.lines.tolist()


def _check_widths(source: Source, plan: Plan, block: Block) -> None:
    widths, needed = block.widths, max(plan.source, plan.target, plan.weight or 0) + 1
    widest = plan.widest or widths.max()
    if widths.min() >= needed and widths.max() <= widest:
        return
    row = ((widths < needed) | (widths > widest)).argmax()
    width, line = int(widths[row]), int(block.lines[row])
    if width > widest:
        holder = "a space" if plan.dialect.delimiter == BLANKS else repr(plan.dialect.delimiter)
        fault = f"the row has {width} fields, not {widest}"
        remedy = f"make the rows alike, and put quotes around any label that holds {holder}"
    elif width > max(plan.source, plan.target):
        fault, remedy = "the weight is missing", "add it"
    else:
        fault = f"the row has {width} of the {needed} fields that an edge needs"
        remedy = "complete it or remove it" if widths.max() > 1 else "give the right --delimiter"
    firsts = [each.fields[0] for each in block.rows()]
    if len(set(firsts)) == len(firsts) and widths.min() < widths.max():
        remedy += ", or pass --format adjlist if each row is a node and then its neighbours"
    raise source.error(f"{fault}: {remedy}", line)


def _nodes(source: Source, block: Block, column: int) -> Indices:
    fields = block.firsts[:-1] + np.uint32(column)
    empty = block.text.take(block.starts.take(fields)) == 0
    if empty.any():
        line = int(block.lines[empty.argmax()])
        raise source.error(
            f"the node in column {column + 1} is empty: fill it in or remove the row", line
        )
    return fields
