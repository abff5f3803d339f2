"""Algorithm 2, ranked once and adaptively."""

import networkx as nx
import numpy as np
import pytest
from support import open_study, to_igraph

import netrift
from netrift import NetriftError
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget
from netrift.methods import network_greedy as module
from netrift.methods.network_greedy import network_greedy
from netrift.methods.request import Request
from netrift.properties.catalog import NODE_PROPERTIES


def choose(graph, k, objective="ari", protected=(), **options):
    with open_study(graph, jobs=1) as study:
        allowed = ~np.isin(np.arange(graph.node_count), protected)
        stream = study.stream.child("method")
        return network_greedy(
            Request(study.evaluator, Budget(k, allowed), OBJECTIVES[objective], stream), **options
        )


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize("by", NODE_PROPERTIES)
def test_it_takes_the_top_of_rank_less_the_protected(by, lowest, karate):
    order = netrift.rank(karate, by, lowest=lowest).order.tolist()
    assert choose(karate, 5, protected=order[:2], by=by, lowest=lowest).nodes.tolist() == order[2:7]


def one_at_a_time(graph, k, values):
    rest, chosen = to_igraph(graph), []
    rest.vs["node"] = range(graph.node_count)
    for _ in range(k):
        top = int(np.argmax(np.round(values(rest), 10)))
        chosen.append(rest.vs[top]["node"])
        rest.delete_vertices(top)
    return chosen


@pytest.mark.parametrize("by", ["degree", "betweenness", "coreness"])
def test_adaptive_ranks_after_every_removal(by, karate):
    found = choose(karate, 12, by=by, adaptive=True)
    assert found.nodes.tolist() == one_at_a_time(karate, 12, lambda rest: getattr(rest, by)())
    assert found.settings["batch"] == 1


def test_adaptive_modularity_vitality_keeps_the_reference_fixed(karate):
    labels = netrift.detect(karate).partition.labels

    def quality(rest):
        return rest.modularity(labels[rest.vs["node"]].tolist())

    def vitality(rest):
        everyone = set(range(rest.vcount()))
        return [quality(rest) - quality(rest.subgraph(everyone - {v})) for v in sorted(everyone)]

    found = choose(karate, 8, by="modularity-vitality", adaptive=True)
    assert found.nodes.tolist() == one_at_a_time(karate, 8, vitality)


def test_batches_are_reported_and_stay_near_the_unbatched_choice(monkeypatch):
    graph = netrift.load(nx.random_geometric_graph(2000, 0.035, seed=1))
    options = {"by": "modularity-vitality", "protected": [5]}
    unbatched = set(choose(graph, 100, adaptive=True, **options).nodes)
    once = set(choose(graph, 100, **options).nodes)
    monkeypatch.setattr(module, "BUDGET_SECONDS", 1e-9)
    found = choose(graph, 100, adaptive=True, **options)
    assert found.settings["batch"] == 10
    assert "after every 10 removals" in found.notes[0]
    assert len(unbatched & set(found.nodes)) >= 85 > len(unbatched & once)


@pytest.mark.parametrize(
    ("objective", "by"),
    [("modularity", "clustering"), ("nmi", "eccentricity"), ("ari", "closeness-vitality")],
)
def test_defaults_are_the_paper_s(objective, by, karate):
    assert choose(karate, 2, objective).settings["by"] == by


def test_a_cut_inside_a_tie_is_said(karate):
    assert "33 nodes have the same diversity" in choose(karate, 5, by="diversity").notes[0]
    assert choose(karate, 5, by="degree").notes == []


def test_the_caller_s_function_sees_what_is_left(karate):
    found = choose(karate, 6, by=lambda graph: graph.degree(), adaptive=True)
    assert found.nodes.tolist() == choose(karate, 6, by="degree", adaptive=True).nodes.tolist()


def test_exact_is_refused_where_it_would_do_nothing(karate):
    with pytest.raises(NetriftError, match="--exact has no effect with degree"):
        choose(karate, 2, by="degree", exact=True)


def test_numpy_flags_act_as_plain_ones(karate):
    options = {"method": "network-greedy", "by": "degree", "runs": 3}
    result = netrift.attack(karate, 1, lowest=np.True_, force=np.False_, **options)
    assert result.settings["lowest"] is True
    assert result.nodes == netrift.attack(karate, 1, lowest=True, **options).nodes
