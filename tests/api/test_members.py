"""Who moves, who is cut off, and which communities carry the damage."""

import csv
from collections import Counter

import networkx as nx
import numpy as np
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from partitions import REMOVED, partition_of, scorer_of
from scipy import stats
from support import data_file, graph_of

import netrift
from netrift.cli.main import run
from netrift.damage.changes import more_common
from netrift.damage.moves import count_moves

BRANCH = {f"b{at}" for at in range(4)}


@pytest.fixture(scope="module")
def planted():
    """A ring of cliques. A small star hangs on the node "hinge" of the first."""
    graph = nx.relabel_nodes(nx.ring_of_cliques(4, 12), {5: "hinge"})
    nx.add_star(graph, sorted(BRANCH))
    graph.add_edges_from(("hinge", node) for node in BRANCH)
    return graph


@pytest.fixture(scope="module")
def broken(planted):
    return netrift.score(planted, ["hinge"], runs=40, cross_check=False)


def marked(result, field):
    return {row["node"] for row in result.members if row[field]}


def test_exactly_the_branch_that_hung_on_the_lost_node_is_marked(broken):
    assert marked(broken, "changed") == marked(broken, "cut_off") == BRANCH
    assert marked(broken, "removed") == {"hinge"}
    for row in broken.members:
        if row["node"] in BRANCH:
            assert (row["moved"], row["moved_no_removal"], row["group_after"]) == (1, 0, 4)
        elif row["removed"]:
            assert row["moved"] is row["group_after"] is None
        else:
            assert (row["moved"], row["group_after"]) == (0, row["community"])


def test_the_explanation_names_the_community_and_its_leavers(broken):
    first, *others = broken.community_table
    assert first["affected"] and first["excess_share"] == pytest.approx(1, abs=0.1)
    assert first["change"] is None  # Two thirds of it hold, so its fate alone would hide it.
    assert not any(row["affected"] for row in others)
    (move,) = broken.move_table
    assert (move["community"], move["count"], move["to"]) == (first["community"], 4, None)
    assert move["who"] == "b0, b1, b2, b3"


def test_a_community_that_crumbles_has_all_its_leavers_in_one_row():
    graph = nx.disjoint_union(nx.star_graph(9), nx.complete_graph(5))
    (move,) = netrift.score(graph, [0], runs=20, cross_check=False).move_table
    assert (move["count"], move["to_name"]) == (8, "8 new groups")


def test_a_move_s_share_of_runs_is_that_to_its_own_destination(karate):
    result = netrift.score(karate, [1, 24], runs=20, cross_check=False)
    row = next(row for row in result.move_table if row["who"] == "9")
    assert (
        row["to"] is None and row["moved_no_removal"] == 0 < result.members[9]["moved_no_removal"]
    )


def test_new_groups_beside_named_communities_have_names(planted):
    given = {node: f"c{at}" for node, at in netrift.detect(planted).membership.items()}
    result = netrift.score(planted, ["hinge"], communities=given, resolution=1, runs=3)
    assert {it["node"] for it in result.members if it["group_after"] == "new group 1"} == BRANCH


def test_a_community_that_is_swallowed_goes_to_the_one_that_takes_it():
    graph = nx.disjoint_union_all([nx.complete_graph(size) for size in (8, 8, 8, 6)])
    graph.add_edges_from([(24, 0), (24, 1), (24, 2), (0, 8), (8, 16)])
    result = netrift.score(graph, range(25, 30), runs=20, cross_check=False)
    assert marked(result, "changed") == {24}
    assert result.members[24]["group_after"] == result.members[0]["community"]
    assert [(row["who"], row["to"]) for row in result.move_table] == [("24", 0)]


def test_moves_add_up_to_the_nodes_displaced(karate):
    given = netrift.detect(karate).membership
    result = netrift.score(karate, [0, 33], communities=given, resolution=1, runs=50)
    for field, scores in (("moved", result.scores), ("moved_no_removal", result.no_removal)):
        total = sum(row[field] or 0 for row in result.members)
        assert total == pytest.approx(scores["displaced"].mean)
    assert sum(row["cut_off"] for row in result.members) == result.cut_off
    assert 4 in {row["group_after"] for row in result.members}
    assert "members" not in result.to_dict()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(REMOVED, 3)), min_size=2, max_size=25))
def test_a_node_moves_if_it_is_outside_a_largest_first_match(pairs):
    names, labels = zip(*pairs, strict=True)
    reference, found = partition_of(names), partition_of(labels)
    path = graph_of(len(pairs), [(at, at + 1) for at in range(len(pairs) - 1)])
    moves = count_moves(path, scorer_of(names), [found])
    alive = np.flatnonzero(found.labels < found.count)
    cell_of = {node: (reference.labels[node], found.labels[node]) for node in alive}
    cells, matched = Counter(cell_of.values()), {cell_of[it] for it in {*alive} - {*moves.nodes}}
    assert len(matched) == len(dict(matched)) == len({column for _, column in matched})
    for (row, column), size in cells.items():  # No cell could take the place of smaller ones.
        assert any(cells[it] >= size for it in matched if it[0] == row or it[1] == column)
    for node, group in zip(moves.nodes, moves.groups, strict=True):
        owners = [row for row, column in matched if column == found.labels[node]]
        assert [group] == owners or found.labels[group - reference.count] == found.labels[node]


