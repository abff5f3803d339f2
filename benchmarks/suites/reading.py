"""Reading a large edge list beside igraph and NetworKit, and how it grows with size."""

import tempfile
from pathlib import Path

import numpy as np

import netrift
from benchmarks.harness import duration, header, row, run_command, seconds

EDGES = 2_000_000


def write_edges(path, edges, text):
    """Write a random graph of mean degree 16, grouped by first node as published lists are."""
    import polars

    generator = np.random.default_rng(0)
    nodes = edges // 8
    sources = generator.permutation(nodes)[np.sort(generator.integers(nodes, size=edges))]
    frame = polars.DataFrame({"source": sources, "target": generator.integers(nodes, size=edges)})
    if text:
        frame = frame.select(("user_" + polars.all().cast(str)).name.keep())
    frame.write_csv(path, separator="\t", include_header=False)
    return path


def compare_readers(path, text):
    import igraph
    import networkit

    def with_igraph():
        if text:
            return igraph.Graph.Read_Ncol(str(path), directed=False)
        return igraph.Graph.Read_Edgelist(str(path), directed=False)

    def with_networkit():
        return networkit.graphio.EdgeListReader("\t", 0, continuous=not text).read(str(path))

    ours = seconds(lambda: netrift.load(path))
    peers = [seconds(read, least=1 if text else 3) for read in (with_igraph, with_networkit)]
    return *map(duration, (ours, *peers)), f"{min(peers) / ours:.1f}x"


def run():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edges.txt")
        kinds = {"numeric": False, "text": True}
        header(f"Labels, {EDGES:,} edges", "netrift", "igraph", "NetworKit", "Ahead (target 2x)")
        for kind, text in kinds.items():
            row(kind, *compare_readers(write_edges(path, EDGES, text), text))
        header("Labels", "Edges", "Load", "Peak memory of `info`")
        for kind, text in kinds.items():
            for edges in (EDGES // 2, 5 * EDGES):
                write_edges(path, edges, text)
                taken = seconds(lambda: netrift.load(path), least=1)
                memory = run_command("info", path).gigabytes
                row(kind, f"{edges:,}", duration(taken), f"{memory:.2f} GB")
