"""Where a network is drawn: a place for each node, or a disc for each community."""

from dataclasses import dataclass

import numpy as np

from netrift.communities.partition import Partition
from netrift.graph.graph import Graph, counted
from netrift.report.charts.placement import fill_missing, gather, separate, stress_layout
from netrift.runtime.arrays import Floats, Integers
from netrift.runtime.seeds import Stream

MOST_NODES = 8_000  # Above this, communities are drawn in place of nodes.
_MOST_EDGES, _MOST_DISCS, _DOTS = 20_000, 150, 6_000  # These keep a page small and quick.
_EDGES_SAMPLED, _LINKS_A_DISC = 1_000_000, 2
# An edge between communities is drawn this much longer than one inside, so that they stand apart.
_STRETCH = 2.6
_MOST_UNGATHERED = 200  # With more nodes than this, stretching alone leaves communities mixed.
_DOT_SHARE = 0.74  # Of the spacing between nodes, which leaves a gap between their dots.
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True)
class Layout:
    """The positions that all panels share. They lie in a box whose longer side runs from 0 to 1."""

    places: Floats
    dot: float  # The diameter of an ordinary dot.
    segments: Floats  # A row (x, y, x2, y2) for each line.
    linked: Integers  # For each line, a node at either end.
    caption: str
    discs: dict[int, range] | None = None  # The places of each community that is drawn.
    nodes_a_dot: int = 1


def lay_out(graph: Graph, reference: Partition, wanted: Integers) -> Layout:
    """`wanted` are the communities that must be among those drawn, if not all can be."""
    if graph.node_count <= MOST_NODES:
        return _node_layout(graph, reference)
    return _community_layout(graph, reference, wanted)


def _has_coordinates(graph: Graph) -> bool:
    if graph.coordinates is None:
        return False
    known = graph.coordinates[np.isfinite(graph.coordinates).all(axis=1)]
    return 2 * len(known) > graph.node_count and bool(np.ptp(known, axis=0).any())


def _node_layout(graph: Graph, reference: Partition) -> Layout:
    ends = np.stack(graph.edges()[:2], axis=1).astype(np.int64)
    count, spacing = graph.node_count, 0.5 / np.sqrt(graph.node_count + 60)
    if graph.coordinates is not None and _has_coordinates(graph):
        places = fill_missing(graph.coordinates, ends)
        caption = "Nodes are at their own coordinates."
        spacing *= 0.6  # Real places crowd together.
    else:
        patches = _patches(reference, ends)
        crossing = patches[ends[:, 0]] != patches[ends[:, 1]]
        places = stress_layout(ends, np.where(crossing, _STRETCH, 1.0), np.full(count, 0.2))
        if count > _MOST_UNGATHERED:
            places = gather(places, patches)
        places = separate(_fit(places)[0], np.full(count, spacing / 2))
        caption = "Positions follow the links and the reference communities."
    if reference.unlabelled_count:
        caption += " Nodes with no label are grey."
    if len(ends) > _MOST_EDGES:
        caption += f" A random {_MOST_EDGES:,} of the {len(ends):,} edges are drawn."
        ends = ends[np.sort(Stream(("edges",)).generator().permutation(len(ends))[:_MOST_EDGES])]
    places, _ = _fit(places)
    return Layout(places, _DOT_SHARE * spacing, places[ends].reshape(-1, 4), ends, caption)


def _patches(reference: Partition, ends: Integers) -> Integers:
    """Return the group that each node is drawn with: its community, or else the nearest one.

    Drawn together, the nodes with no label would look like a community.
    """
    patches, placed = reference.labels.astype(np.int64), reference.labelled.copy()
    arcs = np.r_[ends, ends[:, ::-1]]
    while len(outward := arcs[placed[arcs[:, 0]] & ~placed[arcs[:, 1]]]):
        reached, first = np.unique(outward[:, 1], return_index=True)
        patches[reached], placed[reached] = patches[outward[first, 0]], True
    return np.unique(patches, return_inverse=True)[1]


