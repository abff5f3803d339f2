"""Layout, matching and colours."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import pdist
from support import graph_of, graphs, to_networkx

import netrift
from netrift.communities.detector import Detector
from netrift.communities.partition import Partition
from netrift.graph.components import cut_off
from netrift.report.charts.layout import MOST_NODES, lay_out
from netrift.report.charts.matching import match
from netrift.report.charts.placement import fill_missing, separate, stress_layout
from netrift.report.charts.scene import State, compose
from netrift.report.charts.theme import INK, PALETTE, QUIET
from netrift.report.pictures import damage_scene

NONE = np.empty(0, np.int64)


@pytest.mark.parametrize("side", [8, 30])  # Every pair, then sampled springs.
def test_a_grid_is_drawn_as_a_grid(side):
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    ends = np.array(grid.edges)
    points = stress_layout(ends, np.ones(len(ends)), np.full(side**2, 0.1))
    truth = np.indices((side, side)).reshape(2, -1).T
    assert np.corrcoef(pdist(points), pdist(truth))[0, 1] > 0.98


@given(graphs())
def test_no_two_nodes_are_drawn_on_each_other(graph):
    layout = lay_out(graph, Detector().detect(graph, 0), NONE)
    assert layout.places.min() == 0 and layout.places.max() == pytest.approx(1)
    assert pdist(layout.places).min() > 0.9 * layout.dot


def test_coinciding_discs_are_parted():
    assert pdist(separate(np.zeros((20, 2)), np.ones(20))).min() > 1.9


def test_coordinates_are_kept_up_to_scale(karate):
    coordinates = np.random.default_rng(0).normal(size=(34, 2)) * [5, 2] + 40
    graph = replace(karate, coordinates=coordinates)
    places = lay_out(graph, Detector().detect(graph, 0), NONE).places
    np.testing.assert_allclose(
        places * np.ptp(coordinates, axis=0).max(), coordinates - coordinates.min(0)
    )


def test_missing_coordinates_come_from_neighbours():
    known = np.array([[0, 0], [np.nan, np.nan], [2, 4], [np.nan, np.nan]])
    points = fill_missing(known, np.array([[0, 1], [1, 2]]))
    assert points[1].tolist() == [1, 2]
    assert points[3, 1] < 0


def test_the_larger_part_of_a_split_keeps_the_name_and_so_does_that_of_a_merger():
    reference = Partition(np.uint32([0, 0, 0, 0, 0, 1, 2, 2, 3]), 4, 0.0)
    found = Partition(np.uint32([0, 0, 1, 1, 1, 2, 2, 2, 3]), 3, 0.0)
    assert match(reference, found).tolist() == [-1, 0, 2]


def test_colours_follow_communities_across_panels(damage):
    before, _, after = damage_scene(damage).panels
    assert [(d["x"], d["y"]) for d in before.dots] == [(d["x"], d["y"]) for d in after.dots]
    colours = [np.array([dot["colour"] for dot in panel.dots]) for panel in (before, after)]
    reference, found = damage.reference, after.state.partition
    assert len(set(zip(reference.labels, colours[0], strict=True))) == len(set(colours[0])) == 4
    for community in range(reference.count):
        members = reference.members(community)
        heir = Counter(found.labels[members].tolist()).most_common(1)[0][0]
        if (
            Counter(reference.labels[found.members(heir)].tolist()).most_common(1)[0][0]
            == community
        ):
            assert set(colours[1][found.members(heir)]) == set(colours[0][members])
    assert {d["node"] for d in after.dots if d["mark"] == "removed"} == {"0", "32", "33"}
    assert after.lines.sum() == nx.karate_club_graph().subgraph(range(1, 32)).number_of_edges()


@given(graphs(least=4))
def test_hollow_dots_are_the_nodes_cut_off(graph):
    removed, detector = np.uint32([0, 1]), Detector()
    state = State("", "", detector.detect(graph, 0, removed), removed)
    dots = compose(graph, detector.detect(graph, 0), [state], NONE).panels[0].dots
    hollow = {node for node, dot in enumerate(dots) if dot["mark"] == "cut off"}
    assert len(hollow) == cut_off(graph, removed)
    network = to_networkx(graph)
    for component in nx.connected_components(network):
        rest = network.subgraph(component - hollow - {0, 1})
        assert nx.number_connected_components(rest) <= 1


def test_discs_show_members_in_proportion_and_every_lost_node():
    sizes = [6000, 3000, *[3] * 300]
    assert sum(sizes) > MOST_NODES
    labels = np.repeat(np.arange(len(sizes)), sizes)
    graph = graph_of(len(labels), [(n, n + 1) for n in np.flatnonzero(np.diff(labels) == 0)])
    reference = Partition(labels.astype(np.uint32), len(sizes), 0.0)
    removed = np.uint32([8999, len(labels) - 1])
    split = labels + (np.arange(len(labels)) >= 4500)
    split[removed] = len(sizes) + 1
    state = State("", "", Partition(split.astype(np.uint32), len(sizes) + 1, 0.0), removed)
    scene = compose(graph, reference, [state], labels[removed])
    dots = scene.panels[0].dots
    first = Counter(dot["colour"] for dot in dots if int(dot["node"]) < 6000)
    assert len(first) == 2
    assert first[scene.colours[0]] / first.total() == pytest.approx(0.75, abs=0.01)
    assert [int(dot["node"]) for dot in dots if dot["mark"] == "removed"] == removed.tolist()
    assert "150 of the 302 communities" in scene.layout.caption


def test_linked_communities_differ_in_colour_when_colours_run_out():
    result = netrift.score(nx.ring_of_cliques(14, 8), [1], runs=3)
    scene, labels = damage_scene(result), result.reference.labels
    assert len(scene.colours) == 14 > len(PALETTE)
    for one, other in labels[scene.layout.linked].tolist():
        assert (scene.colours[one] == scene.colours[other]) == (one == other)


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]


def cielab(colour, vision):
    rgb = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(RGB_TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_colours_stay_apart_for_colour_blind_readers(vision):
    for one, other in combinations((*PALETTE, QUIET, INK), 2):
        assert np.linalg.norm(cielab(one, vision) - cielab(other, vision)) > 10, (one, other)
