"""Where each community's members went in one run, and how often that happens anyway."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from netrift.communities.partition import Partition
from netrift.report.charts.matching import overlaps
from netrift.runtime.arrays import Indices

REMOVED, SCATTERED = -1, -2  # Destinations other than a detected community.
_MOST_PIECES, _SMALLEST_SHARE = 4, 0.04  # Further or smaller pieces count as SCATTERED.
# A move is attributed to the removal if its frequency is this much higher with it than without.
ATTRIBUTION_MARGIN = 0.5


@dataclass(frozen=True)
class Move:
    """Members of one reference community that share a destination."""

    source: int
    piece: int  # A detected community, REMOVED or SCATTERED.
    size: int
    kind: str  # "stayed", "left", "joined" or "removed".
    with_removal: float | None = None  # How much of this move the other runs repeat.
    without_removal: float | None = None

    @property
    def due_to_removal(self) -> bool:
        if self.with_removal is None or self.without_removal is None:
            return False
        return self.with_removal - self.without_removal >= ATTRIBUTION_MARGIN


@dataclass(frozen=True)
class Detections:
    """The partitions that the detector found, one for each seed."""

    shown: Partition
    others: Sequence[Partition]  # The other runs with the same removal.
    no_removal: Sequence[Partition]


def trace_moves(reference: Partition, runs: Detections, communities: Sequence[int]) -> list[Move]:
    """Follow the members of these communities into the run that is shown.

    A community's largest part has *stayed*, unless it is outnumbered where it is: then it has
    *joined* the largest group there. Its other parts have *left* it.
    """
    found = runs.shown
    sources, pieces, sizes = overlaps(reference, found)
    hosted, largest = np.unique(pieces, return_index=True)
    hosts = dict(zip(hosted.tolist(), sources[largest].tolist(), strict=True))
    moves = []
    for source in communities:
        members, own = reference.members(source), np.flatnonzero(sources == source)
        labels = found.labels[members]
        large = own[sizes[own] >= _SMALLEST_SHARE * len(members)]
        large = large[(found.sizes[pieces[large]] > 1) | (large == own[:1])]
        apart = (large if len(large) else own[:1])[:_MOST_PIECES]
        if len(own) == len(apart) + 1:
            apart = own
        parts = {piece: members[labels == piece] for piece in pieces[apart].tolist()}
        rest = members[(labels < found.count) & ~np.isin(labels, list(parts))]
        main = next(iter(parts.values()), rest)
        for piece, part in (parts | ({SCATTERED: rest} if len(rest) else {})).items():
            if part is not main:
                shares = [1 - each for each in _share_together(part, main, runs)]
                moves.append(Move(source, piece, len(part), "left", *shares))
            elif hosts[piece] != source:
                there = found.members(piece)
                host = there[reference.labels[there] == hosts[piece]]
                shares = _share_together(part, host, runs)
                moves.append(Move(source, piece, len(part), "joined", *shares))
            else:
                moves.append(Move(source, piece, len(part), "stayed"))
        if lost := int((labels == found.count).sum()):
            moves.append(Move(source, REMOVED, lost, "removed"))
    return moves


def _share_together(one: Indices, other: Indices, runs: Detections) -> list[float]:
    """Return the share of pairs across two groups that share a community, in both sets of runs."""

    def share(found: Partition) -> float:
        communities, counts = np.unique(found.labels[one], return_counts=True)
        theirs = np.sort(found.labels[other])
        met = theirs.searchsorted(communities, "right") - theirs.searchsorted(communities)
        return float((counts * met).sum() / (len(one) * len(other)))

    return [float(np.mean(list(map(share, each)))) for each in (runs.others, runs.no_removal)]
