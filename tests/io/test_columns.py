"""Which columns are an edge's ends, and which its weight: by evidence, or else a safe refusal."""

import re
import shlex
from unittest.mock import Mock

import networkx as nx
import numpy as np
import pytest
from support import as_command

import netrift
from netrift import NetriftError
from netrift.runtime.progress import listening

BASE = [(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6)]
NAMES = dict(enumerate(["ash", "birch", "cedar", "elm", "fir", "oak"], 1))
NUMBERED = {(str(u), str(v)): None for u, v in BASE}
NAMED = {(NAMES[u], NAMES[v]): None for u, v in BASE}


def table(header, row):
    """In `row`, u and v are the nodes' numbers, a and b their names, and n counts the rows."""
    rows = [
        row.format(n=n, u=u, v=v, a=NAMES[u], b=NAMES[v], t=1_300_000_000 + 977 * n)
        for n, (u, v) in enumerate(BASE, 1)
    ]
    return "\n".join([header, *rows]).lstrip("\n")


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("name,bus0,bus1,length", "{n},{u},{v},1{n}.5", ("bus0", "bus1")),
        ("Line,From Bus,To Bus,kV", "{n},{u},{v},110", ("From Bus", "To Bus")),
        ("branch,FBUS,TBUS,x", "{n},{u},{v},0.{n}", ("FBUS", "TBUS")),
        ("l_id#v_id_1#v_id_2#kv#shape", "2{n}#{u}#{v}#110;220#L(1 1,2 2)", ("v_id_1", "v_id_2")),
        (
            "start_time,end_time,start_station,end_station",
            "{t},{t},{a},{b}",
            ("start_station", "end_station"),
        ),
        ("from_zone_id,to_zone_id,from_bus,to_bus", "1,2,{u},{v}", ("from_bus", "to_bus")),
        (
            "round,home_team,away_team,score1,score2",
            "1,{a},{b},{u},{v}",
            ("home_team", "away_team"),
        ),
        ("player,opponent,set1,set2", "{a},{b},{n},{u}", ("player", "opponent")),
        ("call,who,minutes,whom", "c{n},{a},{n},{b}", ("who", "whom")),
        ("hour,caller,callee", "{u},{u},{v}", ("caller", "callee")),
        ("name,hv_bus,lv_bus,sn_mva", "{n},{u},{v},25.0", ("hv_bus", "lv_bus")),
        ("From Number,From Name,To Number,To Name", "{u},x,{v},y", ("From Number", "To Number")),
        (
            "end stop name,start stop name,start stop id,end stop id",
            "x{n},y{n},{u},{v}",
            ("start stop id", "end stop id"),
        ),
        (
            "#ID(s) interactor A\tID(s) interactor B\tTaxid interactor A\tTaxid interactor B",
            "{a}\t{b}\tx{n}\ty",
            ("ID(s) interactor A", "ID(s) interactor B"),
        ),
        ('"V1" "V2"', '"{n}" {u} {v}', ("V1", "V2")),
        ("edge_id,p,q", "{n},{u},{v}", ("p", "q")),
        (",p,q,length", "{n},{u},{v},{n}", ("p", "q")),
        ("id,p,q", "10{n},{u},{v}", ("p", "q")),
        (
            "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
            "Official Symbol Interactor A\tOfficial Symbol Interactor B\tScore",
            "900{n}\t50{u}\t50{v}\t{a}\t{b}\t-",
            ("Official Symbol Interactor A", "Official Symbol Interactor B"),
        ),
        ("", "{u} {v}", (1, 2)),
        ("", "{u} {v} {t}", (1, 2)),
        ("", "{a},{b},{t}000", (1, 2)),
        ("", "{u}\t{v}\t199{n}", (1, 2)),
        ("", "{u},{v},{{}}", (1, 2)),
    ],
)
def test_clear_evidence_gives_the_ends_and_no_weight(header, row, columns, saved, ties):
    result = netrift.info(saved(table(header, row)))
    assert ties(result.graph) == (NAMED if "{a}" in row else NUMBERED)
    reading = result.to_dict()["reading"]
    assert (reading["source"], reading["target"]) == columns
    assert result.graph.describe().endswith("from columns {} and {}".format(*columns))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{n} {u} {v} 0.0{n}"),
        ("", "{n} {u} {v}"),
        ("", "L{n},{u},{v}"),
        ("", "{t} {u} {v}"),
        ("", "{u} 1 {v} 1 0.5"),
        ("", "{n},{a},{b}"),
        ("", "{a}\tpp\t{b}"),
        ("id,p,q", "{n},{u},{v}"),
        ("gene,target,source,pmid", "{a},{b},KEGG,{n}"),
        ("person,friend,from,to", "{u},{v},199{n},200{n}"),
        ("trip,the p,the q,fare", "t{n},{u},{v},1.5"),
        ("person,friend,from,to", "{a},{b},199{n},200{n}"),
    ],
)
def test_a_refusal_shows_the_rows_and_options_that_give_the_network(header, row, saved, ties):
    text = table(header, row)
    with pytest.raises(NetriftError, match="cannot tell which columns") as caught:
        as_command(netrift.load)(saved(text))
    assert ", ".join(re.split("[,\t ]", text.split("\n")[1])) in str(caught.value)
    words = shlex.split(re.search("--source .* (for|if) the", str(caught.value))[0])
    graph = netrift.load(saved(text), source=words[1], target=words[3])
    assert ties(graph) == (NAMED if "{a}" in row else NUMBERED)


