"""Several reference partitions laid over each other, so that one pass compares with them all.

An *atom* is a group of nodes that every reference puts together. Equally good references agree on
most things, so there are far fewer atoms than nodes. A detection is first counted by atom, and each
reference then only adds up atoms.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from typing import NamedTuple

import numpy as np

from netrift.communities.partition import Groups, Partition
from netrift.runtime.arrays import Flags, Floats, Indices, Integers, array_digest
from netrift.runtime.kernel import kernel
from netrift.runtime.random import GOLDEN_GAMMA


class Overlay(NamedTuple):
    """What kernels read. A *row* is one community of one reference, as in a contingency table."""

    atoms: Groups  # The scored nodes of each atom.
    rows: Groups  # The atoms of each row.
    first_rows: Indices  # Reference r has the rows from first_rows[r] up to first_rows[r + 1].
    x_log_x: Floats  # By size, up to the number of scored nodes.


@dataclass(frozen=True, eq=False)
class References:
    """Partitions that damage is averaged over. Equal ones are kept, and compared with, once."""

    overlay: Overlay
    distinct: Sequence[Partition]
    drawn: Integers  # For each partition that was given, its place in `distinct`.

    @classmethod
    def of(cls, partitions: Sequence[Partition], scored: Flags) -> References:
        digests = [array_digest(each.labels) for each in partitions]
        by_digest = dict(zip(digests, partitions, strict=True))
        drawn = np.array([list(by_digest).index(each) for each in digests])
        distinct = list(by_digest.values())
        return cls(_overlay(distinct, np.flatnonzero(scored)), distinct, drawn)

    def refined(self, others: Sequence[Partition], scored: Flags) -> References:
        """Cut the atoms by `others` too, and add rows for them. Scores stay the same."""
        return replace(self, overlay=_overlay([*self.distinct, *others], np.flatnonzero(scored)))

    def rows_of(self, nodes: Indices | Integers, others: Sequence[Partition] = ()) -> Integers:
        """Return the row that holds each node: in each distinct reference, then in the `others`."""
        labels = [each.labels[nodes] for each in (*self.distinct, *others)]
        return np.asarray(self.overlay.first_rows[:-1, None].astype(np.int64) + labels)

    def sum_by_row(self, by_atom: Floats) -> Floats:
        """Turn values for each atom, on the last of two axes, into their sums for each row."""
        sums = np.zeros((len(by_atom), len(self.overlay.rows.starts) - 1))
        _add_by_row(self.overlay.rows, by_atom, sums)
        return sums

    @property
    def shares(self) -> Floats:
        """Each distinct reference's weight in a mean."""
        return np.bincount(self.drawn) / len(self.drawn)

    @property
    def atom_count(self) -> int:
        return len(self.overlay.atoms.starts) - 1

    @property
    def first_members(self) -> Indices:
        """One node of each atom."""
        return self.overlay.atoms.members[self.overlay.atoms.starts[:-1]]


def _overlay(references: Sequence[Partition], nodes: Integers) -> Overlay:
    keys = np.zeros(len(nodes), np.uint64)  # A 64-bit hash of each node's communities.
    for reference in references:
        keys = keys * GOLDEN_GAMMA + reference.labels[nodes]
    _, firsts, atom_of = np.unique(keys, return_index=True, return_inverse=True)
    first_rows = np.cumsum([0, *(each.count for each in references)])
    row_of = np.concatenate(
        [first_rows[at] + each.labels[nodes[firsts]] for at, each in enumerate(references)]
    )
    x_log_x = np.zeros(len(nodes) + 1)
    _fill_x_log_x(x_log_x)
    return Overlay(
        _grouped(nodes, atom_of, len(firsts)),
        _grouped(np.tile(np.arange(len(firsts)), len(references)), row_of, first_rows[-1]),
        first_rows.astype(np.uint32),
        x_log_x,
    )


def _grouped(items: Integers, group_of: Integers, count: int) -> Groups:
    starts = np.r_[0, np.cumsum(np.bincount(group_of, minlength=count))]
    members = items[np.argsort(group_of, kind="stable")]
    return Groups(starts.astype(np.uint32), members.astype(np.uint32))


@kernel
def _add_by_row(rows: Groups, by_atom: Floats, sums: Floats) -> None:
    for at in range(len(sums)):
        for row in range(sums.shape[1]):
            for place in range(rows.starts[row], rows.starts[row + 1]):
                sums[at, row] += by_atom[at, rows.members[place]]


@kernel
def _fill_x_log_x(values: Floats) -> None:
    """NumPy's logarithm differs in its last bit between processors, and this one does not."""
    for size in range(2, len(values)):
        values[size] = size * log(size)
