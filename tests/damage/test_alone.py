"""Every node's damage: the parts against naive references, and the table against `score`."""

import json
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from partitions import REMOVED, partition_of, scorer_of
from support import data_file

import netrift
from netrift.cli.main import run
from netrift.communities.contingency import new_counts
from netrift.damage.alone import table
from netrift.damage.alone.nearby import _fill_near
from netrift.damage.alone.shrinkage import Estimates, shrink
from netrift.damage.attribution import NodeTerm
from netrift.damage.objectives import OBJECTIVES


def linear_score(pairs, term):
    def total(sizes):
        return sum(size * (np.log(size) if term.logarithms else size) for size in sizes.values())

    margins = sum(total(Counter(pair[side] for pair in pairs)) for side in (0, 1))
    return term.cell * total(Counter(pairs)) - term.margin * margins


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(REMOVED, 3)), min_size=1, max_size=25),
    st.booleans(),
)
def test_near_damage_is_what_goes_with_a_community_s_members(pairs, logarithms):
    names, labels = zip(*pairs, strict=True)
    reference, found = partition_of(names), partition_of(labels)
    term = NodeTerm(3.0, 2.0, 0.0, logarithms)
    near, overlay = np.empty((reference.count, 2)), scorer_of(names).own.overlay
    _fill_near(overlay, term, found.labels, found.count, new_counts(len(pairs)), near, np.empty(1))
    alive = [it for it in zip(reference.labels, found.labels, strict=True) if it[1] < found.count]
    for row in range(reference.count):
        without = linear_score([pair for pair in alive if pair[0] != row], term)
        assert near[row, 0] == pytest.approx(without - linear_score(alive, term), abs=1e-9)


def test_shrinking_beats_raw_measurements_keeps_outliers_and_covers():
    generator = np.random.default_rng(0)
    predictors = generator.lognormal(size=(2, 3000))
    truth = predictors[0] * (1 + 0.4 * generator.standard_t(4, 3000))
    truth[0], noise = truth[0] + 60 * predictors[0, 0] + 60, np.full(3000, 4.0)
    values = truth + 2 * generator.normal(size=3000)
    noise[-100:] = np.inf
    means, variances = shrink(Estimates(values, noise), predictors, np.arange(3000))
    assert np.mean((means - truth)[:-100] ** 2) < 0.3 * 4
    assert means[0] == pytest.approx(truth[0], rel=0.1)
    assert np.corrcoef(means[-100:], truth[-100:])[0, 1] > 0.7
    assert np.mean((means - truth) ** 2 <= 1.96**2 * variances) > 0.93
    assert np.mean(variances[:-100]) < 2 * np.mean((means - truth)[:-100] ** 2)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_small_network_s_table_agrees_with_score(karate, objective):
    rows = netrift.rank(karate, "damage", objective=objective, effort="quick").table
    assert len(rows) == 34 and all(row["direct"] for row in rows)
    for row in rows[::4]:
        scored = netrift.score(karate, [row["node"]], runs=100, cross_check=False)
        excess = scored.excess[OBJECTIVES[objective].key]
        assert row["low"] <= excess.high and excess.low <= row["high"]
        assert row["cut_off"] == scored.cut_off
        assert row["displaced"] == pytest.approx(scored.excess["displaced"].mean, abs=1)


@pytest.fixture(scope="module")
def tree_of_stars():
    """Too large to measure directly at quick effort. Each of the 20 hubs holds a community."""
    graph = nx.disjoint_union_all([nx.star_graph(15 + 2 * at) for at in range(20)])
    hubs = [node for node in graph if graph.degree[node] > 1]
    nx.add_path(graph, hubs)
    graph.add_node("alone")
    return netrift.load(graph), hubs


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_survey_finds_planted_hubs_and_their_damage(tree_of_stars, objective):
    (graph, hubs), key = tree_of_stars, OBJECTIVES[objective].key
    rows = netrift.rank(graph, "damage", objective=objective, effort="quick").table
    assert {row["node"] for row in rows[:20]} == set(hubs)
    assert not all(row["direct"] for row in rows)
    for row in rows[:20:6]:
        excess = netrift.score(graph, [row["node"]], runs=10, cross_check=False).excess
        assert row["value"] == pytest.approx(excess[key].mean, rel=0.05 if row["direct"] else 0.25)
        assert row["displaced"] == pytest.approx(excess["displaced"].mean, rel=0.1)
    assert max(abs(row["value"]) for row in rows[20:]) < 0.2 * rows[0]["value"]
    assert next(row["high"] for row in rows if row["node"] == "alone") == 0


