import csv

import numpy as np
import pytest
from support import DATA, data_file

import netrift
from netrift.io.nodes import read_communities


def listed_networks():
    if not (DATA / "MANIFEST.tsv").exists():
        return []
    rows = csv.DictReader((DATA / "MANIFEST.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["path"]) for row in rows if row["nodes"]]


@pytest.mark.parametrize("listed", listed_networks())
def test_a_public_network_loads_to_its_listed_counts(listed):
    graph = netrift.load(data_file(listed["path"]))
    assert (graph.node_count, graph.edge_count) == (int(listed["nodes"]), int(listed["edges"]))
    assert (graph.degrees == 0).sum() == int(listed["isolated"])
    assert graph.weighted == listed["weighted"].startswith("yes")


def test_one_network_in_five_formats_has_the_same_strengths():
    files = ("gexf/Les Miserables.gexf", "json/miserables.json", "konect/out.moreno_lesmis")
    paths = [f"formats/{name}" for name in (*files, "metis/lesmis.graph")]
    graphs = [netrift.load(data_file(path)) for path in ("networks/lesmiserables.gml", *paths)]
    strengths = [np.sort(graph.strengths * graph.weight_scale) for graph in graphs]
    np.testing.assert_allclose(strengths[1:], [strengths[0]] * 4)


def test_airports_keep_their_names_and_places():
    graph = netrift.load(data_file("networks/openflights_world.graphml.gz"))
    node = graph.labels.find("ANC")
    assert "Anchorage" in graph.captions([node])[0]
    assert graph.coordinates[node] == pytest.approx([-150, 61.2], abs=0.1)


@pytest.mark.parametrize(
    ("network", "table", "count"),
    [
        ("karate.gml", "karate-factions.csv", 2),
        ("email-Eu-core.txt", "email-Eu-core-department-labels.txt", 42),
    ],
)
def test_published_communities(network, table, count):
    graph = netrift.load(data_file(f"networks/{network}"))
    assert len(set(read_communities(graph, data_file(f"networks/{table}")))) == count
