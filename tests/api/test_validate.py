import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from support import as_command, graph_of

import netrift
from netrift import NetriftError
from netrift.cli.main import run
from netrift.report.charts.theme import save_chart
from netrift.tasks.catalog import ARMS, TASKS

STAR = graph_of(12, [(0, leaf) for leaf in range(1, 12)])
COMPLETE = graph_of(6, list(combinations(range(6), 2)))


@pytest.mark.parametrize("task", TASKS)
def test_json_has_every_figure_whatever_the_jobs(task, capsys):
    outputs = []
    for jobs in ("1", "3"):
        arguments = ["karate", "--task", task, "--remove", "0", "--runs", "5", "--jobs", jobs]
        assert run(["validate", *arguments, "--json"]) == 0
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1]
    result = json.loads(outputs[0])
    assert result["nodes"] == ["0"]
    assert result["excess"]["mean"] == pytest.approx(
        result["before"]["mean"] - result["after"]["mean"]
    )
    assert {type(result[key]) for key in ("measurable", "beyond_chance")} == {bool}
    assert result["inconclusive"] is None
    for arm in ARMS:
        assert result[arm]["low"] < result[arm]["mean"] < result[arm]["high"]
        assert ("auc" in result[arm]) == (task == "link-prediction")


@pytest.mark.parametrize("task", TASKS)
def test_hubs_hurt_beyond_chance_and_leaves_do_not(karate, task):
    wheels = nx.disjoint_union_all([nx.wheel_graph(15)] * 3)  # Every triangle includes a hub.
    hubs = netrift.validate(wheels, task=task, remove=[0, 15, 30], runs=20, jobs=1)
    leaves = netrift.validate(karate, task=task, remove=[9, 11, 16, 24, 25], runs=20, jobs=1)
    assert hubs.measurable and hubs.beyond_chance
    assert "more than chance" in hubs.verdict
    assert not leaves.measurable and not leaves.beyond_chance
    assert "not detected in 20 runs" in leaves.verdict


@pytest.mark.parametrize("options", [{"task": "diffusion", "cascades": 64}, {"hold_out": 0.3}])
def test_random_sets_are_seldom_called_beyond_chance(karate, options, monkeypatch):
    # As on a large graph, the random sets are the fewest and have only some of the runs.
    monkeypatch.setattr("netrift.damage.baselines._RANDOM_SECONDS", 0)
    passed = [
        netrift.validate(
            karate,
            remove=np.random.default_rng(seed).choice(34, 4, replace=False).tolist(),
            runs=5,
            seed=seed,
            jobs=1,
            **options,
        ).beyond_chance
        for seed in range(60)
    ]
    assert sum(passed) <= 7  # A true rate of 5% passes 99 times in 100.


def test_random_sets_come_from_the_allowed_nodes_that_have_an_edge(karate):
    graph = graph_of(60, np.column_stack(karate.edges()[:2]))
    options = {"task": "diffusion", "method": "network-greedy", "by": "degree", "runs": 5}
    free = netrift.validate(graph, 2, jobs=1, **options)
    bound = netrift.validate(graph, 2, candidates=[0, 33, *range(34, 60)], jobs=1, **options)
    assert free.nodes == bound.nodes
    assert free.beyond_chance
    # The only such set is the chosen one, and it meets the same seeds.
    assert bound.random_removal.mean == pytest.approx(bound.after.mean)
    assert bound.random_removal.margin == pytest.approx(bound.before.margin)
    assert bound.measurable and not bound.beyond_chance
    assert "not shown to be worse than chance" in bound.verdict


@pytest.mark.parametrize("task", TASKS)
def test_runs_are_paired_with_those_on_the_intact_graph(karate, task):
    result = netrift.validate(karate, task=task, remove=[11], runs=20, jobs=1)
    assert result.excess.margin < 0.6 * np.hypot(result.before.margin, result.after.margin)


def test_a_fall_too_small_to_matter_is_not_harm():
    # The loss of a small star's hub costs the few cascades that start in that star.
    graph = nx.disjoint_union(nx.cycle_graph(1000), nx.star_graph(4))
    result = netrift.validate(
        graph, task="diffusion", remove=[1000], p_inside=1, p_across=1, steps=1, runs=60, jobs=1
    )
    assert 0 < result.excess.low < result.excess.high < 0.001
    assert not result.measurable and not result.beyond_chance
    assert "too little to matter" in result.verdict


def test_one_lost_node_does_not_take_a_starter_with_it():
    result = netrift.validate(
        nx.cycle_graph(200), task="diffusion", remove=[0], p_inside=0, p_across=0, runs=3, jobs=1
    )
    assert (result.before.mean, result.after.mean) == pytest.approx((2 / 200, 2 / 199))
    assert "die out" in result.verdict


