"""Adjacency lists, UCINET, MATPOWER, DIMACS and TNTP, and the formats that are refused by name."""

import pickle
import random

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
from support import as_command, data_file

import netrift
from netrift import NetriftError

PATH_ABC = {("a", "b"): None, ("b", "c"): None}
PATH_123 = {("1", "2"): None, ("2", "3"): None}


@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_multiline_adjlist])
@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_adjacency_lists_from_networkx(write, delimiter, kind, tmp_path, ties, monkeypatch):
    monkeypatch.setattr("sys.argv", ["script.py"])  # networkx puts it in a comment.
    network = nx.gnm_random_graph(12, 40, seed=1, directed=kind is nx.DiGraph)
    network = nx.relabel_nodes(network, {0: "#tag", 1: "Zoë"} | {n: str(n) for n in range(2, 12)})
    network.add_node("alone")
    write(network, path := tmp_path / "a.txt", delimiter=delimiter)
    graph = netrift.load(path, delimiter=delimiter)
    assert set(map(frozenset, ties(graph))) == set(map(frozenset, network.edges))
    assert (graph.node_count, graph.weighted) == (13, False)
    assert graph.origin.directed == network.is_directed()


def test_a_multiline_list_has_weights_and_spaces_in_labels(tmp_path, ties):
    network = nx.Graph([("a 1", "b", {"weight": np.float64(2.5)}), ("b", "c", {"length": 9})])
    nx.write_multiline_adjlist(network, path := tmp_path / "a.adjlist")
    assert ties(netrift.load(path)) == {("a 1", "b"): 2.5, ("b", "c"): 1}
    nx.write_adjlist(network, path)
    with pytest.raises(NetriftError, match="labels hold the delimiter"):
        netrift.load(path)


@pytest.mark.parametrize(
    "text",
    ["1 2\n2 1 3\n3 2\n", "2 1 3\n", "#note\n2,1,3\n1,,\n", "1: 2\n2: 3\n3:\n", "2, 1, 3\n"],
)
def test_adjacency_lists_by_hand(text, saved, ties):
    graph = netrift.load(saved(text, "a.adjlist"))
    assert (ties(graph), graph.node_count, graph.origin.directed) == (PATH_123, 3, False)


def test_nearest_neighbours_are_no_weighted_edge_list(saved):
    graph = netrift.load(saved("1 2 3\n2 1 3\n3 1 4\n4 3 5\n5 4 6\n6 4 5\n", "knn.adjlist"))
    assert (graph.node_count, graph.edge_count, graph.weighted) == (6, 7, False)


@pytest.mark.parametrize(
    "text",
    [
        "DL\nN=3\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\na\nb\nc\nDATA:\n"
        "0 1 0\n1 0 1\n0 1 0\n",
        'DL NR=3, NC=3\nROW LABELS:\n"a"\n"b"\n"c"\nCOLUMN LABELS:\n"b"\n"a"\n"c"\nLEVEL LABELS:\n'
        '"data: x"\nDATA:\n1 0 0 0 1\n1 1 0 0\n',
        "dl n = 3 labels embedded data:\nc b a\na 0 1 0\nb 1 0 1\nc 0 1 0\n",
        "dl n 3 format lowerhalf\nlabels:\na,b,c\ndata:\n0\n1 0\n0 1 0\n",
        "dl n=3 format=uh diagonal=absent labels: a b c data: 1 0 1\n",
        "dl n=3 diagonal absent labels: a b c data:\n1 0\n1 1\n0 1\n",
        "dl n=3 format=edgelist1\nlabels: a b c\ndata:\n1 2\n2 3 1\n1 3 0\n",
        "dl\nformat = edgelist1\nn = 3\nlabels embedded:\ndata:\na b\nb c\n",
        "dl n=3 format=nodelist1 labels embedded data:\nb a c\na\n",
        "dl nr=1 nc=2 format=nodelist2\nrow labels embedded\ncol labels embedded\ndata:\nb a c\n",
        "dl nr=2 nc=1\nrow labels: a c\ncol labels: b\ndata:\n1\n1\n",
    ],
)
def test_ucinet_layouts(text, saved, ties):
    graph = netrift.load(saved(text))
    assert (ties(graph), graph.node_count) == (PATH_ABC, 3)


@pytest.mark.parametrize(
    "text",
    [
        "DL n=8\nformat = edgelist1\ndata:\n1 2 1\n1 3 4\n3 5 2.5\n",
        "DL n=3\nformat = fullmatrix\ndata:\n0 1 1\n0 0 1\n1 0 0\n",
    ],
)
def test_ucinet_agrees_with_igraph(text, saved, ties):
    path = saved(text)
    graph, peer = netrift.load(path), igraph.Graph.Read_DL(str(path))
    assert set(ties(graph)) == {tuple(str(n + 1) for n in sorted(e)) for e in peer.get_edgelist()}
    assert (graph.node_count, graph.origin.directed) == (peer.vcount(), True)


