"""Numbering the labels of a large file without making a Python object for each mention."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from netrift.graph.labels import Labels
from netrift.io.source import Source
from netrift.io.text.fields import Block, Bytes
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel, step

type Codes = NDArray[np.int32]

_ZERO, _ONE, _TEN, _HALF = np.uint64(0), np.uint64(1), np.uint64(10), np.uint64(32)
_DIGIT_ZERO, _DIGIT_NINE = b"09"
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LARGEST_CODE = 2**31 - 1


class Vocabulary:
    """Gives each distinct label a code, and in the end turns codes into node numbers.

    A small whole number in its exact spelling is its own code. Any other label is stored once in
    `_words`, found through a hash table, and its code counts its place there down from -1.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        # Keeps the table from codes to nodes smaller than the file.
        self._bound = min(len(source.data) // 8 + 1000, _LARGEST_CODE)
        self._words: Bytes = np.empty(0, np.uint8)
        self._slots = np.zeros(0, np.uint64)
        self._size = self._count = 0

    def encode(self, block: Block, fields: Indices) -> Codes:
        self._make_room(len(fields), len(block.text))
        return self._encode(block.text, block.starts[fields])

    def decode(self, *columns: list[Codes]) -> tuple[Labels | Sequence[Hashable], list[Indices]]:
        """Return the labels, and each column of codes as positions among them."""
        largest = max((int(codes.max()) for column in columns for codes in column), default=-1)
        numbered = max(largest + 1, 0)
        used = np.zeros(numbered + self._size, bool)
        for column in columns if numbered else ():
            for codes in column:
                used[codes.astype(np.intp)] = True
        numbers, starts = np.flatnonzero(used[:numbered]), self._word_starts()
        positions = np.empty(len(used), np.uint32)
        positions[numbers] = np.arange(len(numbers))
        positions[-1 - starts.astype(np.int64)] = len(numbers) + np.arange(len(starts))
        ends = [_look_up(positions, column) for column in columns]
        if not self._count:
            return Labels(numbers, as_text=True), ends
        words = self._words[: self._size - 1].tobytes().decode().split("\0")
        return [*map(str, numbers.tolist()), *words], ends

    def _encode(self, text: Bytes, starts: Indices) -> Codes:
        codes = np.empty(len(starts), np.int32)
        self._size, added = _encode(
            text, starts, self._bound, self._slots, self._words, self._size, codes
        )
        self._count += added
        return codes

    def _make_room(self, count: int, size: int) -> None:
        if self._size + size > _LARGEST_CODE:
            raise self._source.error("the distinct labels are past the limit of 2 GB")
        if self._size + size > len(self._words):
            self._words = np.pad(self._words, (0, self._size + 2 * size))
        if 2 * (self._count + count) > len(self._slots):
            self._slots = np.zeros(4 << (self._count + count).bit_length(), np.uint64)
            # Entered again in their order, the words keep their places.
            starts, self._size, self._count = self._word_starts(), 0, 0
            self._encode(self._words, starts)

    def _word_starts(self) -> Indices:
        ends = np.flatnonzero(self._words[: self._size] == 0)
        return np.concatenate([[0], ends + 1])[:-1].astype(np.uint32)


def _look_up(positions: Indices, column: list[Codes]) -> Indices:
    """Empties `column` as it goes, which keeps the peak of memory down."""
    stop = sum(map(len, column))
    ends = np.empty(stop, np.uint32)
    while column:
        codes = column.pop()
        positions.take(codes, out=ends[stop - len(codes) : stop], mode="wrap")
        stop -= len(codes)
    return ends


@kernel
def _encode(
    text: Bytes,
    starts: Indices,
    bound: int,
    slots: NDArray[np.uint64],
    words: Bytes,
    size: int,
    codes: Codes,
) -> tuple[int, int]:
    """A slot holds half of a word's hash, and one more than its place in `words`."""
    mask, added = np.uint64(len(slots) - 1), 0
    for field in range(len(starts)):
        start = np.uint64(starts[field])
        number = _whole_number(text, start)
        if 0 <= number < bound:
            codes[field] = number
            continue
        digest, stop = _hash(text, start)
        slot = digest & mask
        while slots[slot] and not (
            slots[slot] >> _HALF == digest >> _HALF
            and _same(text, start, stop, words, np.uint32(slots[slot]) - _ONE)
        ):
            slot = (slot + _ONE) & mask
        if not slots[slot]:
            slots[slot] = digest >> _HALF << _HALF | np.uint64(size + 1)
            for at in range(start, stop):
                words[size] = text[at]
                size += 1
            added += 1
        codes[field] = -np.int64(np.uint32(slots[slot]))
    return size, added


@step
def _whole_number(text: Bytes, start: np.uint64) -> int:
    """Return the number that a field spells with at most ten digits and no padding, else -1."""
    at, value = start, 0
    while _DIGIT_ZERO <= text[at] <= _DIGIT_NINE:
        value = value * 10 + (text[at] & 15)
        at += _ONE
    digits = at - start
    exact = digits == _ONE or (_ONE < digits <= _TEN and text[start] != _DIGIT_ZERO)
    return value if exact and not text[at] else -1


@step
def _hash(text: Bytes, at: np.uint64) -> tuple[np.uint64, np.uint64]:
    """Return a field's hash, and the position after its closing zero."""
    digest = _ZERO
    while text[at]:
        digest = (digest ^ np.uint64(text[at])) * _MIXER
        at += _ONE
    digest = (digest ^ digest >> _HALF) * _MIXER
    return digest ^ digest >> _HALF, at + _ONE


@step
def _same(text: Bytes, at: np.uint64, stop: np.uint64, words: Bytes, place: np.uint64) -> bool:
    while at < stop and text[at] == words[place]:
        at += _ONE
        place += _ONE
    return bool(at == stop)
