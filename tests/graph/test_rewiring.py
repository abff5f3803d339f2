"""Rewirings keep what they should, and are as random as igraph's."""

import random
from collections import Counter
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.stats import chisquare
from support import graph_of, graphs, to_igraph, to_networkx, weighted_edges

import netrift
from netrift.graph.reconnecting import linked_components, reconnected
from netrift.graph.rewiring import rewired, rewired_sample
from netrift.runtime.seeds import Stream

STREAM = Stream((0,))


def pairs(graph):
    return tuple(edge[:2] for edge in weighted_edges(graph))


def assert_same_degrees_and_weights(graph, other):
    assert other.labels is graph.labels
    assert to_igraph(other).is_simple()
    assert to_igraph(other).degree() == to_igraph(graph).degree()
    weights, others = (sorted(edge[2] for edge in weighted_edges(it)) for it in (graph, other))
    assert others == pytest.approx(weights)


@given(graphs())
def test_degrees_and_weights_are_kept(graph):
    other = rewired(graph, STREAM)
    assert_same_degrees_and_weights(graph, other)
    assert other.digest == rewired(graph, STREAM).digest


@pytest.mark.parametrize(
    "network", [nx.star_graph(30), nx.complete_graph(9), nx.path_graph(2), nx.empty_graph(3)]
)
def test_degrees_that_allow_one_graph(network):
    graph = graph_of(len(network), list(network.edges))
    assert pairs(rewired(graph, STREAM)) == pairs(graph)


def test_weights_move_even_where_edges_cannot():
    star = graph_of(21, [(0, leaf) for leaf in range(1, 21)], range(1, 21))
    assert weighted_edges(rewired(star, STREAM)) != weighted_edges(star)


@pytest.mark.parametrize("network", [nx.barbell_graph(3, 0), nx.complement(nx.path_graph(6))])
def test_every_graph_with_the_degrees_is_as_likely(network):
    graph = graph_of(6, list(network.edges))
    possible = [
        edges
        for edges in combinations(combinations(range(6), 2), graph.edge_count)
        if np.bincount(np.ravel(edges)).tolist() == graph.degrees.tolist()
    ]
    seen = Counter(pairs(rewired(graph, STREAM.child(number))) for number in range(1500))
    assert set(seen) == set(possible)
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_heavy_tail_is_as_well_mixed_as_after_a_long_run_of_igraph():
    graph = netrift.load(nx.powerlaw_cluster_graph(1500, 4, 0.9, seed=1))
    original, network = set(pairs(graph)), to_igraph(graph)

    def traces(network):
        return network.transitivity_undirected(), len(original & set(network.get_edgelist()))

    random.seed(1)
    ours, theirs = [], []
    for number in range(8):
        network.rewire(30 * graph.edge_count)
        theirs.append(traces(network))
        ours.append(traces(to_igraph(rewired(graph, STREAM.child(number)))))
    assert np.mean(ours, axis=0) == pytest.approx(np.mean(theirs, axis=0), rel=0.1)


def test_a_sample_has_the_degrees_and_weights_in_proportion():
    lattice = igraph.Graph.Lattice([3, 4000], circular=False)
    graph = graph_of(12_000, lattice.get_edgelist(), np.arange(lattice.ecount()) % 2 + 1)
    sample = rewired_sample(graph, 2000, STREAM)
    assert sample.edge_count == pytest.approx(2000, rel=0.01)
    assert np.mean(sample.degrees == 4) == pytest.approx(1 / 3, abs=0.02)
    assert np.mean(sample.adjacency.weights == 0.5) == pytest.approx(0.5, abs=0.05)


def test_a_hub_keeps_its_share_of_a_sample():
    star = graph_of(20_001, [(0, leaf) for leaf in range(1, 20_001)])
    assert rewired_sample(star, 1000, STREAM).degrees.max() == pytest.approx(1000, rel=0.05)


@given(graphs())
def test_components_are_joined_as_far_as_cycles_allow(graph):
    def count(graph):
        return sum(len(each) > 1 for each in nx.connected_components(to_networkx(graph)))

    cycles = len(nx.cycle_basis(to_networkx(graph)))
    assert linked_components(graph) == count(graph)
    for most in (1, 2):
        joined = reconnected(graph, most, STREAM)
        assert_same_degrees_and_weights(graph, joined)
        assert count(joined) == max(min(most, count(graph)), count(graph) - cycles)


def test_many_components_with_cycles_become_one():
    parts = [nx.cycle_graph(3)] * 6 + [nx.path_graph(2)] * 3 + [nx.complete_graph(4)]
    graph = netrift.load(nx.disjoint_union_all(parts))
    assert nx.is_connected(to_networkx(reconnected(graph, 1, STREAM)))
