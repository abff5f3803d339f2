import csv
import json

import igraph
import networkx as nx
import numpy as np
import polars
import pytest

import netrift
from netrift import NetriftError
from netrift.api.steps.output import check_output, write_table
from netrift.io.nodes import read_communities, read_nodes

AWKWARD = ["007", "=1+1", "'=1+1", "-5", "@cmd", 'Zoë "Z" <&>', "Lee, Ann", "NA"]


@pytest.fixture
def network():
    network = nx.relabel_nodes(nx.barbell_graph(4, 0), dict(enumerate(AWKWARD)))
    network.edges["007", "=1+1"]["weight"] = 0.3
    network.nodes["007"].update(x=1.0, y=2.0, community_before="own")
    return network


@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_the_marked_network_opens_in_other_tools(suffix, read, network, tmp_path):
    path = tmp_path / f"out.{suffix}"
    netrift.score(network, remove=["-5"], runs=3, output=path)
    nodes = read(path).nodes
    assert set(nodes) == set(AWKWARD)
    assert dict(nodes(data="removal_rank")) == dict.fromkeys(AWKWARD) | {"-5": 1}
    assert "community_after" not in nodes["-5"]
    for when in ("community_before", "community_after"):
        assert nodes["007"][when] == nodes["=1+1"][when] != nodes["NA"][when]
    assert nodes["007"]["original_community_before"] == "own"
    assert netrift.load(path).digest == netrift.load(network).digest
    if suffix == "graphml":
        assert igraph.Graph.Read_GraphML(str(path)).ecount() == network.number_of_edges()


@pytest.mark.parametrize("suffix", ["csv", "parquet", "json"])
def test_written_tables_read_back_as_options(suffix, network, tmp_path):
    graph, path = netrift.load(network), tmp_path / f"out.{suffix}"
    result = netrift.detect(graph, output=path)
    assert read_communities(graph, path) == list(map(str, result.membership.values()))
    netrift.score(graph, remove=AWKWARD[:3], runs=3, output=path)
    assert set(graph.labels.take(read_nodes(graph, path, "--protected"))) == set(AWKWARD[:3])


def test_a_spreadsheet_runs_no_label(tmp_path):
    write_table({"node": AWKWARD, "value": -np.arange(8.0)}, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        _, *rows = csv.reader(file, quoting=csv.QUOTE_NONNUMERIC)
    assert rows[:5] == [["007", 0], ["'=1+1", -1], ["''=1+1", -2], ["-5", -3], ["'@cmd", -4]]


def test_rows_and_missing_values(tmp_path):
    rows = [{"node": (0, 1), "value": np.float64("nan")}, {"node": 7, "value": np.int64(2)}]
    expected = [{"node": "(0, 1)", "value": None}, {"node": "7", "value": 2}]
    write_table(rows, tmp_path / "out.json")
    write_table(rows, tmp_path / "out.parquet")
    write_table(rows, tmp_path / "out.csv")
    assert polars.read_csv(tmp_path / "out.csv").to_dicts() == expected
    assert json.loads((tmp_path / "out.json").read_text()) == expected
    assert polars.read_parquet(tmp_path / "out.parquet").to_dicts() == expected


def test_a_failed_write_leaves_the_old_file(saved, tmp_path):
    path = saved("old", "out.csv")
    with pytest.raises(ValueError, match="shorter"):
        write_table({"a": [1, 2], "b": [1]}, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_bad_destinations_are_refused(saved, tmp_path):
    path = saved("1,2\n2,3\n", "edges.csv")
    for graph in (path, netrift.load(path)):
        with pytest.raises(NetriftError, match="overwrite"):
            netrift.detect(graph, output=path)
    assert path.read_text() == "1,2\n2,3\n"
    for name, network in (("out.xlsx", True), ("out.gexf", False)):
        with pytest.raises(NetriftError, match="must end in"):
            check_output(tmp_path / name, [], network)
