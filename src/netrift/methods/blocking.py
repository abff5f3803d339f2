"""Choosing a few nodes that block as many as possible of the worst attacks.

Shielding any one node of an attack blocks it, so this is a hitting set problem, solved by a bounded
search tree. Attacks are blocked in order, since a defence is only as good as the worst one left.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from netrift.runtime.arrays import Indices

_MOST_BRANCHES = 30_000  # A rough cap on the time, which is exponential in the worst case.


def block_most(attacks: Sequence[Indices], count: int) -> Indices:
    """Return at most `count` nodes that touch as long a prefix of `attacks` as can be found.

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
        prefix = (~blocked & (blocked + 1)).bit_length() - 1  # The lowest bit that is not set.
        if prefix > longest:
            longest, best = prefix, nodes
        if len(nodes) < count and prefix < len(attacks):
            options = sorted(choices[prefix], key=lambda bits: (bits & ~blocked).bit_count())
            stack += [(blocked | bits, (*nodes, choices[prefix][bits])) for bits in options]
    return np.array(best, np.uint32)
