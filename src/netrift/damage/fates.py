"""What became of each reference community in one detection."""

import numpy as np
from numpy.typing import NDArray

from netrift.communities.agreement import Counters, count_row, start_counting
from netrift.communities.partition import Groups, Partition
from netrift.damage.scoring import new_counters
from netrift.runtime.arrays import Indices
from netrift.runtime.kernel import kernel

FATES = ("held", "split", "merged", "dissolved")
HELD, SPLIT, MERGED, DISSOLVED = range(4)


def community_fates(reference: Partition, found: Partition) -> NDArray[np.uint8]:
    """Return each reference community's place in FATES.

    Its heir is the detected community with most of its survivors. It has split if the heir has
    under two thirds of them, merged if they make up under two thirds of the heir, dissolved if
    both are so or nobody survives, and held otherwise.
    """
    fates = np.empty(reference.count, np.uint8)
    _fill_fates(reference.groups, found.labels, found.count, new_counters(found), fates)
    return fates


@kernel
def _fill_fates(
    reference: Groups, labels: Indices, count: int, counters: Counters, fates: NDArray[np.uint8]
) -> None:
    start_counting(labels, len(labels), count, counters)
    for row in range(len(fates)):
        survivors = kept = heir_size = 0
        for place in range(count_row(reference, row, labels, count, counters)):
            community = counters.touched[place]
            overlap, size = int(counters.overlaps[community]), int(counters.sizes[community])
            counters.overlaps[community] = 0
            survivors += overlap
            if overlap > kept or (overlap == kept and size < heir_size):
                kept, heir_size = overlap, size
        fate = SPLIT * (3 * kept < 2 * survivors) + MERGED * (3 * kept < 2 * heir_size)
        fates[row] = fate if survivors else DISSOLVED
