"""Defaults that suit the graph, and verdicts that claim nothing where a task cannot work."""

import networkx as nx
import numpy as np
import pytest
from support import data_file

import netrift
from netrift.paper.published import PAPER_LINK_SCORES

GRID = nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12))
DENSE = nx.planted_partition_graph(4, 25, 0.6, 0.1, seed=0)
TREE = nx.random_labeled_tree(150, seed=0)
TWO_MODE = nx.convert_node_labels_to_integers(nx.davis_southern_women_graph())


@pytest.fixture(autouse=True)
def few_random_runs(monkeypatch):
    monkeypatch.setattr("netrift.damage.baselines._RANDOM_SECONDS", 0)


def links(graph, **options):
    return netrift.validate(graph, **{"remove": [0], "runs": 20, "jobs": 1} | options)


def diffusion(graph, **options):
    return links(graph, task="diffusion", **options)


def probabilities(result):
    return result.settings["p_inside"], result.settings["p_across"]


def claims_nothing(result):
    said = result.verdict.startswith("Nothing can be said")
    return said and not result.measurable and not result.beyond_chance


@pytest.mark.parametrize("graph", [GRID, TWO_MODE])
def test_without_triangles_the_default_score_needs_no_common_neighbour(graph):
    result = links(graph)
    assert result.settings["link_score"] == "same-community"
    assert result.settings["task_fitted"] == ["link_score"]
    assert "same-community, because 0% of held-out edges have a common" in result.notes[0]
    assert result.before.mean > 0.4
    assert result.inconclusive is None


def test_with_many_triangles_the_default_score_is_the_papers():
    fitted, given = links(DENSE), links(DENSE, link_score="within-inter-cluster")
    assert fitted.figures() == given.figures()
    assert (given.settings["task_fitted"], given.notes) == ([], [])


@pytest.mark.parametrize("score", PAPER_LINK_SCORES)
def test_a_given_score_that_cannot_work_is_used_and_claims_nothing(score):
    result = links(GRID, link_score=score)
    assert result.before.mean == 0
    assert claims_nothing(result)
    assert f"{score} cannot work" in result.verdict
    assert "needs a common neighbour" in result.verdict


def test_a_rare_common_neighbour_claims_nothing_even_if_the_figure_falls():
    graph = nx.disjoint_union(GRID, nx.complete_graph(9))
    result = links(graph, link_score="within-inter-cluster", remove=list(range(144, 153)))
    assert result.excess.low > 0.1
    assert claims_nothing(result)


def test_no_score_works_on_a_tree():
    # Hiding an edge of a tree leaves its ends in different components.
    result = links(TREE)
    assert claims_nothing(result)
    assert "guessing" in result.verdict


@pytest.mark.parametrize("graph", [GRID, DENSE, TREE, nx.disjoint_union(DENSE, DENSE)])
def test_fitted_cascades_get_half_as_far_as_they_could(graph):
    result = diffusion(graph)
    least, most = (diffusion(graph, p_inside=p).before.mean for p in (0, 1))
    assert (result.before.mean - least) / (most - least) == pytest.approx(0.5, abs=0.1)
    inside, across = probabilities(result)
    assert across / inside == pytest.approx(0.3 / 0.7, rel=0.01)
    assert result.settings["task_fitted"] == ["p_inside", "p_across"]
    assert "fitted" in result.notes[0]
    assert result.inconclusive is None


def test_the_fit_matches_the_formula_for_disjoint_edges():
    # A starter wins its partner with probability p, so the reach is linear in p.
    pairs = nx.Graph((node, node + 1) for node in range(0, 2000, 2))
    assert probabilities(diffusion(pairs, runs=3))[0] == pytest.approx(0.5, abs=0.03)


def test_the_fit_ignores_the_removal_and_its_values_give_the_same_figures():
    fitted = diffusion(DENSE)
    assert probabilities(diffusion(DENSE, remove=[5, 6], runs=3)) == probabilities(fitted)
    inside, across = probabilities(fitted)
    given = diffusion(DENSE, p_inside=inside, p_across=across)
    assert given.figures() == fitted.figures()
    assert (given.settings["task_fitted"], given.notes) == ([], [])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"p_inside": 0.7}, (0.7, 0.3)),
        ({"p_across": 0.3}, (0.7, 0.3)),
        ({"p_inside": 0.14}, (0.14, 0.06)),
        ({"p_across": 0.6}, (1, 0.6)),
        ({"p_inside": 0.12345, "p_across": 0.9}, (0.12345, 0.9)),
    ],
)
def test_one_given_probability_sets_the_other(given, expected):
    assert probabilities(diffusion(GRID, runs=3, **given)) == expected


def test_with_nothing_across_the_probability_inside_is_fitted():
    result = diffusion(DENSE, p_across=0)
    assert (result.settings["task_fitted"], result.settings["p_across"]) == (["p_inside"], 0)
    # At best a cascade fills one of four communities from one starter in a hundred.
    assert result.before.mean == pytest.approx((0.25 + 0.01) / 2, abs=0.02)


def test_football_saturates_only_with_the_papers_probabilities():
    football = netrift.load(data_file("networks/football.gml"))
    assert 0.4 < diffusion(football, remove="Iowa").before.mean < 0.6
    result = diffusion(football, remove="Iowa", p_inside=0.7, p_across=0.3)
    assert claims_nothing(result)
    assert "saturated" in result.verdict


def test_a_graph_in_pieces_saturates_below_one():
    result = diffusion(nx.disjoint_union(DENSE, DENSE), p_inside=0.7, seed_share=0.005)
    assert result.before.mean == pytest.approx(0.5, abs=0.01)
    assert claims_nothing(result)


def test_a_removal_that_ends_the_saturation_is_harm():
    result = diffusion(nx.barbell_graph(20, 1), remove=[20], p_inside=1, p_across=1)
    assert np.allclose((result.excess.low, result.excess.high), 0.5)
    assert result.measurable
