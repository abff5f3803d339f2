"""A division of the nodes into communities."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Flags, Indices, Integers
from netrift.runtime.kernel import kernel, step


class Groups(NamedTuple):
    """Community c's members are `members[starts[c]:starts[c + 1]]`, in node order."""

    starts: Indices
    members: Indices


@dataclass(frozen=True, eq=False)
class Partition:
    """Communities are numbered in order of their first node; a removed node's label is `count`.

    Nodes that the user gave no label share one number, whose name is None. It is part of `count`,
    so that arrays have a place for it, but it is not a community, and `modularity` leaves it out.
    """

    labels: Indices
    count: int
    modularity: float
    names: Sequence[Hashable] | None = None  # The user's own label for each community.

    @cached_property
    def groups(self) -> Groups:
        groups = Groups(np.empty(self.count + 1, np.uint32), np.empty_like(self.labels))
        _fill_groups(self.labels, self.count, groups)
        return groups

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.groups.starts)

    @cached_property
    def largest_first(self) -> Integers:
        """The communities by size, without the nodes that have no label."""
        order = np.argsort(-self.sizes.astype(np.int64), kind="stable")
        return order if self.unlabelled is None else order[order != self.unlabelled]

    @cached_property
    def unlabelled(self) -> int | None:
        """The number that the nodes with no label share, if there are any."""
        return next((at for at, name in enumerate(self.names or ()) if name is None), None)

    @cached_property
    def labelled(self) -> Flags:
        if self.unlabelled is None:
            return np.ones(len(self.labels), bool)
        return np.asarray(self.labels != self.unlabelled)

    @property
    def unlabelled_count(self) -> int:
        return 0 if self.unlabelled is None else int(self.sizes[self.unlabelled])

    @property
    def community_count(self) -> int:
        """The count to show to the user."""
        return self.count - (self.unlabelled is not None)

    def to_dict(self) -> dict[str, float]:
        shown = {"communities": self.community_count, "modularity": round(self.modularity, 12)}
        return shown | ({"unlabelled": self.unlabelled_count} if self.unlabelled_count else {})

    def members(self, community: int) -> Indices:
        starts, members = self.groups
        return members[starts[community] : starts[community + 1]]


def best_partition(partitions: Iterable[Partition]) -> Partition:
    """Return the first of those with the highest modularity."""
    return max(partitions, key=lambda partition: round(partition.modularity, 12))


def number_communities(names: Sequence[Hashable]) -> tuple[Indices, list[Hashable]]:
    """Number each node's community in order of first appearance; also return the distinct names."""
    numbers: dict[Hashable, int] = {}
    labels = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.uint32)
    return labels, list(numbers)


@step
def group_members(labels: Indices, shift: int, size: int, count: int, groups: Groups) -> None:
    """Counting-sort `size` nodes by `labels >> shift`, which run from 0 to `count` inclusive."""
    starts, members = groups
    for community in range(count + 1):
        starts[community] = 0
    for node in range(size):
        starts[labels[node] >> shift] += 1
    for community in range(count):
        starts[community + 1] += starts[community]
    for node in range(size - 1, -1, -1):
        community = labels[node] >> shift
        starts[community] -= 1
        members[starts[community]] = node


@kernel
def _fill_groups(labels: Indices, count: int, groups: Groups) -> None:
    group_members(labels, 0, len(labels), count, groups)
