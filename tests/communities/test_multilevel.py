"""Louvain and Leiden: most tests run for both."""

import random
import sys
from itertools import combinations

import igraph
import networkx as nx
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba.core.dispatcher import Dispatcher
from scipy import stats
from support import data_file, graph_of, graphs, to_igraph

import netrift
from netrift.communities import local_moving, refinement
from netrift.communities.detector import Detector
from netrift.communities.modularity import modularity
from netrift.communities.partition import best_partition
from netrift.communities.splitting import split_into_pieces
from netrift.communities.workspace import new_workspace
from netrift.runtime.arrays import NO_NODES

RESOLUTIONS = st.sampled_from([0.3, 1.0, 4.0])
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)]


@pytest.fixture(scope="module", params=["louvain", "leiden"])
def algorithm(request):
    return request.param


@pytest.fixture(scope="module")
def detect(algorithm):
    def run(graph, seed=0, removed=NO_NODES, resolution=1.0, paired=False):
        nodes = np.array(removed, np.uint32)
        return Detector(algorithm, resolution).detect(graph, seed, nodes, paired)

    return run


def igraph_modularity(peer, labels, resolution=1.0):
    return peer.modularity(list(labels), "weight", resolution) if peer.ecount() else 0.0


def pieces(graph, found):
    """Count the connected pieces of all communities."""
    peer, labels = to_igraph(graph), found.labels.tolist()
    peer.delete_edges([(u, v) for u, v in peer.get_edgelist() if labels[u] != labels[v]])
    peer.delete_vertices(np.flatnonzero(found.labels == found.count).tolist())
    return len(peer.connected_components())


def some_nodes(graph):
    return st.sets(st.integers(0, graph.node_count - 1), max_size=graph.node_count - 1).map(sorted)


