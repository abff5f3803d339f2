"""Every exact value against igraph, networkx or a naive reference."""

import math

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import graph_of, graphs, to_igraph, to_networkx

from netrift.graph.components import cut_off
from netrift.graph.subgraph import induced_subgraph
from netrift.properties.catalog import NODE_PROPERTIES
from netrift.properties.measure import measure
from netrift.properties.request import PropertyRequest

RESOLUTION = 1.3


def communities_of(graph):
    return np.random.default_rng(graph.edge_count).integers(3, size=graph.node_count, dtype="u4")


def values(name, graph):
    found = measure(
        name, PropertyRequest(graph, communities=communities_of(graph), resolution=RESOLUTION)
    )
    assert found.exact is True
    return found.values


def wiener(peer):
    distances = np.array(peer.distances(), float)
    return distances[np.isfinite(distances)].sum() / 2


def without(peer, node):
    return peer.induced_subgraph([other for other in range(peer.vcount()) if other != node])


def closeness_vitality(graph):
    peer = to_igraph(graph)
    whole = wiener(peer)
    return [whole - wiener(without(peer, node)) for node in range(graph.node_count)]


def eigenvector(graph):
    eigenvalues, vectors = np.linalg.eigh(nx.to_numpy_array(to_networkx(graph)))
    leading = vectors[:, eigenvalues >= eigenvalues[-1] * (1 - 1e-10)]
    limit = leading @ leading.sum(axis=0)
    return limit / limit.max()


def modularity_vitality(graph):
    def quality(peer, labels):
        return peer.modularity(labels.tolist(), "weight", RESOLUTION) if peer.ecount() else 0

    peer, labels = to_igraph(graph), communities_of(graph)
    return [
        quality(peer, labels) - quality(without(peer, node), np.delete(labels, node))
        for node in range(graph.node_count)
    ]


def from_links(formula):
    def oracle(graph):
        labels = communities_of(graph)
        return [
            formula(np.bincount(labels[neighbours], minlength=3), own)
            for neighbours, own in zip(to_igraph(graph).get_adjlist(), labels, strict=True)
        ]

    return oracle


def community_cut_off(graph):
    labels, peer, found = communities_of(graph), to_igraph(graph), []
    for node, own in enumerate(labels):
        members = np.flatnonzero(labels == own).tolist()
        inside = graph_of(len(members), peer.induced_subgraph(members).get_edgelist())
        found.append(cut_off(inside, np.array([members.index(node)], np.uint32)))
    return found


def weights_of(graph):
    return to_igraph(graph).es["weight"] if graph.edge_count else None


ORACLES = {
    "degree": lambda g: to_igraph(g).degree(),
    "coreness": lambda g: to_igraph(g).coreness(),
    "clustering": lambda g: to_igraph(g).transitivity_local_undirected(mode="zero"),
    "eigenvector": eigenvector,
    "betweenness": lambda g: to_igraph(g).betweenness(),
    "closeness": lambda g: list(nx.closeness_centrality(to_networkx(g)).values()),
    "eccentricity": lambda g: to_igraph(g).eccentricity(),
    "diversity": lambda g: (
        to_igraph(g).diversity(weights=weights_of(g)) if g.edge_count else [np.nan] * g.node_count
    ),
    "constraint": lambda g: to_igraph(g).constraint(weights=weights_of(g)),
    "closeness-vitality": closeness_vitality,
    "modularity-vitality": modularity_vitality,
    "participation": from_links(
        lambda links, _: 1 - ((links / links.sum()) ** 2).sum() if links.any() else np.nan
    ),
    "internal-degree": from_links(lambda links, own: links[own]),
    "external-degree": from_links(lambda links, own: links.sum() - links[own]),
    "cut-off": lambda g: [cut_off(g, np.array([v], np.uint32)) for v in range(g.node_count)],
    "community-cut-off": community_cut_off,
}

