"""What every reader takes and returns."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.errors import NetriftError, suggestion
from netrift.graph.labels import Labels, list_some
from netrift.runtime.arrays import Floats, Integers

WEIGHT_NAMES = ("weight", "weights", "edgeweight", "combinedscore", "value")


@dataclass(frozen=True)
class Choices:
    """The user's reading options."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None
    unweighted: bool = False
    signed: bool = False  # Whether negative weights may pass, for --negative to settle later.
    delimiter: str | None = None
    header: bool | None = None  # None leaves it to the evidence.
    format: str | None = None  # As the user gave it.

    def weight_among(self, names: Iterable[Any], where: str) -> Any:
        """Return the column or attribute that holds the weights, or None."""
        names = list(names)
        if self.unweighted:
            return None
        if self.weight is None:
            return usual_name(names, WEIGHT_NAMES)
        return named(names, self.weight, f"{where}: --weight")

    def own_weights(self, where: str) -> bool:
        """Return whether to use the weights of a format that has no names for them."""
        if self.weight is not None:
            raise NetriftError(f"{where}: --weight has no effect: there is no column to choose")
        return not self.unweighted

    def refuse_columns(self, where: str) -> None:
        if self.source is not None or self.target is not None:
            raise NetriftError(f"{where}: --source and --target apply only to a table of edges")


@dataclass(frozen=True)
class Records:
    """Nodes and edges as they were listed. Ends and attributes go by position in `labels`."""

    labels: Labels | Sequence[Hashable]  # Distinct. Only a Labels need be in canonical order.
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: Floats | None = None
    weight: str | None = None
    directed: bool = False
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    format: str | None = None  # If the content proved to be other than the reader's own format.
    columns: tuple[str | int, str | int] | None = None  # Of the ends: names, or numbers from 1.

    def label_list(self) -> list[Any]:
        return self.lookup().take()

    def lookup(self) -> Labels:
        """Return the labels in their present order, to find places by label."""
        return self.labels if isinstance(self.labels, Labels) else Labels(self.labels)

    def pair_keys(self, ordered: bool = False) -> Integers:
        """Return a number for each edge that is equal where the two nodes are."""
        one, other = self.sources.astype(np.int64), self.targets.astype(np.int64)
        if not ordered:
            one, other = np.minimum(one, other), np.maximum(one, other)
        return one * len(self.labels) + other

    def first_edge_of(self, node: int) -> int:
        return int(np.argmax((self.sources == node) | (self.targets == node)))


def two_sides(left: Iterable[Hashable], right: Iterable[Hashable]) -> list[str]:
    """Return labels for a two-mode network whose sides would otherwise share some."""
    return [f"L{label}" for label in left] + [f"R{label}" for label in right]


def neighbour_records(rows: Iterable[tuple[str, Iterable[str]]]) -> Records:
    """Return the edges from each row's node to its neighbours. Empty neighbours are skipped."""
    places: dict[str, int] = {}
    ends = []
    for label, neighbours in rows:
        node = places.setdefault(label, len(places))
        ends += [(node, places.setdefault(other, len(places))) for other in neighbours if other]
    sources, targets = np.array(ends, np.int64).reshape(-1, 2).T
    return Records(list(places), sources, targets)


def plain_name(name: object) -> str:
    """Return a column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def usual_name(names: Iterable[Any], usual: Iterable[str]) -> Any:
    """Return the name that comes first in `usual`, however it is written, or None."""
    by_plain = {plain_name(name): name for name in reversed(list(names))}
    return next((by_plain[name] for name in usual if name in by_plain), None)


def named(names: Sequence[Any], wanted: object, where: str) -> Any:
    """Return the name that an option asks for, or say what there is."""
    found = wanted if wanted in names else usual_name(names, [plain_name(wanted)])
    if found is None:
        texts = list(map(str, names))
        there = f"there is {list_some(texts)}" if texts else "edges have no named values"
        raise NetriftError(
            f"{where} {wanted!r} was not found{suggestion(str(wanted), texts)}: {there}"
        )
    return found


def check_weights(weights: Floats, place: Callable[[int], str], signed: bool) -> Floats:
    """Refuse weights that are not finite, and negative ones unless `signed`.

    `place` says where an edge was listed.
    """
    if not (finite := np.isfinite(weights)).all():
        edge = int(finite.argmin())
        raise bad_weight(place(edge), f"{weights[edge]:g} is not finite")
    if not signed and (negative := weights < 0).any():
        edge = int(negative.argmax())
        raise NetriftError(
            f"{place(edge)}: the weight {weights[edge]:g} is negative: pass --negative drop to "
            "leave out such edges, or --negative abs to ignore the sign"
        )
    return weights


def weights_of(values: Sequence[Any], place: Callable[[int], str], signed: bool) -> Floats:
    """Turn numbers, or their texts, into checked weights."""
    weights = np.empty(len(values))
    for edge, value in enumerate(values):
        try:
            weights[edge] = float(value)
        except TypeError, ValueError, OverflowError:
            fault = "is missing" if value in (None, "", b"") else f"{value!r:.40} is not a number"
            raise bad_weight(place(edge), fault) from None
    return check_weights(weights, place, signed)


def bad_weight(where: str, fault: str) -> NetriftError:
    """Does not offer --unweighted, which would join every pair in a table of correlations."""
    return NetriftError(f"{where}: the weight {fault}: correct it, or write 0 for no edge")
