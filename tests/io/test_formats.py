"""Each format against files that other libraries write, and against damaged copies of them."""

import json
import random

import igraph
import networkit
import networkx as nx
import numpy as np
import polars
import pytest
import scipy.io
import xlsxwriter
from support import as_command

import netrift
from netrift import NetriftError

NAMES = ["007", "7", "NA", "C#", "Lee, Ann", "Zoë & <Bo>", "12345678901234567890", "x y"]


def random_network(seed, labels):
    generator = random.Random(seed)
    network = nx.cycle_graph(labels)
    network.add_edges_from(generator.sample(labels, 2) for _ in range(8))
    for edge in network.edges:
        network.edges[edge]["weight"] = generator.choice([0.5, 1.0, 2.0, 1e-12, 1234.5])
    return network


def edge_frame(network):
    rows = list(network.edges(data="weight"))
    return polars.DataFrame(rows, ["Source", "Target", "Weight"], orient="row")


def write_excel(network, path):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Nodes").write(0, 0, "Id")
        sheet = book.add_worksheet("Edges")
        sheet.write(0, 1, "A title")
        for row, cells in enumerate([("from", "to", "weight"), *network.edges(data="weight")], 2):
            sheet.write_row(row, 1, cells)


def as_igraph(network):
    return igraph.Graph.TupleList(network.edges(data="weight"), weights=True)


def write_metis(network, path):
    peer = networkit.nxadapter.nx2nk(network, "weight")
    networkit.graphio.METISGraphWriter().write(peer, str(path))


FROM_0, FROM_1 = [str(n) for n in range(8)], [str(n) for n in range(1, 9)]
WRITERS = {
    "a.gml": (NAMES, nx.write_gml),
    "a.graphml": (NAMES, nx.write_graphml),
    "igraph.graphml": (NAMES, lambda g, path: as_igraph(g).write_graphml(str(path))),
    "a.gexf": (NAMES, nx.write_gexf),
    "a.net": (NAMES, nx.write_pajek),
    "a.json": (NAMES, lambda g, path: path.write_text(json.dumps(nx.node_link_data(g)))),
    "a.cyjs": (NAMES, lambda g, path: path.write_text(json.dumps(nx.cytoscape_data(g)))),
    "a.csv": (NAMES, lambda g, path: edge_frame(g).write_csv(path)),
    "a.parquet": (NAMES, lambda g, path: edge_frame(g).write_parquet(path)),
    "a.xlsx": (NAMES, write_excel),
    "a.edgelist": (NAMES[:4], nx.write_edgelist),
    "matrix.csv": (NAMES, lambda g, path: nx.to_pandas_adjacency(g).to_csv(path)),
    "numbered.csv": (FROM_0, lambda g, path: nx.to_pandas_adjacency(g).to_csv(path)),
    "top.csv": (NAMES[2:6], lambda g, path: nx.to_pandas_adjacency(g).to_csv(path, index=False)),
    "matrix.txt": (FROM_0, lambda g, path: np.savetxt(path, nx.to_numpy_array(g))),
    "a.mtx": (FROM_1, lambda g, path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(g))),
    "dense.mtx": (FROM_1, lambda g, path: scipy.io.mmwrite(path, nx.to_numpy_array(g))),
    "a.graph": (FROM_1, write_metis),
}


def written(name, seed, folder):
    labels, write = WRITERS[name]
    network = random_network(seed, labels)
    write(network, folder / name)
    return network, folder / name


@pytest.mark.parametrize("name", WRITERS)
def test_round_trip(name, tmp_path, ties):
    for seed in range(4):
        network, path = written(name, seed, tmp_path)
        found = {frozenset(ends): weight for ends, weight in ties(netrift.load(path)).items()}
        assert found == {frozenset((u, v)): w for u, v, w in network.edges(data="weight")}
        assert not netrift.load(path, unweighted=True).weighted


@pytest.mark.parametrize(
    "name", ["a.gml", "a.graphml", "a.gexf", "a.net", "a.json", "a.mtx", "a.xlsx"]
)
def test_content_outranks_the_name(name, tmp_path):
    _, path = written(name, 0, tmp_path)
    assert netrift.load(path).digest == netrift.load(path.rename(tmp_path / "b.csv")).digest


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "a.parquet"])
def test_a_damaged_file_loads_or_gets_one_line(name, tmp_path):
    _, path = written(name, 0, tmp_path)
    data, generator, refused = path.read_bytes(), random.Random(name), 0
    pieces = [
        b"",
        b"\n",
        b" ",
        b'"',
        b",",
        b"-",
        b"9" * 30,
        b"[",
        b"]",
        b"<",
        b"#",
        b"*",
        b"\xff",
        b"x",
    ]
    for _ in range(100):
        start = generator.randrange(len(data))
        stop = start + generator.choice([0, 1, 1, 5, 40, len(data)])
        path.write_bytes(data[:start] + generator.choice(pieces) + data[stop:])
        try:
            netrift.load(path)
        except NetriftError as error:
            assert name in str(error) and "\n" not in str(error)
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "name",
    [
        "a.gml",
        "a.graphml",
        "a.gexf",
        "a.json",
        "a.mtx",
        "a.graph",
        "a.parquet",
        "a.xlsx",
        "matrix.csv",
        "matrix.txt",
    ],
)
def test_a_truncated_file_is_refused(name, tmp_path):
    _, path = written(name, 0, tmp_path)
    data = path.read_bytes()
    for share in (0.5, 0.7, 0.9):
        path.write_bytes(data[: int(share * len(data))])
        with pytest.raises(NetriftError):
            netrift.load(path)


