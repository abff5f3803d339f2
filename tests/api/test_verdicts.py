"""What `attack` and `score` conclude, on networks where the right answer is plain."""

import json
import math
import random
from functools import reduce
from operator import getitem

import igraph
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from support import ROOT, as_command

import netrift
from netrift.api.steps import nulls
from netrift.cli.main import run

BY_DEGREE = {"method": "network-greedy", "by": "degree"}


def karate_with(isolated):
    graph = nx.Graph(nx.karate_club_graph().edges)
    graph.add_nodes_from(range(34, 34 + isolated))
    return graph


@pytest.mark.parametrize("seed", range(3))
def test_isolated_nodes_change_no_figure_and_no_verdict(seed):
    alone, padded = (netrift.score(karate_with(count), [0, 33], seed=seed) for count in (0, 466))
    for group in ("scores", "no_removal", "random_removal", "excess"):
        for key, one in getattr(alone, group).items():
            other = getattr(padded, group)[key]
            assert abs(one.mean - other.mean) <= 1.5 * (one.margin + other.margin)
    assert alone.measurable and padded.measurable
    assert not (alone.beyond_chance or padded.beyond_chance)
    assert "measurable, but not shown to be worse than a random loss" in padded.verdict


def test_a_loss_that_leaves_nothing_to_score_is_not_harmless():
    result = netrift.score(karate_with(466), range(34), runs=5)
    assert math.isnan(result.scores["ari"].mean) and math.isnan(result.excess["nmi"].mean)
    assert result.measurable and "the loss is total" in result.verdict
    assert sum(row["lost"] for row in result.wiped_out) == 34
    printed = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert printed["scores"]["ari"] == {"mean": None, "low": None, "high": None}


def test_the_verdict_says_first_which_communities_are_gone():
    result = netrift.score(nx.connected_caveman_graph(8, 12), [*range(24), *range(24, 29)], runs=20)
    assert [(row["size"], row["lost"]) for row in result.wiped_out] == [(12, 12), (12, 12)]
    assert result.verdict.startswith("The loss wipes out at least half of 2 communities")
    assert not result.measurable


@pytest.mark.parametrize("seed", range(3))
def test_a_random_graph_has_no_communities_to_damage(seed):
    graph = nx.gnm_random_graph(80, 260, seed)
    result = netrift.attack(graph, 4, effort="quick", runs=100)
    assert result.measurable and not result.beyond_chance
    assert "no communities to damage" in result.verdict
    compared = netrift.compare(graph, 4, by="degree", runs=20)
    assert not any(row["beyond_chance"] for row in compared.table)
    assert "no communities to damage" in compared.verdicts["ari"]


def test_uneven_weights_do_not_hide_a_small_network_s_communities():
    railway = ROOT / "examples" / "synthetic_railway.csv"
    assert netrift.score(railway, ["Central"], weight="trains", runs=3).structure["present"]


def test_random_sets_come_from_the_candidates(karate):
    """Any two of the four hubs do much damage, so the chosen two are no worse than chance."""
    hubs = [0, 2, 32, 33]
    result = netrift.attack(karate, 2, candidates=hubs, runs=100, **BY_DEGREE)
    pairs = [[a, b] for a in hubs for b in hubs if a < b]
    each = [netrift.score(karate, pair, runs=100).scores["ari"].mean for pair in pairs]
    baseline = result.random_removal["ari"]
    assert abs(baseline.mean - np.mean(each)) < 1.5 * baseline.margin
    assert (
        baseline.high < netrift.attack(karate, 2, runs=100, **BY_DEGREE).random_removal["ari"].low
    )


def test_the_excess_is_the_signed_difference_from_removing_nothing(karate):
    result = netrift.score(karate, [32, 33], runs=50)
    signs = {"modularity_drop": 1, "nmi": -1, "ari": -1, "displaced": 1}
    assert result.excess.keys() == signs.keys()
    for key, sign in signs.items():
        difference = result.scores[key].mean - result.no_removal[key].mean
        assert result.excess[key].mean == pytest.approx(sign * difference, abs=1e-9)


@pytest.fixture(scope="module")
def unstable():
    """A small world has many equally good partitions, so no one reference is the truth."""
    return nx.connected_watts_strogatz_graph(400, 4, 0.08, seed=0)


