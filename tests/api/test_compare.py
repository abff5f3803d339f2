import json
from collections import Counter

import networkx as nx
import numpy as np
import polars as pl
import pytest
from scipy.stats import ttest_1samp
from support import as_command, graph_of

import netrift
from netrift import NetriftError
from netrift.api.steps import comparison
from netrift.cli.main import run
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.methods import community_greedy
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS
from netrift.report.charts.theme import save_chart

DEGREE = "network-greedy:degree"


@pytest.fixture(scope="module")
def everything(karate):
    methods = ["paper", "rivals"]
    return netrift.compare(karate, [4, 2], method=methods, objective=OBJECTIVES, runs=10, seed=2)


def row_of(result, objective, method, k):
    (row,) = (
        row
        for row in result.table
        if (row["objective"], row["method"], row["k"]) == (objective, method, k)
    )
    return row


def assert_same(result, name, attacked):
    objective, k = attacked.settings["objective"], attacked.settings["k"]
    key = OBJECTIVES[objective].key
    assert set(result.nodes(name, k, objective)) == set(attacked.nodes)
    for method, scores in (
        (name, attacked.scores),
        (NO_REMOVAL, attacked.no_removal),
        (RANDOM_REMOVAL, attacked.random_removal),
    ):
        row = row_of(result, objective, method, k)
        assert {end: row[end] for end in ("mean", "low", "high")} == scores[key].to_dict()
        assert all(row[each.key] == scores[each.key].mean for each in OBJECTIVES.values())
    row = row_of(result, objective, name, k)
    assert (row["beyond_chance"], row["cut_off"]) == (attacked.beyond_chance, attacked.cut_off)
    assert (row["excess"], row["measurable"]) == (attacked.excess[key].mean, attacked.measurable)


@pytest.mark.parametrize("name", HEURISTICS)
def test_a_heuristics_row_is_what_attack_gives(karate, everything, name):
    objective = list(OBJECTIVES)[len(name) % 3]
    options = HEURISTICS[name].options | {"objective": objective, "runs": 10, "seed": 2}
    assert_same(everything, name, netrift.attack(karate, 2, **options))


@pytest.mark.parametrize("method", ["search", "exhaustive", "network-greedy", "community-greedy"])
def test_methods_that_follow_the_objective_match_attack_too(karate, method):
    options = {"method": method, "runs": 5, "protected": [33], "candidates": range(0, 34, 11)}
    options |= {"effort": "quick"} if method == "search" else {}
    result = netrift.compare(karate, [1, 2], objective=["modularity", "nmi"], **options)
    for objective, k in (("modularity", 2), ("nmi", 1)):
        assert_same(result, method, netrift.attack(karate, k, objective=objective, **options))


def test_the_ranking_is_by_area_and_says_its_ties(everything):
    for objective, goal in OBJECTIVES.items():
        ranking = [row for row in everything.ranking if row["objective"] == objective]
        nothing = row_of(everything, objective, NO_REMOVAL, 2)["mean"]
        for row in ranking:
            at_2, at_4 = (row_of(everything, objective, row["method"], k)["mean"] for k in (2, 4))
            expected = goal.sign * (2 * (at_2 - nothing) + (at_4 - nothing)) / 4
            assert row["area"] == pytest.approx(expected, abs=1e-9)
            assert row["rank"] == 1 + sum(
                other["selection_area"] > row["selection_area"] + 1e-9 for other in ranking
            )
        assert [row["rank"] for row in ranking] == sorted(row["rank"] for row in ranking)
        assert max(Counter(row["rank"] for row in ranking).values()) > 1

        def runs(row, objective=objective):
            return sum(
                w * everything.damage(objective, row["method"], k) for w, k in ((2, 2), (1, 4))
            )

        first = ranking[0]
        for other in ranking[1:]:
            lead = runs(first) - runs(other)
            tie = abs(lead.mean()) < 1e-9 or (
                lead.std() > 1e-9 and ttest_1samp(lead, 0).pvalue > 0.05
            )
            assert (other["method"] in first["tied_with"]) == tie
        assert ("ties with" in everything.verdicts[objective]) == bool(first["tied_with"])


def test_the_winner_s_reported_area_owes_nothing_to_its_luck():
    """On a ring, every node is like every other, so whichever wins does so by luck."""
    ring = nx.cycle_graph(60)

    def only(node):
        def rank(graph):
            return np.arange(60) == node

        rank.__name__ = f"node_{node}"
        return rank

    leads = Counter()
    for seed in range(12):
        ranking = netrift.compare(
            ring, 1, by=[*map(only, range(0, 60, 4))], runs=5, seed=seed
        ).ranking
        for key in ("area", "selection_area"):
            leads[key] += ranking[0][key] - np.mean([row[key] for row in ranking])
    assert abs(leads["area"]) < leads["selection_area"] / 3


def test_methods_that_choose_alike_share_a_rank(karate):
    result = netrift.compare(karate, 2, by=["degree", "betweenness"], runs=5)
    assert [row["rank"] for row in result.ranking] == [1, 1]
    assert "ties with network-greedy:betweenness" in result.verdicts["ari"]


def test_a_ranking_serves_every_budget_and_objective(karate):
    calls = []

    def by_number(graph):
        calls.append(graph)
        return np.arange(34)

    result = netrift.compare(karate, [1, 2, 3], by=by_number, objective=OBJECTIVES, runs=3)
    assert len(calls) == 1
    assert result.nodes("network-greedy:by_number", 2, "nmi") == ["33", "32"]


