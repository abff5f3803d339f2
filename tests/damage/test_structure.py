"""Communities are found present where they are, and seldom elsewhere."""

import random

import networkx as nx
import numpy as np
import pytest
from support import data_file, graph_of, to_igraph

import netrift
from netrift.communities.catalog import DETECTORS
from netrift.communities.detector import Detector
from netrift.communities.reference import detect_reference
from netrift.damage import structure as module
from netrift.damage.structure import measure_structure
from netrift.runtime.backend import open_runner
from netrift.runtime.runner import SERIAL
from netrift.runtime.seeds import Stream


def structure_of(network, seed=0, detector="louvain", runner=SERIAL):
    graph, detector, stream = netrift.load(network), Detector(detector), Stream((seed,))
    modularity = detect_reference(graph, detector, stream, SERIAL).modularity
    return measure_structure(graph, detector, modularity, 0.5, stream.child("structure"), runner)


def weighted(network, seed):
    weights = np.random.default_rng(seed).pareto(1.5, network.number_of_edges()) + 1
    return graph_of(len(network), list(network.edges), weights)


@pytest.mark.parametrize(
    "network",
    [
        "karate",
        nx.les_miserables_graph(),
        nx.barbell_graph(4, 0),
        nx.connected_caveman_graph(8, 12),
        nx.planted_partition_graph(4, 32, 0.3, 0.06, seed=1),
    ],
)
def test_communities_are_present(network):
    assert structure_of(network)["present"]


@pytest.mark.parametrize("name", ["dolphins.gml", "football.gml", "euroroad.txt.gz"])
def test_real_networks_have_communities(name):
    assert structure_of(data_file(f"networks/{name}"))["present"]


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: nx.gnm_random_graph(80, 260, seed),
        lambda seed: weighted(nx.barabasi_albert_graph(60, 2, seed), seed),
        lambda seed: nx.random_labeled_tree(150, seed=seed),
    ],
)
def test_random_graphs_seldom_have_communities(make):
    found = [structure_of(make(seed), seed) for seed in range(15)]
    assert sum(each["present"] for each in found) <= 2
    gaps = [each["modularity"] - each["rewired_modularity"] for each in found]
    assert np.mean(gaps) == pytest.approx(0, abs=0.015)


@pytest.mark.parametrize(
    "graph", [nx.star_graph(10), nx.complete_graph(8), nx.path_graph(2), graph_of(3, [])]
)
def test_graphs_that_cannot_be_rewired_have_none(graph):
    found = structure_of(graph)
    assert (found["present"], found["rewired_modularity"]) == (False, 0)


def test_two_triangles_are_too_few():
    """One in nine of the graphs with these degrees is two triangles with a bridge."""
    assert sum(structure_of(nx.barbell_graph(3, 0), seed)["present"] for seed in range(10)) <= 2


def test_the_figure_is_what_igraph_finds_in_its_own_rewirings():
    random.seed(0)
    network, best = to_igraph(netrift.load("karate")), []
    for _ in range(40):
        network.rewire(1000)
        best.append(max(network.community_multilevel().modularity for _ in range(50)))
    assert structure_of("karate")["rewired_modularity"] == pytest.approx(np.mean(best), abs=0.01)


def test_the_best_of_many_runs_is_estimated_from_a_few():
    runs = np.random.default_rng(0).normal(size=(2000, 200))
    assert module._expected_best(runs[:, :4], 200) == pytest.approx(runs.max(axis=1).mean(), 0.05)


@pytest.mark.parametrize(
    "network", [nx.gnm_random_graph(3000, 9000, 1), nx.random_labeled_tree(9000, seed=1)]
)
def test_a_sample_gives_nearly_the_same_figure(network, monkeypatch):
    whole = structure_of(network)
    monkeypatch.setattr(module, "_SMALLEST_SAMPLE", 3000)
    monkeypatch.setattr(module, "_LARGEST_SAMPLE", 3000)
    sampled = structure_of(network)
    assert 0 < abs(sampled["rewired_modularity"] - whole["rewired_modularity"]) < 0.02
    assert not (whole["present"] or sampled["present"])


@pytest.mark.parametrize("detector", DETECTORS)
def test_every_detector(detector):
    assert structure_of(nx.connected_caveman_graph(4, 5), detector=detector)["present"]
    assert not structure_of(nx.gnm_random_graph(20, 40, 1), detector=detector)["present"]


@pytest.mark.parametrize("detector", ["infomap", "label-propagation"])
@pytest.mark.quality
def test_a_lucky_run_of_an_erratic_detector_is_not_structure(detector):
    graphs = (nx.gnm_random_graph(80, 260, seed) for seed in range(10))
    assert sum(structure_of(graph, detector=detector)["present"] for graph in graphs) <= 1
    assert structure_of("karate", detector=detector)["present"]


def test_jobs_change_nothing():
    with open_runner(2) as runner:
        assert structure_of("karate", runner=runner) == structure_of("karate")
