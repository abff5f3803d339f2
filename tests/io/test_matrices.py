"""Matrices and indexed tables, as frames and as the files that those are saved to."""

import io

import igraph
import networkx as nx
import numpy as np
import pandas
import polars
import pytest
from support import as_command

import netrift
from netrift import NetriftError

KARATE = nx.karate_club_graph()
ARRAY = nx.to_numpy_array(KARATE)
EDGES = nx.to_pandas_edgelist(KARATE)
ADJACENCY = nx.to_pandas_adjacency(KARATE)
NAMES = [f"n{node}" for node in KARATE]
LABELLED = pandas.DataFrame(ARRAY, NAMES, NAMES)
FRAMES = {
    "read back": pandas.read_csv(io.StringIO(ADJACENCY.to_csv()), index_col=0),
    "read back with its index as a column": pandas.read_csv(io.StringIO(ADJACENCY.to_csv())),
    "rows in another order": LABELLED[::-1],
    "names above": pandas.DataFrame(ARRAY, columns=NAMES),
    "names beside": pandas.DataFrame(ARRAY, index=NAMES),
    "names in a column": LABELLED.rename_axis("member").reset_index(),
    "numbers in a column": ADJACENCY.rename_axis("member").reset_index(),
    "crosstab": pandas.crosstab(EDGES.source, EDGES.target, EDGES.weight, aggfunc="sum"),
    "grouped": EDGES.groupby(["source", "target"]).agg(
        weight=("weight", "sum"), n=("weight", "size")
    ),
    "pivot table": EDGES.pivot_table(index="source", columns="target"),
    "long form": LABELLED.where(np.triu(ARRAY) > 0, 0).stack().reset_index(),
    "series": EDGES.groupby(["source", "target"]).weight.sum(),
    "stacked": LABELLED.where(np.triu(ARRAY) > 0, 0).stack(),
    "indexed by key": EDGES.assign(key=0, length=2.5, lanes=1)
    .rename(columns={"source": "u", "target": "v"})
    .set_index(["u", "v", "key"]),
    "one end in the index": EDGES.assign(year=2000).set_index("source"),
    "concatenated": pandas.concat([EDGES[:9], EDGES[9:]], keys=["a", "b"]),
    "Polars": polars.DataFrame(ARRAY),
    "Polars with names": polars.DataFrame(ARRAY, NAMES),
    "Polars with labels": polars.DataFrame(ARRAY, NAMES).insert_column(
        0, polars.Series("id", NAMES)
    ),
}


def by_number(found):
    return {
        frozenset(int(str(label).lstrip("n")) for label in ends): weight
        for ends, weight in found.items()
    }


EXPECTED = {frozenset((u, v)): weight for u, v, weight in KARATE.edges(data="weight")}


@pytest.mark.parametrize("kind", FRAMES)
def test_a_frame_gives_the_graph_that_was_put_in(kind, ties):
    graph = netrift.load(FRAMES[kind])
    assert by_number(ties(graph)) == EXPECTED and graph.node_count == 34


@pytest.mark.parametrize("kind", [kind for kind in FRAMES if kind.startswith("Polars")])
@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_saved_frame_gives_it_too(kind, suffix, tmp_path, ties):
    path = tmp_path / f"matrix.{suffix}"
    getattr(FRAMES[kind], f"write_{suffix}")(path)
    found = {
        tuple(n.removeprefix("column_") for n in ends): w
        for ends, w in ties(netrift.load(path)).items()
    }
    assert by_number(found) == EXPECTED


@pytest.mark.parametrize("spell", [str, "n{}".format])
@pytest.mark.parametrize("empty", ["0", ""])
def test_a_saved_crosstab_is_refused_with_the_format_that_reads_it(spell, empty, saved, ties):
    path = saved(FRAMES["crosstab"].rename(index=spell, columns=spell).to_csv(na_rep=empty))
    with pytest.raises(NetriftError, match="--format matrix"):
        as_command(netrift.load)(path)
    assert by_number(ties(netrift.load(path, format="matrix"))) == EXPECTED


