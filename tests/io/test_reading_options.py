"""Thresholds, further edge files and tables of nodes."""

import networkx as nx
import numpy as np
import pandas
import polars
import pytest
from support import as_command

import netrift
from netrift import NetriftError
from netrift.cli.main import run

SIGNED = "source,target,weight\na,b,0.9\nb,c,-0.8\nc,d,0.5\nd,a,0.1\n"
EDGES = "from,to\n1,2\n2,3\n"
NODES = "id,name,x,y,zip,cost\n3,Cy,3.5,30,03,NA\n1,Al,1.5,10,01,7\n2,Bo,2.5,20,02,8\n9,Di,,,09,9\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"negative": "drop"}, {"ab": 0.9, "cd": 0.5, "ad": 0.1}),
        ({"negative": "abs"}, {"ab": 0.9, "bc": 0.8, "cd": 0.5, "ad": 0.1}),
        ({"negative": "drop", "min_weight": 0.5}, {"ab": 0.9, "cd": 0.5}),
        ({"negative": "abs", "density": "33%"}, {"ab": 0.9, "bc": 0.8}),
        ({"negative": "drop", "density": 1 / 3}, {"ab": 0.9, "cd": 0.5}),
        ({"negative": "drop", "min_weight": 0.5, "unweighted": True}, {"ab": None, "cd": None}),
    ],
)
def test_thresholds_keep_the_strong_edges_and_every_node(options, expected, saved, ties):
    frame = pandas.read_csv(saved(SIGNED))
    for given in (saved(SIGNED), frame, nx.from_pandas_edgelist(frame, edge_attr=True)):
        graph = netrift.load(given, **options)
        assert {u + v: weight for (u, v), weight in ties(graph).items()} == expected
        assert graph.node_count == 4


def test_a_threshold_is_for_the_whole_edge_but_a_mirror_image_adds_nothing(saved, ties):
    repeated = netrift.load(saved("a b 0.1\nb a 0.7\nb c 0.7\n"), min_weight=0.8)
    assert set(ties(repeated)) == {("a", "b")}
    mirrored = netrift.load(saved("a b 700\nb a 700\nb c 400\nc b 400\n"), min_weight=700)
    assert set(ties(mirrored)) == {("a", "b")}


def test_one_uneven_cell_does_not_double_a_matrix_for_its_threshold():
    matrix = np.full((4, 4), 0.4)
    matrix[0, 1], matrix[1, 0] = 0.9, 0.901
    assert netrift.load(matrix, min_weight=0.5).edge_count == 1


@pytest.mark.parametrize(
    "text", ["A\nB\nC\n", "label,x\nA,-3\nB,1\nC,2\n", "roi,label\n1,A\n2,B\n3,C\n"]
)
def test_an_atlas_labels_a_matrix_in_the_order_of_its_rows(text, saved):
    assert netrift.load(1 - np.eye(3), nodes=saved(text)).names == ["A", "B", "C"]


def test_the_ids_are_the_column_that_holds_every_node(saved):
    graph = netrift.load(saved("0 1\n1 2\n"), nodes=saved(",name\n0,1\n1,2\n2,3\n", "bus.csv"))
    assert graph.names == ["1", "2", "3"]


def test_density_breaks_ties_alike_in_any_order_of_rows():
    rows = [(u, v, 1 + (u + v) % 2) for u, v in nx.complete_graph(20).edges]
    graph = netrift.load(rows, density="20%")
    assert graph.edge_count == 38 and graph.degrees.max() < 10
    assert netrift.load(rows[::-1], density="20%").digest == graph.digest
    assert netrift.load(netrift.load(rows), density="20%").digest == graph.digest


def test_added_edges_give_the_graph_of_one_file(saved):
    whole = netrift.load(saved(EDGES + "3,x\n10,1\n", "whole.csv"))
    more = [saved("name,bus0,bus1\n1,3,x\n", "b.csv"), pandas.DataFrame({"u": [10], "v": [1]})]
    graph = netrift.load(saved(EDGES, "a.csv"), add_edges=more)
    assert graph.digest == whole.digest and graph.labels.take() == whole.labels.take()
    assert graph.describe().startswith("a.csv + b.csv + data frame: 5 nodes, 4 edges")
    assert netrift.load([(1, 2)], add_edges=[(2, 3)]).labels.take() == [1, 2, 3]


