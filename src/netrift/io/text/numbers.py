"""Columns of weights, with decimal points or decimal commas."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from netrift.errors import NetriftError
from netrift.io.records import bad_weight, check_weights, weights_of
from netrift.runtime.arrays import Floats

_DECIMAL_POINT = r"[+-]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_DECIMAL_COMMA = r"[+-]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?|\d+,?\d*|,\d+)(?:[eE][+-]?\d+)?"
_NUMBER = re.compile(f"{_DECIMAL_POINT}|{_DECIMAL_COMMA}", re.ASCII)
_SPACED_THOUSANDS = re.compile("(?<=[0-9])[ '\u00a0\u202f\u2019](?=[0-9]{3}(?![0-9]))")
_NO_NUMBER = ("NA", "NaN", "nan", "NULL", "#N/A")
_DOTTED_THOUSANDS = re.compile(r"[0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+")
_IS_CODE = re.compile("0[0-9]|[0-9]{16}")  # A postcode, or an id too long for a float.


def is_number(text: str) -> bool:
    return len(text) < 400 and _NUMBER.fullmatch(_SPACED_THOUSANDS.sub("", text)) is not None


def parse_weights(
    parts: list[bytes], delimiter: str, place: Callable[[int], str], signed: bool
) -> Floats:
    """Parse one column, given as blocks of fields with zero bytes between them."""
    if any(b"," in part for part in parts):
        parts = _with_decimal_points(parts, delimiter, place)
    try:
        values = [np.fromiter(map(float, part.split(b"\0")), float) for part in parts]
    except ValueError:
        text = _SPACED_THOUSANDS.sub("", b"\0".join(parts).decode())
        return weights_of(text.replace("\u2212", "-").split("\0"), place, signed)
    weights = np.concatenate([np.empty(0), *values])
    return check_weights(weights, place, signed)


def numbers_or_texts(texts: list[str | None], delimiter: str) -> list[Any]:
    """Return a column as numbers if that is all it holds, and otherwise as it is."""
    filled = {row: text for row, text in enumerate(texts) if text and text not in _NO_NUMBER}
    numbers: Iterable[float]
    if not filled or any(_IS_CODE.match(text) or not is_number(text) for text in filled.values()):
        return texts
    if all(text.removeprefix("-").isdecimal() for text in filled.values()):
        numbers = map(int, filled.values())
    elif delimiter == ";" and all(map(_DOTTED_THOUSANDS.fullmatch, filled.values())):
        return texts  # Beside decimal commas, 1.200 may be twelve hundred.
    else:
        try:
            column = ["\0".join(filled.values()).encode()]
            numbers = parse_weights(column, delimiter, str, signed=True).tolist()
        except NetriftError:  # The commas could be read in two ways.
            return texts
    by_row = dict(zip(filled, numbers, strict=True))
    return list(map(by_row.get, range(len(texts))))


def _with_decimal_points(
    parts: list[bytes], delimiter: str, place: Callable[[int], str]
) -> list[bytes]:
    """The whole column decides what a comma means: 1,234 alone could be either."""
    column = _SPACED_THOUSANDS.sub("", b"\0".join(parts).decode())
    texts = column.split("\0")
    not_point, not_comma = (
        next((row for row, text in enumerate(texts) if not re.fullmatch(pattern, text)), None)
        for pattern in (_DECIMAL_POINT, _DECIMAL_COMMA)
    )
    if not_comma is None and (not_point is not None or delimiter == ";"):
        return [column.replace(".", "").replace(",", ".").encode()]
    if not_point is None and not_comma is not None:
        return [column.replace(",", "").encode()]
    if not_point is None or not_comma is None:
        row = next(row for row, text in enumerate(texts) if "," in text)
        raise bad_weight(place(row), f"{texts[row]!r} may have a decimal or a thousands comma")
    row = max(not_point, not_comma)
    fault = "mixes decimal marks with earlier rows" if is_number(texts[row]) else "is not a number"
    raise bad_weight(place(row), f"{texts[row]!r} {fault}" if texts[row] else "is missing")
