"""Adjacency matrices as text, with labels above, beside, on both sides or on neither."""

import re
from dataclasses import replace

from netrift.io.column_names import is_numbering, node_pairs
from netrift.io.labelled_matrices import Grid, grid_records, is_row_numbering
from netrift.io.records import WEIGHT_NAMES, Choices, Records, usual_name
from netrift.io.text.fields import BLANKS, Row, rows
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout
from netrift.io.text.numbers import is_number, parse_weights

_NO_TIE = ("", "-")
_NO_NUMBER = re.compile(r"[+-]?(na|nan|inf)", re.IGNORECASE)
_WIDEST_INDEXED_EDGES = 8  # Numbers beside an index are edges only up to this many fields.
_WIDEST_EDGES = 50  # Above this many fields, a row is not searched for the names of two ends.
_MATRIX_OR_EDGES = (
    "this may be a matrix or a list of edges: pass --format matrix or --format edgelist"
)
_REMEDY = "complete it, or pass --format edgelist if its rows are edges"


def is_matrix(layout: Layout) -> bool:
    """Return whether a table is meant as a matrix, even a faulty one, rather than as edges."""
    first, *body = _below_title(layout)
    beside = {row.fields[0] for row in body}
    if len(beside) > 2 and beside <= set(first.fields) and not all(map(is_number, beside)):
        return True
    if any(node_pairs(row.fields[:_WIDEST_EDGES]) for row in layout.rows[:MOST_TITLE_ROWS]):
        return False
    cells = [cell for row in body for cell in row.fields[1:] if cell not in _NO_TIE]
    if not cells or sum(map(_is_value, cells)) < 0.9 * len(cells):
        return False
    if not first.fields[0] and is_numbering(first.fields[1:]):
        return _is_numbered_matrix(layout, first.fields[1:], body)
    if _column_labels(first, body) is not None:
        return True
    if _is_crosstab(first.fields, body):
        return True
    headed = not any(map(is_number, first.fields))
    # Edges between nodes 0 and 1 alone would be no network.
    binary = set(cells) <= {"0", "1", "0.0", "1.0"} and len(beside) == len(body) > 2
    if binary and len(first.fields) > 2 and (headed or not first.fields[0]):
        return usual_name(first.fields, WEIGHT_NAMES) is None and set(cells) != {"0"}
    if not first.fields[0]:
        numbered = is_row_numbering([row.fields[0] for row in body])
        too_long = len(first.fields) <= min(len(body), _WIDEST_INDEXED_EDGES)
        return len(first.fields) > 3 and not (numbered and too_long)
    grid = body if headed else [first, *body]
    if not all(_is_value(row.fields[0]) for row in grid):
        return len(first.fields) == len(grid) + 1 > 4  # Labels only beside the rows.
    return usual_name(first.fields, WEIGHT_NAMES) is None and _is_bare_matrix(layout, grid)


def _is_crosstab(above: list[str], body: list[Row]) -> bool:
    """A name in the corner, labels that partly match or are numbers, and many empty cells."""
    beside = {row.fields[0] for row in body}
    if len(above) < 4 or _is_value(above[0]) or len(beside) < len(body):
        return False
    filled = sum(not _is_zero(cell) for row in body for cell in row.fields[1:])
    labelled = all(map(is_number, above[1:])) or not beside.isdisjoint(above[1:])
    return labelled and 3 * filled <= 2 * len(body) * (len(above) - 1)


def _is_numbered_matrix(layout: Layout, names: list[str], body: list[Row]) -> bool:
    """pandas numbers the rows and columns of a tiny matrix and of as many edges alike."""
    if sorted(row.fields[0] for row in body) != names:
        return False
    cells = {(int(row.fields[0]), at): row.cell(at + 1) for row in body for at in range(len(names))}
    ties = {place: cell for place, cell in cells.items() if not _is_zero(cell)}
    hollow = all(row != column for row, column in ties)
    # As edges, a hollow 3 by 3 table would end in a zero weight. Two edges need not be so odd.
    if hollow and (len(names) == 3 or len(ties) < 2 or ties[0, 1] == ties[1, 0]):
        return True
    raise layout.source.error(_MATRIX_OR_EDGES)


def _is_value(cell: str) -> bool:
    return is_number(cell) or _NO_NUMBER.fullmatch(cell) is not None


def _is_zero(cell: str) -> bool:
    return not cell.strip("0.,eE+-")


