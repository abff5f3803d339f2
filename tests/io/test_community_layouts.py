"""`--communities` as groups, as JSON and as a node attribute."""

import gzip

import networkx as nx
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import data_file

import netrift
from netrift import NetriftError
from netrift.communities.partition import number_communities
from netrift.io.nodes import read_communities

TRIANGLES = netrift.load([(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6)])


def partition(graph, communities):
    return number_communities(read_communities(graph, communities))[0].tolist()


@pytest.mark.parametrize(
    "content",
    [
        "1\t2\t3\n4\t5\t6\n",
        "# Found by MCL in 2 steps\n6 5 4 \r\n\r\n1 2 3",
        "Groups of 3 members each\n1,2,3,\n4,5,6,\n",
        "first;second;third\n1;2;3\n4;5;6\n",
        "circle0\t1\t2\t3\ncircle1\t4\t5\t6\n",
        "1: 1 2 3\n2: 4 5 6\n",
        "a 1\na 2\na 3\nb 4\nb 5\nb 6\n",
        gzip.compress(b"1\t2\t3\n4\t5\t6\n"),
        '{"communities": [[1, 2, 3], [4, 5, 6]], "algorithm": "truth"}',
        '{"communities": [["1", "2", "3"], ["4", "5", "6"]], "params": {}, "overlap": false}',
        '{"communities": {"x": [1, 2, 3], "y": [4, 5, 6]}}',
        "[[1, 2, 3], [], [4.0, 5, 6]]",
        '{"1": [1, 2, 3], "2": [4, 5, 6]}',
        '{"communities": [1, 2, 3], "others": [4, 5, 6]}',
        '{"1": [1], "2": [1], "3": [1], "4": [2], "5": [2], "6": [2]}',
        '{"1": 1, "2": 1, "3": 1, "4": 2, "5": 2, "6": 2}',
        '[{"id": 1, "members": [1, 2, 3]}, {"id": 2, "members": [4, 5, 6]}]',
        pandas.DataFrame({"node": range(1, 7), "group": [*"aaabbb"]}).to_json(orient="records"),
    ],
)
def test_layouts(content, saved):
    assert partition(TRIANGLES, saved(content)) == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5\n",
        "x: 1 2 3\ny: 4 5\n",
        "1 1\n2 1\n3 1\n4 2\n5 2\n",
        "Our groups so far\nwho,side\n1,a\n2,a\n3,a\n4,b\n5,b\n",
        "node,group\n1,a\n2,a\n3,a\n4,b\n5,b\n6,\n",
        "[[1, 2, 3], [4, 5]]",
        '{"1": 0, "2": 0, "3": 0, "4": 1, "5": 1, "6": null}',
    ],
)
def test_layouts_that_leave_a_node_out(text, saved):
    names = read_communities(TRIANGLES, saved(text))
    assert names[5] is None
    assert number_communities(names)[0].tolist() == [0, 0, 0, 1, 1, 2]


def test_groups_are_numbered_from_zero_unless_they_have_names(saved):
    assert read_communities(TRIANGLES, saved("4 5 6\n1 2 3\n")) == [1, 1, 1, 0, 0, 0]
    assert read_communities(TRIANGLES, saved("a: 4 5 6\nb: 1 2 3\n")) == [*"bbbaaa"]


def test_members_may_hold_spaces_and_commas(saved):
    graph = netrift.load([("#tag", "Ann Lee"), ("Ann Lee", "Bo, Jr"), ("Bo, Jr", "Cy")])
    assert partition(graph, saved("#tag\tAnn Lee\tBo, Jr\nCy\n")) == [0, 0, 0, 1]


@given(st.lists(st.integers(1, 6), min_size=6, max_size=6), st.sampled_from(" \t,"))
def test_the_graph_tells_rows_from_small_groups(tmp_path_factory, names, delimiter):
    """Communities are named as nodes are, so that no line alone shows the layout."""
    path = tmp_path_factory.mktemp("layout") / "groups.txt"
    table = list(enumerate(names, 1))
    groups = [[node for node, name in table if name == each] for each in set(names)]
    for lines in (table, groups) if len(groups) < 6 else (table,):
        path.write_text("".join(delimiter.join(map(str, line)) + "\n" for line in lines))
        assert partition(TRIANGLES, path) == number_communities(names)[0].tolist()


