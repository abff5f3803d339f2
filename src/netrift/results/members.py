"""Who moves after a loss, who is cut off, and where the leavers of each community go."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from netrift.communities.naming import community_caption, community_ids, some_members
from netrift.damage.assessment import Trials
from netrift.damage.changes import more_common
from netrift.damage.scoring import Scorer
from netrift.graph.components import stranded
from netrift.graph.graph import Graph
from netrift.results.rows import Rows
from netrift.runtime.arrays import Flags, Floats, Indices, Integers

_MOST_DESTINATIONS = 3  # For each community.
_MOVE_FIELDS = ("community", "name", "count", "who", "to", "to_name", "moved", "moved_no_removal")
_NAMED, _NAMES_WIDTH = 4, 40  # The most leavers that a row names, and the most characters.


@dataclass(frozen=True, eq=False)
class Members:
    graph: Graph
    scorer: Scorer
    removed: Indices
    after: Trials
    before: Trials

    @cached_property
    def _is_removed(self) -> Flags:
        flags = np.zeros(self.graph.node_count, bool)
        flags[self.removed] = True
        return flags

    @cached_property
    def _moved(self) -> Integers:
        """The runs in which each node moved: a row for after the loss, and a row for before."""
        count = self.graph.node_count
        return np.array([each.moves.by_node(count) for each in (self.after, self.before)])

    @cached_property
    def changed(self) -> Flags:
        """Whether each node moves more often than with nothing removed, beyond chance."""
        scored = self.scorer.scored & ~self._is_removed
        changed = np.zeros(len(scored), bool)
        changed[scored] = more_common(*self._moved[:, scored], runs=self.after.runs)
        return changed

    def columns(self) -> dict[str, list[Any]]:
        """Return the fields of every node, in node order."""
        reference, scored = self.scorer.reference, self.scorer.scored
        ids, (moved, moved_before) = community_ids(reference), self._moved / self.after.runs
        return {
            "community": [ids[each] for each in reference.labels.tolist()],
            "removed": self._is_removed.tolist(),
            "cut_off": stranded(self.graph, self.removed).tolist(),
            "moved": _where(scored & ~self._is_removed, moved),
            "moved_no_removal": _where(scored, moved_before),
            "changed": self.changed.tolist(),
            "group_after": self._groups_after(moved > 0.5),
        }

    def _groups_after(self, mostly_moves: Flags) -> list[Any]:
        """New groups are numbered, largest first, on from the communities if those are numbers."""
        reference = self.scorer.reference
        home = reference.labels
        groups = np.where(mostly_moves, self.after.moves.commonest(home), home)
        new, sizes = np.unique_counts(groups[groups >= reference.count])
        ids: dict[int, Any] = dict(enumerate(community_ids(reference)))
        numbers = [each for each in ids.values() if each is not None]
        numbered = all(isinstance(each, Integral) for each in numbers)
        first = max(numbers, default=-1) + 1 if numbered else None
        for at, group in enumerate(new[np.argsort(-sizes, kind="stable")].tolist()):
            ids[group] = f"new group {at + 1}" if first is None else first + at
        groups[self.removed] = -1
        return [ids.get(group) for group in groups.tolist()]

    def move_table(self, communities: Integers) -> Rows:
        """Return a row for each of the main groups that these communities' changed members join."""
        reference, ids = self.scorer.reference, community_ids(self.scorer.reference)
        destinations = self.after.moves.plus(self.before.moves, -1).commonest(reference.labels)
        rows, runs = Rows(names=_MOVE_FIELDS), self.after.runs
        for community in communities.tolist():
            members = reference.members(community)
            for nodes, group in self._leavers(members[self.changed[members]], destinations):
                known = group < reference.count
                highest = group if known else group + self.graph.node_count
                moved, moved_before = (
                    round(each.moves.runs_in(nodes, group, highest) / (len(nodes) * runs), 12)
                    for each in (self.after, self.before)
                )
                rows.append(
                    {
                        "community": ids[community],
                        "name": community_caption(self.graph, reference, community),
                        "count": len(nodes),
                        "who": some_members(self.graph, nodes, _NAMED, _NAMES_WIDTH),
                        "to": ids[group] if known else None,
                        "to_name": self._destination_name(nodes, destinations),
                        "moved": moved,
                        "moved_no_removal": moved_before,
                    }
                )
        return rows

    def _leavers(self, changed: Indices, destinations: Integers) -> Iterator[tuple[Indices, int]]:
        """Yield the nodes that go to each main destination, the one that gains most first.

        All new groups count as one destination, since a community may crumble into dozens. Nodes
        that only now and then go along with the others are left out.
        """
        rises, new = self._moved[0, changed] - self._moved[1, changed], self.scorer.reference.count
        groups, group_of = np.unique_inverse(np.minimum(destinations[changed], new))
        for at in np.argsort(-np.bincount(group_of, rises), kind="stable")[:_MOST_DESTINATIONS]:
            going = group_of == at
            typical = np.average(rises[going], weights=rises[going])
            yield changed[going & (2 * rises >= typical)], int(groups[at])

    def _destination_name(self, leavers: Indices, destinations: Integers) -> str:
        reference, groups = self.scorer.reference, np.unique(destinations[leavers])
        if groups[0] < reference.count:
            return community_caption(self.graph, reference, int(groups[0]))
        if len(groups) > 1:
            return f"{len(groups):,} new groups"
        hub = (groups - reference.count).astype(np.uint32)
        return "a new group" + f" with node {some_members(self.graph, hub)}" * (
            hub[0] not in leavers
        )


def _where(known: Flags, values: Floats) -> list[float | None]:
    return [it if has else None for it, has in zip(values.tolist(), known.tolist(), strict=True)]
