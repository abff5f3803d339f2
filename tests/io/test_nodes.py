import pandas
import polars
import pytest

import netrift
from netrift import NetriftError
from netrift.io.nodes import read_communities, read_nodes

GRAPH = netrift.load([("007", "7"), ("7", "#tag"), ("#tag", "Lee, Ann"), ("Lee, Ann", "Zoë Ray")])
ROWS = '007,a\n7,a\n#tag,b\n"Lee, Ann",b\nZoë Ray,NA\n'
GROUPS = ["a", "a", "b", "b", "NA"]
MEMBERSHIP = dict(zip(GRAPH.labels.take(), GROUPS, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "007\nLee, Ann\n#tag\n",
        '# keep these\r\n 007 \r\n\r\n"Lee, Ann"\r\n#tag\r\n007',
        "Node\n007\nLee, Ann\n#tag\n".encode("utf-16"),
        '007;\n"Lee, Ann";\n#tag;\n',
        'Our choice\n\nrank,node\n1,007\n2,"Lee, Ann"\n3,#tag\n',
        '{"nodes": ["007", "Lee, Ann", "#tag"]}',
    ],
)
def test_node_lists(text, saved):
    nodes = read_nodes(GRAPH, saved(text), "--protected")
    assert GRAPH.labels.take(nodes) == ["007", "#tag", "Lee, Ann"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Zoe Ray\n7\n", "unknown node 'Zoe Ray' .did you mean 'Zoë Ray'"),
        ("7\n07\n#tga\n", "unknown nodes '07', '#tga'"),
        ("7,007\n", "unknown node '7,007'"),
        ("7\nnode\n", "unknown node 'node'"),
    ],
)
def test_unknown_nodes_are_named(text, message, saved):
    with pytest.raises(NetriftError, match=f"--candidates .*{message}"):
        read_nodes(GRAPH, saved(text), "--candidates")


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "person,side\n" + ROWS + "7,a\n",
        ("Sides\n\nNode;Community;\n" + ROWS.replace(",", ";").replace("; ", ", ")).encode(
            "utf-16"
        ),
        "cluster\tnode\n" + "".join(f"{group}\t{node}\n" for node, group in MEMBERSHIP.items()),
        "Id,Label,modularity_class,degree\n"
        + "".join(f'n{n},"{node}",{MEMBERSHIP[node]},1\n' for n, node in enumerate(MEMBERSHIP)),
        "degree,size,node,group\n" + "".join(f"x,y,{row}\n" for row in ROWS.splitlines()),
    ],
)
def test_community_tables(text, saved):
    assert read_communities(GRAPH, saved(text)) == GROUPS


def test_communities_from_objects_and_parquet(tmp_path):
    assert read_communities(GRAPH, MEMBERSHIP) == GROUPS
    assert read_communities(GRAPH, pandas.Series(MEMBERSHIP)[::-1]) == GROUPS
    assert read_communities(GRAPH, [{"#tag", "Lee, Ann", "Zoë Ray"}, {7, "007"}]) == [1, 1, 0, 0, 0]
    path = tmp_path / "groups.parquet"
    polars.DataFrame({"node": list(MEMBERSHIP), "community": GROUPS}).write_parquet(path)
    assert read_communities(GRAPH, path) == GROUPS


@pytest.mark.parametrize(
    ("communities", "message"),
    [
        ("8,a\n" + ROWS, "unknown node '8'"),
        (ROWS + "7,b\n", r"more than one community .*\('7'\), the first in 'a' and 'b'"),
        (ROWS.replace('"', ""), "line 4: .*quote"),
        ([set(MEMBERSHIP), {"7"}], "more than one community"),
        ({"007": "a", "7": float("nan")}, "only 1 node"),
        ({}, "no node has a community"),
        (MEMBERSHIP | {"7": ["a", "b"]}, "one label"),
        ([0, 0, 1, 1, 1], "a list of sets"),
    ],
)
def test_faulty_communities_are_named(communities, message, saved):
    with pytest.raises(NetriftError, match=message):
        read_communities(GRAPH, saved(communities) if isinstance(communities, str) else communities)


def test_a_saved_pandas_series_gives_the_communities(saved):
    graph = netrift.load([(0, 1), (1, 2)])
    assert read_communities(graph, saved(",0\r\n0,1\r\n1,1\r\n2,0\r\n")) == ["1", "1", "0"]
