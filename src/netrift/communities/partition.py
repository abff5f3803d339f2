"""A division of the nodes into communities."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netrift.runtime.arrays import Indices, Integers
from netrift.runtime.kernel import kernel, step


class Groups(NamedTuple):
    """Community c's members are `members[starts[c]:starts[c + 1]]`, in node order."""

    starts: Indices
    members: Indices


@dataclass(frozen=True, eq=False)
class Partition:
    """Communities are numbered in order of their first node; a removed node's label is `count`."""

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
        return np.argsort(-self.sizes.astype(np.int64), kind="stable")

    def to_dict(self) -> dict[str, float]:
        return {"communities": self.count, "modularity": round(self.modularity, 12)}

    def members(self, community: int) -> Indices:
        starts, members = self.groups
        return members[starts[community] : starts[community + 1]]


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
