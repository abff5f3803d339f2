"""What the pages say, and the command that reproduces them."""

import html
import json
import re
import shlex
import shutil
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from support import data_file, graph_of, run_process

import netrift
from netrift.api.steps.rerun import rerun_text
from netrift.cli.main import run
from netrift.report import html_file


def command_of(path):
    return html.unescape(re.search("<pre><code>(.*?)</code>", path.read_text("utf-8"))[1])


def text_of(path):
    return html.unescape(re.sub("<[^>]*>", " ", path.read_text("utf-8").split("</main>")[0]))


@pytest.mark.parametrize(
    "arguments",
    [
        ["attack", "-k", "10%", "--method", "network-greedy", "--by", "degree", "--adaptive"],
        ["attack", "-k", "1", "--community", "1", "--effort", "quick", "--seed", "3"],
        ["score", "--remove", "it's $HOME", "--remove=-1", "--resolution", "1.5"],
        ["protect", "-k", "1", "-p", "1", "--effort", "quick"],
        ["compare", "-k", "1", "-k", "2", "--method", "rivals", "--objective", "nmi"],
    ],
)
def test_the_printed_command_gives_the_same_bytes_elsewhere(arguments, tmp_path, monkeypatch):
    sender, colleague = tmp_path / "secret project", tmp_path / "colleague"
    sender.mkdir()
    colleague.mkdir()
    graph = nx.relabel_nodes(nx.karate_club_graph(), {0: "it's $HOME", 33: "-1"})
    edges = sender / "my edges.csv"
    edges.write_text("source,target\n" + "".join(f"{u},{v}\n" for u, v in graph.edges))
    sent = sender / "private name.html"
    own = ["--runs", "10", "--jobs", "1", "--report", str(sent)]
    assert run([arguments[0], str(edges), *arguments[1:], *own]) == 0
    assert not re.search(f"secret project|private name|{tmp_path.name}", sent.read_text("utf-8"))
    shutil.copy(edges, colleague)
    monkeypatch.chdir(colleague)
    assert run(shlex.split(command_of(sent))[1:]) == 0
    assert (colleague / "report.html").read_bytes() == sent.read_bytes()


def test_objects_give_a_python_call_that_reproduces_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = nx.grid_2d_graph(4, 4)
    objects = {"graph": graph, "remove": [(1, 1)], "communities": {n: n[0] // 2 for n in graph}}
    netrift.score(**objects, runs=5, report="sent.html")
    eval(command_of(tmp_path / "sent.html"), {"netrift": netrift, **objects})
    assert Path("report.html").read_bytes() == Path("sent.html").read_bytes()


def test_another_process_writes_the_same_bytes(tmp_path):
    netrift.score("karate", ["0"], runs=5, report=tmp_path / "here.html")
    arguments = ["score", "karate", "--remove", "0", "--runs", "5", "--report", "there.html"]
    assert run_process(*arguments, cwd=tmp_path).returncode == 0
    assert (tmp_path / "here.html").read_bytes() == (tmp_path / "there.html").read_bytes()


@pytest.mark.parametrize(
    ("given", "start"),
    [
        ({"graph": "-", "scheduler": "tcp://inside:1", "output": "/a/b"}, "netrift score - "),
        ({"graph": Path("/a/-g.txt")}, "netrift score ./-g.txt "),
        (
            {"graph": "a/x", "communities": Path("b/x")},
            "netrift score graph/x --communities communities/x ",
        ),
        ({"graph": "/a/g", "remove": ["a\nb"]}, r"netrift.score('g', remove=['a\nb'], "),
        ({"graph": "g", "remove": {"b", "a"}}, "netrift score g --remove a --remove b "),
        ({"graph": "g", "remove_file": [np.int64(1)]}, "netrift.score('g', remove_file=[1], "),
        ({"graph": "g", "remove": range(999)}, "netrift.score('g', remove=remove, "),
    ],
)
def test_rerun_text(given, start):
    text, _ = rerun_text(netrift.score.options(**given))
    text = text.replace("--objective ari ", "").replace("objective='ari', ", "")
    assert re.split("(--)?seed", text)[0] == start


def test_the_page_gives_the_finding_and_the_single_points_of_failure(tmp_path):
    result = netrift.score("karate", [0], runs=20, report=tmp_path / "page.html")
    text = " ".join(text_of(tmp_path / "page.html").split())
    assert result.verdict in text
    assert "cuts off 6 others" in text
    assert re.search(r"In the whole network Node Nodes it cuts off Degree Community 0 6 16 ", text)


@pytest.mark.parametrize(
    ("graph", "remove"),
    [
        (graph_of(2, [(0, 1)]), [0]),
        (graph_of(4, []), [1]),
        (graph_of(6, [(0, n) for n in range(1, 6)]), [0]),
        (graph_of(6, [(0, 1), (2, 3), (4, 5)]), [0, 1]),
        (graph_of(3, [(0, 1), (1, 2)]), []),
        (graph_of(300, []), [1]),
        (graph_of(9000, [(0, n) for n in range(1, 9000)]), [0]),
        (graph_of(9000, [(0, 1)]), [0, 5]),
    ],
)
def test_degenerate_networks_get_a_page(graph, remove, tmp_path):
    result = netrift.score(graph, remove, runs=3, report=tmp_path / "page.html")
    assert result.verdict in text_of(tmp_path / "page.html")


def test_amazon_is_drawn_by_community_in_under_ten_megabytes(tmp_path):
    path = tmp_path / "page.html"
    options = {"method": "network-greedy", "by": "degree", "runs": 3}
    netrift.attack(data_file("networks/com-amazon.txt.gz"), "5%", **options, report=path)
    assert path.stat().st_size < 10e6
    assert "Each disc is a reference community" in text_of(path)


def test_a_damaged_copy_of_the_chart_libraries_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(html_file, "cache_folder", lambda: tmp_path / "cache")
    bundles = iter(["first()", "second()"])
    monkeypatch.setattr(html_file.vl_convert, "javascript_bundle", lambda: next(bundles))
    assert [html_file._vega(), html_file._vega()] == ["first()", "first()"]
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert html_file._vega() == "second()"


def test_chart_data_cannot_close_its_script(tmp_path, awkward_graph, awkward):
    netrift.score(awkward_graph, awkward[:2], runs=3, report=tmp_path / "page.html")
    data = re.search('id="drawing">(.*?)</script>', (tmp_path / "page.html").read_text("utf-8"))[1]
    assert "<" not in data
    rows = [row for text in json.loads(data)["datasets"].values() for row in json.loads(text)]
    assert set(awkward[:2]) <= {row.get("node") for row in rows}
