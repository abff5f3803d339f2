"""Adjacency matrices as text, with labels above, beside, on both sides or on neither."""

import re
from dataclasses import replace

import numpy as np

from netrift.graph.labels import list_some
from netrift.io.columns import is_numbering, usual_ends
from netrift.io.matrices import matrix_records, not_square
from netrift.io.records import WEIGHT_NAMES, Choices, Records, usual_name
from netrift.io.text.fields import BLANKS, Row, rows
from netrift.io.text.layout import MOST_TITLE_ROWS, Layout
from netrift.io.text.numbers import is_number, parse_weights

_NO_TIE = ("", "-")
_MATRIX_OR_EDGES = (
    "this may be a matrix or a list of edges: pass --format matrix or --format edgelist"
)
_REMEDY = "complete it, or pass --format edgelist if its rows are edges"


def is_matrix(layout: Layout) -> bool:
    """Return whether a table is meant as a matrix, even a faulty one, rather than as edges."""
    if any(usual_ends(row.fields) for row in layout.rows[:MOST_TITLE_ROWS]):
        return False
    first, *body = _below_title(layout)
    beside = {row.fields[0] for row in body}
    if len(beside) > 2 and beside <= set(first.fields) and not all(map(is_number, beside)):
        return True
    cells = [cell for row in body for cell in row.fields[1:] if cell not in _NO_TIE]
    if not cells or sum(map(is_number, cells)) < 0.9 * len(cells):
        return False
    if not first.fields[0] and is_numbering(first.fields[1:]):
        return _is_numbered_matrix(layout, first.fields[1:], body)
    if _column_labels(first, body) is not None:
        return True
    if not first.fields[0]:
        return len(first.fields) > 3
    headed = not any(map(is_number, first.fields))
    grid = body if headed else [first, *body]
    if not all(is_number(row.fields[0]) for row in grid):
        return len(first.fields) == len(grid) + 1 > 4  # Labels only beside the rows.
    return usual_name(first.fields, WEIGHT_NAMES) is None and _is_bare_matrix(layout, grid)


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
    weighted = choices.own_weights(source.name)
    body = list(rows(source, layout.dialect, _below_title(layout)[0].line))
    first = body[0].fields
    above = _column_labels(body[0], body[1:])
    beside = above is not None or not first[0] or not is_number(body[-1].fields[0])
    numbered = first == list(map(str, range(len(body) - 1)))  # As pandas names bare columns.
    if not first[0] or (above is None and (numbered or not any(map(is_number, first[1:])))):
        above = first[beside:]
    body = body[above is not None :]
    size = len(above) if above is not None else len(first) - beside
    if len(body) != size:
        raise not_square(source.place(body[-1].line if body else 1), len(body), size, _REMEDY)
    labels = above or [row.fields[0] if beside else str(at) for at, row in enumerate(body)]
    places = {label: place for place, label in enumerate(labels)}
    row_places = [places.get(row.fields[0]) if beside else at for at, row in enumerate(body)]
    if len(places) < size or set(row_places) != set(range(size)) or "" in places:
        odd = sorted({row.fields[0] for row in body} ^ set(labels)) if beside else []
        raise source.error(
            "a matrix's rows and columns must have the same labels, each once"
            + (f": check {list_some(odd)}" if odd else ""),
            body[0].line,
        )
    # A last column can be empty, so the rows' own delimiters say whether they are whole.
    lines = source.data.split(b"\n") if any(len(r.fields) < size + beside for r in body) else []
    texts = []
    for row in body:
        cells = row.fields[beside:]
        if len(cells) < size and layout.dialect.delimiter != BLANKS:
            written = lines[row.line - 1].count(layout.dialect.delimiter.encode()) + 1 - beside
            cells += [""] * (min(written, size) - len(cells))
        if len(cells) != size:
            raise source.error(f"the row has {len(cells)} values, not {size}: {_REMEDY}", row.line)
        cells = ["0" if cell in _NO_TIE else cell for cell in cells]
        texts.append("\0".join(cells).encode())
    values = parse_weights(
        texts,
        layout.dialect.delimiter,
        lambda at: source.place(body[at // size].line),
        choices.signed or not weighted,
    )
    present = np.flatnonzero(values)
    records = matrix_records(
        labels, np.array(row_places)[present // size], present % size, values[present], weighted
    )
    return replace(records, format="matrix")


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