def test_the_column_names_that_r_rewrites_match_their_rows(saved, ties):
    text = '"","X101","Left.area"\n"101",0,2\n"Left area",2,0\n'
    assert ties(netrift.load(saved(text), format="matrix")) == {("101", "Left area"): 2}


def test_binary_labels_in_parquet_are_text(tmp_path, ties):
    path = tmp_path / "edges.parquet"
    polars.DataFrame({"source": [b"a"], "target": ["é".encode()]}).write_parquet(path)
    assert ties(netrift.load(path)) == {("a", "é"): None}


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_a_multigraphs_keys_are_no_weights(kind, ties):
    edges = list(kind([(1, 2), (1, 2), (2, 1), (2, 3)]).edges)
    assert ties(netrift.load(edges)) == {(1, 2): None, (2, 3): None}
    assert ties(netrift.load(pandas.DataFrame(edges))) == {(1, 2): None, (2, 3): None}
    assert ties(netrift.load([(1, 2, 0), (2, 3, 1)])) == {(2, 3): 1}


def test_igraphs_missing_weights_are_one(ties):
    network = igraph.Graph([(0, 1), (1, 2)], edge_attrs={"weight": [2, float("nan")]})
    assert ties(netrift.load(network)) == {(0, 1): 2, (1, 2): 1}


@pytest.mark.parametrize(
    "text",
    [
        ",e1,e2,e3,e4\np1,1,1,0,0\np2,0,1,1,0\np3,0,0,1,1\n",
        "who,e1,e2,e3,e4\np1,1,1,,\np2,,1,1,\np3,,,1,1\n",
        ",e1,e2,e3,e4\np1,3,3,0,0\np2,0,3,3,0\np3,0,0,3,3\n",
    ],
)
def test_a_two_mode_matrix_has_a_node_for_each_row_and_column(text, saved, ties):
    expected = {(f"e{n + step}", f"p{n}") for n in (1, 2, 3) for step in (0, 1)}
    assert set(ties(netrift.load(saved(text)))) == expected
    assert set(ties(netrift.load(pandas.read_csv(saved(text), index_col=0)))) == expected


def test_a_two_mode_matrix_without_labels_must_be_called_one(saved, ties):
    array = np.array([[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]])
    text = "".join(" ".join(map(str, row)) + "\n" for row in array)
    for matrix in (array, saved(text), pandas.DataFrame(array)):
        with pytest.raises(NetriftError, match="--format two-mode"):
            as_command(netrift.load)(matrix)
        found = ties(netrift.load(matrix, format="two-mode"))
        assert set(found) == {("L0", "R0"), ("L0", "R3"), ("L1", "R1"), ("L2", "R2")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,1\n", "same labels.*'d'"),
        (",V1,V2,V3\na 1,0,1,0\nb 1,1,0,1\nc 1,0,1,0\n", "same labels"),
        (",x1,x2,x3,All\na,1,0,1,2\nb,0,1,0,1\n", "'All' holds totals"),
    ],
)
def test_a_faulty_matrix_is_not_taken_for_a_two_mode_one(text, message, saved):
    with pytest.raises(NetriftError, match=message):
        netrift.load(saved(text))


@pytest.mark.parametrize("diagonal", [1.0, np.nan, np.inf])
def test_a_correlation_matrix_counts_each_edge_once(diagonal, tmp_path, ties):
    matrix = np.corrcoef(np.random.default_rng(0).normal(size=(12, 30)))
    assert (matrix != matrix.T).any()  # By rounding.
    np.fill_diagonal(matrix, diagonal)
    np.savetxt(tmp_path / "r.csv", matrix, delimiter=",")
    expected = matrix[np.triu(matrix, 1) >= 0.2]
    for given in (matrix, pandas.DataFrame(matrix), tmp_path / "r.csv"):
        with pytest.raises(NetriftError, match="--negative drop") as caught:
            as_command(netrift.load)(given)
        assert "--unweighted" not in str(caught.value)
        graph = netrift.load(given, negative="drop", min_weight=0.2)
        assert sorted(ties(graph).values()) == pytest.approx(sorted(expected))
        assert not graph.origin.directed
