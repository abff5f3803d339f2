"""Delimited text as people save it: the same graph as a clean file, or a message with the cause."""

import csv
import io
import unicodedata
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import as_command

import netrift
from netrift import NetriftError
from netrift.io.source import Source
from netrift.io.text import fields
from netrift.runtime.progress import listening

ROWS = "Ann Lee,José,1.5\nJosé,Zoë,2\nZoë,Ann Lee,0.25\n"
CLEAN = "Source,Target,Weight\n" + ROWS
TIES = {("Ann Lee", "José"): 1.5, ("José", "Zoë"): 2, ("Ann Lee", "Zoë"): 0.25}
SAVED_FORMS = {
    "clean": CLEAN,
    "no header": ROWS,
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, no header": ROWS.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no last newline": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Who knows whom, 2024\nExported today,,\n\n" + CLEAN,
    "title, no header": "Who knows whom\n" + ROWS,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "padding": CLEAN.replace(",", " , "),
    "quotes": "".join(f'"{line}"\n'.replace(",", '","') for line in CLEAN.splitlines()),
    "other names": "person,friend,VALUE\n" + ROWS,
    "commented header": "#node1,node2,combined_score\n" + ROWS,
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "joined files": CLEAN.replace("José,Zoë", "Source,Target,Weight\nJosé,Zoë"),
    "separate accents": CLEAN.replace("José", unicodedata.normalize("NFD", "José"), 1),
    "no-break space": CLEAN.replace(" ", "\xa0", 1),
    "row numbers": ",a,b,weight\n" + "".join(f"{n},{r}\n" for n, r in enumerate(ROWS.splitlines())),
    "reordered": 'WEIGHT,note,to,from\n1.5,"a\nb",José,Ann Lee\n2,,Zoë,José\n.25,,Ann Lee,Zoë\n',
    "blanks": '"Ann Lee"  José\t1.5 # old\nJosé Zoë 2\n Zoë "Ann Lee" 2.5e-1\n',
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_saved_form_gives_the_clean_graph(form, saved, ties):
    assert ties(netrift.load(saved(SAVED_FORMS[form]))) == TIES


def test_a_code_page_is_named_and_never_guessed(saved, ties):
    path = saved(CLEAN.encode("cp1252"))
    with pytest.raises(NetriftError, match=r"line 2: .*--encoding cp1252"):
        as_command(netrift.load)(path)
    assert ties(netrift.load(path, encoding="cp1252")) == TIES


def test_labels_are_text(saved):
    labels = ["007", "7", "12345678901234567890", "12345678901234567891", "C#", "Lee, Ann", "NA"]
    rows = "".join(f'"{label}",7\n' for label in labels)
    graph = netrift.load(saved("source,target\n" + rows))
    assert graph.labels.take() == labels


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("id_1,id_2\n0,1\n", {}, {("0", "1"): None}),
        ("person friend\n1 2\n2 3\n", {}, {("1", "2"): None, ("2", "3"): None}),
        ("My own network\n1 2\n2 3\n", {}, {("1", "2"): None, ("2", "3"): None}),
        ("NA 7\n7 8\n", {}, {("7", "NA"): None, ("7", "8"): None}),
        ("node1,node2\nnode3,node4\n", {}, {("node1", "node2"): None, ("node3", "node4"): None}),
        ("JFK LAX\nSFO SEA\n", {}, {("JFK", "LAX"): None, ("SEA", "SFO"): None}),
        ("from,to\nto,from\n", {"format": "edgelist"}, {("from", "to"): None}),
        ("a,b\nb,to\nfrom,to\n", {}, {("a", "b"): None, ("b", "to"): None, ("from", "to"): None}),
        ("Flights from A to B\n1 2\n2 3\n", {}, {("1", "2"): None, ("2", "3"): None}),
        ("source,target,weight\ntarget,source,2\n", {}, {("source", "target"): 2}),
        ('"(0, 1)" "(1, 1)"\n', {}, {("(0, 1)", "(1, 1)"): None}),
        ("Source Target\ngi|1 gi|2\n", {}, {("gi|1", "gi|2"): None}),
        ("a;x,b;y\nb;y,c;z\n", {}, {("a;x", "b;y"): None, ("b;y", "c;z"): None}),
        ("gi|1 x\ngi|2 y\n", {"format": "edgelist"}, {("gi|1", "x"): None, ("gi|2", "y"): None}),
        ('My "own\nfrom\tto\n1\t2\n', {}, {("1", "2"): None}),
        ("#a #b\n#b #c\n", {}, {("#a", "#b"): None, ("#b", "#c"): None}),
        ("#made by hand\n1 2\n#2 3\n3 4\n", {}, {("1", "2"): None, ("3", "4"): None}),
        ("g|1 g|2\ng|2 g|3\n", {}, {("g|1", "g|2"): None, ("g|2", "g|3"): None}),
        ("gi|2 4\n", {}, {("4", "gi|2"): None}),
        ("db|1 4\ndb|1 5\n", {}, {("4", "db|1"): None, ("5", "db|1"): None}),
        ("4 gi|2\n5 gi|3\n", {}, {("4", "gi|2"): None, ("5", "gi|3"): None}),
        ("from|to\nAl|Le Mans\n", {}, {("Al", "Le Mans"): None}),
        ("Al Wu|Bo\nBo|Cy Li\n", {}, {("Al Wu", "Bo"): None, ("Bo", "Cy Li"): None}),
        ('"P53|7" 1\n"P53|7" 2\n', {}, {("1", "P53|7"): None, ("2", "P53|7"): None}),
        (",0,1\n0,1,2\n1,2,3\n", {"format": "edgelist"}, {("1", "2"): None, ("2", "3"): None}),
        (",0,1\n0,0,5\n1,5,0\n", {}, {("0", "1"): 5}),
        (",0,1,2\n0,1,2,5\n1,2,3,4\n", {}, {("1", "2"): 5, ("2", "3"): 4}),
        (",0,1,2\n0,0,1,0\n1,0,0,2\n2,0,0,0\n", {}, {("0", "1"): 1, ("1", "2"): 2}),
        ("0,1,2,3\n0,1,0,0\n1,0,0,0\n0,0,0,2\n0,0,2,0\n", {}, {("0", "1"): 1, ("2", "3"): 2}),
        ("0,1\n7,9\n", {"format": "edgelist"}, {("0", "1"): None, ("7", "9"): None}),
        ("4 3\n3 2\n2 1\n1 0\n", {}, {(str(n), str(n + 1)): None for n in range(4)}),
        ("1 2 1,5\n2 3 2\n", {}, {("1", "2"): 1.5, ("2", "3"): 2}),
        ("a;b;1.234,5\nb;c;2\n", {}, {("a", "b"): 1234.5, ("b", "c"): 2}),
        ('a,b,"1,234.5"\nb,c,2\n', {}, {("a", "b"): 1234.5, ("b", "c"): 2}),
        ("1 2 1\n2 3 1\n1 3 1\n", {}, {("1", "2"): 1, ("2", "3"): 1, ("1", "3"): 1}),
        ("a b {'weight': 2, 'k': 1}\nb c {}\n", {}, {("a", "b"): 2, ("b", "c"): 1}),
        ("a b {'weight': 2, 'k': 3}\n", {"weight": "k"}, {("a", "b"): 3}),
        ("% bip unweighted\n1 1\n2 1\n", {}, {("L1", "R1"): None, ("L2", "R1"): None}),
        ("source,target,year\na,b,1999\n", {}, {("a", "b"): None}),
        ("source,target,year\na,b,1999\n", {"weight": "Year"}, {("a", "b"): 1999}),
        ("a,b,-1\nb,c,1\n", {"unweighted": True}, {("a", "b"): None, ("b", "c"): None}),
        ("a,b,1\nb,a,2\nb,c,0\nc,c,1\n", {}, {("a", "b"): 3}),
        ("x,y,z\nk,a,b\n", {"source": "y", "target": "Z"}, {("a", "b"): None}),
        ("a pp b\nb pp c\n", {"source": "1", "target": "3"}, {("a", "b"): None, ("b", "c"): None}),
        ("Boss,Aide\nAnn,Bo\n", {"source": "Boss", "target": "Aide"}, {("Ann", "Bo"): None}),
        ("Cy,Di\nAnn,Bo\n", {"format": "edgelist"}, {("Ann", "Bo"): None, ("Cy", "Di"): None}),
    ],
)
def test_headers_columns_and_weights(text, options, expected, saved, ties):
    assert ties(netrift.load(saved(text), **options)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("# nothing\n\n", "only comments"),
        ("source,target\n", "no edges"),
        ("1 2\n3\n4 5\n", "line 2: the row has 1 of the 2 fields"),
        ("5\n1 2\n2 3\n", "line 1: the row has 1 of the 2 fields"),
        ("1 2\n2 3\n3 4 5\n", "line 3: the row has 3 fields"),
        ("source,target\nLee, Ann,Bo\n", "line 2: .*quotes"),
        ("a,b,1\n\nb,c,-2\n", "line 3: the weight -2 is negative.*--negative drop"),
        ("a,b,1\nb,c,inf\n", "line 2: .*not finite"),
        ("a,b,NA\nb,c,1\nc,a,1\n", "line 1: the weight 'NA' is not a number"),
        ("a,b,1\nb,c,\nc,a,1\n", "line 2: the weight is missing"),
        ("a\tb\t1,234\nb\tc\t2\n", "line 1: .*decimal or a thousands comma"),
        ("a;b;1,5\nb;c;2.5\n", "line 2: .*mixes decimal marks"),
        (",b,1\nb,c,1\nc,a,1\n", "line 1: the node in column 1 is empty"),
        ('a,b\nb,"c\nc,a\n', "line 2: a quote"),
        ('a,b\nb,"c\nc,a"\n', "line 2: .*spans lines"),
        ("Boss,Aide\nAnn,Bo\nBo,Cy\n", "line 1: .*header or an edge.*--header or --no-header"),
        ("day,who,whom\nmon,a,b\ntue,b,c\n", "--source"),
        ("Ann Lee Bo Ray\nBo Ray Cy Fox\n", "--source|quote"),
        ("a\tpp\tb\nb\tpp\tc\n", "--source 1 --target 3"),
        ("a b\n#a c\nb c\n", "line 2: '#a' may be a node or begin a comment"),
        ("source,target\n1,2.0\n2,3.0\n", "line 2: one column spells 2 as 2.0"),
        ("source,target\n1.23457E+19,a\n", "line 2: a spreadsheet has rounded"),
        ("4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", "line 1: .*counts of nodes and edges"),
        ("4 4\n1 2\n2 3\n3 4\n4 1\n", "line 1: .*counts of nodes and edges"),
        ("4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "line 1: .*counts of nodes and edges"),
        ("5 4\n0 1\n0 2\n1 3\n1 4\n", "line 1: .*counts of nodes and edges"),
        ("0,1\n101,205\n205,7\n", "line 1: 0,1 may be the header"),
        ("0,1,2\n0,1,3\n1,2,4\n", "line 1: 0,1,2 may be the header"),
        ("0,1,2\n0,2,1.0\n1,2,0.5\n", "line 1: 0,1,2 may be the header"),
        (",0,1\n0,1,2\n1,2,3\n", "a matrix or a list of edges"),
        (",0,1\n0,0,1\n1,2,0\n", "a matrix or a list of edges"),
        (",0,1,2\n0,1,2,5\n1,2,3,4\n2,3,4,1\n", "a matrix or a list of edges"),
        ("TP53|7157 1\nEGFR|1956 2\n", r"line 1: .*whether \| or the spaces"),
        ("Al|Le Mans\nAl|New York\n", r"line 1: .*whether \| or the spaces"),
        ("1,2\n#N/A,3\n2,3\n", "line 2: .*spreadsheet's error, #N/A"),
        ("#DIV/0!\t3\n1\t2\n2\t3\n", "line 1: .*spreadsheet's error, #DIV/0!"),
        ("# Nodes: 4 Edges: 3\n1 2\n2 3\n", "line 3: .*declares 3 edges"),
        ("1,2\nsource,target\n2,3\n", "line 2: this row reads as a header"),
        ("1,a,b\n2,b,c\n", "--source"),
        ("V1\tV2\n1\t5\t6\n2\t6\t7\n3\t7\t5\n", "line 1: .*header above numbered rows"),
        ("u,v\na,b\nb,c\n", "line 1: .*header or an edge"),
        ("date,caller,callee\n2020-01-01,a,b\n2020-01-02,b,c\n", "--source and --target"),
        ("(1, 2)\n(2, 3)\n", "line 1: the edges are in brackets"),
        ("source,target\ntarget,a\n", "line 1: .*header or an edge"),
        ("source,target,target\na,b,c\n", "two columns"),
        (b"a b\n\x00\x01\x02\x03", "line 2: .*binary"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(text, message, saved):
    with pytest.raises(NetriftError, match=message) as caught:
        as_command(netrift.load)(saved(text))
    assert "network.txt" in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "options", "weight"),
    [
        ("0,1\na,b\nb,c\n", {}, None),
        ("0,1,2\na,b,1\nb,c,1\n", {}, 1),
        ('"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n', {"source": "V1", "target": "V2"}, None),
    ],
)
def test_the_column_names_that_pandas_and_r_make_up_are_no_edge(text, options, weight, saved, ties):
    assert ties(netrift.load(saved(text), **options)) == {("a", "b"): weight, ("b", "c"): weight}


@pytest.mark.parametrize(
    ("rows", "doubtful"),
    [
        ("0,1\n0,2\n1,2\n", False),
        ("0,1,2\n0,2,1\n1,2,3.5\n", False),
        ("0 1\n5 3\n3 1\n", False),
        ("0,1\n1,2\n2,3\n", True),
        ("0,1\n5,3\n0,3\n", True),
    ],
)
def test_a_clean_list_may_begin_as_pandas_header_does(rows, doubtful, saved, ties):
    listener = Mock()
    with listening(listener):
        found = ties(netrift.load(saved(rows)))
    assert ("0", "1") in found and len(found) == 3
    assert listener.notice.call_count == doubtful


@given(
    st.lists(st.lists(st.text('ab,;\t\n" é', max_size=5), min_size=1, max_size=4), max_size=12),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, 7, 1 << 18]),
)
def test_fields_are_those_that_the_csv_module_wrote(table, delimiter, quoting, block_bytes):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(table)
    expected = []
    for row in table:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        expected += [cells] if cells else []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fields, "BLOCK_BYTES", block_bytes)
        found = fields.rows(Source("", text.getvalue().encode()), fields.Dialect(delimiter))
        assert [row.fields for row in found] == expected


@pytest.mark.parametrize("spell", [str, "n{}".format, "{}000000000".format, "{:03}".format])
def test_many_blocks_give_the_graph_of_the_same_pairs(spell, saved, monkeypatch):
    monkeypatch.setattr(fields, "BLOCK_BYTES", 500)
    pairs = [
        tuple(map(spell, ends)) for ends in np.random.default_rng(0).integers(3000, size=(6000, 2))
    ]
    text = "".join(f"{source} {target}\n" for source, target in pairs)
    graph = netrift.load(saved(text))
    assert set(graph.labels.take()) == {label for pair in pairs for label in pair}
    assert graph.digest == netrift.load(pairs[::-1]).digest
    with pytest.raises(NetriftError, match="line 6001"):
        netrift.load(saved(text + "9\n"))
