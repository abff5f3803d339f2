import math
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import graph_of, weighted_edges

NODES = st.integers(0, 6)
EDGES = st.lists(st.tuples(NODES, NODES, st.sampled_from([0, 0.1, 0.3, 1, 7e5])), max_size=60)


def build(edges):
    return graph_of(7, [edge[:2] for edge in edges], [edge[2] for edge in edges])


@given(EDGES)
def test_loops_and_zeros_go_and_repeats_are_summed(edges):
    sums = defaultdict(list)
    for source, target, weight in edges:
        if source != target and weight:
            sums[min(source, target), max(source, target)].append(weight)
    graph = build(edges)
    found = {(source, target): weight for source, target, weight in weighted_edges(graph)}
    assert found == pytest.approx({ends: math.fsum(parts) for ends, parts in sums.items()})
    origin = graph.origin
    assert origin.self_loops == sum(source == target for source, target, _ in edges)
    assert origin.repeated_edges == sum(len(parts) - 1 for parts in sums.values())
    assert origin.zero_weights == sum(u != v and not weight for u, v, weight in edges)


@given(EDGES, st.randoms())
def test_the_order_and_direction_of_rows_change_no_bit(edges, generator):
    turned = [(target, source, weight) for source, target, weight in edges]
    generator.shuffle(turned)
    assert build(turned).digest == build(edges).digest


def test_extreme_weights_stay_finite_and_positive():
    graph = build([(0, 1, 1e308), (1, 0, 1e308), (1, 2, 5e-324)])
    assert graph.edge_count == 2
    assert all(0 < strength < math.inf for strength in graph.strengths[:3])
