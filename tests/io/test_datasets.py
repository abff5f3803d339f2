"""Datasets, downloaded from a loopback server that the tests start."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import networkx as nx
import pytest
from support import data_file

import netrift
from netrift import NetriftError
from netrift.io import datasets
from netrift.io.datasets import DATASETS, Dataset, fetch_dataset

PACKED = gzip.compress(b"1 2\n2 3\n")
COUNTS = (3, 2)
PAGE = b"<!DOCTYPE html>\n<html><body>\n<p>This site has moved.</p>\n</body></html>\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404 if "gone" in self.path else 200)
            self.end_headers()
            self.wfile.write(PAGE if "moved" in self.path else PACKED)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        url = f"http://127.0.0.1:{local.server_port}/"
        served = {
            "tiny": Dataset(
                url + "tiny.txt.gz", COUNTS, hashlib.sha256(PACKED).hexdigest(), ("t.edges",)
            ),
            "changed": Dataset(url + "changed.txt.gz", COUNTS, "0" * 64),
            "gone": Dataset(url + "gone.txt.gz", COUNTS),
            "moved": Dataset(url + "moved.zip", COUNTS),
            "other": Dataset(url + "other.txt.gz", (30, 20)),
            "plain": Dataset(url + "plain.txt.gz", COUNTS, None, ("plain.edges",)),
        }
        for name, dataset in served.items():
            monkeypatch.setitem(DATASETS, name, dataset)
        monkeypatch.setattr(datasets, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=local.serve_forever, args=(0.01,), daemon=True).start()
        yield asked
        local.shutdown()


def test_a_dataset_is_downloaded_once(server):
    assert netrift.load("tiny").edge_count == netrift.load("Tiny").edge_count == 2
    assert server == ["/tiny.txt.gz"]


def test_a_file_put_in_the_cache_under_another_usual_name_spares_the_download(server, saved):
    (datasets.download_folder() / "deep").mkdir(parents=True)
    path = saved(PACKED, "cache/datasets/deep/T.edges.gz")
    assert fetch_dataset("tiny", netrift.load) == path
    assert not server


def test_a_wrong_checksum_keeps_nothing(server):
    with pytest.raises(NetriftError, match="checksum"):
        netrift.load("changed")
    assert not list(datasets.download_folder().iterdir())


@pytest.mark.parametrize(
    ("name", "fault"), [("moved", ""), ("other", "has 3 nodes and 2 edges, not 30 and 20")]
)
def test_a_download_that_is_not_the_network_is_not_kept(server, name, fault):
    with pytest.raises(NetriftError, match=f"the download of {name} {fault}"):
        netrift.load(name)
    assert not list(datasets.download_folder().iterdir())


def test_bad_files_in_the_cache_are_replaced_and_none_is_lost(server, saved):
    datasets.download_folder().mkdir(parents=True)
    page = saved(PAGE, "cache/datasets/plain.txt.gz")
    older = saved("older", "cache/datasets/plain.txt.gz.old1")
    own = saved("1 2\n", "cache/datasets/plain.edges")
    assert netrift.load("plain").edge_count == netrift.load("plain").edge_count == 2
    assert server == ["/plain.txt.gz"]
    assert page.with_name("plain.txt.gz.old2").read_bytes() == PAGE
    assert (own.read_text(), older.read_text()) == ("1 2\n", "older")


def test_a_bad_file_that_cannot_be_replaced_is_named(server, saved):
    datasets.download_folder().mkdir(parents=True)
    page = saved(PAGE, "cache/datasets/gone.txt.gz")
    with pytest.raises(NetriftError, match=r"gone.txt.gz is not gone: .*could not download"):
        netrift.load("gone")
    assert page.read_bytes() == PAGE


def test_a_file_is_counted_once_until_it_changes_and_never_if_its_checksum_fits(server):
    counted = []

    def read(path):
        counted.append(path)
        return netrift.load(path)

    fetch_dataset("tiny", read)
    assert not counted
    path = fetch_dataset("plain", read)
    assert fetch_dataset("plain", read) == path and len(counted) == 1
    path.write_bytes(PAGE)
    assert fetch_dataset("plain", read).read_bytes() == PACKED


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("football", "football.gml"),
        ("dolphins", "dolphins.gml"),
        ("power", "power.gml"),
        ("amazon", "com-amazon.txt.gz"),
        ("facebook", "facebook_combined.txt"),
        ("email-eu-core", "email-Eu-core.txt"),
        ("ca-grqc", "ca-GrQc.txt"),
    ],
)
def test_the_known_counts_are_those_of_public_copies(name, file):
    graph = netrift.load(data_file(f"networks/{file}"))
    assert (graph.node_count, graph.edge_count) == DATASETS[name].counts


def test_a_failed_download_says_where_to_put_the_file(server):
    with pytest.raises(NetriftError) as caught:
        netrift.load("gone")
    folder = datasets.download_folder()
    assert f"get {DATASETS['gone'].url} and put it in {folder}" in str(caught.value)
    (folder / "gone.txt.gz").write_bytes(PACKED)
    assert netrift.load("gone").edge_count == 2


def test_a_cache_folder_that_cannot_be_made_is_named_before_any_download(server, saved):
    saved("a file where the folder should be", "cache")
    with pytest.raises(NetriftError, match=r"cannot keep tiny in .*NETRIFT_CACHE_DIR"):
        netrift.load("tiny")
    assert not server


def test_karate_is_built_in_and_a_file_of_that_name_wins(saved, tmp_path, monkeypatch, ties):
    assert ties(netrift.load("karate")) == {
        (str(u), str(v)): None for u, v in nx.karate_club_graph().edges
    }
    saved("1 2\n", "karate")
    monkeypatch.chdir(tmp_path)
    assert netrift.load("karate").node_count == 2
