import networkx as nx
import pytest

import netrift

AWKWARD = [
    "</script><script>document.title='changed'</script>",
    "<img src=x onerror=\"document.title='changed'\">",
    "東京",
    "Αθήνα & القاهرة",
    "{{ 7 * 7 }} $x$ <!--",
    "bell\x07\u202eflip",
    "__proto__",
    "it's",
]


@pytest.fixture(scope="session")
def awkward():
    return AWKWARD


@pytest.fixture(scope="session")
def awkward_graph():
    """Karate, with awkward labels on its eight best-connected members."""
    graph = nx.Graph(nx.karate_club_graph().edges)
    hubs = sorted(graph, key=graph.degree, reverse=True)
    return nx.relabel_nodes(graph, dict(zip(hubs, AWKWARD, strict=False)))


@pytest.fixture(scope="session")
def damage():
    return netrift.score("karate", remove=[0, 32, 33], runs=30)
