"""What became of each reference community in one detection."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from netrift.communities.contingency import Counts, count_row, new_counts, split_atoms, take_cell
from netrift.communities.overlay import Overlay
from netrift.communities.partition import Partition
from netrift.damage.scoring import Scorer
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel

FATES = ("held", "split", "merged", "dissolved")
HELD, SPLIT, MERGED, DISSOLVED = range(4)


def community_fates(scorer: Scorer, partitions: Sequence[Partition]) -> NDArray[np.uint8]:
    """Return, for each partition, the place in FATES of each community of `scorer.reference`.

    Its heir is the detected community with most of its survivors. It has split if the heir has
    under two thirds of them, merged if they make up under two thirds of the heir, dissolved if
    both are so or nobody survives, and held otherwise. Only scored nodes count.
    """
    fates = np.empty((len(partitions), scorer.reference.count), np.uint8)
    counts = new_counts(len(scorer.scored))
    for found, out in zip(partitions, fates, strict=True):
        _fill_fates(scorer.own.overlay, found.labels, found.count, counts, out)
    return fates


@kernel
def _fill_fates(
    overlay: Overlay, labels: Indices, count: int, counts: Counts, fates: NDArray[np.uint8]
) -> None:
    split_atoms(overlay, labels, count, counts)
    for row in range(len(fates)):
        survivors = kept = heir_size = 0
        for place in range(count_row(overlay, row, counts)):
            column, overlap = take_cell(place, counts)
            survivors += overlap
            if overlap > kept or (overlap == kept and counts.sizes[column] < heir_size):
                kept, heir_size = overlap, counts.sizes[column]
        fate = SPLIT * (3 * kept < 2 * survivors) + MERGED * (3 * kept < 2 * heir_size)
        had_members = overlay.rows.starts[row + 1] > overlay.rows.starts[row]
        fates[row] = DISSOLVED if had_members and not survivors else fate
