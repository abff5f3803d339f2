"""Splitting delimited text into rows of fields, a block at a time.

Polars cannot split on runs of blanks, take rows of unequal length or give a row's line number.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netrift.io.source import Source
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel, step

type Bytes = NDArray[np.uint8]

BLANKS = " "  # As a delimiter, any run of spaces and tabs.
BLOCK_BYTES = 1 << 18
_TAB, _NEWLINE, _SPACE, _QUOTE, _HASH, _PERCENT = b'\t\n "#%'
_ONE = np.uint64(1)


class Dialect(NamedTuple):
    """A line that starts with # or % and a blank is always a comment."""

    delimiter: str = BLANKS
    marks_are_comments: bool = False  # Whether "#text" is one too, rather than a label.


class Row(NamedTuple):
    line: int
    fields: list[str]

    def cell(self, column: int) -> str:
        """Return a field, which is empty if the row ends before it."""
        return self.fields[column] if column < len(self.fields) else ""


class Block(NamedTuple):
    """Rows without comments, quotes, padding or trailing empty fields. Blank rows are left out.

    Field f is `text[starts[f]:starts[f + 1]]`, with a closing zero byte. Row r's fields are
    `firsts[r]` up to `firsts[r + 1]`.
    """

    text: Bytes
    starts: Indices
    firsts: Indices
    lines: Indices

    @property
    def widths(self) -> Indices:
        return np.diff(self.firsts)

    def joined(self, fields: Indices | None = None) -> bytes:
        """Return all fields, or some in rising order, with zero bytes between them."""
        text = self.text
        if fields is not None:
            wanted = np.zeros(len(self.starts) - 1, bool)
            wanted[fields] = True
            text = text[np.repeat(wanted, np.diff(self.starts))]
        return text[:-1].tobytes()

    def rows(self) -> Iterator[Row]:
        fields, firsts = self.joined().decode().split("\0"), self.firsts.tolist()
        for line, first, after in zip(self.lines.tolist(), firsts, firsts[1:], strict=False):
            yield Row(line, fields[first:after])


def blocks(source: Source, dialect: Dialect, first_line: int = 1) -> Iterator[Block]:
    """Yield the rows of a text source from `first_line` on. A block is never empty."""
    data, start, line, size = source.data, source.line_start(first_line), first_line, BLOCK_BYTES
    while start < len(data):
        stop = data.find(b"\n", start + size) + 1 or len(data)
        part = np.frombuffer(data, np.uint8, stop - start, start)
        text, numbers = np.empty(len(part), np.uint8), np.empty((3, len(part) + 1), np.uint32)
        used, line, count = _split(
            part, ord(dialect.delimiter), dialect.marks_are_comments, line, Block(text, *numbers)
        )
        if count:
            firsts, lines = numbers[1, : count + 1], numbers[2, :count]
            starts = numbers[0, : firsts[-1] + 1]
            yield Block(text[: starts[-1]], starts, firsts, lines)
        if not used and (stop == len(data) or size > 64 * BLOCK_BYTES):
            raise source.error('a quote (") is never closed: close it, or remove it', line)
        start, size = start + used, BLOCK_BYTES if used else 4 * size


def rows(source: Source, dialect: Dialect, first_line: int = 1) -> Iterator[Row]:
    for block in blocks(source, dialect, first_line):
        yield from block.rows()


@kernel
def _split(
    data: Bytes, delimiter: int, marks_are_comments: bool, line: int, out: Block
) -> tuple[int, int, int]:
    """Fill `out` with the whole rows of `data`, which ends in a line feed.

    Returns the bytes that those rows took, the line after them and how many there are.
    """
    text, starts, firsts, lines = out
    at = size = fields = count = np.uint64(0)
    starts[0] = firsts[0] = 0
    also_ends = _TAB if delimiter == _SPACE else delimiter
    while at < len(data):
        row_start, kept, breaks = at, fields, 1
        while True:
            at = _past_blanks(data, at, delimiter)
            if (data[at] == _HASH or data[at] == _PERCENT) and (
                at == row_start or delimiter == _SPACE
            ):
                after = data[at + _ONE]
                if marks_are_comments or after <= _SPACE or after == data[at]:
                    while data[at] != _NEWLINE:
                        at += _ONE
            first = size
            closing = _closing_quote(data, at, delimiter) if data[at] == _QUOTE else at
            if closing == len(data):
                return int(row_start), line, int(count)
            if closing > at:
                at += _ONE
                while at < closing:
                    if size > first or data[at] > _SPACE:
                        text[size] = data[at]
                        size += _ONE
                    breaks += data[at] == _NEWLINE
                    at += _ONE + np.uint64(data[at] == _QUOTE)
                at += _ONE
            while data[at] != delimiter and data[at] != _NEWLINE and data[at] != also_ends:
                text[size] = data[at]
                size += _ONE
                at += _ONE
            while size > first and text[size - _ONE] <= _SPACE:
                size -= _ONE
            fields += _ONE
            if size > first:
                kept = fields
            text[size] = 0
            size += _ONE
            starts[fields] = size
            at += _ONE
            if data[at - _ONE] == _NEWLINE:
                break
        fields, size = kept, np.uint64(starts[kept])
        if fields > firsts[count]:
            lines[count] = line
            count += _ONE
            firsts[count] = fields
        line += breaks
    return int(at), line, int(count)


@step
def _past_blanks(data: Bytes, at: np.uint64, delimiter: int) -> np.uint64:
    while data[at] == _SPACE or (data[at] == _TAB and delimiter != _TAB):
        at += _ONE
    return at


@step
def _closing_quote(data: Bytes, opening: np.uint64, delimiter: int) -> np.uint64:
    """Return where a quoted field closes, or the end of `data` if it does not.

    Returns `opening` if the quotes are only part of the field, as in `"Al" Smith`.
    """
    at = opening + _ONE
    while at < len(data):
        if data[at] == _QUOTE:
            at += _ONE
            if data[at] != _QUOTE:
                after = data[at if delimiter == _SPACE else _past_blanks(data, at, delimiter)]
                return (
                    at - _ONE
                    if after in (np.uint8(delimiter), np.uint8(_NEWLINE), np.uint8(_TAB))
                    else opening
                )
        at += _ONE
    return at
