"""Algorithm 3 against a plain transcription, and its batches."""

import json

import networkx as nx
import numpy as np
import pytest
from support import graph_of, open_study, to_igraph

import netrift
from netrift import NetriftError
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget
from netrift.methods import community_greedy as module
from netrift.methods.community_greedy import community_greedy
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS
from netrift.methods.request import Request
from netrift.properties.catalog import COMMUNITY_PROPERTIES
from netrift.properties.measure import measure
from netrift.properties.request import PropertyRequest


def choose(graph, k, allowed=None, objective="ari", detector="fast-greedy", jobs=1, **options):
    with open_study(graph, detector=detector, jobs=jobs) as study:
        allowed = np.ones(graph.node_count, bool) if allowed is None else allowed
        request = Request(study.evaluator, Budget(k, allowed), OBJECTIVES[objective], study.stream)
        return community_greedy(request, **options)


def rounded(value):
    return float(f"{value:.9e}")


def community_key(rest, members, community_by):
    inside = rest.induced_subgraph(members)
    if not inside.ecount():
        volume = sum(rest.strength(members, weights="weight")) if rest.ecount() else 0
        return True, community_by == "conductance" and not volume, -len(members)
    if community_by == "link-density":
        value = -inside.density()
    elif community_by == "compactness":
        value = inside.average_path_length(unconn=True)
    else:
        cut = sum(e["weight"] for e in rest.es if (e.source in members) != (e.target in members))
        value = cut / sum(rest.strength(members, weights="weight"))
    return False, rounded(value), -len(members)


def literal(graph, k, community_by, by, allowed=None, batch=1, lowest=False):
    rest, chosen = to_igraph(graph), []
    rest.vs["node"] = range(graph.node_count)
    for removal in range(k):
        if removal % batch == 0:
            rest.vs["community"] = (
                rest.community_fastgreedy("weight").as_clustering().membership
                if rest.ecount()
                else range(rest.vcount())
            )
        groups = {}
        for vertex in rest.vs:
            groups.setdefault(vertex["community"], []).append(vertex.index)

        def choosable(vertex):
            return allowed is None or allowed[rest.vs[vertex]["node"]]

        members = min(
            (members for members in groups.values() if any(map(choosable, members))),
            key=lambda members: (*community_key(rest, members, community_by), members[0]),
        )
        inside = rest.induced_subgraph(members)
        weights = inside.es["weight"] if graph.weighted and inside.ecount() else None
        values = measure(
            by, PropertyRequest(graph_of(len(members), inside.get_edgelist(), weights))
        ).values
        *_, top = min(
            (True, 0, vertex)
            if np.isnan(value)
            else (False, rounded(value if lowest else -value), vertex)
            for value, vertex in zip(values, members, strict=True)
            if choosable(vertex)
        )
        chosen.append(rest.vs[top]["node"])
        rest.delete_vertices(top)
    return chosen


def planted(seed, weighted):
    peer = nx.random_partition_graph([14, 11, 9, 8, 3, 1], 0.4, 0.025, seed=seed)
    weights = np.random.default_rng(seed).uniform(0.5, 3, len(peer.edges)) if weighted else None
    return graph_of(len(peer), list(peer.edges), weights)


@pytest.mark.parametrize("heuristic", PAPER_HEURISTICS[10:], ids=lambda each: each.name)
def test_the_same_nodes_as_the_literal_algorithm(heuristic, karate):
    for graph, k in ((karate, 33), (planted(1, False), 20), (planted(2, True), 20)):
        found = choose(graph, k, by=heuristic.by, community_by=heuristic.community_by)
        assert found.nodes.tolist() == literal(graph, k, heuristic.community_by, heuristic.by)
        assert found.settings["batch"] == 1


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("community_by", COMMUNITY_PROPERTIES)
def test_scores_stay_current_between_detections(community_by, weighted, monkeypatch):
    monkeypatch.setattr(module, "_plan", lambda *_: module._Plan(6, 1.0, 0.0))
    graph = planted(3, weighted)
    allowed = np.arange(graph.node_count) % 5 > 0
    found = choose(graph, 20, allowed, by="betweenness", community_by=community_by, lowest=True)
    assert found.nodes.tolist() == literal(graph, 20, community_by, "betweenness", allowed, 6, True)
    assert found.settings["batch"] == 6
    assert "after every 6 removals" in found.notes[0]


