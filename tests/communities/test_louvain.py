import random
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import data_file, graph_of, graphs, to_igraph

import netrift
from netrift.communities.detector import Detector
from netrift.communities.modularity import modularity
from netrift.runtime.arrays import NO_NODES

RESOLUTIONS = st.sampled_from([0.3, 1.0, 4.0])
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)]


def detect(graph, seed=0, removed=NO_NODES, resolution=1.0):
    return Detector(resolution=resolution).detect(graph, seed, np.array(removed, np.uint32))


def igraph_modularity(peer, labels, resolution=1.0):
    return peer.modularity(list(labels), "weight", resolution) if peer.ecount() else 0.0


def some_nodes(graph):
    return st.sets(st.integers(0, graph.node_count - 1), max_size=graph.node_count - 1).map(sorted)


@given(graphs(), st.data(), RESOLUTIONS, st.integers(0, 2**63))
def test_a_partition_of_the_survivors_has_the_modularity_that_igraph_computes(
    graph, data, resolution, seed
):
    removed = data.draw(some_nodes(graph))
    found, peer = detect(graph, seed, removed, resolution), to_igraph(graph)
    peer.delete_vertices(removed)
    survivors = np.delete(found.labels, removed).tolist()
    assert list(dict.fromkeys(survivors)) == list(range(found.count))
    assert (found.labels[removed] == found.count).all()
    expected = pytest.approx(igraph_modularity(peer, survivors, resolution), abs=1e-12)
    assert found.modularity == expected
    assert modularity(graph, found.labels, found.count, resolution) == expected


@given(graphs(), st.data(), RESOLUTIONS)
def test_modularity_of_any_partition_is_igraph_s(graph, data, resolution):
    size = graph.node_count
    labels = data.draw(st.lists(st.integers(0, 3), min_size=size, max_size=size))
    assert modularity(graph, np.array(labels, np.uint32), 4, resolution) == pytest.approx(
        igraph_modularity(to_igraph(graph), labels, resolution), abs=1e-12
    )


@given(graphs(most=20), RESOLUTIONS)
def test_no_merge_of_two_communities_would_raise_modularity(graph, resolution):
    found, peer = detect(graph, resolution=resolution), to_igraph(graph)
    for one, other in combinations(range(found.count), 2):
        merged = np.where(found.labels == other, one, found.labels).tolist()
        assert igraph_modularity(peer, merged, resolution) <= found.modularity + 1e-9


@given(graphs(), st.data())
def test_a_run_does_not_depend_on_what_its_buffers_held(graph, data):
    first = detect(graph, 7)
    detect(graph, 8, data.draw(some_nodes(graph)))
    again = detect(graph, 7)
    assert (again.labels.tolist(), again.modularity) == (first.labels.tolist(), first.modularity)


@given(graphs())
def test_groups_list_each_community_s_members(graph):
    found = detect(graph, removed=[0])
    for community in range(found.count):
        members = np.flatnonzero(found.labels == community).tolist()
        assert found.members(community).tolist() == members
        assert found.sizes[community] == len(members)


def test_a_star_without_its_centre_is_all_singletons():
    star = graph_of(6, [(0, leaf) for leaf in range(1, 6)])
    assert detect(star).count == 1
    found = detect(star, removed=[0])
    assert (found.labels.tolist(), found.modularity) == ([5, 0, 1, 2, 3, 4], 0.0)


def test_isolated_nodes_stay_alone():
    assert detect(graph_of(3, [])).labels.tolist() == [0, 1, 2]
    assert detect(graph_of(8, TRIANGLES)).labels.tolist() == [0, 0, 0, 1, 1, 1, 2, 3]


@pytest.mark.parametrize("weight", [1.0, 0.1, 1 / 3])
@pytest.mark.parametrize("resolution", [1e-9, 1.0, 2.0, 1e9])
@pytest.mark.parametrize(
    "peer",
    [
        igraph.Graph.Ring(60),
        igraph.Graph.Full(12),
        igraph.Graph.Full_Bipartite(8, 8),
        igraph.Graph.Lattice([8, 8]),
    ],
    ids=["ring", "clique", "bipartite", "torus"],
)
def test_tied_moves_end(peer, resolution, weight):
    weights = [weight] * peer.ecount() + [1.0]  # The extra edge keeps the others from scaling to 1.
    size = peer.vcount()
    graph = graph_of(size + 2, [*peer.get_edgelist(), (size, size + 1)], weights)
    alone = modularity(graph, np.arange(size + 2, dtype=np.uint32), size + 2, resolution)
    for seed in range(20):
        found = detect(graph, seed, resolution=resolution)
        assert found.modularity >= alone - 1e-12 * (1 + resolution)


@pytest.mark.parametrize("scale", [1e308, 1e-308, 5e-324])
def test_the_scale_of_the_weights_changes_nothing(scale):
    found = detect(graph_of(6, TRIANGLES, [scale] * 7))
    assert found.labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert found.modularity == pytest.approx(5 / 14)


@pytest.mark.parametrize("huge", [1e18, 1e100])
def test_tiny_weights_count_again_once_the_huge_ones_are_removed(huge):
    graph = graph_of(7, [*TRIANGLES, (6, 0), (6, 5)], [1] * 7 + [huge] * 2)
    found = detect(graph, removed=[6])
    assert found.labels.tolist() == [0, 0, 0, 1, 1, 1, 2]
    assert found.modularity == pytest.approx(5 / 14)


def test_a_large_graph_with_removals_agrees_with_igraph():
    """Large enough for the path that fetches memory ahead."""
    generator, size = np.random.default_rng(0), 30_000
    sources = generator.integers(size, size=3 * size)
    edges = np.c_[sources, (sources + generator.integers(1, 40, len(sources))) % size]
    graph, removed = graph_of(size, edges, generator.uniform(1, 2, len(edges))), range(0, size, 20)
    found, peer = detect(graph, removed=removed), to_igraph(graph)
    peer.delete_vertices(removed)
    survivors = np.delete(found.labels, removed).tolist()
    assert found.modularity == pytest.approx(igraph_modularity(peer, survivors))
    assert found.modularity > 0.9


@pytest.mark.parametrize("name", ["karate.gml", "football.gml", "lesmiserables.gml", "power.gml"])
def test_mean_modularity_keeps_up_with_igraph(name):
    graph = netrift.load(data_file(f"networks/{name}"))
    peer, runs = to_igraph(graph), 300 if graph.node_count < 1000 else 10
    random.seed(0)
    theirs = np.mean([peer.community_multilevel("weight").modularity for _ in range(runs)])
    assert np.mean([detect(graph, seed).modularity for seed in range(runs)]) > theirs - 0.002


def test_paired_runs_are_as_good_as_others_and_differ_less_after_a_small_loss():
    graph, lost = netrift.load(nx.powerlaw_cluster_graph(600, 2, 0.6, seed=0)), np.uint32([599])
    quality, likeness = {}, {}
    for paired in (False, True):
        pairs = [
            [Detector().detect(graph, seed, nodes, paired) for nodes in (NO_NODES, lost)]
            for seed in range(300)
        ]
        quality[paired] = [whole.modularity for whole, _ in pairs]
        likeness[paired] = np.mean(
            [igraph.compare_communities(a.labels, b.labels, "adjusted_rand") for a, b in pairs]
        )
    assert stats.ks_2samp(quality[True], quality[False]).pvalue > 0.01
    assert 1 - likeness[True] < (1 - likeness[False]) / 1.5
