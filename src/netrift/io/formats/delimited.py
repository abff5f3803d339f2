"""Edge lists, CSV and TSV edge tables, and the adjacency matrices that are saved like them."""

import re
from dataclasses import replace

from netrift.graph.labels import Labels
from netrift.io.column_names import is_numbering, node_pairs
from netrift.io.column_values import columns_meet, columns_of
from netrift.io.columns import (
    SAMPLE_ROWS,
    Table,
    check_for_placeholder,
    end_columns,
    is_directed,
    is_position,
    unclear,
    weight_column,
)
from netrift.io.formats import matrix
from netrift.io.formats.conventions import (
    apply_comments,
    dict_delimiter,
    konect_kind,
    spell_out_dicts,
)
from netrift.io.records import Choices, Records, plain_name
from netrift.io.source import Source
from netrift.io.text.edges import Plan, read_edges
from netrift.io.text.fields import BLANKS, Row
from netrift.io.text.header import find_header
from netrift.io.text.layout import Layout, find_layout
from netrift.io.text.numbers import is_number
from netrift.io.text.sanity_checks import check_first_row, check_for_lost_rows, check_labels
from netrift.io.third_column import without_false_weights
from netrift.io.unused_columns import check_unused_numbers


def read_table(source: Source, choices: Choices, delimiter: str | None = None) -> Records:
    """Read whichever of these the content shows it to be."""
    if dict_delimiter(source):
        return read_edge_list(source, choices)
    layout = find_layout(source, choices.delimiter or delimiter)
    if choices.source is None and choices.target is None and matrix.is_matrix(layout):
        return matrix.read(layout, choices)
    return _read(layout, choices, headerless=False)


def read_tsv(source: Source, choices: Choices) -> Records:
    return read_table(source, choices, "\t")


def read_edge_list(source: Source, choices: Choices) -> Records:
    delimiter = dict_delimiter(source)
    if delimiter is None:
        return _read(find_layout(source, choices.delimiter), choices, headerless=True)
    source, name = spell_out_dicts(source, choices)
    by_place = replace(choices, source=choices.source or "1", target=choices.target or "2")
    by_place = replace(by_place, weight=name and "3", header=False)
    layout = find_layout(source, choices.delimiter or delimiter)
    return replace(_read(layout, by_place, headerless=True), weight=name)


def read_matrix(source: Source, choices: Choices) -> Records:
    return matrix.read(find_layout(source, choices.delimiter), choices)


def _read(layout: Layout, choices: Choices, headerless: bool) -> Records:
    """With `headerless`, a first row that could be a header or an edge is an edge."""
    headerless = headerless or choices.header is False
    header, body = find_header(layout, choices, headerless)
    if not body:
        raise layout.source.error("there is a header but no edges")
    if header is not None and header.line < body[0].line:
        layout = replace(layout, source=_without_repeats(layout.source, header))
    source, table = layout.source, _table(layout, header, body)
    plan = (_plan_by_name if table.has_header else _plan_by_position)(layout, table, body, choices)
    kind = konect_kind(layout)
    events = kind is not None and kind[2] == "dynamic" and choices.weight is None
    records = replace(
        read_edges(source, plan._replace(weight=2) if events else plan, choices.signed or events),
        weight=None if plan.weight is None else _weight_name(table, plan.weight),
        format={BLANKS: "edgelist", "\t": "tsv"}.get(layout.dialect.delimiter, "csv"),
        directed=is_directed(table),
        columns=(table.called(plan.source), table.called(plan.target)),
    )
    check_labels(source, plan, records, headerless)
    check_for_lost_rows(source, plan)
    if not isinstance(records.labels, Labels) and choices.source is None:
        check_for_placeholder(table, (plan.source, plan.target), records.labels)
    if table.has_header and plan.weight is None and not choices.unweighted:
        check_unused_numbers(table, (plan.source, plan.target), records)
    if header is None and not headerless and not choices.header:
        check_first_row(layout, body, records)
    if not table.has_header and choices.weight is None and (not kind or kind[2] == "unweighted"):
        records = without_false_weights(records, source.name, "pass --weight 3")
    return apply_comments(layout, records, chosen_weight=choices.weight is not None)


