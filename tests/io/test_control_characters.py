"""Whatever netrift writes for a label names that node when it is read back."""

import networkx as nx
import pytest

import netrift
from netrift import NetriftError
from netrift.io.nodes import read_communities, read_nodes
from netrift.io.spelling import EXACT_LABEL
from netrift.runtime.text import printable

# Many differ only in what a reader might trim, spell out or take for a line's end.
LABELS = [
    *("a", "a\n", "\ta", "'\ta", "a\rb", "a\nb", "a\r\nb", "bell\x07", "bell\\x07", "nul\0"),
    *("\x1b[31mred", "\x1f", "next\x85", "\u202eflip", "half\ud800", "e\u0301", "=\x01", "\ufeffx"),
]
NETWORK = nx.relabel_nodes(nx.barbell_graph(len(LABELS) // 2, 0), dict(enumerate(LABELS)))
SUFFIXES = ["csv", "parquet", "json", "graphml", "gexf"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_written_communities_read_back(suffix, tmp_path):
    graph, path = netrift.load(NETWORK), tmp_path / f"out.{suffix}"
    result = netrift.detect(graph, output=path)
    assert read_communities(graph, path) == list(map(str, result.membership.values()))
    if suffix in ("graphml", "gexf"):
        assert netrift.load(path).digest == graph.digest


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_written_nodes_read_back(suffix, half, tmp_path):
    graph, path = netrift.load(NETWORK), tmp_path / f"out.{suffix}"
    netrift.score(graph, remove=LABELS[half::2], runs=3, output=path)
    assert set(graph.labels.take(read_nodes(graph, path, "--remove-file"))) == {*LABELS[half::2]}


def test_a_label_copied_from_the_terminal_names_its_node(saved):
    labels = ["\x1b[31mred", "tab\there", "\u202eflip"]
    graph, shown = netrift.load(nx.path_graph(["a", *labels])), list(map(printable, labels))
    for nodes in (shown, saved("\n".join(shown))):
        assert set(graph.labels.take(read_nodes(graph, nodes, "--protected"))) == set(labels)
    table = saved("a,1\n" + "".join(f"{label},1\n" for label in shown))
    assert read_communities(graph, table) == ["1"] * 4


def test_a_spelling_that_fits_two_nodes_names_neither():
    graph = netrift.load([("\x01\\x02", "\\x01\x02")])
    with pytest.raises(NetriftError, match="unknown node"):
        read_nodes(graph, ["\\x01\\x02"], "--remove")


@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_the_exact_label_is_added_only_where_xml_needs_it(suffix, read, tmp_path):
    path = tmp_path / f"out.{suffix}"
    netrift.detect([("a", "bell\x07")], output=path)
    assert read(path).nodes["bell\\x07"][EXACT_LABEL] == '"bell\\u0007"'
    netrift.detect([("a", "b")], output=path)
    assert EXACT_LABEL not in read(path).nodes["a"]