def test_a_resumed_run_repeats_no_choice_and_gives_the_same_bytes(karate, tmp_path, monkeypatch):
    options = {"k": [1, 2], "runs": 5, "objective": ["ari", "nmi"], "candidates": range(4)}
    options["method"] = ["exhaustive", "community-greedy", DEGREE, "network-greedy:closeness"]
    whole = json.dumps(netrift.compare(karate, jobs=2, **options).to_dict())
    record, made = comparison._record, []

    def stop_once(choice):
        made.append(choice)
        if len(made) == 5:
            raise KeyboardInterrupt
        return record(choice)

    monkeypatch.setattr(comparison, "_record", stop_once)
    options |= {"checkpoint": tmp_path / "saved", "jobs": 1}
    with pytest.raises(KeyboardInterrupt):
        netrift.compare(karate, **options)
    assert json.dumps(netrift.compare(karate, **options).to_dict()) == whole
    assert len(made) == 1 + (4 + 2 + 2)
    with pytest.raises(NetriftError, match="another run"):
        netrift.compare(karate, **options | {"seed": 1})


def test_a_checkpoint_refuses_a_function_that_it_could_not_recognise(karate, tmp_path):
    with pytest.raises(NetriftError, match="cannot tell one --by function"):
        as_command(netrift.compare)(
            karate, 2, by=["degree", lambda g: g.degree()], checkpoint=tmp_path / "c"
        )


def test_the_usual_budgets_stop_at_the_candidates(karate):
    result = netrift.compare(karate, by="degree", candidates=[0, 1, 2], runs=3)
    assert (result.budgets, result.settings["choosable"]) == ([1, 2, 3], 3)


def test_a_cluster_gives_the_same_bytes(karate):
    distributed = pytest.importorskip("distributed")
    options = {"k": [1, 3], "runs": 5, "community_by": "conductance", "by": ["degree", "coreness"]}
    local = {"processes": False, "n_workers": 1, "host": "127.0.0.1", "protocol": "tcp://"}
    with distributed.Client(**local, dashboard_address="127.0.0.1:0") as client:
        compared = netrift.compare(karate, scheduler=client, **options)
        validated = netrift.validate(karate, remove=[0], runs=3, scheduler=client)
    assert compared.to_dict() == netrift.compare(karate, **options).to_dict()
    assert validated.to_dict() == netrift.validate(karate, remove=[0], runs=3).to_dict()


def test_sharing_a_batched_run_is_said(karate, monkeypatch):
    plan = community_greedy._plan
    monkeypatch.setattr(community_greedy, "_plan", lambda *given: plan(*given)._replace(batch=2))
    result = netrift.compare(karate, [1, 4], method="community-greedy", runs=3)
    assert "first nodes of the run for k = 4" in result.notes[-1]


def test_defaults_fit_a_tiny_or_edgeless_graph():
    for graph in (graph_of(3, [(0, 1)]), graph_of(3, [])):
        result = netrift.compare(graph, runs=3, effort="quick")
        assert result.budgets == [1, 2]
        assert result.methods == ["search", *(each.name for each in PAPER_HEURISTICS)]
        json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_the_table_is_the_same_in_every_form(karate, tmp_path, suffix):
    path = tmp_path / f"table.{suffix}"
    result = netrift.compare(karate, ["10%", 1, 3], method=DEGREE, runs=3, output=path)
    assert [row["k"] for row in result.table] == [1, 3] * 3
    assert getattr(pl, f"read_{suffix}")(path).to_dicts() == result.table
    assert result.to_polars().to_dicts() == result.table
    assert result.to_pandas()["mean"].tolist() == [row["mean"] for row in result.table]


def test_the_terminal_shows_methods_and_baselines(capsys):
    assert run(["compare", "karate", "-k", "2", "-k", "5%", "--by", "degree", "--lowest"]) == 0
    printed = capsys.readouterr().out
    for text in (f"{DEGREE}:lowest", NO_REMOVAL, RANDOM_REMOVAL, "k=1", "k=2"):
        assert text in printed


def test_the_chart_names_the_leaders_and_baselines(everything, tmp_path):
    save_chart(everything.plot("nmi"), tmp_path / "curve.svg")
    leader = next(row["method"] for row in everything.ranking if row["objective"] == "nmi")
    for text in (leader, "other methods", NO_REMOVAL, RANDOM_REMOVAL, "NMI"):
        assert f">{text}" in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "network-greedy:degre"}, "did you mean 'network-greedy:degree'"),
        ({"method": "paper", "effort": "quick"}, "--effort has no effect"),
        ({"method": "search", "by": "degree"}, "--by has no effect"),
        ({"by": "degre"}, "unknown --by"),
        ({"by": []}, "name at least one"),
        ({"by": [lambda graph: 0, lambda graph: 1]}, "both called"),
        ({"objective": []}, "name at least one"),
        ({"k": [1, 34]}, "at least one must remain"),
        ({"k": [1, 17], "method": "exhaustive"}, "insist with --force"),
        ({"output": "table.gexf"}, "must end in"),
    ],
)
def test_bad_input_is_named(karate, options, message):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.compare)(karate, **options)


def test_the_report_is_written(karate, tmp_path):
    netrift.compare(karate, [1, 2], method=DEGREE, runs=3, report=tmp_path / "page.html")
    assert DEGREE in (tmp_path / "page.html").read_text()