def test_the_original_partition_separates_lost_nodes_from_broken_communities():
    # Only the hub holds these two triangles in one community: without it they part, and no
    # cascade crosses the edge between them.
    edges = [(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5), (2, 3)]
    edges += [(6, node) for node in range(6)] + [(7, 8)]
    graph = graph_of(9, edges, [1] * 7 + [50] * 6 + [1])
    result = netrift.validate(
        graph, task="diffusion", remove=[6], p_inside=1, p_across=0, runs=20, resolution=0.5
    )
    assert result.after.mean == pytest.approx((9 + 9 + 4) / 64, abs=0.01)
    assert result.original_partition.mean == pytest.approx((36 + 4) / 64, abs=0.02)
    assert "lowers" in result.explanation


def test_nodes_are_chosen_as_attack_chooses_them(karate):
    options = {"method": "exhaustive", "objective": "nmi", "seed": 3, "protected": [0], "runs": 5}
    chosen = netrift.validate(karate, 1, **options)
    assert chosen.nodes == netrift.attack(karate, 1, **options).nodes
    named = netrift.validate(karate, remove=chosen.nodes, seed=3, runs=5)
    assert (chosen.after, chosen.excess) == (named.after, named.excess)


def test_own_communities_only_choose_the_nodes(karate):
    given = {node: node % 7 for node in range(34)}
    options = {"method": "network-greedy", "by": "degree", "runs": 5}
    result = netrift.validate(karate, 2, communities=given, **options)
    assert result.figures() == netrift.validate(karate, 2, **options).figures()


def test_a_removal_that_leaves_no_edges():
    links = netrift.validate(STAR, remove=[0], runs=3)
    assert (links.after.mean, links.after.auc.mean) == (0, 0.5)
    assert "No edge survives" in links.notes[-1]
    spread = netrift.validate(STAR, task="diffusion", remove=[0], runs=3)
    assert spread.after.mean == pytest.approx(1 / 11)


def test_tiny_and_complete_graphs():
    assert netrift.validate(graph_of(2, [(0, 1)]), task="diffusion", remove=[0]).after.mean == 1
    assert netrift.validate(
        COMPLETE, task="diffusion", remove=[0], p_across=1, p_inside=1
    ).inconclusive
    almost = graph_of(6, list(combinations(range(6), 2))[1:])
    assert "all linked" in netrift.validate(almost, remove=[0], runs=3).notes[-1]


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (COMPLETE, {"remove": [0]}, "the graph is complete"),
        (graph_of(4, []), {"remove": [0]}, "has none"),
        (graph_of(4, []), {"remove": [0], "task": "diffusion"}, "has none"),
        (STAR, {}, "--remove or --remove-file, or choose them with -k"),
        (STAR, {"remove": [0], "k": 1}, "-k has no effect"),
        (STAR, {"remove": [0], "by": "degree"}, "--by has no effect"),
        (STAR, {"remove": [0], "communities": {}}, "--communities has no effect"),
        (STAR, {"remove": [0], "steps": 5}, "belongs to --task diffusion"),
        (STAR, {"remove": [0], "task": "difusion"}, "did you mean 'diffusion'"),
        (STAR, {"remove": [0], "link_score": "jaccard"}, "unknown --link-score"),
        (STAR, {"remove": [0], "hold_out": 1}, "--hold-out must be a number above 0 and below 1"),
        (STAR, {"remove": [0], "task": "diffusion", "p_inside": float("nan")}, "--p-inside"),
        (STAR, {"remove": [0], "task": "diffusion", "seed_share": 0}, "--seed-share"),
        (STAR, {"remove": [0], "task": "diffusion", "cascades": 0}, "--cascades"),
    ],
)
def test_bad_input_is_named(graph, options, message):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.validate)(graph, **options)


def test_row_order_does_not_matter():
    edges = list(nx.gnm_random_graph(30, 90, seed=2).edges)
    results = [
        netrift.validate(graph_of(30, rows), remove=[3], runs=3).to_dict()
        for rows in (edges, [(v, u) for u, v in reversed(edges)])
    ]
    assert results[0] == results[1]


def test_the_terminal_and_the_chart_show_all_four_figures(karate, capsys, tmp_path):
    assert run(["validate", "karate", "--remove", "0", "--runs", "3"]) == 0
    printed = capsys.readouterr().out
    save_chart(netrift.validate(karate, remove=[0], runs=3).plot(), tmp_path / "chart.svg")
    for title in ARMS.values():
        assert title in printed
        assert title in (tmp_path / "chart.svg").read_text()
