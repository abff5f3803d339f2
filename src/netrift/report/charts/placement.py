"""Placing points in the plane: stress layout, overlap removal and packing of components.

Stress is minimised by stochastic gradient descent over the edges and the distances to a sample of
pivots (Zheng, Pawar and Goodman, "Graph Drawing by Stochastic Gradient Descent"). Nothing here
uses BLAS or a shared random generator, so a network always gets the same picture.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csgraph, csr_array

from netrift.runtime.arrays import Floats, Integers
from netrift.runtime.kernel import kernel
from netrift.runtime.seeds import Stream

_ALL_PAIRS = 400  # Up to this many nodes, every pair gets a spring.
_PIVOTS, _SAMPLES = 80, 80
_EPOCHS, _SEPARATING_PASSES = 30, 60
_PACKED_ASPECT = 1.2  # Width over height.


class Springs(NamedTuple):
    """Each pulls or pushes its `mover` toward being `length` away from its `anchor`."""

    movers: Integers
    anchors: Integers
    lengths: Floats
    stiffness: Floats


def stress_layout(ends: Integers, lengths: Floats, radii: Floats) -> Floats:
    """Place discs so that distances follow the shortest paths along `ends`, a row an edge."""
    count = len(radii)
    links = csr_array((lengths, tuple(ends.T)), shape=(count, count))
    links = links + links.T
    _, component = csgraph.connected_components(links)
    generator = Stream(("layout",)).generator()
    pieces = np.split(np.argsort(component, kind="stable"), np.bincount(component).cumsum()[:-1])
    points = np.zeros((count, 2))
    for piece in pieces:
        if len(piece) == 2:
            points[piece[1], 0] = links[piece[0], piece[1]]
        elif len(piece) > 2:
            relaxed = _turn_horizontal(_relax_component(links[piece][:, piece], generator))
            points[piece] = separate(relaxed, radii[piece])
    return _pack(points, radii, pieces)


def separate(points: Floats, radii: Floats) -> Floats:
    """Return the points, pushed apart until their discs barely overlap."""
    # Points that coincide need a direction in which to part.
    nudges = Stream(("nudge",)).generator().normal(size=points.shape)
    points = points + nudges * radii[:, None] / 100
    for _ in range(_SEPARATING_PASSES):
        _push_apart(points, radii, float(radii.max()), np.argsort(points[:, 0], kind="stable"))
    return points


def gather(points: Floats, groups: Integers) -> Floats:
    """Give each group a patch of its own, of an area that fits its size, keeping its shape.

    The factors set only how far apart and how full the patches look.
    """
    sizes = np.bincount(groups)
    centres = np.stack([np.bincount(groups, axis) / sizes for axis in points.T], axis=1)
    offsets = points - centres[groups]
    spreads = np.sqrt(np.bincount(groups, (offsets**2).sum(axis=1)) / sizes) + 1e-9
    radii = np.sqrt(sizes)
    scale = 1.3 * np.sqrt(len(points) / (points.var(axis=0).sum() + 1e-9) / 2)
    centres = separate(centres * scale, radii + 0.4)
    offsets /= spreads[groups, None]
    # Outliers are drawn in, so that they stay on their own patch.
    reach = np.sqrt((offsets**2).sum(axis=1)) + 1e-9
    offsets *= (1.1 * np.tanh(0.8 * reach) / reach * radii[groups])[:, None]
    return np.asarray(centres[groups] + offsets)


def fill_missing(coordinates: Floats, ends: Integers) -> Floats:
    """Put nodes without coordinates amid their neighbours, or else in a row below the rest."""
    points = coordinates.copy()
    nodes, neighbours = np.r_[ends, ends[:, ::-1]].T
    known = np.isfinite(points[:, 0]) & np.isfinite(points[:, 1])
    while (reaching := ~known[nodes] & known[neighbours]).any():
        counts = np.bincount(nodes[reaching], minlength=len(points))
        sums = np.zeros_like(points)
        np.add.at(sums, nodes[reaching], points[neighbours[reaching]])
        placed = counts > 0
        points[placed] = sums[placed] / counts[placed, None]
        known |= placed
    low, span = points[known].min(axis=0), np.ptp(points[known], axis=0).max()
    points[~known, 0] = low[0] + np.linspace(0, span, int((~known).sum()))
    points[~known, 1] = low[1] - span / 25
    return points


def _relax_component(links: csr_array, generator: np.random.Generator) -> Floats:
    batches = list(_springs(links, generator))
    order = generator.permutation(sum(len(batch.movers) for batch in batches))
    springs = Springs(*(np.concatenate(column)[order] for column in zip(*batches, strict=True)))
    longest, shortest = springs.lengths.max(), springs.lengths.min()
    points: Floats = generator.random((links.shape[0], 2)) * longest
    for rate in np.geomspace(longest**2, 0.02 * shortest**2, _EPOCHS):
        _relax(points, springs, rate)
    return points


def _springs(links: csr_array, generator: np.random.Generator) -> Iterator[Springs]:
    """Tie each node to a few pivots anywhere, and to the nearest of ever denser samples.

    A spring is as stiff as those to all the nodes that its anchor stands for would be together.
    """

    def ties(movers: Any, anchors: Any, lengths: Floats, stands_for: float) -> Springs:
        apart = lengths > 0
        movers, anchors = (end[apart].astype(np.int64) for end in (movers, anchors))
        return Springs(movers, anchors, lengths[apart], stands_for / lengths[apart] ** 2)

    count = links.shape[0]
    pivots = generator.permutation(count)[: count if count <= _ALL_PAIRS else _PIVOTS]
    distances = csgraph.dijkstra(links, indices=pivots)
    rows, movers = np.indices(distances.shape)
    if count <= _ALL_PAIRS:
        yield ties(movers, pivots[rows], distances, 1.0)
        return
    # Samples serve better than the pivots for what is near.
    distant = distances * (distances >= np.quantile(distances, 0.1, axis=0))
    yield ties(movers, pivots[rows], distant, count / _PIVOTS)
    edges = links.tocoo()
    yield ties(edges.row, edges.col, edges.data, 1.0)
    for cell in np.geomspace(3, count / 10, _SAMPLES):
        sample = generator.permutation(count)[: int(count / cell)]
        nearest, _, anchors = csgraph.dijkstra(
            links, indices=sample, min_only=True, return_predecessors=True
        )
        yield ties(np.arange(count), anchors, nearest, max(1, cell * np.log(count / 30) / _SAMPLES))


def _turn_horizontal(points: Floats) -> Floats:
    """Turn the longest axis of a drawing to the horizontal."""
    turned = (points[:, 0] + 1j * points[:, 1]) - complex(*points.mean(axis=0))
    turned *= np.exp(-0.5j * np.angle((turned**2).sum()))
    return np.stack([turned.real, turned.imag], axis=1)


def _pack(points: Floats, radii: Floats, pieces: list[Integers]) -> Floats:
    """Pack components in rows, the tallest first (shelf packing)."""
    reach = 1.5 * radii[:, None]
    lows = np.array([(points[piece] - reach[piece]).min(axis=0) for piece in pieces])
    sizes = np.array([(points[piece] + reach[piece]).max(axis=0) for piece in pieces]) - lows
    width = max(sizes[:, 0].max(), np.sqrt(_PACKED_ASPECT * sizes.prod(axis=1).sum()))
    left = top = shelf = 0.0
    for at in np.argsort(-sizes[:, 1], kind="stable"):
        if left + sizes[at, 0] > width:
            left, top, shelf = 0.0, top - shelf, 0.0
        points[pieces[at]] += np.array([left, top - sizes[at, 1]]) - lows[at]
        left, shelf = left + sizes[at, 0], max(shelf, sizes[at, 1])
    return points


@kernel
def _relax(points: Floats, springs: Springs, rate: float) -> None:
    for spring in range(len(springs.movers)):
        mover, anchor = springs.movers[spring], springs.anchors[spring]
        across, up = points[anchor, 0] - points[mover, 0], points[anchor, 1] - points[mover, 1]
        distance = np.sqrt(across * across + up * up) + 1e-12
        share = min(0.5, rate * springs.stiffness[spring] / 2)
        move = share * (distance - springs.lengths[spring]) / distance
        points[mover, 0] += move * across
        points[mover, 1] += move * up


@kernel
def _push_apart(points: Floats, radii: Floats, largest: float, from_left: Integers) -> None:
    for place in range(len(from_left)):
        one = from_left[place]
        for later in range(place + 1, len(from_left)):
            other = from_left[later]
            across, up = points[other, 0] - points[one, 0], points[other, 1] - points[one, 1]
            if across > radii[one] + largest:
                break
            wanted, squared = radii[one] + radii[other], across * across + up * up
            if 0 < squared < wanted * wanted:
                push = (wanted / np.sqrt(squared) - 1) / 2
                points[one, 0] -= push * across
                points[one, 1] -= push * up
                points[other, 0] += push * across
                points[other, 1] += push * up
