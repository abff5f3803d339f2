import csv
import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import data_file, graphs, open_study

import netrift
from netrift.api.steps import community_losses
from netrift.cli.main import run
from netrift.damage.cohesions import Cohesions

QUICK = {"effort": "quick", "runs": 20}


@pytest.fixture(scope="module")
def mixed():
    """A clique, a star, two triangles on one hinge, a pair and a lone node."""
    parts = [nx.complete_graph(8), nx.star_graph(6), nx.windmill_graph(2, 3), nx.path_graph(2)]
    return nx.disjoint_union_all([*parts, nx.empty_graph(1)])


def test_planted_weak_points_are_found_and_ranked(mixed):
    result = netrift.fragility(mixed, 1, **QUICK)
    rows = [(row["size"], row["nodes"], row["after"], row["too_small"]) for row in result.table]
    assert rows[:3] == [(7, [8], 0, False), (2, [20], 0, True), (5, [15], round(1 / 3, 12), False)]
    assert [row["measurable"] for row in result.table] == [True, True, True, False, False]
    assert "“#1 (8, 9, ...)”" in result.verdict and "2 communities so small" in result.verdict


def test_only_allowed_nodes_are_lost(mixed):
    rows = netrift.fragility(mixed, 2, candidates=[0, 1, 9, 15], **QUICK).table
    assert {node for row in rows for node in row["nodes"]} <= {0, 1, 9, 15}
    assert rows[0]["size"] == 5 and 15 in rows[0]["nodes"]


@given(graphs(least=4), st.integers(0, 99))
def test_cohesions_count_the_surviving_pairs_that_stay_together(graph, seed):
    lost, seeds = np.uint32([[2, 0, 2]]), np.uint64([seed])
    with open_study(graph, jobs=1) as study:
        evaluator = study.evaluator
        values = Cohesions(evaluator).of_all(lost, seeds)[0]
    labels = evaluator.detector.detect(graph, seed, np.uint32([0, 2]), paired=True).labels
    for community, value in enumerate(values):
        members = set(evaluator.reference.members(community).tolist()) - {0, 2}
        together = [labels[one] == labels[other] for one, other in combinations(members, 2)]
        assert value == pytest.approx(np.mean(together or [0]))


def test_neighbouring_communities_go_to_different_teams():
    with open_study(nx.ring_of_cliques(8, 5)) as study:
        teams = Cohesions(study.evaluator).teams(range(8), 2)
    assert [team.tolist() for team in teams] == [[0, 2, 4, 6], [1, 3, 5, 7]]


@pytest.mark.quality
def test_each_loss_is_as_bad_as_the_worst_of_all_sets(karate):
    for row in netrift.fragility(karate, 3).table:
        options = {"community": row["community"], "cross_check": False}
        best = netrift.attack(karate, 3, method="exhaustive", **options)
        assert row["after_low"] <= best.scores["cohesion"].high + 1e-9
        assert row["intact"] == pytest.approx(best.no_removal["cohesion"].mean, abs=0.02)
        assert row["beyond_chance"] == best.beyond_chance


def test_shared_detections_give_the_same_bytes_for_any_jobs(monkeypatch):
    monkeypatch.setattr(community_losses, "fragility_detections", lambda *_: 3000)
    graph = netrift.load(data_file("networks/euroroad.txt.gz"))
    one, two = (netrift.fragility(graph, 2, jobs=it, **QUICK).to_dict() for it in (1, 2))
    assert one == two
    assert sum(row["beyond_chance"] for row in one["table"] if row["size"] > 30) >= 10


def test_the_command_prints_and_writes_every_community(tmp_path, capsys):
    arguments = ["fragility", "karate", "-k2", "--effort=quick", "--runs=20"]
    assert run([*arguments, f"--output={tmp_path / 'table.csv'}"]) == 0
    printed = capsys.readouterr().out
    with (tmp_path / "table.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4
    for row in rows:
        assert row["name"] in printed and ", ".join(json.loads(row["nodes"])) in printed
