import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from support import data_file, graphs, open_study, to_igraph

import netrift
from netrift.damage.excess import Loss
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget


def random_sets(graph, count, k):
    generator = np.random.default_rng(count)
    return np.array([generator.choice(graph.node_count, k, False) for _ in range(count)], np.uint32)


@given(graphs(least=4), st.integers(0, 3), st.sampled_from([1.0, 2.5]))
def test_scores_are_those_of_deleting_detecting_and_comparing(graph, k, resolution):
    with open_study(graph, jobs=1, resolution=resolution) as study:
        evaluator, seeds = study.evaluator, study.stream.seeds(2)
        (nodes,) = sets = random_sets(graph, 1, k)
        scores = evaluator.scores(sets, seeds)[0]
    reference, whole, rest = evaluator.reference.labels, to_igraph(graph), to_igraph(graph)
    rest.delete_vertices(nodes)
    for seed, row in zip(seeds, scores, strict=True):
        found = np.delete(
            evaluator.detector.detect(graph, seed, np.sort(nodes), True).labels, nodes
        )
        before, after = (
            np.nan_to_num(peer.modularity(labels.tolist(), "weight", resolution))
            for peer, labels in ((whole, reference), (rest, found))
        )
        linked = np.delete(graph.degrees, nodes) > 0
        pair = np.delete(reference, nodes)[linked], found[linked]
        expected = [before - after, normalized_mutual_info_score(*pair), adjusted_rand_score(*pair)]
        expected[1:] = expected[1:] if linked.sum() > 1 else [np.nan, np.nan]
        assert row[:3] == pytest.approx(expected, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize(("count", "runs"), [(300, 5), (2, 1500)])
def test_a_score_depends_on_its_set_and_seed_alone(karate, count, runs):
    sets = random_sets(karate, count, 4)
    with open_study(karate, jobs=3) as many, open_study(karate, jobs=1) as one:
        seeds = one.stream.seeds(count * runs).reshape(count, runs)
        together = many.evaluator.scores(sets, seeds)
        apart = [
            one.evaluator.scores([sets[row, ::-1]], seeds[row, -2:])[0] for row in range(count)
        ]
    assert np.array_equal(together[:, -2:], apart, equal_nan=True)


def test_reported_figures_come_from_the_same_detections_as_the_fates(karate):
    with open_study(karate, runs=50) as study:
        nodes = np.array([33, 0], np.uint32)
        trials = study.assessor.trials(nodes)
        assert np.array_equal(
            study.assessor.samples_of(trials.by_reference), study.assessor.samples([nodes])[0]
        )
    assert (trials.fate_counts.sum(axis=1) == 50).all()


@pytest.mark.parametrize(
    ("name", "runs", "seeds"), [("karate", 20, 8), ("football.gml", 10, 8), ("power.gml", 3, 4)]
)
def test_random_sets_are_seldom_called_beyond_chance(name, runs, seeds):
    graph = netrift.load(name if name == "karate" else data_file(f"networks/{name}"))
    sets, verdicts = random_sets(graph, 50 * seeds, 5).reshape(seeds, 50, 5), []
    for seed in range(seeds):
        with open_study(graph, seed=seed, runs=runs) as study:
            assessor, random = study.assessor, study.random_losses(Budget.among_all(graph, 5))
            for samples in assessor.samples(sets[seed]):
                loss = Loss(samples, assessor.intact)
                verdicts += [loss.worse_than(random, each) for each in OBJECTIVES.values()]
    # 5%, and three standard errors for so few sets and baselines.
    assert np.mean(verdicts) < 0.08
