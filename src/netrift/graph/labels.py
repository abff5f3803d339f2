"""Node labels, in the one canonical order that makes results independent of row order."""

import re
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from netrift.errors import NetriftError, suggestion
from netrift.runtime.arrays import Indices, Integers

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NO_LABEL = -(2**63)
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
        return self.find_all([label])[0]

    def find_all(self, labels: Sequence[Hashable]) -> list[int | None]:
        values = self._values
        if not isinstance(values, np.ndarray):
            exact = (self._by_label.get(x) if isinstance(x, Hashable) else None for x in labels)
            return [
                self._by_text.get(str(label)) if node is None else node
                for label, node in zip(labels, exact, strict=True)
            ]
        texts = map(str, labels)
        numbers = np.array([int(t) if _PLAIN_INTEGER.fullmatch(t) else _NO_LABEL for t in texts])
        nodes = values.searchsorted(numbers)
        known = values.take(nodes, mode="clip") == numbers
        return [node if node >= 0 else None for node in np.where(known, nodes, -1).tolist()]

    def count_found(self, labels: Sequence[Hashable]) -> int:
        """Return how many different nodes these labels name."""
        return len(set(self.find_all(labels)) - {None})

    def locate(self, labels: Iterable[Hashable], where: str) -> Indices:
        """Return the node of each label. Unknown labels are an error, blamed on `where`."""
        wanted = list(labels)
        nodes = self.find_all(wanted)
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


def order_labels(values: Sequence[Hashable]) -> tuple[Labels, Integers]:
    """Return distinct values as Labels, and the position in `values` of each node."""
    kinds = set(map(type, values))
    given: Sequence[Any] = values
    if (kinds == {str} and all(map(_PLAIN_INTEGER.fullmatch, given))) or (
        kinds == {int} and max(map(abs, given)) < 10**18
    ):
        numbers = np.fromiter(map(int, given), np.int64, len(given))
        order = numbers.argsort()
        return Labels(numbers[order], as_text=kinds == {str}), order
    # Texts that are not numbers come last and sort as they are, which spares building their keys.
    plain = [not found for found in map(_NUMBER.fullmatch, given)] if kinds == {str} else None
    keyed = [at for at in range(len(given)) if not (plain and plain[at])]
    places = sorted(keyed, key=lambda at: label_key(given[at]))
    places += sorted(compress(range(len(given)), plain or ()), key=given.__getitem__)
    return Labels([given[at] for at in places]), np.array(places, np.int64)


def list_some(texts: Sequence[str]) -> str:
    """Quote the first few texts and count the rest, for an error message."""
    rest = len(texts) - _MOST_NAMED
    return ", ".join(map(repr, texts[:_MOST_NAMED])) + (f" and {rest:,} more" if rest > 0 else "")
