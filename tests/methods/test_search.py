import json
from contextlib import contextmanager
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import as_command, data_file, graph_of, graphs, open_study, to_networkx

import netrift
from netrift.cli.main import run
from netrift.damage.objectives import OBJECTIVES
from netrift.graph.budget import Budget
from netrift.methods.request import Request
from netrift.methods.search.search import search_within
from netrift.runtime.progress import listening

QUICK = {"effort": "quick", "runs": 30, "cross_check": False}


@pytest.mark.parametrize(
    ("objective", "optimum"), [("modularity", 0.1373), ("nmi", 0.469), ("ari", 0.196)]
)
@pytest.mark.quality
def test_finds_the_exhaustive_optimum_on_karate(karate, objective, optimum):
    result = netrift.attack(karate, 5, objective=objective)
    score = result.scores[OBJECTIVES[objective].key]
    assert score.mean == pytest.approx(optimum, abs=2.5 * (score.high - score.mean))
    assert result.beyond_chance


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.quality
def test_beats_the_heuristics_at_a_large_budget(objective):
    methods = ["network-greedy:degree", "network-greedy:modularity-vitality:adaptive", "search"]
    grid = data_file("networks/euroroad.txt.gz")
    result = netrift.compare(grid, "5%", objective=objective, method=methods, **QUICK)
    assert (result.ranking[0]["method"], result.ranking[0]["tied_with"]) == ("search", [])


@pytest.mark.quality
def test_lowers_a_road_like_networks_modularity_more_than_stripping_by_conductance():
    roads, generator = nx.grid_2d_graph(100, 100), np.random.default_rng(0)
    roads.remove_edges_from([edge for edge in roads.edges if generator.random() < 0.4])
    methods = ["community-greedy:conductance:degree", "search"]
    result = netrift.compare(roads, "5%", objective="modularity", method=methods, **QUICK)
    assert (result.ranking[0]["method"], result.ranking[0]["tied_with"]) == ("search", [])


@settings(max_examples=25)
@given(graphs(least=3, most=14), st.data())
def test_any_graph_budget_and_restriction_gives_a_proper_set(graph, data):
    free = data.draw(st.sets(st.integers(0, graph.node_count - 1), min_size=1))
    k = data.draw(st.integers(1, min(len(free), graph.node_count - 1)))
    objective = OBJECTIVES[data.draw(st.sampled_from(list(OBJECTIVES)))]
    detections = data.draw(st.sampled_from([12, 60, 500, 4000, 20_000]))
    allowed = np.isin(np.arange(graph.node_count), list(free))
    with open_study(graph, jobs=1) as study:
        request = Request(study.evaluator, Budget(k, allowed), objective, study.stream)
        nodes = search_within(request, detections).nodes.tolist()
    assert len(set(nodes)) == len(nodes) == k
    assert set(nodes) <= free


@pytest.mark.quality
def test_finds_nodes_that_do_harm_only_together(karate):
    result = netrift.attack(karate, 3, protected=[1, 32, 33], seed=1)
    assert result.scores["ari"].mean < 0.59  # Enumeration gives 0.57, for nodes 0, 24 and 25.


def test_the_same_bytes_for_any_number_of_jobs(karate):
    results = [netrift.attack(karate, 4, effort="quick", jobs=jobs) for jobs in (1, 3)]
    assert json.dumps(results[0].to_dict()) == json.dumps(results[1].to_dict())


@pytest.mark.quality
def test_sets_the_stable_core_apart_from_interchangeable_picks(karate):
    # Nodes 4, 5, 6 and 10 play all but the same part in the best set.
    result = netrift.attack(karate, 5)
    assert {"32", "33"} <= set(result.core)
    assert len(set(result.nodes) & {"4", "5", "6", "10"} - set(result.core)) == 1


def test_one_of_many_equal_sets_is_no_core():
    result = netrift.attack(nx.ring_of_cliques(8, 4), 3, effort="quick", runs=20)
    assert (result.beyond_chance, result.core) == (True, [])


def test_says_so_when_nothing_is_beyond_chance():
    result = netrift.attack(nx.ring_of_cliques(4, 8), 1, effort="quick")
    assert not result.beyond_chance
    assert "not detected" in result.verdict


class PressingControlC:
    """Interrupts one stage once a third of it is done."""

    def __init__(self, stage="Searching"):
        self.stage = stage

    def notice(self, text):
        pass

    @contextmanager
    def track(self, label, total):
        done = 0

        def advance(units):
            nonlocal done
            done += units
            if label == self.stage and done > total / 3:
                raise KeyboardInterrupt

        yield advance


@pytest.mark.parametrize("stage", ["Searching", "Putting each node back"])
def test_an_interrupt_carries_the_best_set_so_far_and_spares_earlier_files(karate, tmp_path, stage):
    (tmp_path / "set.csv").write_text("earlier")
    files = {"output": tmp_path / "set.csv", "report": tmp_path / "set.html"}
    with listening(PressingControlC(stage)), pytest.raises(KeyboardInterrupt) as interrupt:
        netrift.attack(karate, 3, effort="quick", runs=50, **files)
    result = interrupt.value.result
    assert (result.finished, len(result.nodes), result.beyond_chance) == (False, 3, True)
    assert (tmp_path / "set.csv").read_text() == "earlier"
    assert len((tmp_path / "unfinished-set.csv").read_text().splitlines()) == 1 + 3
    assert "Unfinished" in (tmp_path / "unfinished-set.html").read_text()


def test_the_command_prints_it_marked_as_unfinished(monkeypatch, capsys):
    monkeypatch.setattr("netrift.cli.main.showing_progress", lambda: listening(PressingControlC()))
    assert run(["attack", "karate", "-k", "3"]) == 130
    assert "UNFINISHED" in capsys.readouterr().out


@pytest.mark.quality
def test_breaks_up_one_community_as_well_as_brute_force(karate):
    result = netrift.attack(karate, 2, community=2, effort="quick")
    best = netrift.attack(karate, 2, community=2, method="exhaustive")
    assert result.scores["cohesion"].low <= best.scores["cohesion"].high
    assert result.beyond_chance


def test_cohesion_is_the_share_of_surviving_pairs_still_together():
    # Two cliques that hang together by node 0 alone, and a clique apart from them.
    edges = [*combinations(range(5), 2), *combinations([0, 5, 6, 7], 2)]
    graph = graph_of(14, [*edges, *combinations(range(8, 14), 2)])
    groups = {node: "bowtie" if node < 8 else "other" for node in to_networkx(graph)}
    result = netrift.attack(graph, 1, community="bowtie", communities=groups, effort="quick")
    assert result.nodes == [0]
    assert result.scores["cohesion"].mean == pytest.approx((6 + 3) / 21)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"community": 9}, "numbers them 0 to 3"),
        ({"community": 0, "method": "network-greedy"}, "--community has no effect"),
        ({"effort": "quik"}, "did you mean 'quick'"),
        ({"by": "degree"}, "--by has no effect with --method search"),
    ],
)
def test_refuses_options_that_it_cannot_honour(karate, options, message):
    with pytest.raises(netrift.NetriftError, match=message):
        as_command(netrift.attack)(karate, 2, **options)
