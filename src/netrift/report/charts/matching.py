"""Matching detected communities with the reference ones, and colouring both alike."""

from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Partition
from netrift.report.charts.theme import PALETTE
from netrift.runtime.arrays import Integers


class Overlaps(NamedTuple):
    """The labelled survivors that a reference and a detected community share, the most first."""

    sources: Integers
    pieces: Integers
    sizes: Integers


def overlaps(reference: Partition, found: Partition) -> Overlaps:
    cells = reference.labels.astype(np.int64) * found.count + found.labels
    cells, sizes = np.unique(
        cells[reference.labelled & (found.labels < found.count)], return_counts=True
    )
    order = np.argsort(-sizes, kind="stable")
    return Overlaps(cells[order] // found.count, cells[order] % found.count, sizes[order])


def match(reference: Partition, found: Partition) -> Integers:
    """Return the reference community that each detected one continues, or -1 if it is new.

    A detected community continues its largest source, unless a larger part of that source does.
    """
    sources, pieces, _ = overlaps(reference, found)
    leading = np.sort(np.unique(pieces, return_index=True)[1])
    winners = leading[np.unique(sources[leading], return_index=True)[1]]
    # A lone node does not continue a community that has shattered.
    winners = winners[(found.sizes[pieces[winners]] > 1) | (reference.sizes[sources[winners]] == 1)]
    matched = np.full(found.count, -1)
    matched[pieces[winners]] = sources[winners]
    return matched


def colour_groups(order: Integers, clashes: Integers) -> dict[int, str]:
    """Give each group in turn the colour that clashes least, and of those the least used.

    `clashes` has a row for each reason why two groups should differ, such as an edge between them.
    """
    clashes = np.r_[clashes, clashes[:, ::-1]]
    clashes = clashes[np.argsort(clashes[:, 0], kind="stable")]
    starts, stops = clashes[:, 0].searchsorted([order, order + 1])
    unset = len(PALETTE)
    colours = np.full(max(order.max(initial=0), clashes.max(initial=0)) + 1, unset)
    uses = np.zeros(unset, np.int64)
    for group, start, stop in zip(order, starts, stops, strict=True):
        against = np.bincount(colours[clashes[start:stop, 1]], minlength=unset + 1)[:unset]
        colours[group] = np.lexsort((uses, against))[0]
        uses[colours[group]] += 1
    return {group: PALETTE[colours[group]] for group in order.tolist()}