def _is_bare_matrix(layout: Layout, grid: list[Row]) -> bool:
    """Rows of plain numbers are a matrix if the zeros, or the shape, fit no list of edges."""
    width = len(grid[0].fields)
    if width < 3 or len(grid) < 2:
        return False
    zero = [list(map(_is_zero, row.fields)) for row in grid]
    hollow = all(row[at] for at, row in enumerate(zero[:width]) if at < len(row))
    ends = [cell for row in grid for cell in row.fields[:2]]
    binary = len(set(ends)) <= 2 < len(grid)
    square = len(grid) == width
    if (hollow and square) or (width > 3 and (hollow or binary)) or (square and width > 4):
        return True
    if width > 8 and len(grid) < width:  # The sample is only the top of a large matrix.
        return True
    # Fractions are no node numbers, unless they are NumPy's 1.2e+01.
    fractions = any(re.search("[.,]0*[1-9]", cell) and "e+" not in cell for cell in ends)
    if fractions and (width > 3 or (square and _is_symmetric(grid))):
        return True
    if width > 4 and all(
        4 * sum(any(row[at : at + 1]) for row in zero) > len(grid) for at in (0, 1)
    ):
        return True
    if (binary and any(map(any, zero))) or (square and sum(map(sum, zero)) >= width > 3):
        raise layout.source.error(_MATRIX_OR_EDGES)
    return False


def _is_symmetric(grid: list[Row]) -> bool:
    cells = [tuple(row.fields) for row in grid]
    return cells == list(zip(*cells, strict=False))


def read(layout: Layout, choices: Choices) -> Records:
    source = layout.source
    body = list(rows(source, layout.dialect, _below_title(layout)[0].line))
    above, beside = _labels(body, choices.header)
    body = body[above is not None :]
    if not body:
        raise source.error("there is a header but no edges")
    size = len(above) if above is not None else len(body[0].fields) - beside
    # A last column can be empty, so the rows' own delimiters say whether they are whole.
    lines = source.data.split(b"\n") if any(len(r.fields) < size + beside for r in body) else []
    texts = []
    for at, row in enumerate(body):
        cells = row.fields[beside:]
        if len(cells) < size and layout.dialect.delimiter != BLANKS:
            written = lines[row.line - 1].count(layout.dialect.delimiter.encode()) + 1 - beside
            cells += [""] * (min(written, size) - len(cells))
        if len(cells) != size:
            raise source.error(f"the row has {len(cells)} values, not {size}: {_REMEDY}", row.line)
        if at < size == len(body) and _NO_NUMBER.fullmatch(cells[at]):
            cells[at] = "0"  # A correlation matrix's diagonal, which is no edge anyway.
        cells = ["0" if cell in _NO_TIE else cell for cell in cells]
        texts.append("\0".join(cells).encode())
    values = parse_weights(
        texts, layout.dialect.delimiter, lambda at: source.place(body[at // size].line), signed=True
    )
    grid = Grid(
        values.reshape(len(body), size),
        [row.fields[0] if beside else str(at) for at, row in enumerate(body)],
        above or [str(at) for at in range(size)],
        source.name,
        lambda row, _: source.place(body[row].line),
    )
    # With labels on one side only, they stand for both.
    one_sided = (above is None) == beside and len(body) == size and choices.format != "two-mode"
    return grid_records(grid, replace(choices, format="matrix") if one_sided else choices)


def _labels(table: list[Row], header: bool | None) -> tuple[list[str] | None, bool]:
    """Return the labels above the columns, if any, and whether each row begins with a label."""
    first, body = table[0].fields, table[1:]
    if header is False or not body:
        return None, not _is_value(table[-1].fields[0])
    if (above := _column_labels(table[0], body)) is not None:
        return above, True
    if _is_crosstab(first, body) and all(len(row.fields) <= len(first) for row in body):
        return first[1:], True
    wider = len(body[-1].fields) == len(first) + 1  # R leaves out the corner.
    beside = not first[0] or not is_number(body[-1].fields[0])
    numbered = first == list(map(str, range(len(body))))  # As pandas names bare columns.
    if not (header or numbered or not first[0] or not any(map(is_number, first[1:]))):
        return None, beside
    if wider:
        return first, True
    # A name in the corner, above rows that are numbered.
    beside = beside or (
        len(first) != len(body) and len({row.fields[0] for row in body}) == len(body) > 2
    )
    return first[beside:], beside


def _below_title(layout: Layout) -> list[Row]:
    sample, blanks = layout.rows, layout.dialect.delimiter == BLANKS
    while len(sample) > 2 and len(sample[0].fields) < (layout.width - 1 if blanks else 2):
        if is_number(sample[0].fields[0]):
            break
        sample = sample[1:]
    return sample


def _column_labels(first: Row, body: list[Row]) -> list[str] | None:
    """Return the first row's labels, if they are also those that begin the other rows."""
    beside = [row.fields[0] for row in body]
    corner, *after = first.fields
    if len(body) < 2 or len(set(beside)) < len(beside):
        return None
    if not corner and set(beside) <= set(after):
        return after
    if not is_number(corner) and beside == after[: len(beside)]:
        return after
    narrower = all(len(row.fields) == len(first.fields) + 1 for row in body)
    return first.fields if narrower and set(beside) <= set(first.fields) else None
