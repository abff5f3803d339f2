"""igraph's detectors and the caller's own: right, repeatable and well guarded."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import as_command, graph_of, graphs, to_igraph

import netrift
from netrift import NetriftError
from netrift.communities.catalog import DETECTORS
from netrift.communities.detector import make_detector

BORROWED = [name for name in DETECTORS if DETECTORS[name].function]
NOISY = ["leiden", "infomap", "label-propagation"]


@pytest.fixture(scope="module")
def blurred():
    """Communities faint enough that the seed matters."""
    return netrift.load(nx.planted_partition_graph(6, 15, 0.3, 0.03, seed=1))


@pytest.fixture(scope="module")
def named():
    peer = nx.relabel_nodes(nx.barbell_graph(4, 0), dict(enumerate([*"abcd", 7, 8, (1, 2), 9])))
    nx.set_edge_attributes(peer, 2.5, "weight")
    return peer


@pytest.mark.parametrize("name", BORROWED)
@given(graph=graphs(most=16))
def test_partitions_keep_the_contract(name, graph):
    removed = np.arange(0, graph.node_count, 4, dtype=np.uint32)
    found = make_detector(name).detect(graph, 1, removed)
    assert (found.labels[removed] == found.count).all()
    labels = np.delete(found.labels, removed).tolist()
    assert list(dict.fromkeys(labels)) == list(range(found.count))
    rest = to_igraph(graph)
    rest.delete_vertices(removed.tolist())
    expected = rest.modularity(labels, "weight") if rest.ecount() else 0
    assert found.modularity == pytest.approx(expected, abs=1e-12)


def odd_and_even():
    """A clique, in which only the weights tell the odd nodes from the even."""
    edges = list(nx.complete_graph(10).edges)
    return graph_of(11, edges, [100 if u % 2 == v % 2 else 1 for u, v in edges])


@pytest.mark.parametrize(
    "detector",
    [
        *DETECTORS,
        igraph.Graph.community_multilevel,
        igraph.Graph.community_infomap,
        igraph.Graph.community_optimal_modularity,
        partial(igraph.Graph.community_leiden, objective_function="modularity"),
        lambda graph: graph.community_multilevel(),
        lambda graph: graph.community_leiden("modularity"),
        lambda graph: graph.community_walktrap("weight"),
        lambda graph: graph.simplify(combine_edges="sum").copy().community_fastgreedy(),
        lambda graph, weights: igraph.Graph(11, graph.get_edgelist()).community_multilevel(weights),
        nx.community.greedy_modularity_communities,
        nx.community.asyn_lpa_communities,
    ],
)
def test_weights_are_tie_strengths(detector):
    found = netrift.detect(odd_and_even(), detector=detector, runs=5).communities
    assert found == [{0, 2, 4, 6, 8}, {1, 3, 5, 7, 9}, {10}]


@pytest.mark.parametrize(
    "detector",
    [
        lambda graph: graph.community_multilevel(weights=None),
        lambda graph: graph.community_multilevel(None),
        partial(nx.community.greedy_modularity_communities, weight=None),
    ],
)
def test_a_function_may_decline_the_weights(detector):
    assert netrift.detect(odd_and_even(), detector=detector).communities == [set(range(10)), {10}]


def test_a_function_that_needs_weights_also_works_without_any(karate):
    found = netrift.detect(
        karate, detector=lambda graph, weights: graph.community_walktrap(weights)
    )
    assert found.communities == netrift.detect(karate, detector="walktrap").communities


def test_leiden_maximises_modularity_at_the_resolution(karate):
    assert netrift.detect(karate, detector="leiden").modularity == pytest.approx(0.4198, abs=1e-4)
    assert len(netrift.detect(karate, detector="leiden", resolution=3).communities) > 6


def from_global_generators(graph):
    return [random.randrange(3) + np.random.randint(3) for _ in graph.vs]  # noqa: NPY002


@pytest.mark.parametrize(
    "detector", [*NOISY, igraph.Graph.community_multilevel, from_global_generators]
)
def test_a_seed_gives_one_answer_from_any_thread(detector, blurred):
    def labels(seed):
        return tuple(make_detector(detector).detect(blurred, seed).labels)

    random.seed(5)
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    alone = list(map(labels, range(12)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(labels, range(12))) == alone
    assert len(set(alone)) > 1
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before  # noqa: NPY002


def test_igraph_follows_the_caller_s_seed_afterwards(karate):
    random.seed(1)
    expected = igraph.Graph.Erdos_Renyi(20, m=30).get_edgelist()
    random.seed(1)
    netrift.detect(karate, detector="infomap", runs=2)
    assert igraph.Graph.Erdos_Renyi(20, m=30).get_edgelist() == expected


@pytest.mark.parametrize("method", ["exhaustive", "network-greedy", "community-greedy"])
def test_attacks_do_not_depend_on_jobs(method, named):
    attack = partial(netrift.attack, named, 1, method=method, detector="infomap", runs=3)
    assert attack(jobs=1).to_dict() == attack(jobs=3).to_dict()


HALVES = [set("abcd"), {7, 8, 9, (1, 2)}]


@pytest.mark.parametrize(
    "function",
    [
        lambda graph: {name: isinstance(name, str) for name in graph.vs["name"]},
        lambda graph: [isinstance(name, str) for name in graph.vs["name"]],
        lambda graph: np.array([isinstance(name, str) for name in graph.vs["name"]]),
        lambda graph: HALVES,
        lambda graph: map(list, HALVES),
        lambda graph: graph.community_fastgreedy(),
        lambda graph, seed: nx.community.asyn_fluidc(graph.to_networkx(), 2, seed=seed),
        nx.community.kernighan_lin_bisection,
        partial(nx.community.kernighan_lin_bisection, weight="weight"),
    ],
)
def test_every_form_of_answer(function, named):
    found = netrift.detect(named, detector=function, runs=8)
    assert sorted(found.communities, key=lambda members: 7 in members) == HALVES


def test_a_function_sees_the_survivors_in_the_caller_s_labels_and_weights(named):
    seen = []

    def louvain(graph, seed):  # Its name must not make it ours.
        seen.append((frozenset(graph.vs["name"]), set(graph.es["weight"]), seed))
        return graph.community_fastgreedy()

    netrift.score(named, remove=["a"], detector=louvain, runs=3)
    assert frozenset(named) - {"a"} in {names for names, *_ in seen}
    assert all(weights == {2.5} and 0 <= seed < 2**32 for _, weights, seed in seen)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "must return a mapping"),
        ([0, 1], "gave 2 values for 8 nodes"),
        ({"a": 0}, "gave nothing for"),
        ([{"a", "b"}], "gave nothing for"),
        ([*HALVES, {"a"}], "put 'a' in two communities"),
        ([np.nan] * 8, "one community"),
    ],
)
def test_bad_answers_are_named(answer, message, named):
    with pytest.raises(NetriftError, match=message):
        netrift.detect(named, detector=lambda _graph: answer)


@pytest.mark.parametrize("detector", ["walktrap", len])
def test_a_resolution_that_would_be_ignored_is_refused(detector):
    with pytest.raises(NetriftError, match="--resolution has no effect"):
        make_detector(detector, 2)


def test_a_hopeless_size_is_refused():
    graph = graph_of(30_000, [(node, node + 1) for node in range(29_999)])
    with pytest.raises(NetriftError, match="edge-betweenness is too slow"):
        as_command(netrift.detect)(graph, detector="edge-betweenness")