@pytest.mark.quality
def test_a_survey_agrees_with_measuring_every_node(monkeypatch):
    graph = netrift.load(data_file("networks/football.gml"))
    direct = netrift.rank(graph, "damage", effort="quick", seed=1)
    monkeypatch.setattr(table, "_DIRECT_RUNS", 10**6)
    rows = netrift.rank(graph, "damage", effort="quick").table
    truth = [direct.values[row["node"]] for row in rows]
    assert np.corrcoef([row["value"] for row in rows], truth)[0, 1] > 0.8  # Both are noisy.


@pytest.mark.quality
def test_a_survey_does_not_tip_a_community_that_is_near_the_resolution_limit():
    graph = netrift.load(data_file("networks/netscience.gml"))
    values = netrift.rank(graph, "damage", effort="quick").values
    direct = netrift.score(graph, ["SCANNELL, J"], runs=30, cross_check=False).excess["ari"].mean
    assert values["SCANNELL, J"] == pytest.approx(direct, rel=0.7)  # Tipped, its sign is wrong.


def test_nodes_that_are_alike_share_a_rank():
    graph = nx.disjoint_union_all([nx.star_graph(size) for size in (9, 5, 5)])
    rows = netrift.rank(graph, "damage", effort="quick").table
    assert [(row["node"], row["rank"]) for row in rows[:3]] == [(0, 1), (10, 2), (16, 2)]
    assert {row["rank"] for row in rows[3:]} == {4}


def test_the_table_is_the_same_for_any_jobs(monkeypatch):
    graph = netrift.load(nx.connected_watts_strogatz_graph(400, 4, 0.05, seed=0))
    monkeypatch.setattr("netrift.api.rank.table_detections", lambda cost, effort: 2000)
    one, two = (netrift.rank(graph, "damage", effort="quick", jobs=it) for it in (1, 2))
    assert one.to_dict() == two.to_dict()


@pytest.mark.parametrize(
    "options",
    [{}, {"adaptive": True}, {"method": "community-greedy", "community_by": "link-density"}],
)
def test_greedy_methods_take_the_most_damaging_allowed_nodes(options, monkeypatch):
    monkeypatch.setattr("netrift.methods.damage_greedy.table_detections", lambda cost: 500)
    graph = nx.disjoint_union_all([nx.star_graph(size) for size in (9, 7, 6)])
    options = {"method": "network-greedy", "by": "damage", "runs": 3} | options
    result = netrift.attack(graph, 2, protected=[0], **options)
    assert sorted(result.nodes) == [10, 18] and result.settings["by"] == "damage"


def test_the_command_prints_ties_and_writes_the_table(tmp_path, capsys):
    arguments = ["rank", "karate", "--by", "damage", "--effort", "quick", "--top", "30"]
    assert run([*arguments, "--output", str(tmp_path / "table.json")]) == 0
    printed = capsys.readouterr().out
    rows = json.loads((tmp_path / "table.json").read_text())
    assert list(rows[0])[:7] == ["rank", "node", "value", "low", "high", "displaced", "cut_off"]
    tied = next(row["rank"] for at, row in enumerate(rows, 1) if row["rank"] != at)
    assert len(rows) == 30 and f"={tied}  " in printed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "damage", "exact": True}, "always an estimate"),
        ({"by": "degree", "effort": "quick"}, 'belongs to `by="damage"`'),
    ],
)
def test_options_that_would_be_ignored_are_refused(karate, options, message):
    with pytest.raises(netrift.NetriftError, match=message):
        netrift.rank(karate, **options)
