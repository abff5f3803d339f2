"""One network in several states, as dots on the same layout in matched colours."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from netrift.communities.naming import community_caption, group_caption
from netrift.communities.partition import Partition
from netrift.graph.components import stranded
from netrift.graph.graph import Graph
from netrift.report.charts.layout import Layout, lay_out
from netrift.report.charts.matching import colour_groups, match
from netrift.report.charts.theme import INK, QUIET
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices, Integers
from netrift.runtime.text import printable

# Up to this many removed or shielded nodes each get their own mark on a disc.
_MOST_MARKED = 200
_MOVE_WEIGHT = 20  # In colouring, showing that a node moved outweighs this many edges.


@dataclass(frozen=True)
class State:
    """The communities found after a removal. `removed` has the most damaging node first."""

    title: str
    subtitle: str
    partition: Partition
    removed: Indices = field(default_factory=NO_NODES.copy)
    shielded: Indices = field(default_factory=NO_NODES.copy)
    targeted: Indices = field(default_factory=NO_NODES.copy)  # Present, but about to be removed.


@dataclass(frozen=True)
class Panel:
    state: State
    dots: list[dict[str, Any]]  # x, y, colour, mark, weight, node, community, now, perhaps label.
    lines: Flags  # Which of the layout's segments are drawn.
    colours: dict[int, str]  # Those of the state's own communities that have one.


@dataclass(frozen=True)
class Scene:
    layout: Layout
    panels: list[Panel]
    colours: dict[int, str]  # Those of the reference communities that are drawn.


def compose(graph: Graph, reference: Partition, states: Sequence[State], wanted: Integers) -> Scene:
    """Lay the network out once and colour each state. `wanted` communities are surely drawn."""
    layout = lay_out(graph, reference, wanted)
    groups, shown, first_free = [], [], reference.count
    for state in states:
        # A group is a reference community with all that continue it, or else a new community.
        matched = match(reference, state.partition)
        groups.append(np.where(matched < 0, first_free + np.arange(len(matched)), matched))
        first_free += len(matched)
        shown.append(_assign_places(layout, reference, state, matched))
    colours = _colour(layout, reference, states, groups, shown)
    panels = []
    for state, group, (places, nodes) in zip(states, groups, shown, strict=True):
        coloured = np.flatnonzero(np.isin(group, list(colours))).tolist()
        own = {piece: colours[group[piece]] for piece in coloured}
        present = state.partition.labels[layout.linked] < state.partition.count
        lines = (present[:, 0] & present[:, 1]) | (layout.discs is not None)
        dots = _dots(graph, reference, layout, state, own, places, nodes)
        panels.append(Panel(state, dots, lines, own))
    return Scene(layout, panels, {at: c for at, c in colours.items() if at < reference.count})


def _assign_places(
    layout: Layout, reference: Partition, state: State, matched: Integers
) -> tuple[Integers, Integers]:
    """Return places, and the node that each shows.

    A disc shows an even sample of its members, sorted by where they went, so it reads as a pie.
    """
    if layout.discs is None:
        return (np.arange(len(reference.labels)),) * 2
    found = state.partition
    marked = np.concatenate([each for each in _marks(state).values() if len(each) <= _MOST_MARKED])
    rank = np.full(found.count + 1, found.count)
    rank[found.largest_first] = np.arange(found.community_count)
    places, nodes = [], []
    for community, disc in layout.discs.items():
        members = np.setdiff1d(reference.members(community), marked, assume_unique=True)
        pieces = found.labels[members]
        stayed = np.r_[matched == community, False][pieces]
        members = members[np.lexsort((rank[pieces], ~stayed))]
        if len(members):
            places.append(np.array(disc))
            nodes.append(members[_evenly_spaced(len(disc), len(members))])
        own = np.sort(marked[reference.labels[marked] == community])
        places.append(disc.start + _evenly_spaced(len(own), len(disc)))
        nodes.append(own)
    return np.concatenate(places), np.concatenate(nodes).astype(np.int64)


def _evenly_spaced(count: int, among: int) -> Integers:
    return (2 * np.arange(count) + 1) * among // max(1, 2 * count)


def _marks(state: State) -> dict[str, Indices]:
    return {"removed": state.removed, "targeted": state.targeted, "shielded": state.shielded}


def _colour(
    layout: Layout,
    reference: Partition,
    states: Sequence[State],
    groups: list[Integers],
    shown: list[tuple[Integers, Integers]],
) -> dict[int, str]:
    """Colour the groups on show. New communities too small for a dot of their own stay grey."""
    homes = np.where(reference.labelled, reference.labels.astype(np.int64), -1)
    seen = [homes[nodes] for _, nodes in shown]
    clashes = [homes[layout.linked]]
    for state, group, (places, nodes) in zip(states, groups, shown, strict=True):
        labels = state.partition.labels
        large = (group < reference.count) | (state.partition.sizes >= 2 * layout.nodes_a_dot)
        of_node = np.where(reference.labelled, np.r_[np.where(large, group, -1), -1][labels], -1)
        seen.append(of_node[nodes])
        moves = np.c_[homes[nodes], of_node[nodes]]
        clashes.append(np.unique(moves, axis=0).repeat(_MOVE_WEIGHT, axis=0))
        clashes += [of_node[layout.linked], of_node[nodes[_touching(layout.places[places])]]]
    order, counts = np.unique(np.concatenate(seen), return_counts=True)
    order = order[np.lexsort((-counts, order >= reference.count))]
    pairs = np.concatenate(clashes)
    pairs = pairs[(pairs >= 0).all(axis=1) & (pairs[:, 0] != pairs[:, 1])]
    return colour_groups(order[order >= 0], pairs)


def _touching(points: Floats) -> Integers:
    """Return pairs of points that follow each other along thin rows or columns."""
    strips = np.floor(points * np.sqrt(len(points)) / 2)
    orders = [np.lexsort((points[:, 1 - axis], strips[:, axis])) for axis in (0, 1)]
    return np.concatenate([np.c_[order[:-1], order[1:]] for order in orders])


def _dots(
    graph: Graph,
    reference: Partition,
    layout: Layout,
    state: State,
    colours: dict[int, str],
    places: Integers,
    nodes: Integers,
) -> list[dict[str, Any]]:
    found = state.partition

    @cache
    def name(partition: Partition, community: int) -> str:
        if community == partition.count:
            return "removed"
        caption = community_caption if partition is reference else group_caption
        return printable(caption(graph, partition, community))

    def colour(node: int, piece: int) -> str:
        if piece == found.count:
            return INK
        return colours.get(piece, QUIET) if reference.labelled[node] else QUIET

    marks = dict.fromkeys(nodes[stranded(graph, state.removed)[nodes]].tolist(), "cut off")
    labels: dict[int, dict[str, str]] = {}
    for mark, marked in _marks(state).items():
        if layout.discs is None or len(marked) <= _MOST_MARKED:
            marks |= dict.fromkeys(marked.tolist(), mark)
            labels |= {node: {"label": _short_name(graph, node)} for node in marked.tolist()}
    weights = np.ones(len(nodes))
    if layout.discs is None:
        weights = np.clip((graph.degrees / max(1.0, graph.degrees.mean())) ** 0.4, 0.7, 3)
    columns = (nodes, layout.places[places].round(4), weights.round(2), found.labels[nodes])
    return [
        {
            "x": x,
            "y": y,
            "colour": colour(node, piece),
            "mark": marks.get(node, "node"),
            "weight": weight,
            "node": printable(caption),
            "community": name(reference, int(reference.labels[node])),
            "now": name(found, piece),
            **labels.get(node, {}),
        }
        for caption, node, (x, y), weight, piece in zip(
            graph.captions(nodes), *(column.tolist() for column in columns), strict=True
        )
    ]


def _short_name(graph: Graph, node: int) -> str:
    label = graph.labels.texts([node])[0]
    return printable((label.isdigit() and graph.names and graph.names[node]) or label)
