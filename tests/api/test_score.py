import json
from dataclasses import astuple
from itertools import combinations

import networkx as nx
import pytest
from support import as_command, data_file, graph_of

import netrift


def ring_of_cliques(cliques, size):
    inside = [
        pair for at in range(cliques) for pair in combinations(range(at * size, (at + 1) * size), 2)
    ]
    links = [(at * size, (at + 1) % cliques * size + 1) for at in range(cliques)]
    return graph_of(cliques * size, inside + links)


def test_a_star_without_its_centre():
    result = netrift.score(graph_of(30, [(0, leaf) for leaf in range(1, 30)]), [0], runs=5)
    means = {key: interval.mean for key, interval in result.scores.items()}
    assert means == {"modularity_drop": 0, "nmi": 0, "ari": 0, "displaced": 28}
    assert result.cut_off == 28
    assert result.no_removal["ari"].mean == 1
    assert result.measurable and "not detected" not in result.verdict
    assert "28 survivors are cut off" in result.verdict


def test_removing_nothing_has_no_excess(karate):
    result = netrift.score(karate, [], runs=400)
    assert result.scores == result.no_removal
    assert {astuple(each) for each in result.excess.values()} == {(0, 0, 0)}
    assert (result.nodes, result.beyond_chance, result.cut_off) == ([], False, 0)
    assert "not detected in 400 runs" in result.verdict


def test_nodes_from_a_list_and_a_file_are_joined_and_counted_once(karate, tmp_path):
    (tmp_path / "lost.txt").write_text("33\n0\n")
    result = netrift.score(karate, [0, "0", 5], remove_file=tmp_path / "lost.txt", runs=3)
    assert sorted(result.nodes) == ["0", "33", "5"]
    assert netrift.score(karate, "33", runs=3).nodes == ["33"]


@pytest.mark.parametrize(
    ("remove", "message"),
    [
        (None, "name the nodes"),
        (range(34), "at least one must remain"),
        ([34], "unknown node '34'"),
    ],
)
def test_impossible_removals_are_refused(karate, remove, message):
    with pytest.raises(netrift.NetriftError, match=message):
        netrift.score(karate, remove)


def test_an_unknown_node_gets_a_suggestion():
    with pytest.raises(netrift.NetriftError, match=r"'Valjan'.*did you mean 'Valjean'"):
        netrift.score(data_file("networks/lesmiserables.gml"), ["Valjan"])


def test_the_resolution_is_matched_to_the_user_s_communities_unless_it_is_given():
    """At resolution 1, modularity joins neighbouring cliques on so long a ring."""
    graph, cliques = ring_of_cliques(40, 4), {node: f"c{node // 4}" for node in range(160)}
    matched = netrift.score(graph, [0], communities=cliques, runs=10)
    assert matched.settings["resolution"] > 1
    assert (matched.no_removal["ari"].mean, matched.warnings) == (1, [])
    assert matched.no_removal["modularity_drop"].mean == 0
    assert matched.node_table[0]["community"] == "c0"
    fixed = netrift.score(graph, [0], communities=cliques, resolution=1, runs=10)
    assert fixed.settings["resolution"] == 1
    assert fixed.no_removal["ari"].mean < 0.8


def test_communities_that_no_resolution_recovers_come_with_a_warning(karate):
    result = netrift.score(karate, [0], communities={n: n % 3 for n in range(34)}, runs=10)
    assert "recovers your communities poorly" in result.warnings[0]


def test_departments_are_recovered_best_at_a_high_resolution():
    result = netrift.score(
        data_file("networks/email-Eu-core.txt"),
        [160],
        communities=data_file("networks/email-Eu-core-department-labels.txt"),
        runs=3,
    )
    assert 2 <= result.settings["resolution"] <= 8
    assert result.no_removal["ari"].mean > 0.55


@pytest.mark.parametrize(
    ("size", "words"), [(34, "a single community"), (1, "Every node is alone")]
)
def test_a_reference_that_makes_ari_all_or_nothing_comes_with_a_warning(karate, size, words):
    groups = {node: node // size for node in range(34)}
    result = netrift.score(karate, [0, 33], communities=groups, runs=5)
    assert set(result.trials.scores[:, 2]) <= {0, 1}
    assert words in result.warnings[0]


def test_a_tuple_is_one_node_if_the_graph_has_it(karate):
    assert netrift.score(nx.grid_2d_graph(3, 3), (1, 1), runs=3).nodes == [(1, 1)]
    assert len(netrift.score(karate, (0, 1), runs=3).nodes) == 2


def test_a_resolution_that_would_overflow_is_refused(karate):
    json.dumps(netrift.score(karate, [0], resolution=1e100, runs=3).to_dict(), allow_nan=False)
    with pytest.raises(netrift.NetriftError, match="--resolution must be at most"):
        as_command(netrift.score)(karate, [0], resolution=1e160)
