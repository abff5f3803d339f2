"""Formats whose header counts the nodes, and whose rows call them 1, 2, 3 and so on."""

import re

import numpy as np

from netrift.graph.labels import Labels
from netrift.io.source import Source

_WHOLE = re.compile(r"[0-9]{1,18}")


def counting_labels(count: int) -> Labels:
    return Labels(np.arange(1, count + 1), as_text=True)


def counts_in(source: Source, fields: list[str], line: int, expected: str) -> list[int]:
    if not fields or not all(map(_WHOLE.fullmatch, fields)):
        raise source.error(f"expected {expected}: correct the line, or check --format", line)
    return list(map(int, fields))


def node_of(source: Source, text: str, count: int, line: int | None) -> int:
    """Return the place, from 0, of the node with this number."""
    if not _WHOLE.fullmatch(text) or not 1 <= int(text) <= count:
        raise source.error(
            f"{text!r:.40} is not a node number from 1 to {count:,}: correct it or the header", line
        )
    return int(text) - 1


def check_count(source: Source, things: str, declared: int, found: int) -> None:
    if found != declared:
        raise source.error(
            f"the header declares {declared:,} {things}, but there are {found:,}: "
            + ("the file is truncated, so get it again" if found < declared else "correct it"),
            source.last_line,
        )
