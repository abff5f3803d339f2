import networkx as nx
import numpy as np
import pytest
from support import open_study

import netrift
from netrift.damage.objectives import ARI
from netrift.graph.budget import Budget
from netrift.methods.request import Request
from netrift.methods.search.effects import Evidence
from netrift.methods.search.search import search_within

CANDIDATES, DRAWS = 60, 400


def evidence_of(effects, noises, seed):
    """Each region has 1.5 times the effect of the one inside it, and its own noise."""
    generator, evidence = np.random.default_rng(seed), Evidence.none(np.arange(CANDIDATES))
    removed = generator.random((DRAWS, CANDIDATES)) < 0.3
    damage = [
        1.5 ** (at - 2) * effects * removed + generator.normal(0, noise, removed.shape)
        for at, noise in enumerate(noises)
    ]
    evidence.add(np.arange(CANDIDATES), removed, np.array(damage))
    return evidence, removed, damage[-1]


def test_without_noise_the_effects_are_the_true_ones():
    effects = np.random.default_rng(0).exponential(size=CANDIDATES)
    assert evidence_of(effects, (0, 0, 0), 0)[0].effects() == pytest.approx(effects)


def test_narrow_regions_rank_nodes_that_the_whole_network_s_noise_hides():
    effects = np.random.default_rng(0).exponential(size=CANDIDATES)
    evidence, removed, whole = evidence_of(effects, (0.5, 3, 30), 0)
    direct = [whole[it, at].mean() - whole[~it, at].mean() for at, it in enumerate(removed.T)]
    assert np.corrcoef(direct, effects)[0, 1] < 0.6
    assert np.corrcoef(evidence.effects(), effects)[0, 1] > 0.9


def test_merged_evidence_is_sharper_than_either_half():
    effects = np.random.default_rng(1).exponential(size=CANDIDATES)
    one, other = (evidence_of(effects, (3, 3, 3), seed)[0] for seed in (0, 1))
    errors = [np.std(it.effects() - effects) for it in (one, other, one.merged(other))]
    assert errors[2] < min(errors[:2])


@pytest.mark.parametrize("seed", range(3))
def test_a_few_hundred_detections_find_the_nodes_that_hold_communities_together(seed):
    """Each star's centre holds 40 leaves together. The cliques' nodes have higher degrees."""
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(40, 40))
    centres = [len(graph) + 41 * at for at in range(3)]
    for part in [nx.star_graph(40)] * 3 + [nx.complete_graph(45)] * 3:
        graph = nx.disjoint_union(graph, part)
    with open_study(graph, seed=seed) as study:
        budget = Budget.among_all(study.graph, 3)
        choice = search_within(Request(study.evaluator, budget, ARI, study.stream.child(0)), 400)
    assert sorted(choice.nodes.tolist()) == centres


def test_screening_keeps_to_the_allowed_nodes_and_ignores_the_jobs():
    graph = nx.connected_watts_strogatz_graph(400, 4, 0.08, seed=0)
    options = {"candidates": range(0, 400, 7), "protected": [0, 7], "effort": "quick", "runs": 5}
    one, many = (netrift.attack(graph, 4, jobs=jobs, **options) for jobs in (1, 3))
    assert one.to_dict() == many.to_dict()
    assert set(one.nodes) <= set(range(14, 400, 7))
