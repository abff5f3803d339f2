from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from partitions import REMOVED, partition_of, scorer_of
from support import data_file, graph_of, graphs, open_study, to_igraph, to_networkx

import netrift
from netrift.communities.detector import Detector
from netrift.damage.fates import FATES, community_fates
from netrift.damage.objectives import COHESION, OBJECTIVES
from netrift.damage.put_back import _modularity_rise, _rejoining_links, put_back
from netrift.graph.components import cut_off


@st.composite
def removals(draw):
    graph = draw(graphs(least=3, most=20))
    nodes = draw(
        st.sets(st.integers(0, graph.node_count - 1), min_size=1, max_size=graph.node_count - 1)
    )
    return graph, np.array(sorted(nodes), np.uint32)


def naive_fate(members, found):
    overlaps, sizes = Counter(found[node] for node in members), Counter(found)
    del overlaps[REMOVED]
    if not overlaps:
        return "dissolved"
    heir = max(overlaps, key=lambda community: (overlaps[community], -sizes[community]))
    split, merged = (3 * overlaps[heir] < 2 * size for size in (overlaps.total(), sizes[heir]))
    return "dissolved" if split and merged else "split" if split else "merged" if merged else "held"


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(REMOVED, 3)), min_size=1, max_size=25))
def test_fates_follow_their_definition(pairs):
    names, found = zip(*pairs, strict=True)
    reference = partition_of(names)
    fates = [FATES[fate] for fate in community_fates(scorer_of(names), [partition_of(found)])[0]]
    assert fates == [naive_fate(reference.members(c), found) for c in range(reference.count)]


@given(removals())
def test_cut_off_counts_survivors_outside_their_component_s_largest_piece(removal):
    graph, nodes = removal
    peer, expected = to_networkx(graph), 0
    for component in nx.connected_components(peer):
        survivors = component - set(nodes.tolist())
        pieces = nx.connected_components(peer.subgraph(survivors))
        expected += len(survivors) - max(map(len, pieces), default=0)
    assert cut_off(graph, nodes) == expected


@given(removals(), st.sampled_from([0.5, 1.0, 3.0]))
def test_the_estimated_rise_is_that_of_joining_the_best_community(removal, resolution):
    graph, nodes = removal
    found = Detector(resolution=resolution).detect(graph, 0, nodes)
    for node, rise in zip(nodes, _modularity_rise(graph, nodes, found, resolution), strict=True):
        others, peer, qualities = nodes[nodes != node], to_igraph(graph), []
        peer.delete_vertices(others)
        for community in range(found.count + 1):
            labels = found.labels.copy()
            labels[node] = community
            qualities.append(peer.modularity(np.delete(labels, others), "weight", resolution))
        assert rise == pytest.approx(np.nan_to_num(max(qualities)) - found.modularity, abs=1e-9)


@pytest.mark.parametrize(
    ("found", "links"),
    [
        ([REMOVED, 0, 0, 1, 2, 2, 2, 2], 4),  # Its link to node 3, apart from the larger part.
        ([REMOVED, 0, 1, 2, 3, 3, 3, 3], 3 + 2),  # All but its strongest link.
        ([REMOVED, 0, 0, 0, 1, 1, 1, 1], 0),  # Nothing came apart.
        ([REMOVED, 0, 0, 0, 0, 0, 0, 0], 3 + 2 + 4),  # Merged: every link inside counts.
    ],
)
def test_rejoining_links_lead_to_other_parts_of_the_node_s_own_community(found, links):
    graph = graph_of(8, [(0, 1), (0, 2), (0, 3), (0, 4)], [3, 2, 4, 10])
    reference = partition_of([0, 0, 0, 0, 1, 1, 1, 1])
    merged = np.array([len(set(found)) == 2])  # One community, and the removed node.
    estimate = _rejoining_links(graph, np.uint32([0]), reference, partition_of(found), merged)
    assert estimate * graph.weight_scale == pytest.approx([links])


def test_an_estimate_credits_the_nodes_whose_loss_makes_a_community_merge(karate):
    nodes = np.array([4, 16, 31, 32, 33], np.uint32)
    with open_study(karate, runs=20) as study:
        assessor = study.assessor
        estimate = put_back(
            assessor, nodes, assessor.trials(nodes), OBJECTIVES["ari"], estimate=True
        )
    assert estimate.means.min() > 0


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_measured_put_back_is_the_difference_between_two_scores(karate, objective):
    goal = OBJECTIVES[objective]
    both, one = (netrift.score(karate, s, objective=objective, runs=30) for s in ([0, 33], [33]))
    row = next(row for row in both.node_table if row["node"] == "0")
    assert not row["estimated"]
    assert row["put_back"] == pytest.approx(
        goal.sign * (both.scores[goal.key].mean - one.scores[goal.key].mean), abs=1e-9
    )


def test_estimates_for_a_large_set_share_out_the_damage_beyond_noise():
    graph = netrift.load(data_file("networks/power.gml"))
    nodes, ari = (
        np.argsort(graph.degrees, kind="stable")[-200:].astype(np.uint32),
        OBJECTIVES["ari"],
    )
    with open_study(graph, runs=5) as study:
        trials = study.assessor.trials(nodes)
        effects = put_back(study.assessor, nodes, trials, ari)
        excess = (study.assessor.no_removal.scores - trials.scores)[:, ari.column].mean()
    assert effects.intervals is None
    assert effects.means.min() >= 0
    assert effects.means.sum() == pytest.approx(excess, rel=0.01)


def test_an_estimate_for_one_community_credits_no_cut_in_another():
    stars = nx.disjoint_union_all([nx.star_graph(5)] * 2)
    centres = np.array([0, 6], np.uint32)
    with open_study(stars, runs=3) as study:
        assessor = replace(study, community=0).assessor
        estimate = put_back(assessor, centres, assessor.trials(centres), COHESION, estimate=True)
    assert estimate.means.tolist() == [1, 0]