def _community_layout(graph: Graph, reference: Partition, wanted: Integers) -> Layout:
    sizes = reference.sizes.astype(np.int64)
    wanted = wanted[np.isin(wanted, reference.largest_first)]
    preferred = np.r_[wanted[: _MOST_DISCS // 3], reference.largest_first[:_MOST_DISCS]]
    drawn = np.array(list(dict.fromkeys(preferred.tolist()))[:_MOST_DISCS])
    nodes_a_dot = -(-int(sizes[drawn].sum()) // _DOTS)
    dots = np.maximum(1, np.round(sizes[drawn] / nodes_a_dot)).astype(np.int64)
    radii = np.sqrt(dots / np.pi) + 1.1  # A dot takes a unit of area; the rest is a margin.
    links = _strongest_links(graph, reference, drawn)
    if _has_coordinates(graph):
        centres = _fit(_centroids(graph, reference, drawn))[0] * 2.6 * np.sqrt((radii**2).sum())
        centres = separate(centres, radii)
    else:
        centres = stress_layout(links, 0.75 * radii[links].sum(axis=1), radii)
    spots = np.concatenate([at + _disc(count) for at, count in zip(centres, dots, strict=True)])
    fitted, scale = _fit(np.r_[spots, centres])
    stops = dots.cumsum().tolist()
    first_members = reference.groups.members[reference.groups.starts[drawn]].astype(np.int64)
    caption = "Each disc is a reference community, with lines to those it is most linked with."
    if nodes_a_dot > 1:
        caption += f" A dot stands for about {counted(nodes_a_dot, 'node')}."
    if len(drawn) < reference.community_count:
        caption += (
            f" {len(drawn)} of the {reference.community_count:,} communities are drawn; they hold "
            f"{sizes[drawn].sum() / graph.node_count:.0%} of the nodes."
        )
    if reference.unlabelled_count:
        caption += f" Not drawn: {counted(reference.unlabelled_count, 'node')} with no label."
    return Layout(
        fitted[: len(spots)],
        scale,
        fitted[len(spots) :][links].reshape(-1, 4),
        first_members[links],
        caption,
        dict(zip(drawn.tolist(), map(range, [0, *stops], stops, strict=False), strict=False)),
        nodes_a_dot,
    )


def _disc(count: int) -> Floats:
    """Return evenly spread points in clockwise order, so that consecutive ones form a sector."""
    steps = np.arange(count)
    angles = steps * _GOLDEN_ANGLE % (2 * np.pi)
    reach = np.sqrt((steps + 0.5 * (count > 1)) / np.pi)
    points: Floats = np.stack([reach * np.sin(angles), reach * np.cos(angles)], axis=1)
    return points.take(np.argsort(angles), axis=0)


def _strongest_links(graph: Graph, reference: Partition, drawn: Integers) -> Integers:
    """Return pairs of places in `drawn`. Large graphs are judged by an even sample of edges."""
    offsets, neighbours, *_ = graph.adjacency
    sampled = np.arange(0, len(neighbours), 1 + len(neighbours) // _EDGES_SAMPLED, dtype=np.uint32)
    count = len(drawn)
    disc = np.full(reference.count, count)
    disc[drawn] = np.arange(count)
    one = disc[reference.labels[offsets.searchsorted(sampled, "right") - 1]]
    other = disc[reference.labels[neighbours[sampled]]]
    cells = np.bincount(one * (count + 1) + other, minlength=(count + 1) ** 2)
    edges = cells.reshape(count + 1, -1)[:count, :count]
    np.fill_diagonal(edges, 0)
    # Without this scaling, every community's strongest link is with one of the largest.
    closeness = (edges + edges.T) / np.sqrt(reference.sizes[drawn], dtype=np.float64)
    partners = np.argsort(-closeness, axis=1, kind="stable")[:, :_LINKS_A_DISC]
    pairs = np.c_[np.arange(count).repeat(partners.shape[1]), partners.ravel()]
    return np.unique(np.sort(pairs[closeness[tuple(pairs.T)] > 0], axis=1), axis=0)


def _centroids(graph: Graph, reference: Partition, drawn: Integers) -> Floats:
    assert graph.coordinates is not None
    known = np.isfinite(graph.coordinates).all(axis=1)
    labels, points = reference.labels[known], graph.coordinates[known]
    sums = np.stack([np.bincount(labels, axis, reference.count) for axis in points.T], axis=1)
    counts = np.bincount(labels, minlength=reference.count)[drawn, None]
    return np.where(counts > 0, sums[drawn] / np.maximum(counts, 1), points.min(axis=0))


def _fit(points: Floats) -> tuple[Floats, float]:
    scale = 1 / (float(np.ptp(points, axis=0).max()) or 1.0)
    return (points - points.min(axis=0)) * scale, scale