def test_noise_alone_seldom_marks_anyone_even_on_unpaired_runs():
    generator = np.random.default_rng(0)
    calls = (generator.binomial(90, generator.uniform(0, 0.6, 40), (2, 40)) for _ in range(200))
    blocks = [more_common(*np.repeat(counts, 25, axis=1), runs=90).any() for counts in calls]
    assert np.mean(blocks) <= 0.05


def test_one_event_is_judged_by_fisher_s_test():
    for after in range(5, 16):
        chance = stats.fisher_exact([[after, 20 - after], [4, 16]], "greater").pvalue
        assert more_common(np.array([after]), np.array([4]), runs=20)[0] == (chance <= 0.05)


def test_nothing_removed_marks_nobody(karate):
    assert not marked(netrift.score(karate, [], runs=50), "changed")


def test_nodes_that_are_not_scored_have_no_share_of_moves():
    graph = nx.ring_of_cliques(3, 5)
    graph.add_node("alone")
    given = {node: node // 5 for node in range(1, 15)} | {"alone": 0}
    rows = {it["node"]: it for it in netrift.score(graph, [7], communities=given, runs=5).members}
    assert rows[0]["community"] is rows[0]["moved"] is rows["alone"]["moved"] is None
    assert rows[0]["group_after"] == rows["alone"]["group_after"] == 0


def test_files_and_graphs_have_the_same_fields(planted, broken, tmp_path):
    options = {"runs": 40, "cross_check": False}
    for table, network in (("m.csv", "n.graphml"), ("m.parquet", "n.gexf")):
        netrift.score(
            planted, ["hinge"], members=tmp_path / table, output=tmp_path / network, **options
        )
    expected = {row["node"]: row for row in broken.members}
    as_text = [row | {"node": str(node)} for node, row in expected.items()]
    assert polars.read_parquet(tmp_path / "m.parquet").to_dicts() == as_text
    with (tmp_path / "m.csv").open() as file:
        assert {row["node"] for row in csv.DictReader(file) if row["changed"] == "True"} == BRANCH
    ours, theirs = broken.to_networkx(), broken.to_igraph()
    assert nx.utils.edges_equal(ours.edges, planted.edges)
    files = nx.read_graphml(tmp_path / "n.graphml"), nx.read_gexf(tmp_path / "n.gexf")
    for vertex in theirs.vs:
        node = vertex["name"]
        fields = {key: it for key, it in expected[node].items() if key != "node"}
        assert fields.items() <= vertex.attributes().items()
        for found in (ours.nodes[node], *(each.nodes[str(node)] for each in files)):
            assert {key: found.get(key) for key in fields} == fields


def test_exported_graphs_keep_weights_and_attributes():
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, "mine", "moved")
    result = netrift.score(graph, [0], runs=3)
    ours = result.to_networkx()
    assert ours.nodes[5]["club"] == "Mr. Hi" and ours.nodes[5]["original_moved"] == "mine"
    assert ours.size("weight") == pytest.approx(graph.size("weight"))
    assert sum(result.to_igraph().es["weight"]) == pytest.approx(graph.size("weight"))


@pytest.mark.parametrize(
    ("name", "message"), [("m.gexf", "`members` .* must end in"), ("out.csv", "`members`")]
)
def test_a_bad_members_file_is_refused_before_any_work(karate, tmp_path, name, message):
    with pytest.raises(netrift.NetriftError, match=message):
        netrift.score(karate, [0], members=tmp_path / name, output=tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())


def test_every_table_converts(karate, broken):
    results = [
        broken,
        netrift.protect(karate, 1, 1, effort="quick", runs=5, cross_check=False),
        netrift.compare(karate, 1, by="degree", runs=3),
        netrift.rank(karate),
        netrift.detect(karate),
        netrift.fragility(karate, 1, effort="quick", runs=5),
    ]
    for result in results:
        assert len(result.to_pandas()) == len(getattr(result, result.TABLES[0])) > 0
        for name in result.TABLES:
            rows = getattr(result, name)
            for frame in (rows.to_pandas(), rows.to_polars(), result.to_polars(name)):
                assert frame.shape == (len(rows), len(rows[0]) if rows else 4)  # No `wiped_out`.
    with pytest.raises(netrift.NetriftError, match="did you mean 'members'"):
        broken.to_pandas("member")


HUBS = ["SIN", "KUL", "HKG", "BKK", "PEK", "PVG", "CAN", "ICN", "TPE", "NRT"]


def test_on_the_airports_the_first_communities_carry_the_excess():
    graph = netrift.load(data_file("networks/openflights_world.graphml.gz"))
    result = netrift.score(graph, HUBS, runs=60, cross_check=False)
    rows = result.community_table
    assert sum(row["excess"] for row in rows) == pytest.approx(result.excess["ari"].mean, rel=0.2)
    assert sum(row["excess_share"] for row in rows[:3]) > 0.7
    assert rows[0]["lost"] and result.move_table[0]["community"] == rows[0]["community"]


@pytest.mark.parametrize(
    "command",
    [
        ["score", *(f"--remove={hub}" for hub in HUBS), "--runs=10"],
        ["attack", "-k3", "--effort=quick", "--runs=5"],
        ["compare", "-k2", "-k4", "-k6", "-k8", "--by=degree", "--runs=3"],
        ["detect"],
    ],
)
def test_a_row_takes_one_line_of_80_columns(command, capsys):
    assert run([*command, str(data_file("networks/openflights_world.graphml.gz"))]) == 0
    rows = [it for it in capsys.readouterr().out.splitlines() if "  " in it and "tied" not in it]
    assert rows and max(map(len, rows)) <= 80
    assert all(len(row.split()) >= 3 for row in rows)  # Nothing is the rest of another row.
