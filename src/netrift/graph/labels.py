"""Node labels, in the one canonical order that makes results independent of row order."""

import re
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np

from netrift.errors import NetriftError, suggestion
from netrift.runtime.arrays import Indices, Integers

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_MOST_NAMED = 5


def label_key(label: Hashable) -> tuple[Any, ...]:
    """Sort numbers first and by value, whether or not they are text; then text; then tuples."""
    if isinstance(label, tuple):
        return (2, tuple(map(label_key, label)))
    text = str(label)
    kind = type(label).__name__
    return (0, Decimal(text), text, kind) if _NUMBER.fullmatch(text) else (1, text, kind)


class Labels:
    """The label of each node. `values` must already be in canonical order.

    Whole numbers stay in an array, which keeps millions of them small. With `as_text`, they
    stand for the text that a file spelled them with.
    """

    def __init__(self, values: Integers | Sequence[Hashable], as_text: bool = False) -> None:
        self._values = values
        self._as_text = as_text

    def __len__(self) -> int:
        return len(self._values)

    def take(self, nodes: Iterable[int] | None = None) -> list[Any]:
        """Return the caller's own label objects for these nodes, or for all."""
        values = self._values
        if isinstance(values, np.ndarray):
            numbers = (values if nodes is None else values[np.fromiter(nodes, np.intp)]).tolist()
            return list(map(str, numbers)) if self._as_text else list(numbers)
        return list(values) if nodes is None else [values[node] for node in nodes]

    def texts(self, nodes: Iterable[int] | None = None) -> list[str]:
        return list(map(str, self.take(nodes)))

    def find(self, label: Hashable) -> int | None:
        """Return the node with this label, or else the one whose label is spelled the same."""
        text = str(label)
        if isinstance(self._values, np.ndarray):
            if not _PLAIN_INTEGER.fullmatch(text):
                return None
            node = int(self._values.searchsorted(int(text)))
            return node if node < len(self) and self._values[node] == int(text) else None
        return self._by_label.get(label, self._by_text.get(text))

    def locate(self, labels: Iterable[Hashable], where: str) -> Indices:
        """Return the node of each label. Unknown labels are an error, blamed on `where`."""
        wanted = list(labels)
        nodes = [self.find(label) for label in wanted]
        unknown = [str(label) for label, node in zip(wanted, nodes, strict=True) if node is None]
        if unknown:
            raise NetriftError(
                f"{where}: unknown node{'s' * (len(unknown) > 1)} {list_some(unknown)}"
                f"{self._near(unknown[0])}"
            )
        return np.array(nodes, np.uint32)

    def _near(self, text: str) -> str:
        if isinstance(self._values, np.ndarray) and len(self):
            return f" (labels are whole numbers from {self._values[0]} to {self._values[-1]})"
        # Fuzzy matching is slow, so a large graph offers only the labels that begin alike.
        start = text[: 0 if len(self) < 50_000 else 2].casefold()
        return suggestion(
            text, (name for name in self._by_text if name.casefold().startswith(start))
        )

    @cached_property
    def _by_label(self) -> dict[Hashable, int]:
        return {label: node for node, label in enumerate(self._values)}

    @cached_property
    def _by_text(self) -> dict[str, int]:
        return {str(label): node for node, label in enumerate(self._values)}


def list_some(texts: Sequence[str]) -> str:
    """Quote the first few texts and count the rest, for an error message."""
    rest = len(texts) - _MOST_NAMED
    return ", ".join(map(repr, texts[:_MOST_NAMED])) + (f" and {rest:,} more" if rest > 0 else "")
