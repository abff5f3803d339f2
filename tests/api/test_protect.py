import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from support import open_study

import netrift
from netrift.cli.main import run
from netrift.damage.gain import gain_of
from netrift.damage.objectives import OBJECTIVES


@pytest.mark.parametrize(
    ("k", "p", "objective"), [(1, 2, "ari"), (2, 2, "ari"), (2, 1, "nmi"), (2, 3, "modularity")]
)
def test_matches_brute_force_on_karate(karate, k, p, objective):
    attacks = np.array(list(combinations(range(34), k)))
    with open_study(karate) as study:
        runs = study.evaluator.damage(attacks, study.stream.seeds(600), OBJECTIVES[objective])
    damage = runs.mean(axis=1)

    def worst(defence):
        return np.where(np.isin(attacks, defence).any(axis=1), -np.inf, damage).argmax()

    best = min(map(worst, combinations(range(34), p)), key=damage.__getitem__)
    result = netrift.protect(karate, k, p, objective=objective, effort="quick", runs=200)
    ours = worst(result.shielded)
    noise = 3 * (runs[ours] - runs[best]).std() / np.sqrt(600)
    assert damage[ours] <= damage[best] + noise
    assert set(result.after.nodes).isdisjoint(result.nodes)


def test_says_when_shielding_buys_nothing():
    # Six equal stars: whichever centre is shielded, another falls.
    stars = nx.disjoint_union_all([nx.star_graph(5)] * 6)
    result = netrift.protect(stars, 1, 1, effort="quick")
    assert result.gain.mean == pytest.approx(0, abs=1e-9)
    assert not result.measurable
    assert "buys nothing measurable" in result.verdict


def test_the_command_prints_both_attacks_and_writes_the_shield(capsys, tmp_path):
    arguments = ["protect", "karate", "-k", "1", "-p", "2", "--effort", "quick", "--runs", "200"]
    assert run([*arguments, "--json", "--output", str(tmp_path / "shield.csv")]) == 0
    printed = json.loads(capsys.readouterr().out)
    gain = printed["after"]["scores"]["ari"]["mean"] - printed["before"]["scores"]["ari"]["mean"]
    assert printed["gain"]["mean"] == pytest.approx(gain)
    assert printed["gain"]["low"] > 0
    assert len((tmp_path / "shield.csv").read_text().splitlines()) == 3
    assert run([*arguments, "--jobs", "1"]) == 0
    assert printed["verdict"] in capsys.readouterr().out


def test_needs_enough_nodes_to_shield_and_to_lose(karate):
    with pytest.raises(netrift.NetriftError, match="need 4 nodes that can be lost"):
        netrift.protect(karate, 2, 2, candidates=[0, 1, 2])


def test_shielding_a_lone_weak_point_helps_even_if_random_sets_often_hit_it():
    result = netrift.protect(nx.star_graph(5), 1, 1, effort="quick", runs=5)
    assert not result.before.beyond_chance
    assert (result.nodes, result.gain.mean, result.measurable) == ([0], 1, True)
    assert "helps" in result.verdict


def test_the_gain_s_interval_grows_with_the_variation_between_searches(karate):
    harsh, mild, harmless = (np.uint32(each) for each in ([32, 33], [0, 33], [11, 12]))
    with open_study(karate, runs=200) as study:
        assessor = study.assessor
        attacks = assessor.trials(harsh), assessor.trials(mild)
        steady, varied = (
            gain_of(assessor, OBJECTIVES["ari"], attacks, [[harsh] * 4, after])
            for after in ([mild] * 4, [mild, harmless] * 2)
        )
    assert steady.mean == varied.mean
    assert steady.low > 0 > varied.low