@given(graphs(), st.data(), RESOLUTIONS, st.integers(0, 2**63))
def test_a_partition_of_the_survivors_has_the_modularity_that_igraph_computes(
    detect, graph, data, resolution, seed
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
def test_no_merge_of_two_communities_would_raise_modularity(detect, graph, resolution):
    found, peer = detect(graph, resolution=resolution), to_igraph(graph)
    for one, other in combinations(range(found.count), 2):
        merged = np.where(found.labels == other, one, found.labels).tolist()
        assert igraph_modularity(peer, merged, resolution) <= found.modularity + 1e-9


@given(graphs(), st.data())
def test_a_run_does_not_depend_on_what_its_buffers_held(detect, graph, data):
    first = detect(graph, 7)
    detect(graph, 8, data.draw(some_nodes(graph)))
    again = detect(graph, 7)
    assert (again.labels.tolist(), again.modularity) == (first.labels.tolist(), first.modularity)


@given(graphs())
def test_groups_list_each_community_s_members(detect, graph):
    found = detect(graph, removed=[0])
    for community in range(found.count):
        members = np.flatnonzero(found.labels == community).tolist()
        assert found.members(community).tolist() == members
        assert found.sizes[community] == len(members)


def test_a_star_without_its_centre_is_all_singletons(detect):
    star = graph_of(6, [(0, leaf) for leaf in range(1, 6)])
    assert detect(star).count == 1
    found = detect(star, removed=[0])
    assert (found.labels.tolist(), found.modularity) == ([5, 0, 1, 2, 3, 4], 0.0)


def test_isolated_nodes_stay_alone(detect):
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
def test_tied_moves_end(detect, peer, resolution, weight):
    weights = [weight] * peer.ecount() + [1.0]  # The extra edge keeps the others from scaling to 1.
    size = peer.vcount()
    graph = graph_of(size + 2, [*peer.get_edgelist(), (size, size + 1)], weights)
    alone = modularity(graph, np.arange(size + 2, dtype=np.uint32), size + 2, resolution)
    for seed in range(20):
        found = detect(graph, seed, resolution=resolution)
        assert found.modularity >= alone - 1e-12 * (1 + resolution)


@pytest.mark.parametrize("scale", [1e308, 1e-308, 5e-324])
def test_the_scale_of_the_weights_changes_nothing(detect, scale):
    found = detect(graph_of(6, TRIANGLES, [scale] * 7))
    assert found.labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert found.modularity == pytest.approx(5 / 14)


@pytest.mark.parametrize("huge", [1e18, 1e100])
def test_tiny_weights_count_again_once_the_huge_ones_are_removed(detect, huge):
    graph = graph_of(7, [*TRIANGLES, (6, 0), (6, 5)], [1] * 7 + [huge] * 2)
    found = detect(graph, removed=[6])
    assert found.labels.tolist() == [0, 0, 0, 1, 1, 1, 2]
    assert found.modularity == pytest.approx(5 / 14)


def test_a_large_graph_with_removals_agrees_with_igraph(detect):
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
    assert pieces(graph, found) == found.count


@pytest.mark.parametrize("name", ["karate.gml", "football.gml", "lesmiserables.gml", "power.gml"])
def test_mean_modularity_keeps_up_with_igraph(detect, algorithm, name):
    graph = netrift.load(data_file(f"networks/{name}"))
    peer, runs = to_igraph(graph), 300 if graph.node_count < 1000 else 10
    random.seed(0)
    find = {
        "louvain": lambda: peer.community_multilevel("weight"),
        "leiden": lambda: peer.community_leiden("modularity", "weight"),
    }[algorithm]
    theirs = np.mean([igraph_modularity(peer, find().membership) for _ in range(runs)])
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


@given(graphs(most=60), st.data(), RESOLUTIONS, st.integers(0, 2**63), st.booleans())
def test_every_community_is_connected(detect, graph, data, resolution, seed, paired):
    found = detect(graph, seed, data.draw(some_nodes(graph)), resolution, paired)
    assert pieces(graph, found) == found.count


@given(graphs(), st.data())
def test_any_partition_is_split_into_its_connected_pieces(graph, data):
    """Louvain seldom leaves a community of a small graph in pieces, so these are random."""
    size, removed = graph.node_count, np.uint32(data.draw(some_nodes(graph)))
    labels = np.array(data.draw(st.lists(st.integers(0, 2), min_size=size, max_size=size))) % size
    count = min(3, size)
    labels[removed] = count
    work = new_workspace(size, 2 * graph.edge_count)
    work.labels[:size], work.surviving_strengths[:] = labels, graph.strengths
    found = split(graph.adjacency, size, removed, count, work)
    peer = to_igraph(graph)
    peer.delete_edges([(u, v) for u, v in peer.get_edgelist() if labels[u] != labels[v]])
    peer.delete_vertices(removed.tolist())
    expected = peer.connected_components().membership
    assert np.delete(work.labels[:size], removed).tolist() == expected
    assert (work.labels[removed] == found).all()
    volumes = np.bincount(expected, np.delete(graph.strengths, removed))
    assert work.strengths[:found] == pytest.approx(volumes)


@numba.njit
def split(adjacency, size, removed, count, work):
    return split_into_pieces(adjacency, size, removed, count, work)


@pytest.mark.parametrize("lost", [0, 20])
def test_the_internet_s_communities_are_connected(detect, lost):
    """Its hubs move late and leave their neighbours behind, so Louvain has pieces to split."""
    graph = netrift.load(data_file("formats/snap/as20graph.txt"))
    removed = np.sort(np.random.default_rng(0).choice(graph.node_count, lost, replace=False))
    peer = to_igraph(graph)
    peer.delete_vertices(removed.tolist())
    for seed in range(25):
        found = detect(graph, seed, removed)
        assert pieces(graph, found) == found.count
        survivors = np.delete(found.labels, removed).tolist()
        assert found.modularity == pytest.approx(igraph_modularity(peer, survivors))


def test_a_known_case_of_a_community_in_two_pieces():
    graph = netrift.load(data_file("../cases/disconnected-community.edges"))
    found = netrift.detect(graph, runs=1, seed=3).partition
    assert pieces(graph, found) == found.count


@given(graphs(), st.data(), RESOLUTIONS, st.integers(0, 2**63))
def test_each_predicted_gain_is_the_recomputed_one(detect, graph, data, resolution, seed):
    """Interprets a whole run, and checks each choice on every level against the original graph."""
    removed, peer = data.draw(some_nodes(graph)), to_igraph(graph)
    peer.delete_vertices(removed)
    volume, gains = 2 * sum(peer.es["weight"]), []

    def checked(level, node, home, penalty, tie, work):
        best, gain = choose(level, node, home, penalty, tie, work)
        on_level = np.delete(work.labels[: graph.node_count], removed)
        before = work.state[on_level] // 2
        after = np.where(on_level == node, best // 2, before)
        old, new = (igraph_modularity(peer, it.tolist(), resolution) for it in (before, after))
        assert 2 * gain * graph.weight_scale == pytest.approx((new - old) * volume, abs=1e-7)
        gains.append(gain)
        return best, gain

    compiled = detect(graph, seed, removed, resolution)
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
        interpret(patch)
        choose = local_moving.best_community
        for module in (local_moving, refinement):
            patch.setattr(module, "best_community", checked)
        interpreted = detect(graph, seed, removed, resolution)
    assert interpreted.labels.tolist() == compiled.labels.tolist()
    assert len(gains) >= peer.vcount()


def interpret(patch):
    for name, module in list(sys.modules.items()):
        if name.startswith("netrift."):
            for key, value in list(vars(module).items()):
                if isinstance(value, Dispatcher):
                    patch.setattr(module, key, value.py_func)


@given(graphs(), st.lists(st.integers(0, 2**63), min_size=1, max_size=6))
def test_the_best_of_several_runs_is_the_first_with_the_highest_modularity(algorithm, graph, seeds):
    detector = Detector(algorithm)
    best = best_partition(detector.detect(graph, seed) for seed in seeds)
    assert detector.best_of(graph, seeds).labels.tolist() == best.labels.tolist()