@pytest.mark.parametrize(
    "form",
    [
        lambda path: path,
        lambda path: pandas.read_csv(path, dtype={"zip": str}),
        lambda path: pandas.read_csv(path, dtype={"zip": str}, index_col="id"),
        lambda path: pandas.read_csv(path, dtype={"zip": str}, index_col="id").rename_axis(None),
        lambda path: polars.read_csv(path, schema_overrides={"zip": str}, null_values="NA"),
    ],
)
def test_a_node_table_gives_names_positions_attributes_and_isolated_nodes(form, saved):
    graph = netrift.load(saved(EDGES), nodes=form(saved(NODES, "nodes.csv")))
    assert graph.captions(range(4)) == ["1 (Al)", "2 (Bo)", "3 (Cy)", "9 (Di)"]
    assert graph.degrees.tolist() == [1, 2, 1, 0]
    np.testing.assert_equal(graph.coordinates, [[1.5, 10], [2.5, 20], [3.5, 30], [np.nan] * 2])
    assert graph.attributes["zip"] == ["01", "02", "03", "09"]
    assert graph.attributes["cost"] == [7, 8, None, 9]


@pytest.mark.parametrize(
    "text",
    [
        "Our sites\n\nid;team;lon;lat\n1;red;1,5;2\n2;red;2;2\n3;blue;3;2\n",
        ",team,id\n0,red,1\n1,red,2\n2,blue,3\n",
        '"team" "size"\n"1" "red" 4\n"2" "red" 5\n"3" "blue" 6\n',
        "# node team\n1 red\n2 red\n3 blue\n",
    ],
)
def test_node_tables_as_people_save_them(text, saved):
    graph = netrift.load(saved(EDGES), nodes=saved(text, "nodes.txt"))
    assert graph.attributes["team"] == ["red", "red", "blue"]


@pytest.mark.parametrize(
    ("network", "options", "message"),
    [
        (SIGNED, {"min_weight": 0.5}, "line 3: the weight -0.8 is negative"),
        (SIGNED, {"negative": "keep"}, "choose from drop, abs"),
        (SIGNED, {"negative": "abs", "density": "15"}, "such as 15%"),
        (SIGNED, {"negative": "abs", "min_weight": 2}, "leaves no edge"),
        (SIGNED, {"density": "5%", "min_weight": 2}, "give one"),
        (SIGNED, {"negative": "abs", "add_edges": [(1, 2)]}, "only one .* has weights"),
        (EDGES, {"negative": "drop"}, "--negative has no effect"),
        (EDGES, {"min_weight": 1}, "--min-weight has no effect"),
        (EDGES, {"delimiter": "ab"}, "one punctuation mark"),
        (EDGES, {"delimiter": ",", "format": "tsv"}, "--delimiter does not apply"),
        ("graph [ node [ id 1 ] ]", {"header": True}, "do not apply"),
        (EDGES, {"nodes": "id,a\n1,x\n1,y\n"}, "more than one row has the id '1'"),
        (EDGES, {"nodes": "id,a\n7,x\n8,y\n"}, "no column holds the network's nodes"),
        (EDGES, {"nodes": "id,a\n1,x\n,y\n"}, "row 2 .* has no id"),
        (EDGES, {"nodes": "id,a\n1,x\n2,y,z\n3,y\n"}, "line 3: the row has 3 fields"),
        (EDGES, {"nodes": EDGES + "1,3\n"}, "--add-edges"),
        ("0 1\n1 2\n", {"nodes": "id,a\n1,x\n2,y\n3,z\n"}, "counts its nodes from 1"),
    ],
)
def test_faults_are_named(network, options, message, saved):
    if "nodes" in options:
        options = {"nodes": saved(options["nodes"], "nodes.csv")}
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.load)(saved(network), **options)


@pytest.mark.parametrize("name", ["nodes.csv", "more.csv"])
def test_no_input_is_written_over(name, saved, tmp_path):
    files = {"nodes": saved(NODES, "nodes.csv"), "add_edges": [saved("1,3\n", "more.csv")]}
    before = (tmp_path / name).read_text()
    for graph, options in ((saved(EDGES), files), (netrift.load(saved(EDGES), **files), {})):
        with pytest.raises(NetriftError):
            netrift.detect(graph, output=tmp_path / name, **options)
    assert (tmp_path / name).read_text() == before


@pytest.mark.parametrize("twice", [["--density", "5%"] * 2, ["--header", "--no-header"]])
def test_an_option_given_twice_is_refused(twice, saved, capsys):
    assert run(["info", str(saved(SIGNED)), *twice]) == 2
    assert "more than once" in capsys.readouterr().err


def test_the_reports_command_repeats_the_reading(saved, tmp_path):
    more, page = saved("3,4\n4,1\n", "more.csv"), tmp_path / "page.html"
    netrift.score(saved("1,2\n2,3\n"), remove=["1"], add_edges=[more], header=False, report=page)
    text = page.read_text()
    assert "--no-header" in text and "--add-edges more.csv" in text and str(tmp_path) not in text
