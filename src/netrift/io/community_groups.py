"""Communities as one group of nodes a line, as SNAP publishes them and MCL writes them."""

from contextlib import suppress
from itertools import islice

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.node_files import (
    Assignments,
    column_labels,
    is_node,
    is_title,
    label_of,
    names_each_node_once,
    names_every_node,
)
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows
from netrift.io.text.layout import MOST_TITLE_ROWS

_DELIMITERS = "\t,;|" + BLANKS  # Blanks come last, since labels often hold them.
_SAMPLE_ROWS = 2 * MOST_TITLE_ROWS  # Enough to reach past any title.


def read_groups(labels: Labels, source: Source, delimiter: str | None) -> Assignments | None:
    """Return the members of each line's group, or None if the lines are not groups.

    Groups are numbered from 0, unless each line starts with a name. Those that overlap, or leave
    nodes out, are returned only where the file can be nothing else.
    """
    delimiter = delimiter or max(_DELIMITERS, key=lambda each: _nodes_found(labels, source, each))
    table = [row for row in rows(source, Dialect(delimiter)) if not _is_comment(labels, row)]
    start = next(
        (at for at, row in enumerate(table[:MOST_TITLE_ROWS]) if _mostly_nodes(labels, row.fields)),
        0,
    )
    body = table[start:]
    if not is_title(labels, start, len(body), sum(len(row.fields) for row in body)):
        start, body = 0, table
    firsts = column_labels(labels, body, 0)
    named = set(labels.find_all(firsts)) == {None}
    members: list[str] = []
    groups: list[str | int] = []
    for number, row in enumerate(body):
        fields = [label_of(labels, field) for field in row.fields[int(named) :] if field]
        members += fields
        groups += [row.fields[0].removesuffix(":") if named else number] * len(fields)
    if len(set(groups)) == len(members):  # A mere list of nodes.
        return None
    if names_each_node_once(labels, members):
        return members, groups
    widest = max(len(row.fields) for row in body)
    has_header = start > 0 and len(table[start - 1].fields) == widest
    may_be_table = widest <= 2 or has_header or names_every_node(labels, firsts)
    return None if may_be_table or not _mostly_nodes(labels, members) else (members, groups)


def _nodes_found(labels: Labels, source: Source, delimiter: str) -> int:
    """Count the different nodes in the first rows, if they are split at this delimiter."""
    fields: list[str] = []
    with suppress(NetriftError):  # Split wrongly, a quote may seem never to close.
        for row in islice(rows(source, Dialect(delimiter)), _SAMPLE_ROWS):
            fields += [label_of(labels, field) for field in row.fields]
    return labels.count_found(fields)


def _is_comment(labels: Labels, row: Row) -> bool:
    return row.fields[0].startswith(("#", "%")) and not is_node(labels, row.fields[0])


def _mostly_nodes(labels: Labels, fields: list[str]) -> bool:
    nodes = labels.find_all([label_of(labels, field) for field in fields if field])
    return 2 * nodes.count(None) <= len(nodes)
