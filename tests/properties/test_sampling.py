"""Sampled values: flagged, repeatable, near the truth, and exact in small components."""

import math

import networkx as nx
import numpy as np
import pytest
from support import graph_of

import netrift
from netrift.properties.measure import measure
from netrift.properties.request import PropertyRequest
from netrift.runtime.backend import open_runner
from netrift.runtime.seeds import Stream

SAMPLED = ["betweenness", "closeness", "eccentricity", "closeness-vitality"]


@pytest.fixture(scope="module")
def graph():
    peers = [nx.random_geometric_graph(1200, 0.05, seed=1), nx.lollipop_graph(4, 6)]
    return netrift.load(nx.disjoint_union_all(peers))


@pytest.mark.parametrize("name", SAMPLED)
def test_a_sample_is_flagged_and_near_the_truth(name, graph):
    exact = measure(name, PropertyRequest(graph, math.inf))
    found = measure(name, PropertyRequest(graph, exact.cost / 8))
    assert exact.exact
    assert not found.exact
    assert 16 <= found.sources < 400
    assert np.corrcoef(found.values, exact.values)[0, 1] > 0.9
    assert np.abs(found.values).sum() == pytest.approx(np.abs(exact.values).sum(), rel=0.1)
    np.testing.assert_allclose(found.values[-10:], exact.values[-10:], rtol=1e-12)


@pytest.mark.parametrize("seconds", [0.02, math.inf])
@pytest.mark.parametrize("name", SAMPLED)
def test_values_do_not_depend_on_jobs(name, seconds, graph):
    with open_runner(3) as runner:
        threaded = measure(name, PropertyRequest(graph, seconds, runner=runner))
    assert (
        threaded.values.tobytes() == measure(name, PropertyRequest(graph, seconds)).values.tobytes()
    )


def test_the_seed_changes_only_a_sample(graph):
    def values(seconds, seed):
        return measure(
            "betweenness", PropertyRequest(graph, seconds, Stream((seed,)))
        ).values.tobytes()

    assert values(0.0, 1) != values(0.0, 2)
    assert values(math.inf, 1) == values(math.inf, 2)


def test_the_long_detours_of_a_ring_are_estimated_without_bias():
    nodes = 1001
    ring = graph_of(nodes, [(node, (node + 1) % nodes) for node in range(nodes)])
    truth = nodes * (nodes**2 - 1) / 8 - math.comb(nodes, 3)
    found = measure("closeness-vitality", PropertyRequest(ring, 0.2))
    assert not found.exact
    assert found.values.mean() == pytest.approx(truth, rel=0.03)


def test_an_eigenvector_that_has_not_converged_is_flagged():
    nodes = 1000
    path = graph_of(nodes, [(node, node + 1) for node in range(nodes - 1)])
    assert not measure("eigenvector", PropertyRequest(path, 0.0)).exact
    found = measure("eigenvector", PropertyRequest(path))
    truth = np.sin(np.pi * np.arange(1, nodes + 1) / (nodes + 1))
    assert found.exact
    np.testing.assert_allclose(found.values, truth / truth.max(), rtol=1e-6)