def _table(layout: Layout, header: Row | None, body: list[Row]) -> Table:
    numbered = header is None or is_numbering(header.fields)
    if header is None or numbered:
        names = [str(place + 1) for place in range(max(replace(layout, rows=body).width, 2))]
    else:
        names = _column_names(header, body)
    return Table(
        layout.source.name,
        names,
        not numbered,
        [row.fields for row in body],
        lambda: [row.fields for row in layout.spread_rows(body[0].line, SAMPLE_ROWS)],
    )


def _weight_name(table: Table, place: int) -> str:
    return str(table.names[place]) if table.has_header else f"column {place + 1}"


def _column_names(header: Row, body: list[Row]) -> list[str]:
    """R writes row names with no column name above them."""
    extra = {len(row.fields) - len(header.fields) for row in body} == {1}
    rows = columns_of([row.fields for row in body], [0])[0]
    # Under a column of ids, the extra field is more likely text that holds the delimiter.
    first = header.fields[0]
    has_ids = re.search("(id|name)$", plain_name(first)) and not any(
        0 in pair for pair in node_pairs(header.fields)
    )
    return (
        ["", *header.fields]
        if extra and rows.counts_up and rows.cells[0] == "1" and not has_ids
        else header.fields
    )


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


def _plan_by_name(layout: Layout, table: Table, body: list[Row], choices: Choices) -> Plan:
    source, names = layout.source, table.names
    unnamed = names == ["", "0", "1", "2"] and choices.source is None and choices.target is None
    ends = (1, 2) if unnamed else end_columns(table, choices)
    weight = weight_column(names, choices, source.name)
    if choices.weight is None and weight is not None and _is_blank(source, body, weight):
        weight = None
    # pandas' numbers are no names, so a numeric third column is the weight, as with no header.
    if unnamed and weight is None and not choices.unweighted and _mostly_numbers(body, 3):
        weight = 3
    return Plan(layout.dialect, body[0].line, *ends, weight, len(names))


def _mostly_numbers(body: list[Row], column: int) -> bool:
    return 2 * sum(is_number(row.cell(column)) for row in body) >= len(body)


def _plan_by_position(layout: Layout, table: Table, body: list[Row], choices: Choices) -> Plan:
    source, width = layout.source, len(table.names)
    for option in ("source", "target", "weight"):
        if (value := getattr(choices, option)) is not None and not is_position(value):
            raise source.error(
                f"--{option} {value!r} was not found in any header: without one, give a column's "
                "number, from 1"
            )
    weight = weight_column(table.names, choices, source.name)
    placed = choices.source is not None or choices.target is not None
    numeric = [_mostly_numbers(body, column) for column in range(min(width, 3))]
    if width > 2 and not placed and not numeric[2]:
        if columns_meet(table.head, 0, 2) and not columns_meet(table.head):
            raise unclear(table, (0, 2))  # As in Cytoscape's: node, interaction, node.
        if layout.dialect.delimiter == BLANKS and not all(numeric[:2]):
            raise source.error(
                f"cannot tell which of these {width} fields are the two nodes: quote labels that "
                "hold spaces, or number the nodes' columns with --source and --target",
                body[0].line,
            )
    if placed or konect_kind(layout):
        choices = replace(choices, source=choices.source or "1", target=choices.target or "2")
    ends = end_columns(table, choices)
    if weight is None and width > 2 and numeric[2] and max(ends) < 2 and not choices.unweighted:
        weight = 2
    # Notes may follow two numbers. And unused weights may be given on only some rows.
    free = placed or (all(numeric[:2]) and width > 2 and not numeric[2])
    widest = max(width, 3) if all(numeric[:2]) and choices.unweighted else width
    return Plan(layout.dialect, body[0].line, *ends, weight, None if free else widest)
