import json
import re
import shutil

import igraph
import networkx as nx
import numpy as np
import polars as pl
import pytest
from support import as_command, data_file

import netrift
from netrift import NetriftError
from netrift.api.steps import comparison
from netrift.cli.main import run
from netrift.paper import claims, measure, networks
from netrift.paper.claims import FAILS, HOLDS, PARTLY, TIE, Claim, Evidence
from netrift.paper.published import FINDINGS
from netrift.paper.write import FILES
from netrift.tasks import validator


@pytest.fixture(scope="module", autouse=True)
def small_study():
    """Smaller budgets and fewer runs, and no way to download."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(measure, "SMALL_BUDGETS", (1,))
        patch.setattr(measure, "LARGE_BUDGETS", ("2%", "4%"))
        patch.setattr(validator, "default_runs", lambda cost: 3)
        patch.setattr("netrift.damage.baselines._RANDOM_SECONDS", 0)
        patch.setattr("netrift.paper.reproduce.default_runs", lambda cost: 30)
        patch.setattr(networks, "fetch_dataset", refuse_download)
        yield


def refuse_download(name, read):
    raise NetriftError(f"could not download {name}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder whose only network is a small graph under the co-authorship file's name."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "data" / "deep").mkdir(parents=True)
    graph = nx.planted_partition_graph(4, 13, 0.5, 0.04, seed=0)
    nx.write_edgelist(graph, folder / "data" / "deep" / "coauthorship.txt", data=False)
    return folder


def options_for(folder):
    return {"data": folder / "data", "effort": "quick", "checkpoint": folder / "saved"}


@pytest.fixture(scope="module")
def first(folder):
    return netrift.reproduce(quick=True, **options_for(folder))


@pytest.fixture(scope="module")
def result(folder, first):
    return netrift.reproduce(output=folder / "out", **options_for(folder))


def test_quick_skips_the_large_networks(first):
    assert list(first.measured) == ["karate"]
    assert list(first.missing) == ["football", "railway"]
    assert first.skipped == ["coauthorship", "amazon", "livejournal"]
    assert {claim.verdict for claim in first.claims if "Diffusion" in claim.text} == {"not tested"}


def test_missing_networks_are_named_and_have_no_figures_of_ours(result):
    assert list(result.missing) == ["football", "railway", "amazon", "livejournal"]
    assert [table.number for table in result.tables] == list(range(1, 8))
    for table in result.tables:
        row = next(row for row in table.rows if row["Network"].startswith("Railway"))
        assert row["Network"] == "Railway (missing)"
        filled = [column for column, cell in row.items() if cell is not None]
        assert all(re.search("[Pp]aper|Community by", column) for column in filled[1:])
    assert any("Co-authorship file differs from Table 1: it has 52 " in n for n in result.notes)
    assert not any("Karate file" in note for note in result.notes)


def test_tables_hold_what_score_and_attack_measure(result, karate):
    table_4, table_5 = result.tables[3].rows[0], result.tables[4].rows[1]
    fixed = {"communities": netrift.detect(karate).membership, "resolution": 1, "runs": 30}
    scored = netrift.score(karate, FINDINGS["nmi"].optima["karate"].nodes, **fixed)
    assert (table_4["Paper"], table_4["Its set, measured"]) == (0.36762, scored.scores["nmi"].mean)
    best = netrift.attack(karate, 1, objective="nmi", method="exhaustive", **fixed)
    assert (table_4["Our set"], table_4["Ours"]) == (best.nodes[0], best.scores["nmi"].mean)
    methods = claims.heuristics_of("conductance")
    family = netrift.compare(karate, 1, objective="nmi", method=methods, **fixed)
    winner = family.ranking[0]["method"]
    assert table_5["Ours"] == next(row["mean"] for row in family.table if row["method"] == winner)


def test_claims_follow_the_measurements(result):
    outcomes = {claim.text: claim.evidence for claim in result.claims}
    assert outcomes["Modularity drop: Table 2's figures"]["karate"].outcome == HOLDS
    assert outcomes["ARI: Table 6's figures"]["karate"].outcome == FAILS
    assert list(outcomes["Diffusion: the chosen sets lower it"]) == ["coauthorship"]
    for name, found in result.measured.items():
        rows = [row for row in result.tables[6].rows if row["Network"] == found.network.title]
        third = min(row["Ours"] for row in rows)
        outcome = outcomes["ARI: Algorithm 3 beats Algorithm 2"][name].outcome
        assert outcome in (TIE, HOLDS if third < rows[0]["Algorithm 2"] else FAILS)


def test_a_lead_within_noise_is_a_tie():
    noise = np.random.default_rng(0).normal(size=50)
    noise -= noise.mean()
    outcomes = [claims.outcome_of(noise + lead, np.zeros(50)) for lead in (1, 0.1, -0.1, -1)]
    assert outcomes == [HOLDS, TIE, TIE, FAILS]


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [([HOLDS, HOLDS], HOLDS), ([HOLDS, TIE], PARTLY), ([FAILS, TIE], FAILS), ([TIE], TIE)],
)
def test_a_claim_holds_only_if_it_holds_everywhere(outcomes, verdict):
    evidence = {str(place): Evidence(outcome, "") for place, outcome in enumerate(outcomes)}
    assert Claim("", evidence).verdict == verdict


def test_the_folder_holds_the_page_its_figures_and_its_tables(result, folder):
    out = folder / "out"
    assert sorted(path.name for path in out.iterdir()) == sorted(FILES)
    pictures = re.findall(r"!\[.*\]\((.*)\)", (out / "reproduction.md").read_text())
    assert len({(out / name).read_bytes() for name in pictures}) == 8
    assert pl.read_csv(out / "table-3.csv").to_dicts()[0] == result.tables[2].rows[0]


def test_a_checkpoint_outlives_added_networks_and_changes_nothing(result, folder, monkeypatch):
    options = options_for(folder) | {"network": "coauthorship"}
    fresh = netrift.reproduce(**options | {"checkpoint": None, "jobs": 1})
    monkeypatch.setattr(comparison, "_record", None)
    monkeypatch.setattr(validator, "_run_batch", None)
    assert json.dumps(netrift.reproduce(**options).to_dict()) == json.dumps(fresh.to_dict())


def test_a_cluster_finishes_a_checkpoint_cut_mid_line_to_the_same_bytes(result, folder, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = options_for(folder) | {"network": "karate"}
    whole = netrift.reproduce(**options)
    saved, digest = options["checkpoint"].read_text(), whole.measured["karate"].graph.digest
    (tmp_path / "cut").write_text(saved[: saved.index(f"{digest}/choice/network-greedy")])
    local = {"processes": False, "n_workers": 1, "host": "127.0.0.1", "protocol": "tcp://"}
    with distributed.Client(**local, dashboard_address="127.0.0.1:0") as client:
        resumed = netrift.reproduce(**options | {"checkpoint": tmp_path / "cut"}, scheduler=client)
    assert json.dumps(resumed.to_dict()) == json.dumps(whole.to_dict())


def test_the_terminal_shows_every_table(result, folder, capsys):
    arguments = [f"--{name}={value}" for name, value in options_for(folder).items()]
    assert run(["reproduce", *arguments]) == 0
    printed = capsys.readouterr().out
    assert re.findall(r"^Table (\d):", printed, re.MULTILINE) == list("1234567")
    assert "Amazon is missing" in printed


@pytest.mark.filterwarnings("ignore:Unterminated entity")
def test_football_is_numbered_by_position_in_its_file(tmp_path):
    shutil.copy(data_file("networks/football.gml"), tmp_path)
    path = networks.locate("football", tmp_path)
    graph = netrift.load(path)
    in_file = igraph.Graph.Read_GML(str(path)).vs["label"]
    assert graph.labels.texts(networks.numbering("football", graph)) == in_file


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"network": "amazon"}, "amazon is missing: could not download"),
        ({"network": "railway"}, "no public address"),
        ({"network": "amazn"}, "did you mean 'amazon'"),
        ({"network": "amazon", "quick": True}, "--quick leaves out"),
        ({"data": __file__}, "is not a folder"),
        ({"output": __file__}, "cannot use"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.reproduce)(**options)