@pytest.mark.parametrize(
    "data", ["data:\n0 2 2 0\n0 7 7 0\n", "format=edgelist1 data:\n1 2 2\n!\n1 2 7\n"]
)
def test_ucinet_relations_are_not_added_up(data, saved, ties):
    path = saved("dl n=2 nm=2\nmatrix labels: likes, dislikes\n" + data)
    with pytest.raises(NetriftError, match=r"'likes', 'dislikes'.*--weight NAME"):
        as_command(netrift.load)(path)
    assert ties(netrift.load(path, weight="dislikes")) == {("1", "2"): 7}


def test_the_two_sides_of_ucinet_data_stay_apart(saved, ties):
    path = saved("dl nr=2 nc=2 format=edgelist2 data:\n1 1\n2 1\n")
    assert set(ties(netrift.load(path))) == {("L1", "R1"), ("L2", "R1")}


CASE = """function mpc = case5
%{
mpc.bus = [9 9];
%}
mpc.bus = [ % bus_i type ...
    10 3 0 0 0 0 1 1 0 110 1 1.1 0.9;
    20 1 5.5 0 0 0 1 1 0 220/2 1 1.1 0.9;
    30, 1, 0, 0, 0, 0, 2, ...
        1, 0, 110, 1, 1.1, 0.9
    40 4 0 0 0 0 2 1 0 110 1 1.1 0.9; 50 1 0 0 0 0 2 1 0 110 1 1.1 0.9
];
mpc.branch = [
    10 20 0.01 0.5 0 90 0 0 0 0 1 -30 30;
    20 10 0.01 0.5 0 90 0 0 0 0 1 -30 30;
    20 30 0.01 0.1 0 50 0 0 0 0 1 -30 30;
%   10 50 0.01 0.1 0 90 0 0 0 0 1 -30 30;
    10 30 0.01 0.1 0 90 0 0 0 0 0 -30 30;
    30 40 0.01 0.1 0 90 0 0 0 0 1 -30 30;
];
mpc.bus_name = { 'Ash   HV'; 'St John''s'; '50% {tap}'; 'Elm'; 'Fir' };
mpc.branch(:, [BR_R BR_X]) = mpc.branch(:, [BR_R BR_X]) / (Vbase^2 / Sbase);
mpc.bus(:, [PD, QD]) = mpc.bus(:, [PD, QD]) / 1e3;
"""


def test_a_grid_has_every_bus_and_the_branches_in_service(saved, ties):
    graph = netrift.load(path := saved(CASE, "case5.m"))
    assert (ties(graph), graph.node_count) == ({("10", "20"): None, ("20", "30"): None}, 5)
    assert list(graph.names) == ["Ash HV", "St John's", "50% {tap}", "Elm", "Fir"]
    assert graph.attributes["area"] == [1, 1, 2, 2, 2]
    assert list(ties(netrift.load(path, weight="rateA")).values()) == [180, 50]
    assert list(ties(netrift.load(path, weight="susceptance")).values()) == [4, 10]
    assert ("10", "50") in ties(netrift.load(saved(CASE + "mpc.dcline = [10 50 1 0];")))
    with pytest.raises(NetriftError, match="bus 20 to 30 has no finite rateA"):
        netrift.load(saved(CASE.replace("0 50 0", "0 0 0")), weight="rateA")


def test_a_grid_saved_by_matlab(tmp_path, ties):
    branches = np.ones((2, 13))
    branches[:, :2] = [[1, 2], [2, 3]]
    buses = np.ones((3, 13))
    buses[:, 0] = [1, 2, 3]
    scipy.io.savemat(path := tmp_path / "a.mat", {"mpc": {"bus": buses, "branch": branches}})
    assert ties(netrift.load(path)) == PATH_123


def test_the_ieee_118_bus_case():
    graph = netrift.load(data_file("field/pglib_opf_case118_ieee.m"))
    assert (graph.node_count, graph.edge_count, graph.weighted) == (118, 179, False)


