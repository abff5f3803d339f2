"""What particular programs write in the structured formats, where it is easily misread."""

import json

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import netrift
from netrift import NetriftError

PATH_ABC = {("a", "b"): None, ("b", "c"): None}
PATH_123 = {("1", "2"): None, ("2", "3"): None}
COORDINATE = "%%MatrixMarket matrix coordinate "


def links(*pairs):
    return [{"source": source, "target": target} for source, target in pairs]


def elements(*values):
    return [{"data": each} for each in values]


CYTOSCAPE = elements(
    {"id": "box"},
    {"id": "a", "parent": "box"},
    {"id": "b"},
    {"id": "c"},
    *links(("a", "b"), ("b", "c")),
)


@pytest.mark.parametrize(
    "document",
    [
        {  # graphology: edges refer to "key", whatever the attributes are called.
            "nodes": [
                {"key": str(key), "attributes": {"id": (key + 2) % 3, "label": label}}
                for key, label in enumerate("abc")
            ],
            "edges": links(("0", "1"), ("1", "2")),
        },
        {"elements": CYTOSCAPE},
        CYTOSCAPE,
        {"graph": {"edges": 2, "nodes": 3}, "edges": links(("a", "b"), ("b", "c"))},
        {"graph": {"edges": []}, "links": links(("a", "b"), ("b", "c"))},
        {"graph": {"nodes": [{"id": n} for n in "abc"], "edges": links(("a", "b"), ("b", "c"))}},
        [{"from": "a", "to": "b", "source": "wiki"}, {"from": "b", "to": "c", "source": "book"}],
    ],
)
def test_json_dialects(document, saved, ties):
    graph = netrift.load(saved(json.dumps(document), "a.json"))
    assert (ties(graph), graph.node_count) == (PATH_ABC, 3)


def test_json_links_without_ids_are_places(saved, ties):
    def load(key, names, *pairs):
        document = {"nodes": [{key: name} for name in names], "links": links(*pairs)}
        return set(ties(netrift.load(saved(json.dumps(document), "a.json"))))

    assert load("name", "201", (0, 1), (1, 2)) == {("0", "2"), ("0", "1")}
    assert load("name", "201", ("0", "1"), ("1", "2")) == {("0", "1"), ("1", "2")}
    assert load("id", [2, 0, 1], (0, 1), (1, 2)) == {("0", "1"), ("1", "2")}
    for key, names in (("name", [2, 0, 1]), ("id", "201")):
        with pytest.raises(NetriftError, match="or its place in the list"):
            load(key, names, (0, 1), (1, 2))


def test_a_stored_zero_is_no_edge(saved, ties):
    path = saved(COORDINATE + "real symmetric\n3 3 3\n2 1 -1\n3 2 -1\n3 1 0\n")
    assert ties(netrift.load(path, unweighted=True)) == PATH_123


@pytest.mark.parametrize("kind", [np.array, scipy.sparse.coo_array])
def test_a_skew_matrix_has_negative_cells(kind, tmp_path, ties):
    lower = np.array([[0, 0, 0], [1.0, 0, 0], [0, 3, 0]])
    scipy.io.mmwrite(path := tmp_path / "a.mtx", kind(lower - lower.T), symmetry="skew-symmetric")
    with pytest.raises(NetriftError, match=r"skew-symmetric.* is negative"):
        netrift.load(path)
    assert ties(netrift.load(path, negative="drop")) == {("1", "2"): 1, ("2", "3"): 3}


@pytest.mark.parametrize(
    "text",
    [
        "pattern symmetric\n% grid size:\n% 2 2 1\n4 4 2\n2 1\n4 3\n",
        "real symmetric\n% 9 9 3\n4 4 2\n2 1 1\n4 3 1\n",
        "pattern symmetric\n% 4 4 2\n2 1\n4 3\n",
        "real symmetric\n% 4 4 3\n1 1 5\n2 1 1\n4 3 1\n",
    ],
)
def test_sizes_come_from_a_comment_only_where_no_row_has_them(text, saved):
    graph = netrift.load(saved(COORDINATE + text))
    assert (graph.node_count, graph.edge_count) == (4, 2)


def gexf(edges, graph="", head=""):
    nodes = "".join(f'<node id="{node}"/>' for node in "abc")
    return f"<gexf><graph {graph}>{head}<nodes>{nodes}</nodes><edges>{edges}</edges></graph></gexf>"


def test_gexf_weights_add_up_over_time(saved, ties):
    head = (
        '<attributes class="edge" mode="dynamic">'
        '<attribute id="weight" title="Weight" type="double"/></attributes>'
    )
    edges = """<edge source="a" target="b" weight="90"><attvalues>
        <attvalue for="weight" value="90" start="1" end="2"/>
        <attvalue for="weight" value="1" start="3" end="4"/>
        <attvalue for="weight" value="0" start="5" end="6"/></attvalues></edge>
        <edge source="b" target="c" weight="5"/>"""
    assert ties(netrift.load(saved(gexf(edges, head=head)))) == {("a", "b"): 91, ("b", "c"): 5}


