"""What tests in every folder share: data files, small graphs and the command line."""

import os
import subprocess
import sys
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import strategies as st

from netrift.api.options import StudyOptions
from netrift.api.steps import study
from netrift.graph.build import build_graph
from netrift.graph.labels import Labels

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("NETRIFT_DATA", ROOT.parent / "shared" / "data"))
COMMAND = [sys.executable, "-m", "netrift"]


def data_file(name):
    """Return a public data file such as "networks/power.gml", or skip the test."""
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in {DATA}")
    return DATA / name


def graph_of(nodes, edges, weights=None):
    """Build a graph whose labels are the ints 0 to nodes - 1."""
    ends = np.array(edges, np.uint32).reshape(-1, 2)
    weights = None if weights is None else np.array(weights, float)
    return build_graph(Labels(np.arange(nodes)), ends[:, 0], ends[:, 1], weights)


@st.composite
def graphs(draw, least=2, most=30):
    """Random graphs, weighted or not, from edgeless to dense, often disconnected."""
    nodes = draw(st.integers(least, most))
    generator = np.random.default_rng(draw(st.integers(0, 2**32)))
    edges = generator.integers(nodes, size=(draw(st.integers(0, 4 * nodes)), 2))
    weights = generator.uniform(0.1, 5, len(edges)) if draw(st.booleans()) else None
    return graph_of(nodes, edges, weights)


def as_command(function):
    """Return a public function whose errors name options as the command does."""
    return lambda *given, **named: function.__wrapped__(function.options(*given, **named))


def open_study(graph, community=None, **options):
    return study.open_study(StudyOptions(graph, **options), community)


def weighted_edges(graph):
    sources, targets, weights = graph.edges()
    weights = np.ones(len(sources)) if weights is None else weights * graph.weight_scale
    return list(zip(sources.tolist(), targets.tolist(), weights.tolist(), strict=True))


def to_igraph(graph):
    """Vertices are node numbers; every edge has a "weight"."""
    edges = weighted_edges(graph)
    attributes = {"weight": [weight for *_, weight in edges]}
    return igraph.Graph(graph.node_count, [edge[:2] for edge in edges], edge_attrs=attributes)


def to_networkx(graph):
    """Nodes are node numbers; every edge has a "weight"."""
    result = nx.empty_graph(graph.node_count)
    result.add_weighted_edges_from(weighted_edges(graph))
    return result


def command_environment(**extra):
    return os.environ | {"PYTHONPATH": str(ROOT / "src")} | {k: str(v) for k, v in extra.items()}


def run_process(*arguments, env=None, **options):
    """Run the command in a process of its own. `netrift.cli.main.run` with capsys is quicker."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=command_environment(**(env or {})),
        **options,
    )
