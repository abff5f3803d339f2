from hypothesis import given
from support import graph_of, graphs, to_igraph

import netrift


@given(graphs())
def test_the_counts_are_igraph_s(graph):
    result, peer = netrift.info(graph), to_igraph(graph)
    sizes = peer.connected_components().sizes()
    assert (result.components, result.largest_component) == (len(sizes), max(sizes))
    assert (result.isolated, result.highest_degree) == (peer.degree().count(0), peer.maxdegree())


def test_what_was_left_out_is_counted():
    graph = graph_of(4, [(0, 1), (1, 0), (2, 2), (2, 3), (1, 2)], [1, 2, 1, 0, 1])
    printed = netrift.info(graph).to_dict()
    assert (printed["graph"]["nodes"], printed["graph"]["edges"]) == (4, 2)
    for fate in ("self_loops", "repeated_edges", "zero_weights"):
        assert printed["reading"][fate] == 1


def test_the_hash_follows_edges_and_weights_but_not_their_order():
    def hash_of(*arguments):
        return netrift.info(graph_of(3, *arguments)).to_dict()["graph"]["hash"]

    path = [(0, 1), (1, 2)]
    assert hash_of(path, [1, 2]) == hash_of([(2, 1), (1, 0)], [2, 1])
    assert len({hash_of(path), hash_of(path, [1, 2]), hash_of([(0, 1), (0, 2)])}) == 3