@pytest.mark.parametrize("community_by", COMMUNITY_PROPERTIES)
def test_a_starved_run_says_so_and_does_not_depend_on_jobs(community_by, monkeypatch):
    monkeypatch.setattr(module, "_plan", lambda *_: module._Plan(40, 1e-5, 0.0))
    graph = netrift.load(nx.planted_partition_graph(3, 150, 0.08, 0.002, seed=1))
    allowed = np.arange(450) % 3 > 0
    options = {"by": "betweenness", "community_by": community_by, "detector": None}
    found = choose(graph, 100, allowed, **options)
    assert len(set(found.nodes)) == 100
    assert allowed[found.nodes].all()
    assert not found.settings["exact"]
    assert found.settings["ranking_batch"] > 1
    assert choose(graph, 100, allowed, jobs=3, **options).nodes.tolist() == found.nodes.tolist()
    assert choose(graph, 100, allowed, exact=True, **options).settings["exact"]


def test_detection_follows_every_removal_at_5000_nodes():
    graph = netrift.load(nx.powerlaw_cluster_graph(5000, 4, 0.5, seed=1))
    found = choose(graph, 250, detector=None)
    assert (found.settings["batch"], found.settings["ranking_batch"]) == (1, 1)


@pytest.mark.parametrize(
    ("objective", "pair"),
    [
        ("modularity", ("link-density", "eigenvector")),
        ("nmi", ("link-density", "clustering")),
        ("ari", ("conductance", "coreness")),
    ],
)
def test_defaults_are_the_paper_s(objective, pair, karate):
    settings = choose(karate, 2, objective=objective).settings
    assert (settings["community_by"], settings["by"]) == pair


def test_it_says_when_the_picks_fall_in_tiny_components(karate):
    peer = nx.disjoint_union_all([nx.Graph(nx.karate_club_graph().edges), *[nx.cycle_graph(3)] * 3])
    assert "4 of the 4 chosen lie in small components" in choose(netrift.load(peer), 4).notes[0]
    assert choose(karate, 4).notes == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "participation"}, "looks inside one"),
        ({"exact": True}, "--exact has no effect with conductance and coreness"),
    ],
)
def test_refusals(options, message, karate):
    with pytest.raises(NetriftError, match=message):
        choose(karate, 2, **options)


@pytest.mark.parametrize("edges", [[], [(0, 1)], [(0, 1), (1, 2), (3, 4)]])
def test_every_heuristic_on_almost_nothing(edges):
    with open_study(graph_of(6, edges), jobs=1) as study:
        allowed = np.arange(6) != 1
        request = Request(study.evaluator, Budget(5, allowed), OBJECTIVES["ari"], study.stream)
        for heuristic in HEURISTICS.values():
            assert sorted(heuristic.run(request).nodes) == [0, 2, 3, 4, 5]
            assert 0 < heuristic.cost(study.graph, study.evaluator.detector, 5) < 0.1
    assert len(PAPER_HEURISTICS) == 40


@pytest.mark.parametrize("community_by", COMMUNITY_PROPERTIES)
def test_settings_are_plain_json_when_values_are_sampled(community_by, monkeypatch):
    monkeypatch.setattr(module, "_SECONDS", 1e-6)
    graph = netrift.load(nx.planted_partition_graph(2, 600, 0.02, 0.001, seed=0))
    options = {"by": "closeness", "community_by": community_by, "detector": "louvain"}
    assert json.loads(json.dumps(choose(graph, 3, **options).settings))["exact"] is False