PATH_123 = {("1", "2"): None, ("2", "3"): None}
PATH_ABC = {("a", "b"): None, ("b", "c"): None}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.sif", "b pp a c\nd\n", PATH_ABC),
        ("a.sif", "a b\tbinds to\tc\n", {("a b", "c"): None}),
        ("a.net", "*Vertices 3\n*Arcslist\n2 1 3\n", PATH_123),
        ("a.net", "*vertices 3\n*matrix\n0 1 0\n1 0 1\n0 1 0\n", PATH_123),
        ("a.net", "*Vertices 3 1\n*Matrix\n2 3\n", {("1", "2"): 2, ("1", "3"): 3}),
        (
            "a.paj",
            "*Network x\n*Vertices 3\n*Edges\n1 2 c Red\n2 3\n*Partition p\n*Vertices 3\n1\n",
            PATH_123,
        ),
        ("a.graph", "% note\n4 2 010\n5 2\n6 1 3\n7 2\n8\n", PATH_123),
        ("a.csv", "name;a;b;c\na;;1;\nb;1;;1\nc;;1;\n", PATH_ABC),
        ("a.txt", "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", PATH_ABC),
        ("a.csv", ",a,b,c\nc,0,1,0\na,0,1,0\nb,1,0,1\n", PATH_ABC),
        ("a.txt", "0 1 0\n1 0 1\n0 1 0\n", {("0", "1"): None, ("1", "2"): None}),
        ("a.txt", "1 .5 0\n.5 1 .2\n0 .2 1\n", {("0", "1"): 0.5, ("1", "2"): 0.2}),
        ("a.json", '[{"from": "a", "to": "b"}, {"from": "b", "to": "c"}]', PATH_ABC),
        (
            "a.json",
            '{"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": 0, "target": 1}]}',
            {("a", "b"): None},
        ),
        (
            "a.gml",
            'graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 2 ] ]',
            {("1", "2"): None},
        ),
        ("a.xls", "source\ttarget\na\tb\nb\tc\n", PATH_ABC),
        (
            "a.graphml",
            '<?xml version="1.0" encoding="ISO-8859-1"?><graphml><key id="w" for="edge" '
            'attr.name="Weight"><default>3</default></key><graph><node id="é"/><node id="a"/>'
            '<edge source="a" target="é"/></graph></graphml>'.encode("latin-1"),
            {("a", "é"): 3},
        ),
    ],
)
def test_dialects(name, text, expected, saved, ties):
    assert ties(netrift.load(saved(text, name))) == expected


def test_names_attributes_and_positions_follow_their_nodes(saved):
    text = """graph [ directed 1
        node [ id 9 label "Springfield" size 3 graphics [ x 1.5 y 2 ] ]
        node [ id 2 label "Springfield" ] edge [ source 9 target 2 value 4 ] ]"""
    graph = netrift.load(saved(text, "towns.gml"))
    assert graph.captions([0, 1]) == ["2 (Springfield)", "9 (Springfield)"]
    assert graph.attributes["size"] == [None, 3]
    np.testing.assert_equal(graph.coordinates, [[np.nan, np.nan], [1.5, 2]])
    assert graph.describe() == "towns.gml: 2 nodes, 1 edge, weighted by value (direction ignored)"


MTX = "%%MatrixMarket matrix coordinate real general\n"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "0 1 0 1 1\n1 0 1 0 0\n0 1 0 1 0\n", "square, not 3 by 5"),
        ("a.csv", ",x,y,z\na,0,1,1\nb,1,0,1\nc,1,1,0\n", "the same labels"),
        (
            "a.csv",
            ",a,b,c,note\na,0,1,1,x\nb,1,0,1,y\nc,1,1,0,z\n",
            "line 2: .*'x' is not a number",
        ),
        ("a.csv", ",a,b\na,0,1\nb,-1,0\n", "line 3: the weight -1 is negative"),
        ("a.mtx", MTX + "2 3 1\n1 2 1\n", "line 2: .*square"),
        ("a.mtx", MTX + "2 2 2\n1 2 1\n0 1 1\n", "line 4: '0' is not a node number"),
        ("a.net", "*Vertices 2\n*Edges\n1 3\n", "line 3: '3' is not a node number"),
        ("a.net", "*Vertices 2\n*Edges\n1 2 -1\n", "line 3: the weight -1"),
        ("a.graph", "3 2\n2\n1\n\n", "declares 4 edge ends"),
        ("a.sif", "a pp b\nb c\n", "line 2"),
        ("a.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", "line 3: .*node '2'"),
        ("a.gml", "graph [\nnode [ id 1 ]\nnode [ id 1 ]\n]", "line 3: .*used twice"),
        ("a.gml", "graph [ ]", "no nodes"),
        ("a.graphml", "<graphml><graph/>\n<graph/></graphml>", "line 2: a second graph"),
        ("a.json", '{"rows": []}', "node-link"),
    ],
)
def test_faults_are_named(name, text, message, saved):
    with pytest.raises(NetriftError, match=message):
        netrift.load(saved(text, name))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.gml", {"source": "a"}, "--source"),
        ("a.gml", {"weight": "wieght"}, "did you mean 'weight'"),
        ("a.mtx", {"weight": "weight"}, "--weight has no effect"),
        ("a.csv", {"weight": "weight", "unweighted": True}, "contradict"),
        ("a.csv", {"format": "gnl"}, "did you mean 'gml'"),
        ("a.csv", {"encoding": "klingon"}, "unknown --encoding"),
        ("a.parquet", {"encoding": "cp1252"}, "only to text"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(name, options, message, tmp_path):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.load)(written(name, 0, tmp_path)[1], **options)
