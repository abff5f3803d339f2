"""The order of nodes, and `rank` as a function and a command."""

import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import as_command

import netrift
from netrift import NetriftError
from netrift.cli.main import run
from netrift.properties.catalog import NODE_PROPERTIES
from netrift.properties.ranking import rank_nodes

VALUES = st.sampled_from(
    [math.nan, 0.0, -0.0, 1e-30, 0.3, 0.1 + 0.2, 0.3000000004, 1, 1 - 1e-12, -2, 1e15, 1e15 + 1]
)


@given(st.lists(VALUES, min_size=1, max_size=12), st.integers(1, 12), st.booleans())
def test_order_and_ties_match_a_plain_sort(values, count, lowest):
    keys = [math.inf if math.isnan(v) else float(f"{v if lowest else -v:.9e}") for v in values]
    order = sorted(range(len(values)), key=keys.__getitem__)
    ranking = rank_nodes(np.array(values, float), count, lowest)
    assert ranking.nodes.tolist() == order[:count]
    inside_a_tie = count < len(values) and keys[order[count]] == keys[order[count - 1]]
    assert ranking.tied == (keys.count(keys[order[count]]) if inside_a_tie else 0)


def test_undefined_values_go_last_either_way():
    peer = nx.Graph([("b", "c"), ("c", "d")])
    peer.add_node("a")
    for lowest in (False, True):
        result = netrift.rank(peer, "constraint", lowest=lowest)
        assert result.nodes[-1] == "a"
        assert math.isnan(result.values["a"])
        assert result.to_dict()["values"]["a"] is None


def test_json(capsys):
    assert run(["rank", "karate", "--by", "degree", "--top", "2", "--json"]) == 0
    text = capsys.readouterr().out
    assert '"values": {"33": 17, "0": 16}' in text
    assert json.loads(text)["exact"] is True


@pytest.mark.parametrize("by", NODE_PROPERTIES)
def test_every_property_makes_plain_json_beside_a_hub(by):
    result = netrift.rank(nx.star_graph(150), by).to_dict()
    assert json.loads(json.dumps(result, allow_nan=False))["exact"] is True


def test_table_and_file(capsys, tmp_path):
    assert run(["rank", "karate", "--by", "betweenness", "--output", str(tmp_path / "r.csv")]) == 0
    assert "231.071" in capsys.readouterr().out
    rows = (tmp_path / "r.csv").read_text().splitlines()
    assert len(rows) == 35
    assert rows[1].startswith('1,"0",231.07142857')


def test_given_communities_are_used(karate):
    halves = {str(node): node < 17 for node in range(34)}
    assert netrift.rank(karate, "external-degree", communities=halves).values["0"] == 4


@pytest.mark.parametrize(
    "function",
    [
        lambda graph: graph.degree(),
        lambda graph: dict(zip(graph.vs["name"], graph.degree(), strict=True)),
        nx.degree_centrality,
    ],
)
def test_the_caller_s_function(function, karate):
    assert netrift.rank(karate, function).nodes == netrift.rank(karate, "degree").nodes


def test_infinity_from_the_caller_s_function_is_undefined(karate):
    assert netrift.rank(karate, lambda _: [math.inf, *range(33)]).nodes[-1] == "0"


HALVES = {str(node): node % 2 for node in range(34)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "betweeness"}, "did you mean 'betweenness'"),
        ({"top": 0}, "--top must be at least 1"),
        ({"exact": True}, "--exact has no effect with degree"),
        ({"resolution": 2}, "--resolution has no effect with --by degree"),
        ({"communities": HALVES}, "--communities has no effect with --by degree"),
        ({"by": "participation", "communities": HALVES, "detector": "leiden"}, "--detector has no"),
        ({"by": lambda _: 3}, "must return a mapping or a list"),
        ({"by": lambda _: ["x"] * 34}, "one number for each node"),
        ({"by": lambda _: {"0": 1}}, "gave nothing for '1'"),
    ],
)
def test_refusals(options, message, karate):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.rank)(karate, **options)


@pytest.mark.parametrize("heavy", [1e3, 1e10, 1e20])
def test_modularity_vitality_survives_an_edge_that_holds_nearly_all_the_weight(heavy):
    graph = nx.karate_club_graph()
    graph[0][11]["weight"] = heavy
    halves = [set(range(17)), set(range(17, 34))]
    values = netrift.rank(graph, "modularity-vitality", communities=halves, resolution=1).values
    for node, value in values.items():
        rest = nx.restricted_view(graph, [node], [])
        after = nx.community.modularity(rest, [half - {node} for half in halves])
        assert value == pytest.approx(nx.community.modularity(graph, halves) - after, abs=1e-9)


def test_a_numpy_flag_reaches_json_as_a_plain_one(karate):
    printed = json.dumps(netrift.rank(karate, lowest=np.True_).to_dict())
    assert json.loads(printed)["settings"]["lowest"] is True