def test_a_mutual_gexf_edge_goes_both_ways(saved, ties):
    edges = """<edge source="a" target="b" type="mutual" weight="3"/>
        <edge source="b" target="c" weight="3"/><edge source="c" target="b" weight="3"/>"""
    graph = netrift.load(saved(gexf(edges, 'defaultedgetype="directed"')))
    assert ties(graph) == {("a", "b"): 6, ("b", "c"): 6}


def test_pajek_labels_as_other_libraries_write_them(tmp_path):
    labels = ["#metoo", "%", 'Al "X" B', "c\\d", "O'Neil", "7", "R&D", "[1]", "a: b", "Čeh"]
    nx.write_pajek(nx.path_graph(labels), path := tmp_path / "a.net")
    assert set(netrift.load(path).labels.take()) == set(labels)
    peer = igraph.Graph.Ring(len(labels))
    peer.vs["id"] = peer.vs["name"] = labels
    peer.write_pajek(str(path))
    assert set(netrift.load(path).labels.take()) == set(labels)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "*Matrix\n0 1 0\n1 0 1\n0 1 0\n*Edges\n1 3 1\n",
            dict.fromkeys([*PATH_123, ("1", "3")], 1),
        ),
        ('*Arcs :1 "likes"\n*Arcs\n1: 1 2\n2: 2 3\n', PATH_123),
        ("*Edges\n1 2 [1-2]\n2 3 [1, 4-*] % note\n", PATH_123),
        ("*Edges\n1: 1 2 4 [1-2]\n1: 2 3 5 [3]\n", {("1", "2"): 4, ("2", "3"): 5}),
        ("1 [1-2]\n2 [3]\n3 [4]\n*Edgeslist\n1: 2 1 3\n", PATH_123),
        ('1 "a\nz"\n2 "b"\n3 "c"\n*Edges\n1 2\n', {("a\nz", "b"): None}),
    ],
)
def test_pajek_sections(body, expected, saved, ties):
    assert ties(netrift.load(saved("*Vertices 3\n" + body))) == expected


def test_a_box_around_nodes_is_no_node(saved):
    def node(name, x):
        return f"""<node id="n0::{name}"><data key="d"><y:ShapeNode>
            <y:Geometry x="{x}" y="2" width="30" height="10"/><y:NodeLabel>{name}</y:NodeLabel>
            </y:ShapeNode></data></node>"""

    text = f"""<graphml><graph><node id="n0"><graph>{node("a", 1)}{node("b", 50)}</graph></node>
        <edge source="n0::a" target="n0::b"/></graph></graphml>"""
    graph = netrift.load(saved(text))
    assert graph.labels.take() == ["a", "b"]
    assert graph.coordinates.tolist() == [[16, -7], [65, -7]]
    assert netrift.load(saved(text.replace('source="n0::a"', 'source="n0"'))).node_count == 3
    for other in (
        '<gexf><graph><node id="g"><nodes><node id="a"/></nodes></node></graph></gexf>',
        "graph [ node [ id 1 isGroup 1 ] node [ id 2 gid 1 ] ]",
    ):
        assert netrift.load(saved(other)).node_count == 1


def test_graphviz_writes_an_unset_weight_as_empty_text(saved, ties):
    text = """graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ]
        edge [ source 1 target 2 weight 2.5 ] edge [ source 2 target 3 weight "" ] ]"""
    assert ties(netrift.load(saved(text))) == {("1", "2"): 2.5, ("2", "3"): 1}


def test_graph_tool_writes_numbers_in_hexadecimal(saved, ties):
    text = """<graphml><key id="k" for="edge" attr.name="weight" attr.type="float"/><graph>
        <node id="a"/><node id="b"/><edge source="a" target="b"><data key="k">0x1.8p+0</data></edge>
        </graph></graphml>"""
    assert ties(netrift.load(saved(text))) == {("a", "b"): 1.5}


WRITERS = {
    "a.gml": nx.write_gml,
    "a.gexf": nx.write_gexf,
    "a.graphml": lambda g, path: nx.write_graphml(g, path, encoding="ascii"),
    "a.net": nx.write_pajek,
    "a.json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g))),
    "a.cyjs": lambda g, path: path.write_text(json.dumps(nx.cytoscape_data(g))),
    "a.mtx": lambda g, path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(g)),
}


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "a.mtx"])
def test_escaped_accents_are_composed(name, tmp_path):
    WRITERS[name](nx.Graph([("Zoe\u0308", "a\xa0b")]), tmp_path / name)
    assert set(netrift.load(tmp_path / name).labels.take()) == {"Zo\xeb", "a b"}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_dropped_direction_is_recorded(name, kind, tmp_path):
    WRITERS[name](kind(list(PATH_ABC)), tmp_path / name)
    assert netrift.load(tmp_path / name).origin.directed == (kind is nx.DiGraph)


@pytest.mark.parametrize("kind", ["directed", "mixed", "undirected"])
def test_graphology_declares_direction_in_its_options(kind, saved):
    text = json.dumps({"options": {"type": kind}, "edges": links(("a", "b"))})
    assert netrift.load(saved(text)).origin.directed == (kind != "undirected")