ROADS = "c roads\np sp 4 2\nc arcs\na 1 2 300\na 2 3 301\n"
TNTP = (
    "<NUMBER OF NODES> 4\t\n<NUMBER OF LINKS> 2\n<END OF METADATA>\n\n"
    "~\tinit_node\tterm_node\tcapacity\t;\n\t1\t2\t900.5\t;\n\t2\t3\t901.5;\n"
)


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        (ROADS, True),
        (TNTP, True),
        ("p edge 4 2\ne 1 2\ne 2 3\n", False),
        ("p tw 4 2\n1 2\nc note\n2 3\n", False),
        ("p max 4 2\nn 1 s\nn 3 t\na 1 2 5\na 2 3 6\n", True),
    ],
)
def test_lengths_and_capacities_are_no_weights(text, directed, saved, ties):
    graph = netrift.load(saved(text))
    assert (ties(graph), graph.node_count, graph.origin.directed) == (PATH_123, 4, directed)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.adjlist", "1 2 5\n1 3 6\n", "line 2: each row must start with a node of its own"),
        ("a.adjlist", "1 2 0.5\n2 3 0.7\n", "line 1: '0.5' looks like a weight"),
        ("a.adjlist", "1 2 2 3\n2 1 1\n3 1 1\n", "counts its neighbours"),
        ("a.adjlist", "node neighbours\n1 2\n2 3\n", "line 1: .*heading"),
        ("a.adjlist", "Ann Lee,Bo\nBo,Cy\n", "--delimiter"),
        ("a.adjlist", "a 2\nb {}\n", "truncated"),
        ("a.dl", "dl n=3 data:\n0 1 0\n1 0 1\n", "truncated"),
        ("a.dl", "dl n=2000000000 data:\n0\n", "limit"),
        ("a.dl", "dl n=2 format=el1 labels embedded data:\na b\nb c\n", "line 3: 'c' is one more"),
        ("a.dl", "dl n=2 format=blockmatrix data:\n", "blockmatrix layout is not read"),
        ("a.dl", "dl n=2 data:\n0 1E+38\n1 0\n", "line 2: .*missing"),
        ("a.dl", "dl n=2 labels: Ann Lee, Bo data: 0 1 1 0", "quote those with spaces"),
        ("a.m", CASE + "mpc.branch(1, BR_STATUS) = 0;", "computed by code"),
        ("a.m", CASE + "mpc.branch = [mpc.branch; 10 50];", "computed by code|alike"),
        ("a.m", CASE[: CASE.index("30 40")], "cut short"),
        ("a.m", CASE.replace("30 40", "30 41"), "bus 41"),
        ("a.m", "x = 1;", "expected a MATPOWER case"),
        ("a.gr", ROADS.replace("4 2", "4 3"), "truncated"),
        ("a.gr", ROADS.replace("a 2 3", "a 2 9"), "line 5: '9' is not a node number"),
        ("a.tntp", "<NUMBER OF ZONES> 24\nOrigin 1\n", "the file of links"),
    ],
)
def test_faults_are_named(name, text, message, saved):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.load)(saved(text, name))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.m", CASE),
        ("a.gr", ROADS),
        ("a.tntp", TNTP),
        ("a.adjlist", "a 2\nb {'weight': 2}\nc {}\nb 0\nc 0\n"),
        ("b.adjlist", "a b c\nb c\nc\n"),
        ("a.dl", "dl n=2 nm=1 format=lh labels embedded data:\na b\na 0\nb 1 0\n"),
        ("b.dl", "dl nr=2 nc=3 format=el2 row labels: a b data:\n1 2 3\n2 3 1\n"),
    ],
)
def test_a_damaged_file_loads_or_gets_one_line(name, text, saved):
    generator = random.Random(name)
    for _ in range(200):
        start = generator.randrange(len(text))
        stop = start + generator.choice([0, 1, 1, 5, len(text)])
        piece = generator.choice(["", "9" * 30, *'\n ",-[]{#%:;0x'])
        try:
            netrift.load(saved(text[:start] + piece + text[stop:], name))
        except NetriftError as error:
            assert name in str(error) and "\n" not in str(error)


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.txt", "graph {\n  ash -- birch;\n}\n", "DOT"),
        ("a.txt", '/* x */\nstrict digraph "my net"\n{ a -> b }'.encode("utf-16"), "DOT"),
        ("a.npy", pickle.dumps(nx.path_graph(3)), "pickle"),
        ("a.gpickle", pickle.dumps([(1, 2)], 0), "pickle"),
        ("a.RData", b"RDX3\nX\n\0\0\0\3", "R's own"),
        ("a.mat", b"MATLAB 7.3 MAT-file, Platform: GLNXA64\0", r"MATLAB 7\.3.*-v7"),
        ("a.h5", b"\x89HDF\r\n\x1a\n", "HDF5"),
        ("a.gt", "⛾ gt\1\0", "graph-tool"),
        ("a.json", '{"type": "FeatureCollection", "features": []}', "GeoJSON"),
        ("a.raw", "0,   100.00, 33, 0, 0, 60.00 / PSS(R)E\n", "PSS/E"),
        ("a.gw", "LEDA.GRAPH\nstring\nint\n", "LEDA"),
        ("a.lgl", "# a\nb 2\nc 3\n", "LGL"),
        ("a.g6", nx.to_graph6_bytes(nx.path_graph(9)), "graph6"),
        ("a.s6", nx.to_sparse6_bytes(nx.path_graph(9)), "sparse6"),
        ("a.gdf", "nodedef>name VARCHAR\na\n", "GDF"),
        ("a.tgf", "1 a\n2 b\n#\n1 2\n", "Trivial"),
    ],
)
def test_other_formats_are_refused_by_name(name, content, called, saved):
    with pytest.raises(NetriftError, match=f"this is .*{called}"):
        netrift.load(saved(content, name))


@pytest.mark.parametrize(
    "first", ["graph", "digraph", "dl", "DL", "p", "c", "function", "X", "mpc"]
)
@pytest.mark.parametrize("name", ["a.txt", "a.raw"])
def test_signatures_leave_edge_lists_alone(first, name, saved):
    graph = netrift.load(saved(f"{first} n 5\nn sp 2\nsp {first} 3\n", name))
    assert (graph.node_count, graph.edge_count) == (3, 3)
