"""Which nodes end up outside their reference community, and in which group.

In each run, reference and detected communities are matched one to one, as for `displaced`. A
detected community that has a match stands for that reference community. Any other is a *new group*,
known by its best-connected member, so that it can be recognised from run to run.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netrift.communities.contingency import Counts, match_rows, new_counts, split_atoms
from netrift.communities.overlay import Overlay
from netrift.communities.partition import Partition
from netrift.damage.scoring import Scorer
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Integers
from netrift.runtime.kernel import kernel

_GROUP_BITS = 32


class Moves(NamedTuple):
    """The runs in which each node was in each group other than its own.

    A group is a reference community's number, or else their count plus a new group's hub.
    """

    keys: Integers  # A node in the high bits and a group in the low ones. Sorted and distinct.
    runs: Integers

    @property
    def nodes(self) -> Integers:
        return self.keys >> _GROUP_BITS

    @property
    def groups(self) -> Integers:
        return self.keys % (1 << _GROUP_BITS)

    def plus(self, other: Moves, sign: int = 1) -> Moves:
        keys, runs = np.r_[self.keys, other.keys], np.r_[self.runs, sign * other.runs]
        order = np.argsort(keys, kind="stable")  # This merges the two sorted halves in one pass.
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        return Moves(keys[order[firsts]], np.add.reduceat(runs[order], firsts))

    def by_node(self, node_count: int) -> Integers:
        """Return the runs in which each node was in any other group."""
        return np.bincount(self.nodes, self.runs, node_count).astype(np.int64)

    def runs_in(self, nodes: Indices, lowest: int, highest: int) -> int:
        """Return the runs, summed over `nodes`, in any of the groups from `lowest` to `highest`."""
        keys = nodes.astype(np.int64) << _GROUP_BITS
        firsts, ends = np.searchsorted(self.keys, [keys + lowest, keys + highest + 1])
        return sum(int(self.runs[first:end].sum()) for first, end in zip(firsts, ends, strict=True))

    def commonest(self, otherwise: Indices) -> Integers:
        """Return the group with most runs for each node, or its entry in `otherwise` if none."""
        nodes, groups = self.nodes, otherwise.astype(np.int64)
        most = np.zeros(len(groups), np.int64)
        np.maximum.at(most, nodes, self.runs)
        best = np.flatnonzero((self.runs == most[nodes]) & (self.runs > 0))
        best = best[np.diff(nodes[best], prepend=-1) > 0]  # The lowest group wins a tie.
        groups[nodes[best]] = self.groups[best]
        return groups


def count_moves(graph: Graph, scorer: Scorer, partitions: Sequence[Partition]) -> Moves:
    """Follow the survivors that had an edge. Those with no label are always in another group."""
    reference, counts = scorer.reference, new_counts(graph.node_count)
    names, keys = np.empty(graph.node_count + 1, np.uint32), []
    for found in partitions:
        _name_groups(scorer.own.overlay, graph.strengths, found.labels, found.count, counts, names)
        groups = names[found.labels]
        surviving = (found.labels < found.count) & (graph.degrees > 0)
        movers = np.flatnonzero((groups != reference.labels) & surviving)
        keys.append(movers << _GROUP_BITS | groups[movers])
    return Moves(*np.unique_counts(np.concatenate(keys)))


@kernel
def _name_groups(
    overlay: Overlay, strengths: Floats, labels: Indices, count: int, counts: Counts, names: Indices
) -> None:
    """Fill in `names` with the group that each detected community stands for."""
    split_atoms(overlay, labels, count, counts)
    match_rows(overlay, 0, count, counts)
    for node in range(len(labels)):
        names[labels[node]] = node
    for node in range(len(labels) - 1, -1, -1):
        if strengths[node] >= strengths[names[labels[node]]]:
            names[labels[node]] = node
    for column in range(count):
        if counts.match_sizes[column]:
            names[column] = counts.match_rows[column]
        else:
            names[column] += overlay.first_rows[1]
