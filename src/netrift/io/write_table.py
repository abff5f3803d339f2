"""Tables as CSV, Parquet or JSON."""

import csv
import io
import json
import math
import re
from pathlib import Path
from typing import Any

lazy import polars

type Columns = dict[str, list[Any]]  # None stands for an empty cell.

# What a spreadsheet would run as a formula. A negative number is harmless.
_FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)'*\s*[=+\-@\t\r]")


def as_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run."""
    return "'" + text if _FORMULA.match(text) else text


def from_cell(text: str) -> str:
    """Take off the apostrophe that `as_cell` adds."""
    return text[1:] if text.startswith("'") and as_cell(text[1:]) == text else text


def write_csv(columns: Columns, path: Path) -> None:
    cells = [map(_cell, (name, *values)) for name, values in columns.items()]
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_STRINGS, lineterminator="\n")
    writer.writerows(zip(*cells, strict=True))
    text = buffer.getvalue()
    # Excel takes a file for UTF-8 only if it has a byte-order mark.
    path.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig", "backslashreplace"))


def _cell(value: Any) -> Any:
    return as_cell(value) if isinstance(value, str) else value


def write_parquet(columns: Columns, path: Path) -> None:
    encodable = {name: list(map(_encodable, values)) for name, values in columns.items()}
    polars.DataFrame(encodable, strict=False).write_parquet(path)


def _encodable(value: Any) -> Any:
    """Spell out lone surrogates, which Python's text can hold and UTF-8 cannot."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def write_json_rows(columns: Columns, path: Path) -> None:
    rows = zip(*columns.values(), strict=True)
    write_json([dict(zip(columns, row, strict=True)) for row in rows], path)


def write_json(value: Any, path: Path) -> None:
    path.write_text(json.dumps(value) + "\n")


def plain_value(value: Any) -> Any:
    """Return a value as None, a bool, a finite number or text, which every format can hold."""
    if type(value).__module__ == "numpy" and not value.shape:
        value = value.item()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)


TABLE_WRITERS = frozendict({".csv": write_csv, ".parquet": write_parquet, ".json": write_json_rows})
