"""`--communities` that labels only some nodes."""

import math

import networkx as nx
import numpy as np
import pytest

import netrift
from netrift import NetriftError
from netrift.cli.main import run
from netrift.communities.naming import community_caption, find_community
from netrift.communities.reference import given_reference
from netrift.io.nodes import read_communities
from netrift.properties.catalog import COMMUNITY_PROPERTIES, NODE_PROPERTIES
from netrift.report.charts import layout
from netrift.report.charts.theme import INK, QUIET
from netrift.report.pictures import damage_scene

CAVES = nx.connected_caveman_graph(4, 6)
# The first cave has no labels, and nor has one member of the second.
LABELS = {node: "abcd"[node // 6] for node in range(7, 24)}
LABELLED = CAVES.subgraph(LABELS)
GRAPH = netrift.load(CAVES)
REFERENCE = given_reference(GRAPH, read_communities(GRAPH, LABELS), 1.0)


@pytest.fixture(scope="module")
def damage():
    return netrift.score(CAVES, remove=[0, 12], communities=LABELS, resolution=1, runs=5, jobs=1)


def test_the_reference_is_described_by_its_labelled_nodes():
    groups = [{node for node in LABELS if LABELS[node] == name} for name in "bcd"]
    modularity = pytest.approx(nx.community.modularity(LABELLED, groups))
    assert REFERENCE.to_dict() == {"communities": 3, "modularity": modularity, "unlabelled": 7}
    assert REFERENCE.names[REFERENCE.unlabelled] is None
    assert np.flatnonzero(REFERENCE.labelled).tolist() == list(LABELS)


def test_a_full_reference_has_nobody_unlabelled():
    full = given_reference(GRAPH, [node // 6 for node in CAVES], 1.0)
    assert (full.unlabelled, full.labelled.all(), full.community_count) == (None, True, 4)


def test_the_unlabelled_cannot_be_named():
    assert community_caption(GRAPH, REFERENCE, REFERENCE.unlabelled) == "no label"
    assert REFERENCE.names[find_community(REFERENCE, "c")] == "c"
    for name in ("None", "no label"):
        with pytest.raises(NetriftError, match=r"yours are 'b', 'c', 'd'$"):
            find_community(REFERENCE, name)


@pytest.mark.parametrize("by", [name for name, it in NODE_PROPERTIES.items() if it.communal])
def test_properties_are_those_of_the_labelled_part(by):
    options = {"by": by, "communities": LABELS} | ({"resolution": 1} if "vitality" in by else {})
    found, expected = netrift.rank(CAVES, **options), netrift.rank(LABELLED, **options).values
    assert {node: found.values[node] for node in LABELS} == pytest.approx(expected)
    assert found.nodes[-7:] == list(range(7))
    assert all(math.isnan(found.values[node]) for node in range(7))
    assert "7 nodes with no label" in found.notes[0]


def chosen(k, **options):
    return netrift.attack(CAVES, k=k, resolution=1, runs=3, jobs=1, **options).nodes


def test_network_greedy_takes_the_unlabelled_last():
    options = {"method": "network-greedy", "by": "internal-degree", "adaptive": True}
    assert set(chosen(19, communities=LABELS, **options)[:17]) == set(LABELS)


@pytest.mark.parametrize("community_by", COMMUNITY_PROPERTIES)
def test_community_greedy_leaves_a_group_without_labels_alone(community_by):
    options = {"method": "community-greedy", "community_by": community_by, "by": "degree"}
    labels = LABELS | {6: "b"}
    assert min(chosen(8, communities=labels, **options)) >= 6


def test_the_unlabelled_are_grey_in_every_panel(damage):
    scene = damage_scene(damage)
    assert REFERENCE.unlabelled not in scene.colours
    assert scene.panels[0].state.subtitle.startswith("3 communities")
    for panel in scene.panels:
        for dot in panel.dots:
            if dot["colour"] != INK:
                assert (dot["colour"] == QUIET) == (dot["community"] == "no label")


def test_the_unlabelled_get_no_disc(damage, monkeypatch):
    monkeypatch.setattr(layout, "MOST_NODES", 10)
    drawn = damage_scene(damage).layout
    assert {REFERENCE.names[community] for community in drawn.discs} == set("bcd")
    assert "7 nodes with no label" in drawn.caption


def test_the_unlabelled_are_drawn_among_their_neighbours():
    graph = netrift.load(nx.connected_caveman_graph(12, 20))
    names = [None if node % 20 == 5 else node // 20 for node in range(240)]
    places = layout.lay_out(graph, given_reference(graph, names, 1.0), np.array([], int)).places
    centres = places.reshape(12, 20, 2).mean(axis=1)
    distances = np.linalg.norm(places[5::20, None] - centres, axis=2)
    assert distances.argmin(axis=1).tolist() == list(range(12))


@pytest.mark.parametrize("suffix", ["graphml", "gexf", "csv", "parquet"])
def test_files_leave_the_community_empty(suffix, tmp_path):
    path, removed = tmp_path / f"out.{suffix}", [0, 12, 18]
    netrift.score(CAVES, remove=removed, communities=LABELS, resolution=1, runs=3, output=path)
    listed = CAVES if suffix in ("graphml", "gexf") else removed
    expected = [LABELS.get(node) if node in listed else None for node in CAVES]
    assert read_communities(GRAPH, path) == expected


def test_the_command_and_its_report(tmp_path, capsys):
    edges, groups, page = (tmp_path / name for name in ("edges.txt", "groups.csv", "page.html"))
    nx.write_edgelist(CAVES, edges, data=False)
    groups.write_text("".join(f"{node},{name}\n" for node, name in LABELS.items()))
    arguments = ["score", edges, "--remove", 0, "--communities", groups, "--report", page]
    assert run(list(map(str, [*arguments, "--runs", 5, "--jobs", 1]))) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "3 communities (given)" in printed
    assert "among the 17 labelled nodes" in printed
    assert "no label" in page.read_text()