@pytest.mark.parametrize(
    "text",
    [
        "1\t1 \n2\t1 \n3\t1 2 \n4\t1 2 \n5\t2 \n6\t2 \n",
        "1 1\n2 1\n3 1 2\n4 1 2\n5 2\n6 2\n",
        "node,group\n1,a\n2,a\n3,a;b\n4,a;b\n5,b\n6,b\n",
        '"node","group"\n1,[1]\n2,[1]\n3,"[1, 2]"\n4,"[1, 2]"\n5,[2]\n6,[2]\n',
        "1 2 3 4\n3 4 5 6\n",
        "4 1 2 3\n3 4 5 6\n",
        "[[1, 2, 3, 4], [3, 4, 5, 6]]",
        '{"1": [1], "2": [1], "3": [1, 2], "4": [1, 2], "5": [2], "6": [2]}',
    ],
)
def test_overlapping_communities_are_refused(text, saved):
    with pytest.raises(NetriftError, match=r"more than one .* 2 nodes \('[34]', '[34]'\)"):
        read_communities(TRIANGLES, saved(text))


def test_a_name_of_several_words_is_one_community(saved):
    names = ["North", "North", "North East", "North East", "East", "Team 1 2"]
    text = "".join(f"{node}\t{name}\n" for node, name in enumerate(names, 1))
    assert read_communities(TRIANGLES, saved(text)) == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 a\n", r"only 1 node \('1'\) has a community"),
        ('{"1": null, "2": null}', "no node has a community"),
        ("n1,a\nn2,b\nn3,c\nn4,d\n5,e\n6,e\n", "unknown nodes 'n1', 'n2', 'n3', 'n4'"),
        ("01,a\n02,a\n03,a\n04,b\n5,b\n6,b\n", "unknown nodes '01', '02', '03', '04'"),
        ("a b c\nd e f\n4 5 6\n", "not 3 fields|unknown node"),
        ("1 1 1 2 2 2\n", "6 entries name only 2 nodes"),
        ("1 2 3\n4 5 6 7\n", "unknown node '7'"),
        ("1\n2\n3\n4\n5\n6\n", "each line holds one value"),
        ("1\n1\n1\n2\n2\n2\n", "each line holds one value"),
        ("1 1 5\n2 1 5\n3 1 5\n4 2 5\n5 2 5\n6 2 5\n", "not 3 fields"),
        ("[[1, 2, 3], [4, 5", "JSON is truncated"),
        ('{"a": [1, 2, 3], "a": [4, 5, 6]}', "'a' is given twice"),
        ("[1, 1, 1, 2, 2, 2]", "expected lists of members"),
        ('{"membership": [1, 1, 1, 2, 2, 2]}', "6 entries name only 2 nodes"),
        ('{"node": {"1": 6, "2": 5}, "partition": {"1": 0, "2": 1}}', "expected lists"),
    ],
)
def test_faults_are_named(text, message, saved):
    with pytest.raises(NetriftError, match=message):
        read_communities(TRIANGLES, saved(text))


def test_an_attribute_gives_the_communities_unless_a_file_has_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club = nx.karate_club_graph()
    graph, clubs = netrift.load(club), [name for _, name in club.nodes(data="club")]
    (tmp_path / "Club").mkdir()
    assert read_communities(graph, "Club") == clubs
    (tmp_path / "Club").rmdir()
    assert read_communities(graph, "club") == clubs
    (tmp_path / "club").write_text("".join(f"{node} all\n" for node in club))
    assert set(read_communities(graph, "club")) == {"all"}


def test_the_football_conferences():
    graph = netrift.load(data_file("networks/football.gml"))
    assert len(set(read_communities(graph, "value"))) == 12


@pytest.mark.parametrize("nothing", [None, "", " ", float("nan"), pandas.NA])
def test_a_node_without_the_attribute_has_no_label_but_zero_is_a_community(nothing):
    network = nx.path_graph(3)
    nx.set_node_attributes(network, {0: 0, 1: nothing, 2: 1}, "side")
    assert read_communities(netrift.load(network), "side") == [0, None, 1]


def test_neither_file_nor_attribute_lists_the_attributes():
    with pytest.raises(NetriftError, match=r"no file or node attribute .*'clb'.*are 'club'"):
        read_communities(netrift.load(nx.karate_club_graph()), "clb")
    with pytest.raises(NetriftError, match="no attributes"):
        read_communities(TRIANGLES, "groups.csv")
