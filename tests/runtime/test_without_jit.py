"""With NUMBA_DISABLE_JIT=1 a debugger can step into kernels, and the answers stay the same."""

import shlex

import networkx as nx
import pytest
from support import run_process

from netrift.cli.main import run


@pytest.mark.parametrize(
    "command",
    [
        "detect karate",
        "detect karate --detector leiden --runs 5",
        "score small.csv --remove 0 --runs 3",
        "rank karate --by betweenness",
        "rank karate --by closeness-vitality",
        "rank karate --by eigenvector",
        "detect weighted.csv --runs 2",
        "detect weighted.gml --runs 2",
        "attack small.csv -k 2 --method community-greedy --runs 3 --no-cross-check",
        "validate karate --remove 0 --runs 3 --task diffusion --cascades 5",
    ],
)
def test_interpreted_kernels_print_the_same_bytes(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    graph = nx.relabel_nodes(nx.karate_club_graph(), "member{}".format)
    nx.write_weighted_edgelist(graph, "weighted.csv", delimiter=",")
    nx.write_gml(graph, "weighted.gml")
    nx.write_edgelist(nx.barbell_graph(4, 0), "small.csv", delimiter=",", data=False)
    arguments = [*shlex.split(command), "--json"]
    assert run(arguments) == 0
    cache = tmp_path / "cache"
    done = run_process(*arguments, env={"NUMBA_DISABLE_JIT": 1, "NETRIFT_CACHE_DIR": cache})
    assert (done.returncode, done.stdout) == (0, capsys.readouterr().out), done.stderr
    assert "Warning" not in done.stderr
    assert not cache.exists(), "nothing was compiled"
