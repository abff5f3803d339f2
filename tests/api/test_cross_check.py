"""The second opinion: the same loss under the other detector."""

import json
import random

import igraph
import networkx as nx
import numpy as np
import pytest
from support import to_igraph

import netrift
from netrift.api.score import ScoreOptions
from netrift.api.steps.rerun import rerun_text
from netrift.cli.main import run
from netrift.damage.objectives import ARI
from netrift.damage.statistics import Interval
from netrift.results.cross_check import disagreement_sentence, gain_sentence, lead_sentence


def test_the_figures_are_those_of_igraph_s_leiden(karate):
    check = netrift.score(karate, remove=[0, 33]).cross_check
    whole, lost = to_igraph(karate), [karate.labels.find(node) for node in ("0", "33")]
    rest = whole.copy()
    rest.delete_vertices(lost)
    random.seed(0)
    best = max((whole.community_leiden("modularity") for _ in range(50)), key=lambda it: it.q)
    reference = np.delete(best.membership, lost)
    found = [rest.community_leiden("modularity") for _ in range(400)]
    ari = [igraph.compare_communities(reference, it, "adjusted_rand") for it in found]
    assert check["detector"] == "leiden"
    assert check["scores"]["ari"].mean == pytest.approx(np.mean(ari), abs=0.02)
    drop = best.modularity - np.mean([it.modularity for it in found])
    assert check["scores"]["modularity_drop"].mean == pytest.approx(drop, abs=0.002)
    assert check["excess"]["ari"].mean == pytest.approx(
        check["no_removal"]["ari"].mean - check["scores"]["ari"].mean
    )


@pytest.mark.parametrize(("detector", "other"), [("louvain", "leiden"), ("leiden", "louvain")])
def test_it_is_what_the_other_detector_reports_by_itself(detector, other):
    graph, options = (
        nx.powerlaw_cluster_graph(300, 2, 0.7, seed=0),
        {"remove": [0, 1, 2], "runs": 60},
    )
    check = netrift.score(graph, detector=detector, resolution=1.5, **options).cross_check
    alone = netrift.score(graph, detector=other, resolution=1.5, cross_check=False, **options)
    assert check["detector"] == other
    for key, theirs in alone.no_removal.items():
        ours = check["no_removal"][key]
        assert abs(ours.mean - theirs.mean) < 1.5 * (ours.margin + theirs.margin) + 0.002
    assert alone.cross_check is None


def test_the_user_s_communities_stay_the_reference(karate):
    halves = {node: int(node) < 17 for node in karate.labels.take()}
    options = {"remove": [0], "communities": halves, "resolution": 1, "runs": 20}
    assert netrift.score(karate, **options).cross_check["no_removal"]["ari"].mean < 0.3


def test_it_changes_no_other_figure(karate):
    on, off = (
        netrift.attack(karate, 2, effort="quick", runs=9, cross_check=it) for it in (True, False)
    )
    assert on.cross_check["beyond_chance"]
    assert on.to_dict() | {"cross_check": None} == off.to_dict()


def by_parity_of_size(graph):
    """A detector that any single loss upsets, as it does no real one."""
    return [int(name) // 6 if graph.vcount() % 2 == 0 else 0 for name in graph.vs["name"]]


def test_the_verdict_says_when_the_damage_is_one_detector_s_alone():
    result = netrift.score(nx.ring_of_cliques(4, 6), remove=[2], detector=by_parity_of_size, runs=5)
    assert (result.measurable, result.cross_check["measurable"]) == (True, False)
    assert "Leiden disagrees: under it the damage is not detected" in result.verdict


def test_a_comparison_says_when_its_lead_reverses():
    def upset_by_node_2(graph):
        return [name // 6 if 2 in graph.vs["name"] else 0 for name in graph.vs["name"]]

    def node_2(graph):
        return [float(name == 2) for name in graph.vs["name"]]

    graph = nx.disjoint_union(nx.ring_of_cliques(4, 6), nx.star_graph(8))
    result = netrift.compare(graph, 1, by=[node_2, "degree"], detector=upset_by_node_2, runs=5)
    (lead,) = result.cross_check["leads"]
    assert (lead["winner"], lead["rival"]) == ("network-greedy:node_2", "network-greedy:degree")
    assert "under it network-greedy:degree does more damage" in result.verdicts["ari"]


def check_of(mean, margin, grade):
    flags = {"measurable": grade > 0, "beyond_chance": grade > 1}
    excess = {"ari": Interval.around(mean, margin)}
    return {"detector": "leiden", "runs": 9, "excess": excess, "random_bound": None, **flags}


@pytest.mark.parametrize(
    ("check", "grade", "start"),
    [
        (check_of(0.09, 0.01, 2), 2, ""),
        (check_of(0.00, 0.01, 0), 0, ""),
        (check_of(0.02, 0.01, 2), 2, "Leiden disagrees on the size of the damage"),
        (check_of(0.00, 0.01, 0), 2, "Leiden disagrees: under it the damage is not detected"),
        (check_of(0.08, 0.10, 0), 2, "Leiden does not confirm the damage, but 9 runs"),
        (check_of(0.10, 0.01, 1), 2, "Leiden sees the damage too"),
        (check_of(0.20, 0.01, 1), 2, "Leiden sees the damage too"),
        (check_of(0.10, 0.01, 2), 1, "Leiden sees no clearly larger excess"),
        (check_of(0.20, 0.01, 2), 1, "Leiden disagrees: under it the damage is beyond chance"),
    ],
)
def test_too_few_runs_are_not_called_a_contradiction(check, grade, start):
    sentence = disagreement_sentence(check, ARI, "louvain", Interval.around(0.1, 0.01), grade)
    assert sentence.startswith(start)
    assert bool(sentence) == bool(start)


def test_a_lead_that_vanishes_is_news_only_if_it_was_clear():
    lead = {"objective": "ari", "winner": "a", "rival": "b", "lead": Interval.around(0, 0.1)}
    check = {"detector": "leiden", "runs": 9, "leads": [lead]}
    assert "a ties with b" in lead_sentence(check, ARI, ties=[])
    assert lead_sentence(check, ARI, ties=["b"]) == ""


def test_shields_that_do_not_help_under_the_other_detector():
    mild, harsh = check_of(0.1, 0.01, 2), check_of(0.2, 0.01, 2)
    assert gain_sentence(harsh, mild, ARI) == ""
    assert "does not confirm the gain" in gain_sentence(mild, harsh, ARI)
    assert "does not confirm the gain" in gain_sentence(check_of(0.105, 0.01, 2), mild, ARI)


def test_the_command(capsys):
    command = ["score", "karate", "--remove", "33", "--runs", "5"]
    assert run(command) == 0
    assert "Under Leiden, in 5 runs: ARI" in capsys.readouterr().out
    assert run([*command, "--json"]) == 0
    check = json.loads(capsys.readouterr().out)["cross_check"]
    assert {"detector", "scores", "no_removal", "excess", "beyond_chance"} <= check.keys()
    assert run([*command, "--json", "--no-cross-check"]) == 0
    assert json.loads(capsys.readouterr().out)["cross_check"] is None


def test_a_report_s_command_repeats_the_choice():
    assert "cross" not in rerun_text(ScoreOptions("karate", [1]))[0]
    assert "--no-cross-check" in rerun_text(ScoreOptions("karate", [1], cross_check=False))[0]
