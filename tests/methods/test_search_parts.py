from itertools import combinations
from math import log

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from partitions import partition_of, scorer_of
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from support import graph_of, graphs, open_study, to_networkx

from netrift.communities.detector import Detector
from netrift.communities.modularity import community_weights
from netrift.communities.partition import Partition
from netrift.damage.attribution import agreement_by_atom, linearise
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget
from netrift.methods.blocking import block_most
from netrift.methods.request import Request
from netrift.methods.search.concentration import concentrated_sets
from netrift.methods.search.cover import Prices, cover, resize
from netrift.methods.search.fictitious_play import _average_in, _respond
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.recombination import Trial, recombine
from netrift.methods.search.reinsertion import TOLERANCE, reinsert
from netrift.methods.search.schedule import restart_schedule
from netrift.methods.search.stripping import _modularity_drops
from netrift.methods.search.swapping import swap
from netrift.runtime.arrays import NO_NODES


def nodes_of(*nodes):
    return np.array(nodes, np.uint32)


def random_prices(graph, seed):
    generator = np.random.default_rng(seed)
    table = generator.normal(size=(graph.node_count,) * 2).astype(np.float32)
    edges = (table + table.T)[graph.edge_sources(), graph.adjacency.neighbours]
    return Prices(edges, generator.normal(size=graph.node_count))


def worth(graph, prices, nodes):
    inside = np.isin(np.arange(graph.node_count), list(nodes))
    covered = inside[graph.edge_sources()] | inside[graph.adjacency.neighbours]
    return prices.edges[covered].sum(dtype=float) / 2 + prices.nodes[inside].sum()


@given(graphs(least=6), st.integers(0, 99))
def test_resize_is_plain_greedy_in_both_directions(graph, seed):
    prices, everyone = random_prices(graph, seed), set(range(graph.node_count))
    allowed = np.arange(graph.node_count) != 1
    chosen = set()
    for _ in range(5):
        chosen |= {max(everyone - chosen - {1}, key=lambda v: worth(graph, prices, chosen | {v}))}
    grown = resize(graph, prices, allowed, 5, NO_NODES)
    assert set(grown) == chosen
    for _ in range(3):
        chosen -= {max(chosen, key=lambda v: worth(graph, prices, chosen - {v}))}
    assert set(resize(graph, prices, allowed, 2, grown)) == chosen


def test_cover_sheds_a_first_pick_that_became_redundant():
    # The hub has most edges, but its three neighbours cover all of them and more.
    graph = graph_of(7, [(0, 1), (0, 2), (0, 3), (1, 4), (2, 5), (3, 6)])
    prices = Prices(np.ones(12, np.float32), np.array([0, 0.1, 0.1, 0.1, 0, 0, 0]))
    allowed = np.ones(7, bool)
    assert 0 in resize(graph, prices, allowed, 3, NO_NODES)
    assert cover(graph, prices, allowed, 3).tolist() == [1, 2, 3]


@given(graphs(least=6), st.integers(0, 99))
def test_reinsertion_puts_back_the_node_that_rejoins_least(graph, seed):
    generator = np.random.default_rng(seed)
    communities = generator.integers(2, size=graph.node_count).astype(np.uint32)
    removed = np.sort(generator.choice(graph.node_count, 4, False)).astype(np.uint32)
    inner = to_networkx(graph)
    inner.remove_edges_from([(u, v) for u, v in inner.edges if communities[u] != communities[v]])

    def cost(nodes):
        rest = inner.subgraph(set(inner) - set(nodes))
        return sum(len(piece) * log(len(piece)) for piece in nx.connected_components(rest))

    start = cost(removed.tolist())
    least = min(map(cost, combinations(removed.tolist(), 3))) - start
    assert (
        cost(reinsert(graph, communities, removed, 3).tolist()) - start <= TOLERANCE * least + 1e-9
    )


def test_an_edges_price_is_its_first_order_effect_on_modularity():
    network = nx.planted_partition_graph(4, 40, 0.5, 0.03, seed=1)
    graph = graph_of(160, list(network.edges))
    response = _respond(graph, Detector(resolution=1.5), (NO_NODES, np.uint64(0)))
    prices = np.zeros(2 * graph.edge_count, np.float32)
    _average_in(graph.adjacency, response, 1.0, prices)
    groups = [set(np.flatnonzero(response.labels == each)) for each in set(response.labels)]
    whole = nx.community.modularity(network, groups, resolution=1.5)
    for edge in range(0, len(prices), 97):
        pair = graph.edge_sources()[edge], graph.adjacency.neighbours[edge]
        rest = nx.restricted_view(network, [], [pair])
        drop = whole - nx.community.modularity(rest, groups, resolution=1.5)
        assert prices[edge] == pytest.approx(drop * graph.edge_count, abs=0.005)


