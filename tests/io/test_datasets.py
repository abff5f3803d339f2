"""Datasets, downloaded from a loopback server that the tests start."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import networkx as nx
import pytest

import netrift
from netrift import NetriftError
from netrift.io import datasets
from netrift.io.datasets import DATASETS, Dataset, fetch_dataset

PACKED = gzip.compress(b"1 2\n2 3\n")


@pytest.fixture
def server(tmp_path, monkeypatch):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404 if "gone" in self.path else 200)
            self.end_headers()
            self.wfile.write(PACKED)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        url = f"http://127.0.0.1:{local.server_port}/"
        served = {
            "tiny": Dataset(url + "tiny.txt.gz", hashlib.sha256(PACKED).hexdigest(), ("t.edges",)),
            "changed": Dataset(url + "changed.txt.gz", "0" * 64),
            "gone": Dataset(url + "gone.txt.gz"),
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
    assert fetch_dataset("tiny") == path
    assert not server


def test_a_wrong_checksum_keeps_nothing(server):
    with pytest.raises(NetriftError, match="checksum"):
        netrift.load("changed")
    assert not list(datasets.download_folder().iterdir())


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
