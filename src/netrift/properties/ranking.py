"""From values to an order: undefined values last, and ties in label order."""

from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Flags, Floats, Indices

TIE_DIGITS = 10  # Values that agree this far tie, so that rounding does not decide the order.


class Ranking(NamedTuple):
    nodes: Indices
    tied: int  # How many nodes share the last one's value, if some of them were left out; else 0.
    tied_taken: int  # How many of those are in `nodes`.

    def tie_notes(self, name: str) -> list[str]:
        if not self.tied:
            return []
        return [
            f"The cut falls inside a tie: {self.tied:,} nodes have the same {name}, and the "
            f"first {self.tied_taken:,} in label order {'was' if self.tied_taken == 1 else 'were'} "
            "taken."
        ]


def significant(values: Floats, digits: int = TIE_DIGITS) -> Floats:
    """Round to so many significant digits."""
    sizes = np.abs(values)
    exponents = np.floor(np.log10(sizes, out=np.zeros(len(sizes)), where=sizes > 0))
    shifts = np.minimum(digits - 1 - exponents, 300)
    # Whole powers of ten are exact and their inverses are not, so each side gets its own factor.
    up, down = 10 ** np.maximum(shifts, 0), 10 ** np.maximum(-shifts, 0)
    rounded: Floats = np.rint(values * up / down) * down / up
    return rounded


def rank_nodes(
    values: Floats, count: int | None = None, lowest: bool = False, allowed: Flags | None = None
) -> Ranking:
    """Return the first `count` of the allowed nodes, highest value first unless `lowest`."""
    nodes = np.arange(len(values)) if allowed is None else np.flatnonzero(allowed)
    keys = values[nodes] if lowest else -values[nodes]
    count = len(nodes) if count is None else min(count, len(nodes))
    if 0 < count < len(nodes):
        # Only the nodes up to the last one taken, and those that may tie with it, need sorting.
        last = np.partition(keys, count - 1)[count - 1]
        if not np.isnan(last):
            near = keys <= last + abs(last) * 10.0 ** (2 - TIE_DIGITS) + 1e-300
            nodes, keys = nodes[near], keys[near]
    keys = significant(keys)
    keys[np.isnan(keys)] = np.inf
    order = np.argsort(keys, kind="stable")
    taken = nodes[order[:count]].astype(np.uint32)
    if count in (0, len(nodes)) or keys[order[count]] != keys[order[count - 1]]:
        return Ranking(taken, 0, 0)
    tied = keys == keys[order[count]]
    return Ranking(taken, int(tied.sum()), int(tied[order[:count]].sum()))
