import json
import random

import pytest
from support import as_command, graph_of

import netrift
from netrift.graph.budget import parse_size

BY_DEGREE = {"method": "network-greedy", "by": "degree", "runs": 10}


@pytest.mark.parametrize(
    ("budget", "nodes", "count"),
    [(5, 34, 5), ("5", 34, 5), ("5%", 34, 1), ("0.1%", 34, 1), ("10%", 39, 3), ("29%", 100, 29)],
)
def test_shares_round_down_to_at_least_one(budget, nodes, count):
    assert parse_size(budget, graph_of(nodes, [])) == count


@pytest.mark.parametrize("k", [0, "0%", -1, 34, 35, "100%", 2.5, True, "five", "", None])
def test_impossible_budgets_are_refused(karate, k):
    with pytest.raises(netrift.NetriftError, match="-k"):
        as_command(netrift.attack)(karate, k, **BY_DEGREE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "exhaustiv"}, "did you mean 'exhaustive'"),
        ({"method": "exhaustive", "objective": "ARI"}, "did you mean 'ari'"),
        ({"method": "exhaustive", "by": "degree"}, "--by has no effect"),
        ({"method": "exhaustive", "runs": 2}, "--runs must be at least 3"),
        ({"method": "exhaustive", "resolution": float("nan")}, "--resolution"),
        ({"method": "exhaustive", "seed": 0.5}, "--seed"),
        ({"method": "exhaustive", "candidates": [1]}, "leave only 1"),
        (BY_DEGREE | {"force": True}, "--force has no effect"),
        (BY_DEGREE | {"checkpoint": "unused"}, "--checkpoint has no effect"),
    ],
)
def test_bad_or_idle_options_are_refused(karate, options, message):
    with pytest.raises(netrift.NetriftError, match=message):
        as_command(netrift.attack)(karate, 2, **options)


def test_only_unprotected_candidates_are_chosen(karate):
    assert netrift.attack(karate, 3, **BY_DEGREE).nodes == ["33", "0", "32"]
    result = netrift.attack(karate, 2, candidates=[0, 1, 2, 11], protected=[0], **BY_DEGREE)
    assert result.nodes == ["2", "1"]


def test_the_reported_figures_are_those_of_scoring_the_chosen_set(karate):
    attacked = netrift.attack(
        karate, 2, method="exhaustive", candidates=[0, 1, 32, 33], runs=50, seed=4
    )
    scored = netrift.score(karate, attacked.nodes, runs=50, seed=4)
    for key in ("nodes", "scores", "no_removal", "excess", "measurable", "cut_off"):
        assert attacked.to_dict()[key] == scored.to_dict()[key]
    assert attacked.measurable
    assert len(attacked.runners_up) == 4


@pytest.mark.parametrize("method", [{"method": "exhaustive", "runs": 50}, BY_DEGREE])
def test_shuffled_rows_and_any_jobs_give_the_same_bytes(tmp_path, method):
    generator, path = random.Random(0), tmp_path / "edges.txt"
    rows = [
        [f"n{generator.randrange(20)}", f"n{generator.randrange(20)}", generator.uniform(0.1, 9)]
        for _ in range(150)
    ]
    printed = set()
    for jobs in (1, 2, 5):
        generator.shuffle(rows)
        rows = [[*generator.sample(ends, 2), weight] for *ends, weight in rows]
        path.write_text("".join(f"{one} {other} {weight}\n" for one, other, weight in rows))
        result = netrift.attack(path, 1, jobs=jobs, **method)
        printed.add(json.dumps(result.to_dict()))
    assert result.graph.weighted and len(printed) == 1
    assert netrift.attack(path, 1, seed=1, **method).scores != result.scores


@pytest.mark.parametrize("method", [{"method": "exhaustive", "runs": 5}, BY_DEGREE])
@pytest.mark.parametrize(
    ("nodes", "edges"),
    [(2, [(0, 1)]), (4, []), (5, [(0, 1)]), (4, [(a, b) for a in range(4) for b in range(a)])],
    ids=["one edge", "no edges", "isolated nodes", "one community"],
)
def test_graphs_with_no_structure_to_break_give_valid_json(nodes, edges, method):
    result = netrift.attack(graph_of(nodes, edges), 1, **method)
    json.dumps(result.to_dict(), allow_nan=False)
    assert not result.beyond_chance
    assert not result.structure["present"]
    assert result.to_dict()["scores"]["ari"]["mean"] == (1 if len(edges) > 1 else None)
