"""Test pairs for link prediction, and the graph that is left to learn from."""

import numpy as np

from netrift.graph.adjacency import Adjacency, adjacency_of, edges_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Flags, Indices, Integers
from netrift.runtime.kernel import kernel, step
from netrift.runtime.random import below, scramble
from netrift.runtime.seeds import Stream
from netrift.tasks.pair_bits import pair_bits
from netrift.tasks.task import Removal


def unlinked_pairs(graph: Graph) -> int:
    return graph.node_count * (graph.node_count - 1) // 2 - graph.edge_count


def draw_test_pairs(removal: Removal, share: float, stream: Stream) -> tuple[Indices, Indices]:
    """Return a share of the edges of `removal.rest`, and as many of its unlinked pairs.

    Both are uniform, and one stream gives mostly the same pairs whichever nodes are removed.
    """
    graph, generator = removal.rest, stream.child("unlinked").generator()
    count = min(graph.edge_count, max(1, round(share * graph.edge_count)))
    held = draw_edges(graph, count, stream.child("edges").seeds(1)[0], removal.survivors)
    drawn = draw_non_edges(removal.intact, count, generator)
    kept = drawn[~np.isin(drawn, removal.removed).any(axis=1)]
    renumbered = (kept - removal.removed.searchsorted(kept)).astype(np.uint32)
    return held, np.concatenate([renumbered, draw_non_edges(graph, count - len(kept), generator)])


def draw_edges(graph: Graph, count: int, seed: np.uint64, names: Indices | None = None) -> Indices:
    """Return `count` distinct edges, uniformly, one a row.

    An edge's luck depends on the seed and on the `names` of its ends, by default their numbers.
    The better-connected end comes first, so that scoring reads a hub's neighbours only once.
    """
    names = np.arange(graph.node_count, dtype=np.uint32) if names is None else names
    pairs = np.empty((count + 1, 2), np.uint32)
    _select_edges(graph.adjacency, graph.degrees, names, np.uint64(seed), pairs)
    return pairs[:count]


def draw_non_edges(graph: Graph, count: int, generator: np.random.Generator) -> Indices:
    """Return `count` independent, uniform draws from the unlinked pairs, or none if there are none.

    Pairs are found by their rank, so a nearly complete graph takes no longer than a sparse one.
    """
    total = 2 * unlinked_pairs(graph)
    if not total:
        return np.empty((0, 2), np.uint32)
    pairs = np.empty((count, 2), np.uint32)
    _find_non_edges(graph.adjacency, np.sort(generator.integers(total, size=count)), pairs)
    return pairs


def without_edges(graph: Graph, pairs: Indices) -> Graph:
    """Return the graph with the same nodes, less the distinct edges in `pairs`."""
    adjacency = graph.adjacency
    kept = np.ones(len(adjacency.neighbours), bool)
    offsets = np.zeros_like(adjacency.offsets)
    _strike_edges(adjacency, pairs, kept, offsets)
    weights = adjacency.weights[kept] if graph.weighted else None
    thinned = adjacency_of(offsets, adjacency.neighbours[kept], weights)
    return Graph(thinned, graph.labels, graph.weight_scale)


@kernel
def _select_edges(
    graph: Adjacency, degrees: Indices, names: Indices, seed: np.uint64, pairs: Indices
) -> None:
    """Selection sampling (Knuth's Algorithm S) without branches: `pairs` has one spare row."""
    origin, wanted, unseen, taken = scramble(seed), len(pairs) - 1, len(graph.neighbours) // 2, 0
    for node in range(len(degrees)):
        own = degrees[node]
        for edge in edges_of(graph, node):
            other = graph.neighbours[edge]
            leads = (own > degrees[other]) | ((own == degrees[other]) & (node < other))
            luck = pair_bits(origin, names[node], names[other])
            pairs[taken, 0], pairs[taken, 1] = node, other
            taken += leads & (np.int64(below(luck, unseen)) < wanted - taken)
            unseen -= leads


@kernel
def _find_non_edges(graph: Adjacency, ranks: Integers, pairs: Indices) -> None:
    """Turn sorted ranks among the ordered unlinked pairs into those pairs."""
    others = len(graph.offsets) - 2
    node, passed = 0, np.int64(0)
    for row in range(len(ranks)):
        while True:
            strangers = others - np.int64(graph.offsets[node + 1] - graph.offsets[node])
            if ranks[row] < passed + strangers:
                break
            node, passed = node + 1, passed + strangers
        # Count along the other nodes, stepping over each neighbour on the way.
        place = ranks[row] - passed
        for edge in edges_of(graph, node):
            neighbour = np.int64(graph.neighbours[edge])
            place += neighbour - (neighbour > node) <= place
        pairs[row, 0], pairs[row, 1] = node, place + (place >= node)


@kernel
def _strike_edges(graph: Adjacency, pairs: Indices, kept: Flags, offsets: Indices) -> None:
    """Clear both directions of each pair in `kept`, and turn zeroed `offsets` into the new ones."""
    for row in range(len(pairs)):
        for end in range(2):
            node = pairs[row, end]
            kept[_position(graph, node, pairs[row, 1 - end])] = False
            offsets[node + 1] += 1
    struck = 0
    for node in range(len(offsets)):
        struck += offsets[node]
        offsets[node] = graph.offsets[node] - struck


@step
def _position(graph: Adjacency, node: int, neighbour: int) -> np.int64:
    low, high = np.int64(graph.offsets[node]), np.int64(graph.offsets[node + 1])
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if graph.neighbours[middle] <= neighbour else (low, middle)
    return low
