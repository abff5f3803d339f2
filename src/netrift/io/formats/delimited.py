"""Edge lists, CSV and TSV edge tables, and the adjacency matrices that are saved like them."""

import re
from dataclasses import replace

from netrift.io.columns import columns_meet, end_columns, is_position, weight_column
from netrift.io.formats import matrix
from netrift.io.formats.conventions import apply_comments, spell_out_dicts
from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.text.doubts import check_first_row, check_for_lost_rows, check_labels
from netrift.io.text.edges import Plan, read_edges
from netrift.io.text.fields import BLANKS, Row
from netrift.io.text.header import find_header
from netrift.io.text.layout import Layout, find_layout
from netrift.io.text.numbers import is_number


def read_table(source: Source, choices: Choices, delimiter: str | None = None) -> Records:
    """Read whichever of these the content shows it to be."""
    layout = find_layout(source, delimiter)
    if choices.source is None and choices.target is None and matrix.is_matrix(layout):
        return matrix.read(layout, choices)
    return _read(layout, choices, headerless=False)


def read_tsv(source: Source, choices: Choices) -> Records:
    return read_table(source, choices, "\t")


def read_edge_list(source: Source, choices: Choices) -> Records:
    return _read(find_layout(source), choices, headerless=True)


def read_matrix(source: Source, choices: Choices) -> Records:
    return matrix.read(find_layout(source), choices)


def _read(layout: Layout, choices: Choices, headerless: bool) -> Records:
    weight_name = None
    if layout.rows[0].fields[-1].endswith("}") and layout.dialect.delimiter == BLANKS:
        source, weight_name = spell_out_dicts(layout.source, choices)
        layout, headerless = find_layout(source, BLANKS), True
        choices = replace(choices, weight=None) if weight_name else choices
    header, body = find_header(layout, choices, headerless)
    source = layout.source
    if not body:
        raise source.error("there is a header but no edges")
    if header is None:
        plan = _plan_by_position(layout, body, choices)
    else:
        names = _column_names(header, body)
        plan = _plan_by_name(layout, names, body, choices)
        weight_name = None if plan.weight is None else names[plan.weight]
        source = _without_repeats(source, header) if header.line < body[0].line else source
    records = replace(
        read_edges(source, plan, choices.signed),
        weight=weight_name or f"column {(plan.weight or 0) + 1}",
        format={BLANKS: "edgelist", "\t": "tsv"}.get(layout.dialect.delimiter, "csv"),
    )
    check_labels(source, plan, records, headerless)
    check_for_lost_rows(source, plan)
    if not header and not headerless:
        check_first_row(layout, body, records)
    return apply_comments(layout, records, chosen_weight=choices.weight is not None)


def _column_names(header: Row, body: list[Row]) -> list[str]:
    """R writes row names with no column name above them."""
    extra = {len(row.fields) - len(header.fields) for row in body} == {1}
    numbered = [row.fields[0] for row in body] == [str(n + 1) for n in range(len(body))]
    return ["", *header.fields] if extra and numbered else header.fields


def _is_blank(source: Source, body: list[Row], column: int) -> bool:
    """Return whether a small table has a column with nothing at all in it."""
    whole = body[-1].line >= source.line_at(len(source.data.rstrip(b"\n\t ,;")))
    return not any(row.cell(column) for row in body) and whole


def _without_repeats(source: Source, header: Row) -> Source:
    """Blank the copies of the header that joining files leaves among the rows."""
    start = source.line_start(header.line)
    line = source.data[start : source.line_start(header.line + 1)]
    if source.data.find(b"\n" + line, start) < 0:
        return source
    return replace(source, data=re.sub(b"(?m)^" + re.escape(line), b"\n", source.data))


def _plan_by_name(layout: Layout, names: list[str], body: list[Row], choices: Choices) -> Plan:
    source = layout.source
    ends = end_columns(names, [row.fields for row in body], choices, source.name)
    weight = weight_column(names, choices, source.name)
    if choices.weight is None and weight is not None and _is_blank(source, body, weight):
        weight = None
    # pandas' numbers are no names, so a numeric third column is the weight, as with no header.
    unnamed = names == ["", "0", "1", "2"] and ends == (1, 2)
    if unnamed and weight is None and not choices.unweighted and _mostly_numbers(body, 3):
        weight = 3
    return Plan(layout.dialect, body[0].line, *ends, weight, len(names))


def _mostly_numbers(body: list[Row], column: int) -> bool:
    return 2 * sum(is_number(row.cell(column)) for row in body) >= len(body)


def _plan_by_position(layout: Layout, body: list[Row], choices: Choices) -> Plan:
    source, sample = layout.source, [row.fields for row in body]
    width = max(replace(layout, rows=body).width, 2)
    for option in ("source", "target", "weight"):
        if (value := getattr(choices, option)) is not None and not is_position(value):
            raise source.error(
                f"--{option} {value!r} was not found in any header: without one, give a column's "
                "number, from 1"
            )
    names = [str(place + 1) for place in range(width)]
    weight = weight_column(names, choices, source.name)
    placed = choices.source is not None or choices.target is not None
    ends = (0, 1)
    if placed:
        given = replace(choices, source=choices.source or "1", target=choices.target or "2")
        ends = end_columns(names, sample, given, source.name)
    numeric = [_mostly_numbers(body, column) for column in range(min(width, 3))]
    if width > 2 and not placed and not numeric[2]:
        spaced = layout.dialect.delimiter == BLANKS and not all(numeric[:2])
        elsewhere = columns_meet(sample, 0, 2) or columns_meet(sample, 1, 2)
        if spaced or (elsewhere and not columns_meet(sample)):
            raise source.error(
                f"cannot tell which of these {width} fields are the two nodes: quote labels that "
                "hold spaces, or number the columns, as in --source 1 --target 2, or pass "
                "--format sif",
                body[0].line,
            )
    if weight is None and width > 2 and numeric[2] and 2 not in ends and not choices.unweighted:
        weight = 2
    # Notes may follow two numbers. And unused weights may be given on only some rows.
    free = placed or (all(numeric[:2]) and width > 2 and not numeric[2])
    widest = max(width, 3) if all(numeric[:2]) and choices.unweighted else width
    return Plan(layout.dialect, body[0].line, *ends, weight, None if free else widest)
