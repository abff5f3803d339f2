"""Telling a table's title and header from its first edge."""

import re
from collections.abc import Sequence

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io.column_names import (
    EDGE_IDS,
    NODE_IDS,
    is_numbering,
    is_stacked,
    names_nodes,
    node_pairs,
)
from netrift.io.columns import is_position
from netrift.io.records import Choices, plain_name
from netrift.io.text.fields import BLANKS, Row
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout
from netrift.io.text.numbers import is_number
from netrift.runtime.progress import notice

_LETTER_HEADERS = (["u", "v"], ["x", "y"], ["i", "j"])


def find_header(layout: Layout, choices: Choices, headerless: bool) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the sampled rows below it and any title.

    With `headerless`, a first row that could be either is an edge.
    """
    rows, width = layout.rows, layout.width
    if choices.header is False:
        return None, rows
    given = (choices.source, choices.target, choices.weight)
    wanted = {plain_name(name) for name in given if name is not None and not is_position(name)}
    for place, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if not _names_columns(layout, row, wanted):
            continue
        if any(_is_edge(layout, above) for above in rows[:place]):
            break
        # In a network of flows or of words, "source" and "target" can be nodes as well.
        unsure = not (wanted or choices.header) and len(row.fields) == 2
        if unsure and any(_recurs(layout, row, text) for text in row.fields):
            if headerless:
                break
            raise _header_or_edge(layout, row)
        return unmarked(row), rows[place + 1 :]
    commented = layout.commented_header()
    if commented and len(commented.fields) == width and _names_columns(layout, commented, wanted):
        return commented, rows
    titles = _title_rows(layout)
    if titles and _may_be_r_header(layout, rows[titles - 1], rows[titles:]):
        quoted = layout.source.data.startswith(b'"1"', layout.source.line_start(rows[titles].line))
        if choices.header or quoted:
            return rows[titles - 1], rows[titles:]
        if not headerless:
            raise layout.source.error(
                "this row may be a header above numbered rows, or a title: pass --header for a "
                "header, and remove a title",
                rows[titles - 1].line,
            )
    if choices.header:
        return unmarked(rows[titles]), rows[titles + 1 :]
    rows = rows[titles:]
    if _numbers_columns(layout, rows[0], rows[1:]) and not headerless:
        return None, rows[1:]
    if _is_header(layout, rows[0], rows[1:], headerless):
        return unmarked(rows[0]), rows[1:]
    return None, rows


def _recurs(layout: Layout, row: Row, text: str) -> bool:
    """Return whether a row's field is also a field of some later row that is not a copy of it."""
    data, word = layout.source.data, re.escape(text.replace('"', '""').encode())
    marks = re.escape(layout.dialect.delimiter.encode()) + rb'\n\t"'
    start = layout.source.line_start(row.line + 1)
    own_line = data[layout.source.line_start(row.line) : start]
    # The word comes first in the pattern, which lets the search skip ahead.
    pattern = re.compile(rb"%s(?<![^%s ]%s) *[%s]" % (word, marks, word, marks))
    for found in pattern.finditer(data, start):
        begin = data.rfind(b"\n", 0, found.start()) + 1
        before = data[begin : found.start()].rstrip(b" ").decode()
        whole = layout.dialect.delimiter == BLANKS or before[-1:] in layout.dialect.delimiter + '"'
        inside_quotes = before.removesuffix('"').count('"') % 2  # As in "Boise, ID".
        if whole and not inside_quotes and not data.startswith((own_line, b"# ", b"% "), begin):
            return True
    return False


def _names_columns(layout: Layout, row: Row, wanted: set[str]) -> bool:
    if wanted and wanted <= set(map(plain_name, row.fields)):
        return True
    if is_stacked(row.fields) and not any(_recurs(layout, row, end) for end in row.fields[:2]):
        return True
    ends = next(iter(node_pairs(row.fields)), None)
    if ends is None or any(map(is_number, row.fields[2:])):
        return False
    if layout.dialect.delimiter == BLANKS and len(row.fields) > layout.width:
        return False  # A title, such as "Flights from A to B".
    # Above "node3" and "node4", "node1" is a node too.
    name = row.fields[ends[0]]
    others = (text for each in layout.rows if each.fields != row.fields for text in each.fields)
    alike = (text for text in others if text[:1] == name[0])
    return not name[-1].isdigit() or _shape(name) not in map(_shape, alike)


