"""Kills, interrupts, full disks, threads and forks."""

import json
import multiprocessing
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import COMMAND, command_environment, run_process
from waiting import wait_until

import netrift

EXHAUSTIVE = ["attack", "karate", "--method", "exhaustive", "--runs", "20", "--json"]
# The command, saving after every block and killing itself as it begins one of those saves.
KILLED_AT_PUT = """
import os, signal, sys
from netrift.cli.main import main
from netrift.methods import enumeration
from netrift.runtime.checkpoint import Checkpoint
enumeration._SAVE_EVERY_SECONDS = -1
put, puts_left = Checkpoint.put, int(sys.argv.pop(1))
def put_or_die(*arguments):
    global puts_left
    if not puts_left:
        os.kill(os.getpid(), signal.SIGKILL)
    puts_left -= 1
    put(*arguments)
Checkpoint.put = put_or_die
main()
"""


def kill_at(puts, *arguments):
    command = [sys.executable, "-c", KILLED_AT_PUT, puts, *arguments]
    killed = subprocess.run(command, env=command_environment(), capture_output=True)
    assert (killed.returncode, killed.stdout) == (-signal.SIGKILL, b"")


@pytest.fixture(scope="module")
def expected(karate):
    return json.dumps(netrift.attack(karate, 3, method="exhaustive", runs=20).to_dict()) + "\n"


def test_a_run_killed_again_and_again_resumes_to_the_same_bytes(tmp_path, expected):
    arguments = [*EXHAUSTIVE, "-k", "3", "--checkpoint", str(tmp_path / "saved")]
    for puts, jobs in (("3", "2"), ("6", "1")):  # Within the pass, then between it and the race.
        kill_at(puts, *arguments, "--jobs", jobs)
    assert '"sets":5984' in (tmp_path / "saved").read_text()
    assert run_process(*arguments).stdout == expected


def test_a_killed_comparison_resumes_to_the_same_bytes(tmp_path, karate):
    methods = ["exhaustive", "community-greedy", "network-greedy:degree"]
    arguments = ["compare", "karate", "-k", "2", "--runs", "5", "--json"]
    arguments += [*(f"--method={each}" for each in methods), f"--checkpoint={tmp_path / 'saved'}"]
    kill_at("14", *arguments)  # After the pass and the first choices.
    assert "/choice/" in (tmp_path / "saved").read_text()
    whole = netrift.compare(karate, 2, method=methods, runs=5)
    assert run_process(*arguments).stdout == json.dumps(whole.to_dict()) + "\n"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_long_search_quietly_and_keeps_its_progress(tmp_path, jobs):
    saved = tmp_path / "saved"
    command = [*COMMAND, *EXHAUSTIVE, "-k", "11", "--jobs", jobs, "--checkpoint", saved]
    with subprocess.Popen(
        command,
        env=command_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell that runs the tests in the background hands down "ignore".
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: saved.exists() and "/pass" in saved.read_text())
            process.send_signal(signal.SIGINT)
            printed, complaints = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, printed) == (130, b"")
    assert b"Traceback" not in complaints
    assert "/pass" in saved.read_text()


@contextmanager
def room_for(size):
    """Make writes past `size` bytes of any file fail, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_is_an_error_that_keeps_earlier_progress(tmp_path, karate, expected):
    options = {"method": "exhaustive", "runs": 20, "checkpoint": tmp_path / "saved"}
    with pytest.raises(netrift.NetriftError, match=r"could not write .*saved"), room_for(5000):
        netrift.attack(karate, 3, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]
    assert "/bars" in (tmp_path / "saved").read_text()
    assert json.dumps(netrift.attack(karate, 3, **options).to_dict()) + "\n" == expected


def test_a_full_disk_leaves_the_earlier_output_whole(tmp_path, karate):
    output = tmp_path / "result.json"
    netrift.score(karate, [0], runs=3, output=output)
    before = output.read_bytes()
    with pytest.raises(netrift.NetriftError, match="could not write"), room_for(100):
        netrift.score(karate, [1], runs=3, output=output)
    assert (list(tmp_path.iterdir()), output.read_bytes()) == ([output], before)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("style", [[], ["--json"]])
def test_standard_output_on_a_full_disk_is_one_line(style):
    with Path("/dev/full").open("w") as full:
        command = [*COMMAND, "info", "karate", *style]
        done = subprocess.run(
            command, env=command_environment(), stdout=full, stderr=subprocess.PIPE
        )
    complaints = [line for line in done.stderr.splitlines() if not line.startswith(b"Compiling")]
    assert (done.returncode, len(complaints)) == (2, 1)
    assert b"No space left" in complaints[0]


def _study(graph, seed):
    options = {"method": "exhaustive", "candidates": graph.labels.take(range(5)), "runs": 10}
    return netrift.attack(graph, 2, seed=seed, jobs=2, **options).to_dict()


def test_calls_from_several_threads_share_one_graph():
    graph = netrift.load("karate")
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(_study, [graph] * 4, [0, 1, 0, 1]))
    assert together == [_study(graph, seed) for seed in (0, 1)] * 2


@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_a_forked_child_computes_on_a_graph_that_its_parent_read_and_used(tmp_path):
    (tmp_path / "edges.csv").write_text(
        "source,target\n" + "".join(f"n{a},n{(a + b) % 20}\n" for a in range(20) for b in (1, 2))
    )
    graph = netrift.load(tmp_path / "edges.csv")
    in_parent = _study(graph, 0)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(_study(graph, 0)))
    child.start()
    try:
        assert results.get(timeout=120) == in_parent
    finally:
        child.kill()