def excess_by_igraph(graph, nodes, references=25, runs=60):
    whole = igraph.Graph(len(graph), list(graph.edges))
    kept = sorted(set(graph) - set(nodes))
    drawn = [
        max((whole.community_multilevel() for _ in range(40)), key=lambda it: it.modularity)
        for _ in range(references)
    ]

    def mean_ari(survivors):
        rest = whole.induced_subgraph(survivors)
        labels = [np.array(each.membership)[survivors] for each in drawn]
        found = (rest.community_multilevel().membership for _ in range(runs * references // 5))
        return np.mean(
            [adjusted_rand_score(labels[at % references], it) for at, it in enumerate(found)]
        )

    return mean_ari(sorted(graph)) - mean_ari(kept)


def test_the_reported_excess_holds_under_igraph_on_references_of_its_own(unstable):
    random.seed(0)
    result = netrift.attack(unstable, 5, effort="quick")
    claimed, found = result.excess["ari"], excess_by_igraph(unstable, result.nodes)
    assert result.beyond_chance and result.settings["references"] > 1
    # The two versions of Louvain differ by about a tenth here, and both figures are noisy.
    assert claimed.mean == pytest.approx(found, rel=0.2)


def test_the_runs_follow_the_precision_that_a_set_needs(unstable):
    slight, grave = (netrift.score(unstable, nodes) for nodes in ([0], range(0, 400, 3)))
    assert slight.settings["runs"] > 2 * grave.settings["runs"]
    assert netrift.score(unstable, [0], runs=7).settings["runs"] == 7


def test_a_node_that_does_no_damage_is_never_core(karate):
    """Losing 9 as well would undo some damage, so every restart takes the isolated node."""
    result = netrift.attack(karate_with(1), 2, candidates=[33, 9, 34], effort="quick")
    rows = {row["node"]: row for row in result.node_table}
    assert rows[34]["support"] == 1 and result.core == [33]
    assert "interchangeable" in result.verdict


def test_equal_nodes_make_no_stable_core():
    result = netrift.attack(nx.cycle_graph(40), 2, effort="quick")
    assert result.core == [] and "no stable core" in result.verdict


def test_a_fitted_resolution_is_said_to_be_fitted(karate):
    halves = {node: node < 17 for node in range(34)}
    fitted, given = (
        netrift.score(karate, [0], communities=halves, runs=3, **it)
        for it in ({}, {"resolution": 1})
    )
    assert fitted.settings["resolution_fitted"] and "was fitted" in fitted.notes[0]
    assert not given.settings["resolution_fitted"] and not given.notes


def test_nulls_repeat_the_attack_on_rewirings_and_rank_the_network(karate):
    plain = netrift.attack(karate, 2, runs=50, **BY_DEGREE)
    result = netrift.attack(karate, 2, runs=50, nulls=4, **BY_DEGREE)
    assert plain.nulls is None and result.scores == plain.scores
    rewirings, share = result.nulls["rewirings"], result.nulls["share"]
    assert len({each["stability"] for each in rewirings}) == 4
    assert share == pytest.approx(result.excess["ari"].mean / result.no_removal["ari"].mean)
    for each in rewirings:
        assert each["excess"].mean == pytest.approx(each["stability"] - each["score"].mean)
    assert result.nulls["rank"] == 1 + sum(each["share"] >= share for each in rewirings)
    assert f"ranks {result.nulls['rank']} of 5" in result.verdict
    json.dumps(result.to_dict(), allow_nan=False)
    with pytest.raises(netrift.NetriftError, match="--nulls cannot go with --community"):
        as_command(netrift.attack)(karate, 2, nulls=2, community=0)


def test_ctrl_c_among_the_rewirings_keeps_the_finished_result(karate, monkeypatch, tmp_path):
    measure, done = nulls._measure, []

    def only_two(*arguments):
        if len(done) == 2:
            raise KeyboardInterrupt
        done.append(measure(*arguments))
        return done[-1]

    monkeypatch.setattr(nulls, "_measure", only_two)
    with pytest.raises(KeyboardInterrupt) as stop:
        netrift.score(karate, [33], runs=5, nulls=9, output=tmp_path / "out.json")
    result = stop.value.result
    assert result.finished and result.nulls["rewirings"] == done
    assert "only 2 of the 9" in result.warnings[0]
    assert [path.name for path in tmp_path.iterdir()] == ["unfinished-out.json"]


def test_a_grave_local_loss_is_named_though_the_rest_is_unharmed():
    result = netrift.score(nx.connected_caveman_graph(8, 12), range(2, 7), runs=20)
    assert not result.wiped_out and not result.measurable
    assert result.verdict.startswith("The loss takes 5 of the 12 members of")


@pytest.mark.parametrize("options", [{"resolution": 0.3}, {"communities": "club"}])
@pytest.mark.parametrize("seed", range(4))
def test_karate_has_communities_however_they_are_asked_for(options, seed):
    graph = nx.karate_club_graph()
    result = netrift.score(graph, [0], unweighted=True, runs=3, seed=seed, **options)
    assert result.structure["present"]


@pytest.mark.parametrize("command", ["attack", "protect", "compare"])
def test_an_undefined_score_gives_no_made_up_figure(command, tmp_path, capsys):
    own = {"attack": [], "protect": ["-p", "1"], "compare": ["-k", "2", "--method", "search"]}
    (tmp_path / "edges.txt").write_text("a b\nb c\na c\nc d\n")
    arguments = [
        command,
        str(tmp_path / "edges.txt"),
        "-k",
        "3",
        *own[command],
        "--effort",
        "quick",
    ]
    assert run([*arguments, "--runs", "3", "--report", str(tmp_path / "page.html")]) == 0
    assert "undefined" in (printed := capsys.readouterr().out) and "nan" not in printed
    assert run([*arguments, "--runs", "3", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    figure = {"attack": ("node_table", 0, "put_back"), "protect": ("gain", "mean")}
    assert reduce(getitem, figure.get(command, ("ranking", 0, "area")), found) is None


def test_the_fitted_resolution_does_not_depend_on_the_seed():
    club = nx.karate_club_graph()
    options = {"communities": "club", "unweighted": True, "runs": 3, "cross_check": False}
    results = [netrift.score(club, [33], seed=seed, **options) for seed in range(5)]
    assert len({each.settings["resolution"] for each in results}) == 1
