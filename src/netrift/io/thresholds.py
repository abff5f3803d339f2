"""Settling negative weights, and keeping only the strong edges."""

import math
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from netrift.errors import NetriftError
from netrift.graph.graph import Origin
from netrift.io.records import Records
from netrift.runtime.arrays import Floats, Integers
from netrift.runtime.progress import notice

_ROUNDING = 1e-12  # Lets 0.1 + 0.7 reach a threshold of 0.8.
_MIRRORED = 0.01  # Two directions whose weights differ by less than this share are one edge.


@dataclass(frozen=True)
class Thresholds:
    negative: str | None = None
    min_weight: float | None = None
    density: float | None = None  # A share of all pairs of nodes, from 0 to 1.

    @property
    def option(self) -> str | None:
        """The first of the options that is given."""
        given = (name for name, value in vars(self).items() if value is not None)
        return next((f"--{name.replace('_', '-')}" for name in given), None)


def parse_thresholds(negative: str | None, min_weight: object, density: object) -> Thresholds:
    if min_weight is not None and density is not None:
        raise NetriftError("--min-weight and --density each set the threshold: give one")
    if min_weight is None:
        return Thresholds(negative, None, None if density is None else _share(density))
    if not isinstance(min_weight, Real) or not 0 <= float(min_weight) < math.inf:
        raise NetriftError(f"--min-weight must be a number, 0 or more, not {min_weight!r}")
    return Thresholds(negative, float(min_weight))


def _share(density: object) -> float:
    text = str(density).strip()
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = math.nan
    # A bare 1 could mean 1% or all.
    if not 0 < share <= 1 or (share == 1 and not text.endswith("%")):
        raise NetriftError(f"--density must be a share such as 15% or 0.15, not {density!r}")
    return share


def apply_thresholds(
    records: Records, origin: Origin, thresholds: Thresholds
) -> tuple[Records, Origin]:
    """Return the edges that are kept, and an origin that counts the rest.

    The labels must be in canonical order, so that the order of rows settles no tie.
    """
    if thresholds.option is None:
        return records, origin
    cuts = thresholds.min_weight is not None or thresholds.density is not None
    if records.weights is None and (cuts or records.weight is None):
        raise NetriftError(
            f"{origin.name}: {thresholds.option} has no effect, since no weights were read: "
            "name their column with --weight"
        )
    if (weights := records.weights) is None:  # A matrix that happens to hold only 0 and 1.
        return records, origin
    kept = np.ones(len(weights), bool)
    negatives = int(np.count_nonzero((weights < 0) & (records.sources != records.targets)))
    if thresholds.negative == "drop":
        kept, origin = weights >= 0, replace(origin, negative_dropped=negatives)
    elif thresholds.negative == "abs":
        weights, origin = abs(weights), replace(origin, negative_flipped=negatives)
    if cuts:
        weak, count = _weak_rows(records, np.where(kept, weights, 0), thresholds, origin.name)
        kept, origin = kept & ~weak, replace(origin, weak_edges=count)
    return replace(
        records, sources=records.sources[kept], targets=records.targets[kept], weights=weights[kept]
    ), origin


def _weak_rows(
    records: Records, weights: Floats, thresholds: Thresholds, where: str
) -> tuple[NDArray[np.bool_], int]:
    """Return which rows belong to edges below the threshold, and how many edges those are."""
    rows = np.flatnonzero((weights > 0) & (records.sources != records.targets))
    rows = rows[weights[rows].argsort()]  # Summed smallest first, whatever the order of rows.
    _, edges = np.unique(records.pair_keys()[rows], return_inverse=True)
    totals = np.bincount(edges, weights[rows])
    totals = _without_mirror_images(records, rows, edges, weights[rows], totals, where)
    if thresholds.density is None:
        strong = totals >= (thresholds.min_weight or 0) * (1 - _ROUNDING)
    else:
        nodes = len(records.labels)
        strong = _strongest(totals, round(thresholds.density * nodes * (nodes - 1) / 2), where)
    if len(totals) and not strong.any():
        raise NetriftError(
            f"{where}: the threshold leaves no edge: lower --min-weight or raise --density (the "
            f"highest weight is {totals.max():g})"
        )
    weak = np.zeros(len(weights), bool)
    weak[rows] = ~strong[edges]
    return weak, int(np.count_nonzero(~strong))


def _without_mirror_images(
    records: Records, rows: Integers, edges: Integers, weights: Floats, totals: Floats, where: str
) -> Floats:
    """STRING lists each edge both ways, but its users' thresholds are for the score they see."""
    counts = np.bincount(edges)
    upward = np.bincount(edges, weights * (records.sources[rows] < records.targets[rows]))
    mirrored = (counts == 2) & np.isclose(2 * upward, totals, rtol=_MIRRORED, atol=0)
    if 2 * np.count_nonzero(mirrored) > len(totals):
        return np.where(mirrored, totals / 2, totals)
    if (counts > 1).any():
        notice(f"{where}: the threshold applies to the sum of an edge's repeated or reverse rows.")
    return totals


def _strongest(weights: Floats, count: int, where: str) -> NDArray[np.bool_]:
    # Ties are broken by a fixed shuffle. By label, the first nodes would all become hubs.
    order = np.lexsort((np.random.default_rng(0).permutation(len(weights)), -weights))
    if count > len(weights):
        notice(f"{where}: --density asks for {count:,} edges, but there are {len(weights):,}.")
    elif 0 < count < len(weights) and (last := weights[order[count - 1]]) == weights[order[count]]:
        notice(
            f"{where}: --density keeps only some of the edges of weight {last:g}, chosen at "
            f"random. --min-weight {float(last)!r} would keep them all."
        )
    strong = np.zeros(len(weights), bool)
    strong[order[:count]] = True
    return strong
