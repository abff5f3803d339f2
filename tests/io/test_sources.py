"""Archives, standard input, limits and what a small file makes Python import."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from compression import zstd

import pytest
import xlsxwriter
from support import command_environment

import netrift
from netrift import NetriftError
from netrift.io import limits

SIF = b"a pp b c\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": zstd.compress,
    "zip": lambda data: zipped({"a.sif": data, "a.txt": "About", "__MACOSX/._a": "", "README": ""}),
}


def run_python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=command_environment())
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("suffix", PACKERS)
def test_archives(suffix, saved, monkeypatch):
    packed = PACKERS[suffix](SIF)
    assert netrift.load(saved(packed, f"a.sif.{suffix}")).edge_count == 2
    with pytest.raises(NetriftError, match="truncated"):
        netrift.load(saved(packed[:-9]))
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(limits, "MOST_PACKING", 5)
    with pytest.raises(NetriftError, match="past the limit"):
        netrift.load(saved(PACKERS[suffix](SIF * 3000)))


def test_an_archive_of_two_networks_is_refused(saved):
    with pytest.raises(NetriftError, match=r"'a\.sif', 'b\.csv'"):
        netrift.load(saved(zipped({"a.sif": SIF, "b.csv": "1,2"})))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"1 2\n2 3\n"))))
    assert (
        netrift.load("-").describe()
        == "standard input: 3 nodes, 2 edges, unweighted, from columns 1 and 2"
    )


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(NetriftError, match="did you mean 'karate'"):
        netrift.load("karaet")
    with pytest.raises(NetriftError, match="cannot read"):
        netrift.load(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap")
def test_oversized_claims_are_refused_under_a_memory_cap(saved, tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, "ab")
        sheet.write(1_000_000, 16_000, "x")
    paths = [
        saved("*Vertices 2000000000\n*Edges\n1 2\n", "a.net"),
        saved("*Vertices 90000000\n*Edges\n1 2\n", "b.net"),
        saved("2000000000 1\n2\n1\n", "a.graph"),
        saved("%%MatrixMarket matrix coordinate pattern general\n2000000000 2000000000 1\n1 2\n"),
        saved(f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{entities}]><graphml>&e9;</graphml>', "a.xml"),
        saved("<gexf>" + "<a>" * 100_000, "a.gexf"),
        saved("graph [ " * 100_000, "a.gml"),
        saved("[" * 1_000_000, "a.json"),
        tmp_path / "far.xlsx",
    ]
    code = """
import resource, sys, netrift, fastexcel, polars
netrift.load(sys.argv[1])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (400 << 20),) * 2)
for path in sys.argv[2:]:
    try:
        netrift.load(path)
    except netrift.NetriftError as error:
        print(error)
"""
    messages = run_python(code, saved("1 2000000000\n", "sparse.txt"), *paths).splitlines()
    assert len(messages) == len(paths)
    assert all("limit" in message or "entities" in message for message in messages), messages


def test_text_and_pairs_load_no_other_graph_or_table_library(saved):
    code = """
import sys, netrift
from netrift.io.nodes import read_communities, read_nodes
netrift.load([(1, 2)]), netrift.load(sys.argv[2])
read_communities(netrift.load(sys.argv[1]), sys.argv[1])
read_nodes(netrift.load(sys.argv[1]), sys.argv[1], "--protected")
print(*{"polars", "pandas", "igraph", "networkx", "networkit", "pooch"} & set(sys.modules))
"""
    table = saved("id,group\n1,2\n2,1\n")
    assert not run_python(code, table, saved("graph [ node [ id 1 ] ]", "a.gml")).strip()
