from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import as_command, graph_of, open_study

import netrift
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget
from netrift.methods import enumeration as screening
from netrift.methods.enumeration import Enumeration
from netrift.methods.exhaustive import exhaustive, refuse_if_too_long
from netrift.methods.request import Request
from netrift.runtime.checkpoint import Checkpoint


def request_for(study, k, objective="ari", allowed=None, **changes):
    budget = Budget.among_all(study.graph, k) if allowed is None else Budget(k, allowed)
    return replace(Request(study.evaluator, budget, OBJECTIVES[objective], study.stream), **changes)


def choices_for(request, goals):
    """The request's checkpoint is shared, so all objectives use one pass."""
    return [exhaustive(replace(request, objective=goal)) for goal in goals]


def sets_of(choice):
    return [nodes.tolist() for nodes in (choice.nodes, *choice.runners_up)]


@given(st.sets(st.integers(0, 50), min_size=1, max_size=10), st.data())
def test_every_set_is_numbered_once(pool, data):
    pool, k = sorted(pool), data.draw(st.integers(1, len(pool)))
    enumeration = Enumeration(np.array(pool, np.uint32), k)
    sets = enumeration.sets(np.arange(enumeration.size)).tolist()
    assert sorted(map(tuple, sets)) == list(combinations(pool, k))


def test_ranks_stay_exact_at_the_largest_size():
    enumeration = Enumeration(np.arange(2500, dtype=np.uint32), 5)
    last = enumeration.sets(np.array([enumeration.size - 2, enumeration.size - 1])).tolist()
    assert last == [[2494, 2496, 2497, 2498, 2499], [2495, 2496, 2497, 2498, 2499]]


@pytest.mark.quality
def test_one_pass_finds_the_best_known_sets_on_karate(karate):
    with open_study(karate) as study:
        goals = [OBJECTIVES["modularity"], OBJECTIVES["ari"]]
        for_drop, for_ari = choices_for(request_for(study, 5), goals)
        drop, ari = (
            study.assessor.samples([choice.nodes])[0].mean(axis=0) for choice in (for_drop, for_ari)
        )
    assert for_drop.nodes.tolist() in ([0, 1, 3, 5, 6], [0, 1, 3, 4, 5], [0, 1, 3, 6, 10])
    assert drop[goals[0].column] == pytest.approx(0.137, abs=0.002)
    assert ari[goals[1].column] <= 0.21


@pytest.mark.quality
def test_the_winner_is_as_good_as_scoring_every_set_on_many_seeds(karate):
    with open_study(karate) as study:
        pairs = list(combinations(range(34), 2))
        means = study.evaluator.scores(pairs, study.stream.child("truth").seeds(200)).mean(axis=1)
        choices = choices_for(request_for(study, 2), OBJECTIVES.values())
    for goal, choice in zip(OBJECTIVES.values(), choices, strict=True):
        damage = goal.sign * means[:, goal.column]
        assert damage[pairs.index(tuple(choice.nodes))] >= damage.max() - 0.02 * np.ptp(damage)
        assert len(set(map(tuple, sets_of(choice)))) == 5


def test_sets_that_tie_at_the_top_are_not_crowded_out_by_another_objective_s_leaders(monkeypatch):
    def scores(_graph, _scorer, sets, seeds):
        """Half of the sets tie for the best drop; the others do best on NMI and ARI."""
        by_set = np.c_[sets[:, 0] % 2, *[sets[:, 0] % 2 - sets.sum(axis=1) / 1000] * 3]
        return np.repeat(by_set[:, None], seeds.shape[1], axis=1)

    monkeypatch.setattr(screening, "score_sets", scores)
    with open_study(graph_of(30, [(0, 1)]), jobs=1) as study:
        shared = (study.graph, study.evaluator.scorer)
    enumeration = Enumeration(np.arange(30, dtype=np.uint32), 2)
    screen = screening.Screen(enumeration, study.stream, 1, 435, np.tile([1, 0.04, 0.04], (4, 1)))
    leaders = screening.screen_block(*shared, screen, 0)
    assert enumeration.sets(leaders.ranks[0, :1])[0, 0] % 2 == 1


@pytest.mark.parametrize(("k", "pool"), [(1, 34), (33, 34), (3, 3), (2, 3)])
def test_extreme_budgets_stay_within_the_allowed_nodes(karate, k, pool):
    with open_study(karate) as study:
        choice = exhaustive(request_for(study, k, allowed=np.arange(34) >= 34 - pool))
    for nodes in sets_of(choice):
        assert len(set(nodes)) == k and min(nodes) >= 34 - pool


def test_one_checkpoint_keeps_many_passes_apart_and_repeats_none(karate, tmp_path, monkeypatch):
    monkeypatch.setattr("netrift.methods.exhaustive._RACE_SECONDS", 0.01)
    ring = graph_of(34, [(node, (node + 1) % 34) for node in range(34)])
    with open_study(karate) as study, open_study(ring) as other:
        requests = [
            request_for(study, 1),
            request_for(study, 2),
            request_for(study, 1, allowed=np.arange(34) % 3 == 1),
            request_for(other, 1),
            request_for(study, 1, "modularity"),
        ]
        expected = [sets_of(exhaustive(request)) for request in requests]
        saved = Checkpoint(tmp_path / "saved")
        for request in requests[:-1]:
            exhaustive(replace(request, checkpoint=saved))
        monkeypatch.setattr(screening, "screen_block", None)
        saved = Checkpoint(tmp_path / "saved")
        assert [sets_of(exhaustive(replace(r, checkpoint=saved))) for r in requests] == expected


@pytest.mark.parametrize("change", [{"seed": 1}, {"k": 2}, {"resolution": 2}, {"protected": [0]}])
def test_a_checkpoint_of_other_options_is_refused(karate, tmp_path, change):
    options = {"k": 1, "method": "exhaustive", "runs": 3, "checkpoint": tmp_path / "saved"}
    netrift.attack(karate, **options)
    with pytest.raises(netrift.NetriftError, match="belongs to another run"):
        netrift.attack(karate, **options | change)


def test_a_search_out_of_reach_is_refused_with_its_size_and_the_ways_on(karate):
    with pytest.raises(netrift.NetriftError, match=r"2,333,606,220 sets.*search.*--force"):
        as_command(netrift.attack)(karate, 17, method="exhaustive")
    with pytest.raises(netrift.NetriftError, match="hours"):
        refuse_if_too_long(Budget(1, np.ones(400_000, bool)), cost=1.0, force=False)
    refuse_if_too_long(Budget(1, np.ones(400_000, bool)), cost=1.0, force=True)
    with pytest.raises(netrift.NetriftError, match=r"10\^344\d\d\d sets.*even with --force"):
        refuse_if_too_long(Budget(200_000, np.ones(4_000_000, bool)), cost=1.0, force=True)


@pytest.mark.parametrize("function", [netrift.attack, netrift.compare, netrift.validate])
def test_a_search_out_of_reach_is_refused_before_any_detection(karate, function, monkeypatch):
    monkeypatch.setattr("netrift.api.steps.study.detect_reference", None)
    with pytest.raises(netrift.NetriftError, match="2,333,606,220 sets"):
        function(karate, 17, method="exhaustive")