def _is_edge(layout: Layout, row: Row) -> bool:
    ends = [field for field in row.fields[:2] if field]
    if len(ends) < 2 or len(row.fields) != layout.width:
        return False
    return all(map(is_number, ends)) or any(_recurs(layout, row, end) for end in ends)


def _title_rows(layout: Layout) -> int:
    """Count the first rows that are text of another width than the table's, and name no node."""
    width, count = layout.width, 0
    numeric = _all_numbers(layout.rows[len(layout.rows) // 2 :], 0)
    for row, below in zip(layout.rows[:MOST_TITLE_ROWS], layout.rows[1:], strict=False):
        words = [field for field in row.fields if field]
        prose = numeric and not is_number(words[0])
        above_header = prose and not any(map(is_number, below.fields))
        misfit = len(words) == 1 < width or (prose and len(row.fields) != width) or above_header
        comment = row.fields[0].startswith(("#", "%")) and len(row.fields) != width
        if not (misfit or comment):
            break
        if is_number(words[0]) or _recurs(layout, row, words[0]):
            break
        count += 1
    return count


def _may_be_r_header(layout: Layout, title: Row, below: list[Row]) -> bool:
    """R's header is one field short, since it has no name for the row numbers."""
    firsts = [row.fields[0] for row in below]
    numbered = all(map(str.isdecimal, firsts)) and len(set(firsts)) == len(firsts)
    return numbered and 2 <= len(title.fields) == layout.width - 1


def _numbers_columns(layout: Layout, row: Row, below: list[Row]) -> bool:
    """Return whether a row is the 0,1 that pandas writes above unnamed columns of text."""
    if not is_numbering(row.fields) or not below:
        return False
    numbers = any(is_number(text) for each in below for text in each.fields[:2])
    return not numbers and not _recurs(layout, row, "0")


def _is_header(layout: Layout, row: Row, below: list[Row], headerless: bool) -> bool:
    fields = row.fields
    if not below or len(fields) < 2:
        return False
    if not fields[0]:  # pandas and R leave the column of row numbers unnamed.
        unnamed = is_numbering(fields[1:])
        texts = filter(None, fields[1:3])
        named = not any(is_number(text) or _recurs(layout, row, text) for text in texts)
        return len(fields) > 2 and all(each.fields[0] for each in below) and (unnamed or named)
    if any(map(is_number, fields)) or any(_recurs(layout, row, end) for end in fields[:2] if end):
        return False
    numeric = [_all_numbers(below, column) for column in range(len(fields))]
    has_ids = NODE_IDS.fullmatch(plain_name(fields[0])) or EDGE_IDS.fullmatch(plain_name(fields[0]))
    if any(numeric[2:]) or (numeric[0] and has_ids):
        return True
    if all(numeric[:2]):
        plain = [text.lower() for text in fields[:2]]
        if not headerless or plain in (["u", "v"], ["i", "j"]) or any(map(names_nodes, fields)):
            return True
        notice(
            f"{layout.source.place(row.line)}: read as an edge. If it is a header, pass --header."
        )
    fits = all(_fits(fields[column], below, column) for column in (0, 1))
    if headerless or (fits and [text.lower() for text in fields[:2]] not in _LETTER_HEADERS):
        return False
    raise _header_or_edge(layout, row)


def _header_or_edge(layout: Layout, row: Row) -> NetriftError:
    return layout.source.error(
        f"cannot tell whether {list_some(row.fields)} is a header or an edge: pass --header or "
        "--no-header"
        + ", with --source and --target for the nodes' columns"
        * (len(row.fields) > 2),
        row.line,
    )


def _all_numbers(rows: Sequence[Row], column: int) -> bool:
    values = [row.fields[column] for row in rows if len(row.fields) > column]
    # A few others are allowed, so that one bad cell is reported as such.
    return bool(values) and sum(map(is_number, values)) >= 0.9 * len(values)


def _fits(text: str, below: list[Row], column: int) -> bool:
    """Return whether a field is coded like those below it, as JFK is above LAX and P12 above P7."""
    shapes = {_shape(row.fields[column]) for row in below if len(row.fields) > column}
    coded = len(shapes) == 1 and (len(text) == 1 or text.isupper())
    return _shape(text) in shapes and (coded or "9" in _shape(text))


def _shape(text: str) -> str:
    if re.search("[0-9]", text):
        return re.sub("[0-9]+", "9", text)
    return "".join("A" if each.isupper() else "a" if each.islower() else each for each in text)


def unmarked(header: Row) -> Row:
    return Row(header.line, [header.fields[0].lstrip("#% "), *header.fields[1:]])