def test_a_communitys_worth_is_the_fall_in_modularity_without_it():
    sizes = np.random.default_rng(0).integers(8, 30, 200).tolist()
    network = nx.random_partition_graph(sizes, 0.5, 0.0003, seed=1)
    graph, groups = graph_of(sum(sizes), list(network.edges)), network.graph["partition"]
    labels = np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)
    drops = _modularity_drops(*community_weights(graph, labels, len(sizes)), 1.5)
    whole = nx.community.modularity(network, groups, resolution=1.5)
    for community in range(0, len(sizes), 40):
        rest = network.copy()
        rest.remove_edges_from(list(network.edges(groups[community])))
        drop = whole - nx.community.modularity(rest, groups, resolution=1.5)
        assert drops[community] == pytest.approx(drop, abs=3e-5)


@pytest.mark.parametrize(
    ("name", "oracle"), [("nmi", normalized_mutual_info_score), ("ari", adjusted_rand_score)]
)
def test_the_terms_of_the_nodes_add_up_to_a_small_change_in_the_score(name, oracle):
    generator = np.random.default_rng(0)

    def blurred(labels, share):
        return np.where(
            generator.random(20_000) < share, generator.integers(5, size=20_000), labels
        )

    truth = generator.integers(5, size=20_000)
    references, before = [blurred(truth, 0.1) for _ in range(3)], blurred(truth, 0.1)
    after = np.where(truth == 0, blurred(before, 0.1), before)
    scores = [np.mean([oracle(it, found) for it in references]) for found in (before, after)]
    scorer = scorer_of(*references)
    term = linearise(scorer, OBJECTIVES[name], np.mean(scores))
    sums = agreement_by_atom(scorer, [partition_of(before), partition_of(after)], term).sum(axis=1)
    assert sums[1] - sums[0] == pytest.approx(scores[1] - scores[0], rel=0.02)


def test_recombination_takes_each_communitys_best_part():
    reference = Partition(nodes_of(0, 0, 0, 1, 1, 1), 2, 0.0)
    first = Trial(nodes_of(0, 3), 0.0, np.array([1.0, 9.0]))
    second = Trial(nodes_of(1, 4), 0.0, np.array([8.0, 2.0]))
    assert recombine(reference, [first, second], 2).tolist() == [0, 4]
    lopsided = Trial(nodes_of(1, 2), 0.0, np.array([-20.0, 10.0]))
    assert recombine(reference, [first, second, lopsided], 2).tolist() == [1, 2]


@given(st.lists(st.sets(st.integers(0, 9), min_size=2, max_size=3), min_size=1), st.integers(1, 3))
def test_blocking_matches_brute_force(attacks, budget):
    def blocked(nodes):
        return next((at for at, each in enumerate(attacks) if each.isdisjoint(nodes)), len(attacks))

    found = block_most([nodes_of(*each) for each in attacks], budget).tolist()
    assert len(found) <= budget
    assert blocked(found) == max(map(blocked, combinations(range(10), budget)))


def test_a_restart_adds_stages_as_its_detections_grow():
    few, more, many = (restart_schedule(count, 10, False, False) for count in (419, 420, 1500))
    assert not few.learning and few.proposing + few.racing == 1
    assert more.learning and more.swapping == 0
    assert many.learning and many.swapping > 0
    assert few.proposing > more.proposing > many.proposing
    assert restart_schedule(1500, 10, True, False).exploration < many.exploration


@pytest.mark.parametrize("final", [False, True])
@pytest.mark.parametrize("screening", [False, True])
@pytest.mark.parametrize("k", [1, 2, 10])
def test_a_restart_spends_all_its_detections(k, final, screening):
    for detections in (20, 160, 310, 700, 5000):
        plan = restart_schedule(detections, k, final, screening)
        assert plan.learning or sum(plan[:3]) == pytest.approx(1)


def test_swapping_finds_a_better_node_in_a_pool_too_large_to_try_every_swap():
    stars = nx.disjoint_union_all([nx.star_graph(size) for size in (20, 20, 20, 40)])
    with open_study(stars) as study:
        request = Request(
            study.evaluator, Budget.among_all(study.graph, 3), OBJECTIVES["ari"], study.stream
        )
        board = Leaderboard(request, lambda _: None, [nodes_of(0, 1, 21)])
        swap(board, request.budget.choices, 1500)
    assert {63} < set(board.leaders[0].tolist()) < {0, 21, 42, 63}


def test_a_concentrated_set_has_the_allowed_hubs_of_one_community():
    wheels = nx.disjoint_union(nx.wheel_graph(6), nx.star_graph(2))
    groups = {node: node < 6 for node in wheels}
    with open_study(wheels, communities=groups, resolution=1) as study:
        budget = Budget.among_all(study.graph, 3).shielding(nodes_of(1, 8))
        sets = concentrated_sets(Request(study.evaluator, budget, OBJECTIVES["ari"], study.stream))
    assert [each.tolist() for each in sets] == [[0, 2, 3]]
