"""A check of a .mat file's structure. SciPy trusts it, and on damage can crash the process.

The file is a series of elements, each a type, a length and that many bytes. An array is an element
that holds others: its flags, its shape, its name and then its content.
"""

import math
import struct
import zlib
from collections.abc import Iterator

from netrift.io import limits
from netrift.io.limits import too_large
from netrift.io.source import Source

_HEADER_BYTES = 128  # The last two give the byte order.
_TAG_BYTES = 8

# Types of element.
_ARRAY, _COMPRESSED = 14, 15
_NUMBERS_AND_TEXT = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}

# Classes of array, which the lowest byte of the flags holds.
_SPARSE, _OPAQUE = 5, 17
_HOLDS_VALUES = range(4, 16)  # Text, sparse and numeric arrays, as against cells and structs.
_COMPLEX_FLAG = 0x800


def check_elements(source: Source) -> None:
    """Raise ValueError, or an error of struct or zlib, if the file is not what it says."""
    order = {b"IM": "<", b"MI": ">"}.get(source.data[_HEADER_BYTES - 2 : _HEADER_BYTES])
    if order is None:
        return  # Version 4 has no elements, and SciPy reads it in plain Python.
    most = room = limits.most_unpacked(len(source.data))
    for kind, body in _elements(memoryview(source.data)[_HEADER_BYTES:], order):
        if kind == _COMPRESSED:
            unpacked = zlib.decompressobj().decompress(body, room + 1)
            if (room := room - len(unpacked)) < 0:
                raise too_large(source.name, most, "save it as sparse, or with -v6")
            [(kind, body)] = _elements(memoryview(unpacked), order)
        _check_array(body, order)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at + _TAG_BYTES <= len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        at += _TAG_BYTES
        if short_size := kind >> 16:  # Up to four bytes are kept inside the tag.
            yield kind & 0xFFFF, data[at - 4 : at][:short_size]
            continue
        if at + size > len(data):
            raise ValueError("an element is cut short")
        yield kind, data[at : at + size]
        at += size if kind == _COMPRESSED else size + -size % _TAG_BYTES


def _check_array(body: memoryview, order: str) -> None:
    if not body:
        return
    parts = list(_elements(body, order))
    (flags,) = struct.unpack_from(order + "I", parts[0][1])
    array_class = flags & 0xFF
    if array_class not in (_SPARSE, _OPAQUE):
        shape = [length for (length,) in struct.iter_unpack(order + "I", parts[1][1])]
        if math.prod(shape) > len(body):
            raise ValueError("an array has more cells than bytes")
    if array_class in _HOLDS_VALUES:
        # After flags, shape and name come two lists of indices if sparse, and then the values.
        expected = 4 + 2 * (array_class == _SPARSE) + bool(flags & _COMPLEX_FLAG)
        if len(parts) < expected or any(kind == _ARRAY for kind, _ in parts):
            raise ValueError("an array lacks its values")
    for kind, part in parts:
        if kind == _ARRAY:
            _check_array(part, order)
        elif kind not in _NUMBERS_AND_TEXT:
            raise ValueError("an element is of no known type")