SHAPES = {
    "one node": nx.empty_graph(1),
    "edgeless": nx.empty_graph(4),
    "path": nx.path_graph(20),
    "long path": nx.path_graph(131),
    "ring": nx.cycle_graph(135),
    "star": nx.star_graph(9),
    "grid": nx.grid_2d_graph(9, 12),
    "bipartite": nx.bipartite.random_graph(15, 25, 0.12, seed=1),
    "barbell": nx.barbell_graph(8, 30),
    "equal components": nx.disjoint_union_all([nx.lollipop_graph(4, 3)] * 2 + [nx.path_graph(3)]),
    "unlike components of one eigenvalue": nx.disjoint_union(nx.cycle_graph(7), nx.star_graph(4)),
    "sparse": nx.gnm_random_graph(150, 170, seed=2),
    "geometric": nx.random_geometric_graph(140, 0.12, seed=3),
}


def shaped(peer):
    peer = nx.convert_node_labels_to_integers(peer)
    return graph_of(len(peer), list(peer.edges))


def check(name, graph):
    np.testing.assert_allclose(values(name, graph), ORACLES[name](graph), rtol=1e-9, atol=1e-10)


@pytest.mark.parametrize("name", NODE_PROPERTIES)
@given(graph=graphs())
def test_random_graphs(name, graph):
    check(name, graph)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", NODE_PROPERTIES)
def test_awkward_shapes(name, shape):
    check(name, shaped(SHAPES[shape]))


def test_closeness_vitality_is_networkx_s_where_that_is_finite():
    peer = nx.connected_watts_strogatz_graph(30, 4, 0.2, seed=1)
    expected = list(nx.closeness_vitality(peer).values())
    assert values("closeness-vitality", shaped(peer)).tolist() == expected


def test_weaker_components_get_an_eigenvector_value_of_exactly_zero():
    found = values("eigenvector", shaped(SHAPES["equal components"]))
    assert found[14:].tolist() == [0, 0, 0]
    np.testing.assert_allclose(found[:7], found[7:14], rtol=1e-12)


def test_tiny_eigenvector_values_are_ranked_by_truth_and_not_by_rounding():
    found = values("eigenvector", shaped(nx.lollipop_graph(12, 40)))
    assert found[-1] < 1e-40
    assert (np.diff(found[11:]) < 0).all()


def test_betweenness_with_more_shortest_paths_than_a_float_can_count():
    diamonds = 1030
    edges = [
        (3 * d + end, 3 * d + side) for d in range(diamonds) for end in (0, 3) for side in (1, 2)
    ]
    found = values("betweenness", graph_of(3 * diamonds + 1, edges))
    before = 3 * np.arange(1, diamonds)
    np.testing.assert_allclose(found[3:-1:3], before * (3 * diamonds - before) + 1, rtol=1e-9)


@pytest.mark.parametrize("name", NODE_PROPERTIES)
def test_extreme_weights_give_finite_values(name):
    edges = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)]
    graph = graph_of(6, edges, [1e300, 1e-300, 1, 1e-200, 1e-300, 1e-300, 1e-300])
    assert np.isfinite(values(name, graph)).all()


@pytest.mark.parametrize("name", ["clustering", "constraint"])
def test_work_split_over_several_tasks(name, monkeypatch):
    monkeypatch.setattr("netrift.properties.triangles._EDGE_ENDS_PER_TASK", 7)
    check(name, shaped(nx.powerlaw_cluster_graph(60, 3, 0.5, seed=1)))


@given(graph=graphs())
def test_induced_subgraph_matches_igraph(graph):
    nodes = np.flatnonzero(communities_of(graph)).astype(np.uint32)
    found = induced_subgraph(graph, nodes)
    expected = igraph.Graph.induced_subgraph(to_igraph(graph), nodes.tolist())
    assert found.labels.take() == nodes.tolist()
    assert sorted(expected.get_edgelist()) == to_igraph(found).get_edgelist()
    if found.edge_count:
        assert math.isclose(sum(to_igraph(found).es["weight"]), sum(expected.es["weight"]))


@pytest.mark.parametrize("clique", [3, 5, 8, 20])
@pytest.mark.parametrize("bridge", [25, 60, 200])
def test_eigenvector_treats_the_far_ends_of_a_barbell_alike(clique, bridge):
    found = values("eigenvector", shaped(nx.barbell_graph(clique, bridge)))
    np.testing.assert_allclose(found[:clique], found[::-1][:clique], rtol=1e-10)
