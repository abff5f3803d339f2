from array import array
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import graph_of, graphs, to_networkx

from netrift.tasks.cascades import Contagion, active_share
from netrift.tasks.reach import halfway_probability, highest_reach


def exact_share(nodes, edges, labels, contagion):
    """Average over every set of live edges and of starters; an edge is only ever tried one way."""
    chances = [
        contagion.p_inside if labels[u] == labels[v] else contagion.p_across for u, v in edges
    ]
    starts = [s for s in product((0, 1), repeat=nodes) if sum(s) == contagion.starters]
    total = 0.0
    for live in product((0, 1), repeat=len(edges)):
        world = nx.empty_graph(nodes)
        world.add_edges_from(edge for edge, on in zip(edges, live, strict=True) if on)
        weight = np.prod([p if on else 1 - p for p, on in zip(chances, live, strict=True)])
        for start in starts:
            sources = set(np.flatnonzero(start).tolist())
            total += weight * len(
                nx.multi_source_dijkstra(world, sources, cutoff=contagion.steps)[0]
            )
    return total / (len(starts) * nodes)


@pytest.mark.parametrize(
    "contagion",
    [
        Contagion(0.7, 0.3, 1, 200),
        Contagion(0.7, 0.3, 1, 1),
        Contagion(0.9, 0.5, 1, 2),
        Contagion(0.05, 0.8, 2, 200),
        Contagion(1.0, 0.0, 3, 200),
    ],
)
def test_means_equal_exact_enumeration(contagion):
    edges = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (1, 4)]
    labels = np.array([0, 0, 0, 1, 1, 1, 2], np.uint32)
    found = active_share(graph_of(7, edges), labels, contagion, 200_000, 0)
    # A share's standard deviation is at most 0.5, so this is over 2.6 standard errors.
    assert found == pytest.approx(exact_share(7, edges, labels, contagion), abs=0.003)


@pytest.mark.parametrize(("p_inside", "p_across"), [(0.7, 0.3), (0.3, 0.05)])
def test_means_agree_with_cynetdiff(p_inside, p_across):
    models = pytest.importorskip("cynetdiff.models", reason="it needs a C++ compiler: see .ci/run")
    graph = graph_of(300, list(nx.planted_partition_graph(10, 30, 0.1, 0.003, seed=1).edges))
    labels = (np.arange(300) // 30).astype(np.uint32)
    offsets, neighbours = graph.adjacency[:2]
    chances = np.where(labels[graph.edge_sources()] == labels[neighbours], p_inside, p_across)
    peer = models.IndependentCascadeModel(
        array("I", offsets[:-1]),
        array("I", neighbours),
        activation_probs=array("f", chances),
        rng=0,
    )
    generator, shares = np.random.default_rng(0), []
    for _ in range(4000):
        peer.set_seeds(generator.choice(300, 3, replace=False).tolist())
        peer.advance_until_completion()
        shares.append(peer.get_num_activated_nodes() / 300)
    found = active_share(graph, labels, Contagion(p_inside, p_across, 3, 200), 64_000, 0)
    assert found == pytest.approx(np.mean(shares), abs=4 * np.std(shares) / np.sqrt(4000))


@given(graph=graphs(), cascades=st.integers(1, 200), data=st.data())
def test_without_spread_exactly_the_starters_are_active(graph, cascades, data):
    starters = data.draw(st.integers(1, graph.node_count))
    labels = np.zeros(graph.node_count, np.uint32)
    found = active_share(graph, labels, Contagion(0.0, 1.0, starters, 200), cascades, 3)
    assert found == pytest.approx(starters / graph.node_count)


@given(graph=graphs())
def test_certain_spread_fills_the_starters_component(graph):
    sizes = np.array([len(part) for part in nx.connected_components(to_networkx(graph))])
    labels = np.arange(graph.node_count, dtype=np.uint32)
    found = active_share(graph, labels, Contagion(0.0, 1.0, 1, 200), 6400, 0)
    assert found == pytest.approx(((sizes / graph.node_count) ** 2).sum(), abs=0.025)


def test_removed_nodes_neither_start_nor_catch_nor_spread():
    edges = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)]
    graph = graph_of(7, [*edges, (5, 0), (5, 4), (5, 6), (6, 3)])
    labels, contagion = np.array([0, 0, 0, 1, 1, 0, 1], np.uint32), Contagion(0.7, 0.3, 2, 200)
    found = active_share(graph, labels, contagion, 200_001, 0, np.array([5, 6], np.uint32))
    assert found == pytest.approx(exact_share(5, edges, labels, contagion), abs=0.003)


def test_one_seed_gives_nearly_the_same_cascades_without_a_leaf(karate):
    labels, contagion = np.zeros(34, np.uint32), Contagion(0.3, 0.3, 1, 200)
    whole, less = (
        np.array([active_share(karate, labels, contagion, 64, seed, nodes) for seed in range(50)])
        for nodes in (np.array(each, np.uint32) for each in ([], [11]))
    )
    assert np.std(whole - less) < np.std(whole) / 3


@given(graph=graphs(most=9), data=st.data())
def test_the_highest_reach_is_the_mean_over_all_starters(graph, data):
    nodes = graph.node_count
    starters = data.draw(st.integers(1, nodes))
    parts = list(nx.connected_components(to_networkx(graph)))
    reached = [
        sum(len(part) for part in parts if part & set(start))
        for start in combinations(range(nodes), starters)
    ]
    assert highest_reach(graph, starters) == pytest.approx(np.mean(reached) / nodes)


def test_the_halfway_probability_is_midway_between_the_extremes(karate):
    found = halfway_probability(karate, lambda p: 0.1 + 0.2 * p**2)
    assert found == pytest.approx(0.5**0.5, rel=0.01)


def test_a_cascade_advances_one_edge_a_step():
    ring = graph_of(1000, [(node, (node + 1) % 1000) for node in range(1000)])
    found = active_share(ring, np.zeros(1000, np.uint32), Contagion(1.0, 0.0, 1, 200), 70, 0)
    assert found == pytest.approx(0.401)
