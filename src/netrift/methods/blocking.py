"""The few nodes that block the longest run of attacks: a hitting set, by bounded search."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from netrift.runtime.arrays import Indices

_MOST_BRANCHES = 30_000


def block_most(attacks: Sequence[Indices], budget: int) -> Indices:
    """Return at most `budget` nodes that touch as long a prefix of `attacks` as can be found.

    Some node of the first untouched attack must be taken, so the search branches on those. It
    is exact unless it runs out of branches, and tries the most widely shared nodes first.
    """
    touches: defaultdict[int, int] = defaultdict(int)  # Node -> a bit for each of its attacks.
    for place, attack in enumerate(attacks):
        for node in attack.tolist():
            touches[node] |= 1 << place
    # Nodes that are in the same attacks are interchangeable.
    choices = [{touches[node]: node for node in attack.tolist()} for attack in attacks]
    best: tuple[int, ...] = ()
    longest, branches = 0, 0
    stack: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    while stack and branches < _MOST_BRANCHES and longest < len(attacks):
        blocked, nodes = stack.pop()
        branches += 1
        prefix = (~blocked & (blocked + 1)).bit_length() - 1
        if prefix > longest:
            longest, best = prefix, nodes
        if len(nodes) < budget and prefix < len(attacks):
            options = sorted(choices[prefix], key=lambda bits: (bits & ~blocked).bit_count())
            stack += [(blocked | bits, (*nodes, choices[prefix][bits])) for bits in options]
    return np.array(best, np.uint32)