@pytest.mark.parametrize(
    "text",
    [
        "ID,Label,City,Visits\n1,ash field,ashton,11\n2,oak field,oakton,2\n3,elm field,elmton,3\n",
        'ID,City,Visits\n1,"Boise, ID",3\n2,"Reno, NV",1\n3,"Waco, TX",2\n4,"Erie, PA",5\n5,x,4\n',
        "id,dept,gender\n1,1,0\n2,1,1\n3,2,0\n4,2,1\n5,1,1\n6,2,0\n",
        "id,label\n1,ash\n2,oak\n3,elm\n",
        "node,community\n0,0\n1,0\n2,1\n3,1\n",
        "name,x,y\n1,2,3\n2,3,1\n3,1,2\n4,4,4\n",
        "id,gender,team\n1,f,red\n2,m,red\n3,f,blue\n",
        ",x,y,z\nash,1.5,2,3\noak,2,3,1\nelm,3,1,-2\nfir,4,4,4\n",
    ],
)
def test_a_table_of_nodes_is_no_network(text, saved):
    with pytest.raises(NetriftError, match=r"table of nodes.*--nodes"):
        as_command(netrift.load)(saved(text))


@pytest.mark.parametrize("seed", range(12))
def test_a_list_with_whole_weights_is_read_in_any_order(seed, saved, ties):
    """Whole weights overlap the nodes' numbers, and must not pass for a node, a time or a key."""
    random = np.random.default_rng(seed)
    nodes, highest = [30, 300, 3000][seed % 3], [3, 50, 1000, 5000][seed % 4]
    network = nx.gnm_random_graph(nodes, 4 * nodes, seed)
    rows = [(*sorted(edge), int(random.integers(1, highest))) for edge in network.edges]
    expected = {(str(u), str(v)): weight for u, v, weight in rows}
    shuffled = [rows[at] for at in random.permutation(len(rows))]
    for order in (sorted(rows), shuffled, sorted(rows, key=lambda row: row[2])):
        assert (
            ties(netrift.load(saved("".join("{} {} {}\n".format(*r) for r in order)))) == expected
        )
    numbered = "".join(f"{n} {u} {v}\n" for n, (u, v, _) in enumerate(sorted(rows)))
    with pytest.raises(NetriftError, match="--source 2 --target 3"):
        as_command(netrift.load)(saved(numbered))
    counted = "".join(f"{u} {v} {n}\n" for n, (u, v, _) in enumerate(shuffled))
    assert ties(netrift.load(saved(counted))) == dict.fromkeys(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7,1,2\n2,2,3\n5,1,3\n1,3,4\n4,4,5\n3,5,6\n6,4,6\n", "--source 2 --target 3"),
        ("A\tactivates\tx\nA\trepresses\ty\nB\tactivates\ty\n", "cannot tell which columns"),
        ("l_id,v_id_1,v_id_2,wkt\n1,1,2,'L(1 2,3 4)'\n2,1,3,'L(1 2,5 6)'\n", "line 2: .*5 fields"),
        ("Var1,Var2,Freq\na,b,1\na,c,0\nb,c,2\n", "every pair .* --weight Freq"),
        ("ID(s) interactor A\tID(s) interactor B\nP1\t-\nP3\t-\n", "remove those rows"),
    ],
)
def test_tables_that_would_give_another_network_are_refused(text, message, saved):
    with pytest.raises(NetriftError, match=message):
        as_command(netrift.load)(saved(text))


