import copy

import igraph
import networkit
import networkx as nx
import numpy as np
import pandas
import polars
import pytest
import scipy.sparse
from support import as_command

import netrift
from netrift import NetriftError

EDGES = [(0, 1, 2.0), (1, 2, 0.5), (2, 3, 1.0)]
COLUMNS = ["source", "target", "weight"]
NETWORK = nx.Graph((u, v, {"weight": weight}) for u, v, weight in EDGES)
OBJECTS = {
    "networkx": NETWORK,
    "networkx multigraph": nx.MultiDiGraph(NETWORK.edges(data=True)),
    "igraph": igraph.Graph.from_networkx(NETWORK),
    "NetworKit": networkit.nxadapter.nx2nk(NETWORK, "weight"),
    "NumPy": nx.to_numpy_array(NETWORK),
    "SciPy array": nx.to_scipy_sparse_array(NETWORK),
    "SciPy triangle": scipy.sparse.lil_matrix(np.tril(nx.to_numpy_array(NETWORK))),
    "pandas": pandas.DataFrame(EDGES, columns=COLUMNS),
    "pandas without names": pandas.DataFrame(EDGES),
    "pandas matrix": nx.to_pandas_adjacency(NETWORK),
    "Polars": polars.DataFrame(EDGES, COLUMNS, orient="row"),
    "lazy Polars": polars.LazyFrame(EDGES, COLUMNS, orient="row"),
    "triples": EDGES,
    "edge view": NETWORK.edges(data=True),
    "loaded": netrift.load(EDGES),
}


@pytest.mark.parametrize("kind", OBJECTS)
def test_every_kind_of_object_gives_the_same_graph(kind, ties):
    graph = netrift.load(OBJECTS[kind])
    assert ties(graph) == {(u, v): weight for u, v, weight in EDGES}
    assert set(map(type, graph.labels.take())) == {int}
    assert ties(netrift.load(OBJECTS[kind], unweighted=True)) == {edge[:2]: None for edge in EDGES}


@pytest.mark.parametrize("kind", OBJECTS)
@pytest.mark.parametrize("option", ["format", "source", "weight", "encoding"])
def test_an_option_that_cannot_apply_is_refused(kind, option):
    with pytest.raises(NetriftError):
        netrift.load(OBJECTS[kind], **{option: "gml"})


def test_node_objects_come_back_as_they_were_and_the_graph_is_untouched():
    nodes = [1, "1", (0, 1), (0, "a"), 2.5, frozenset({3}), 10**30]
    network = nx.cycle_graph(nodes)
    network.nodes[1].update(name="One", pos=np.array([3, 4]))
    before = copy.deepcopy(network)
    graph = netrift.load(network)
    assert {(type(node), node) for node in graph.labels.take()} == {(type(n), n) for n in nodes}
    assert graph.labels.take(graph.labels.locate(nodes, "")) == nodes
    assert graph.captions([graph.labels.find(1)]) == ["1 (One)"]
    assert graph.coordinates[graph.labels.find(1)].tolist() == [3, 4]
    assert list(network.nodes[1]) == list(before.nodes[1]) and network.edges == before.edges


def test_repeated_sparse_entries_are_summed_in_a_copy(ties):
    matrix = scipy.sparse.coo_array(([1.0, 2.0], ([0, 0], [1, 1])), shape=(3, 3))
    assert ties(netrift.load(matrix)) == {(0, 1): 3}
    assert matrix.data.tolist() == [1, 2]


def test_igraph_nodes_go_by_name():
    assert netrift.load(igraph.Graph.TupleList([("b", "a")])).labels.take() == ["a", "b"]


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.Graph(), "no nodes"),
        ([], "no nodes"),
        (pandas.DataFrame(columns=COLUMNS), "no nodes"),
        (np.ones((5, 2)), "square, not 5 by 2"),
        (np.array([[0, -1], [1, 0]]), r"entry \[0, 1\]: the weight -1 is negative"),
        (scipy.sparse.coo_array((2 * 10**9, 2 * 10**9)), "limit"),
        (nx.Graph([("a", "b", {"weight": float("nan")})]), "edge 'a' to 'b': .*not finite"),
        (pandas.DataFrame({"from": ["a", None], "to": ["b", "c"]}), "row 1: the node is missing"),
        (
            polars.DataFrame({"from": [1.0, float("nan")], "to": [1, 2]}),
            "row 1: the node is missing",
        ),
        (polars.DataFrame({"day": ["mon"], "who": ["a"], "whom": ["b"]}), "--source and --target"),
        (["ab", "bc"], "item 0: expected two nodes"),
        ([(1, 2), (1, None)], "item 1"),
        ({1: [2]}, "cannot read a network from a dict"),
        (None, "cannot read"),
    ],
)
def test_faults_are_named(graph, message):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.load)(graph)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_a_networkx_edge_view_is_a_list_of_pairs(kind, ties):
    assert ties(netrift.load(kind([(1, 2), (1, 2), (2, 3)]).edges)) == {(1, 2): None, (2, 3): None}


def test_objects_that_read_in_two_ways_are_refused():
    with pytest.raises(NetriftError, match="may be a matrix"):
        netrift.load([[0, 1, 1], [1, 0, 1], [1, 1, 0]])
    with pytest.raises(NetriftError, match="2 is also there as text"):
        netrift.load(pandas.DataFrame({"source": [1, 2], "target": ["2", "3"]}))
