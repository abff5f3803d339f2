from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare
from sklearn.metrics import f1_score, roc_auc_score
from support import graph_of, graphs, to_networkx, weighted_edges

from netrift.communities.detector import Detector
from netrift.runtime.seeds import Stream
from netrift.tasks import link_prediction
from netrift.tasks.link_prediction import LinkPrediction, auc, f1
from netrift.tasks.link_score_names import LINK_SCORES
from netrift.tasks.link_scores import link_scores
from netrift.tasks.splits import draw_edges, draw_non_edges, draw_test_pairs, without_edges
from netrift.tasks.task import Removal

ORACLES = {
    "within-inter-cluster": nx.within_inter_cluster,
    "common-neighbours": nx.cn_soundarajan_hopcroft,
    "resource-allocation": nx.ra_index_soundarajan_hopcroft,
    "same-community": lambda peer, pairs: [
        (u, v, float(peer.nodes[u]["community"] == peer.nodes[v]["community"])) for u, v in pairs
    ],
}
seeds = st.integers(0, 2**32)


def as_sets(pairs):
    return [frozenset(pair[:2]) for pair in np.asarray(pairs).tolist()]


def labelled_edges(graph):
    labels = graph.labels.take()
    return {frozenset((labels[u], labels[v])) for u, v, _ in weighted_edges(graph)}


def networkx_scores(graph, labels, pairs, name):
    peer = to_networkx(graph)
    nx.set_node_attributes(peer, dict(enumerate(labels.tolist())), "community")
    return [score for *_, score in ORACLES[name](peer, list(map(tuple, pairs.tolist())))]


@pytest.mark.parametrize("name", LINK_SCORES)
@given(graph=graphs(), seed=seeds, shuffled=st.booleans())
def test_scores_equal_networkx(name, graph, seed, shuffled):
    generator = np.random.default_rng(seed)
    labels = generator.integers(3, size=graph.node_count).astype(np.uint32)
    pairs = np.array(list(combinations(range(graph.node_count), 2)), np.uint32)
    if shuffled:
        pairs = generator.permuted(generator.permutation(pairs), axis=1)
    found = link_scores(graph, labels, pairs, LINK_SCORES[name])
    assert found == pytest.approx(networkx_scores(graph, labels, pairs, name), rel=1e-12)


@given(graph=graphs(), seed=seeds, share=st.floats(0, 1))
def test_a_split_takes_distinct_edges_and_leaves_the_rest(graph, seed, share):
    count = round(share * graph.edge_count)
    held = draw_edges(graph, count, seed)
    hidden, edges = set(as_sets(held)), weighted_edges(graph)
    assert len(hidden) == count
    assert hidden <= set(as_sets(edges))
    training = without_edges(graph, held)
    assert weighted_edges(training) == [e for e in edges if frozenset(e[:2]) not in hidden]
    assert training.degrees.tolist() == [degree for _, degree in to_networkx(training).degree]


@given(graph=graphs(), seed=seeds)
def test_non_edges_are_unlinked_pairs(graph, seed):
    unlinked = set(as_sets(list(nx.non_edges(to_networkx(graph)))))
    drawn = as_sets(draw_non_edges(graph, 50, np.random.default_rng(seed)))
    assert set(drawn) <= unlinked
    assert len(drawn) == (50 if unlinked else 0)


def test_edges_and_non_edges_are_drawn_uniformly(karate):
    edges = Counter(pair for seed in range(2000) for pair in as_sets(draw_edges(karate, 8, seed)))
    others = Counter(as_sets(draw_non_edges(karate, 50_000, np.random.default_rng(0))))
    assert (len(edges), len(others)) == (78, 34 * 33 // 2 - 78)
    assert chisquare(list(edges.values())).pvalue > 0.001
    assert chisquare(list(others.values())).pvalue > 0.001


def test_pairs_are_uniform_after_a_removal_and_mostly_those_from_before_it(karate):
    whole, less = (Removal(karate, np.array(nodes, np.uint32)) for nodes in ([], [2, 13]))
    counts, shared = (Counter(), Counter()), ([], [])
    for seed in range(1500):
        before, after = (draw_test_pairs(each, 0.2, Stream((seed,))) for each in (whole, less))
        for kind in (0, 1):
            pairs, earlier = as_sets(less.survivors[after[kind]]), set(as_sets(before[kind]))
            counts[kind].update(pairs)
            shared[kind].extend(pair in earlier for pair in pairs)
    rest = to_networkx(karate)
    rest.remove_nodes_from([2, 13])
    for kind, expected in enumerate((rest.edges, nx.non_edges(rest))):
        assert set(counts[kind]) == set(as_sets(list(expected)))
        assert chisquare(list(counts[kind].values())).pvalue > 0.001
        # Independent draws would share 20% of the edges and 3% of the unlinked pairs.
        assert np.mean(shared[kind]) > 0.7


def test_the_one_non_edge_of_a_nearly_complete_graph_is_found():
    graph = graph_of(300, [pair for pair in combinations(range(300), 2) if pair != (7, 200)])
    assert set(as_sets(draw_non_edges(graph, 4000, np.random.default_rng(0)))) == {
        frozenset((7, 200))
    }


@given(seed=seeds)
def test_f1_and_auc_equal_scikit_learn(seed):
    scores = np.random.default_rng(seed).integers(4, size=40) / 3
    truth = np.arange(40) < 15
    assert f1(scores[:15], scores[15:]) == pytest.approx(f1_score(truth, scores > 0))
    assert auc(scores[:15], scores[15:]) == pytest.approx(roc_auc_score(truth, scores))


@dataclass
class Spy:
    seen: list = field(default_factory=list)

    def detect(self, graph, seed, removed):
        self.seen.append((graph, removed, Detector().detect(graph, seed, removed)))
        return self.seen[-1][2]


@pytest.mark.parametrize("removed", [[], [0, 5, 33]])
@pytest.mark.parametrize("name", LINK_SCORES)
def test_no_held_out_edge_reaches_detection_or_scoring(karate, monkeypatch, removed, name):
    scored = []

    def spy_scores(graph, labels, pairs, kind):
        scored.append((graph, labels, pairs))
        return link_scores(graph, labels, pairs, kind)

    monkeypatch.setattr(link_prediction, "link_scores", spy_scores)
    removal, detector = Removal(karate, np.array(removed, np.uint32)), Spy()
    rows = LinkPrediction(name, 0.3).run(removal, detector, Stream((1,)), original=True)

    everything = labelled_edges(karate)
    lost = set(karate.labels.take(removed))
    surviving = {edge for edge in everything if not edge & lost}
    (later, absent, found), (earlier, nobody, original) = detector.seen
    assert (absent.tolist(), nobody.tolist()) == (removed, [])
    training = scored[0][0]
    pairs = [frozenset(training.labels.take(pair)) for pair in scored[0][2]]
    count = round(0.3 * len(surviving))
    held, unlinked = set(pairs[:count]), pairs[count:]
    assert len(held) == len(unlinked) == count
    assert held <= surviving
    assert not any(pair in everything or pair & lost for pair in unlinked)
    assert labelled_edges(later) == labelled_edges(earlier) == everything - held
    partitions = (np.delete(each.labels, removed) for each in (found, original))
    for row, partition, (graph, labels, tested) in zip(rows, partitions, scored, strict=True):
        assert labelled_edges(graph) == surviving - held
        assert labels.tolist() == partition.tolist()
        scores = np.round(networkx_scores(graph, labels, tested, name), 10)
        truth = np.arange(2 * count) < count
        assert row == pytest.approx((f1_score(truth, scores > 0), roc_auc_score(truth, scores)))