def test_biogrids_dash_for_a_missing_symbol_is_no_node(saved):
    ids, symbols = (
        f"{kind} Interactor A\t{kind} Interactor B" for kind in ("BioGRID ID", "Official Symbol")
    )
    with pytest.raises(NetriftError, match="--source 'BioGRID ID Interactor A'"):
        as_command(netrift.load)(saved(f"{ids}\t{symbols}\n1\t2\tTP53\t-\n3\t4\t-\tATM\n"))


def test_times_become_weights_only_when_asked(saved, ties):
    path, listener = saved("1 2 1300000000\n2 3 1300000450\n"), Mock()
    with listening(listener):
        assert not netrift.load(path).weighted
    assert "--weight 3" in listener.notice.call_args[0][0]
    assert ties(netrift.load(path, weight="3"))["1", "2"] == 1300000000


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("1,2,{'weight': 3, 'k': 'x'}\n2,3,{'k': 'y'}\n", {}, {("1", "2"): 3, ("2", "3"): 1}),
        ("a b\tc\t{'weight': 3}\n", {}, {("a b", "c"): 3}),
        (
            "stringId_A\tstringId_B\tpreferredName_A\tpreferredName_B\tscore\n1.E\t2.E\tA\tB\t0.4\n",
            {},
            {("A", "B"): 0.4},
        ),
        ("% sym dynamic\n1 2 +1 10\n1 3 +1 12\n3 1 -1 13\n", {}, {("1", "2"): None}),
        (
            "% sym dynamic\n1 2 +1 10\n1 3 +1 12\n3 1 -1 13\n",
            {"unweighted": True},
            {("1", "2"): None},
        ),
        (
            "a b~c\nc~d\n",
            {"delimiter": "~", "header": False},
            {("a b", "c"): None, ("c", "d"): None},
        ),
        ("a,b\tc\n", {"delimiter": "tab"}, {("a,b", "c"): None}),
        ("a|1 b|2\n", {"delimiter": "space"}, {("a|1", "b|2"): None}),
        ("source,target,0\na,b,5\nb,c,2\n", {}, {("a", "b"): 5, ("b", "c"): 2}),
        ("level_0,level_1,0\na,b,5\na,c,0\n", {}, {("a", "b"): 5}),
        ("1 2 0\n2 3 30\n3 4 99\n4 5 860\n", {}, {(str(n), str(n + 1)): None for n in range(1, 5)}),
        (
            "id,manager,pay\n2,1,90\n3,1,80\n4,2,70\n5,2,60\n",
            {},
            dict.fromkeys([("1", "2"), ("1", "3"), ("2", "4"), ("2", "5")]),
        ),
        ("Boss,Aide\nAnn,Bo\n", {"header": True}, {("Ann", "Bo"): None}),
        ("0,1\n1,2\n", {"header": True}, {("1", "2"): None}),
        ("from,to\n1,2\n", {"header": False}, {("from", "to"): None, ("1", "2"): None}),
        ("X Y\n1 2\n", {"format": "edgelist"}, {("X", "Y"): None, ("1", "2"): None}),
        ("u v\n1 2\n", {"format": "edgelist"}, {("1", "2"): None}),
    ],
)
def test_conventions_and_overrides(text, options, expected, saved, ties):
    assert ties(netrift.load(saved(text), **options)) == expected


@pytest.mark.parametrize(
    "text",
    ["Source,Target,Type\na,b,Directed\n", "# Directed graph\n1 2\n", "% asym positive\n1 2\n"],
)
def test_the_summary_says_when_direction_is_dropped(text, saved):
    assert "direction ignored" in netrift.load(saved(text)).describe()
    plain = text.replace("Directed", "Undirected").replace("asym", "sym")
    assert "direction" not in netrift.load(saved(plain)).describe()


def test_labels_that_differ_only_in_case_get_a_notice(saved):
    listener = Mock()
    with listening(listener):
        graph = netrift.load(saved("source,target\nOld Market,Quay\nQuay,old market\n"))
    assert graph.node_count == 3
    assert "'Old Market' and 'old market' differ only in case" in listener.notice.call_args[0][0]
