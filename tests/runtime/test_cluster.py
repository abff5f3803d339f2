"""A real scheduler and worker processes, started here on loopback."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import cluster_tasks
import numpy as np
import pytest
from distributed import Client
from support import COMMAND, ROOT, as_command, command_environment, run_process
from waiting import wait_until

import netrift
from netrift.runtime.backend import open_runner
from netrift.runtime.progress import listening

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
EXHAUSTIVE = {"k": 3, "method": "exhaustive", "runs": 20}


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], {}

    def start(self, *arguments, setup="pass"):
        environment = command_environment(DASK_TEMPORARY_DIRECTORY=self.folder)
        # By default Dask tries a killed worker for 30 seconds before it gives up on it.
        environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "5s"
        program = f"import sys; sys.path.append({str(ROOT / 'tests')!r}); {setup}; "
        program += f"from distributed.cli.dask_{arguments[0]} import main; main()"
        with (self.folder / "log").open("a") as log:
            command = [sys.executable, "-c", program, *arguments[1:], *LOOPBACK]
            self.processes.append(subprocess.Popen(command, env=environment, stderr=log))
        return self.processes[-1]

    def add_workers(self, count, **options):
        wanted = len(self.client.nthreads()) + count
        for _ in range(count):
            worker = self.start("worker", self.address, "--nthreads", "1", "--no-nanny", **options)
            self.workers[worker.pid] = worker
        self.client.wait_for_workers(wanted, timeout=120)

    def kill_worker(self):
        _, worker = self.workers.popitem()
        worker.kill()

    def broadcasts(self):
        """The names that the scheduler or any worker still holds."""
        held = self.client.run(lambda dask_worker: list(dask_worker.plugins)).values()
        kept = self.client.run_on_scheduler(lambda dask_scheduler: [*dask_scheduler.worker_plugins])
        return {name for names in (kept, *held) for name in names if name.startswith("netrift")}


@contextmanager
def running_cluster(folder):
    cluster, record = Cluster(folder), folder / "scheduler.json"
    try:
        cluster.start("scheduler", "--port", "0", "--scheduler-file", str(record))
        wait_until(lambda: record.exists() and record.read_text().endswith("}"))
        cluster.address = json.loads(record.read_text())["address"]
        with Client(cluster.address, set_as_default=False, timeout=10) as cluster.client:
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    """The module's cluster, with two workers, to which this process sends even the quickest map."""
    monkeypatch.setattr("netrift.runtime.cluster._ROUND_TRIP_SECONDS", 0)
    wait_until(lambda: len(shared_cluster.client.nthreads()) == len(shared_cluster.workers))
    shared_cluster.add_workers(2 - len(shared_cluster.workers))
    return shared_cluster


@pytest.fixture(scope="module")
def local_bytes(karate):
    return json.dumps(netrift.attack(karate, **EXHAUSTIVE).to_dict())


def test_the_command_prints_the_bytes_of_a_local_run(cluster, local_bytes):
    arguments = ["attack", "karate", "-k", 3, "--method", "exhaustive", "--runs", 20, "--json"]
    done = run_process(*arguments, "--scheduler", cluster.address)
    assert (done.returncode, done.stdout) == (0, local_bytes + "\n"), done.stderr
    counts = cluster.client.run(cluster_tasks.signature_counts).values()
    assert max(map(max, counts)) == 1
    wait_until(lambda: not cluster.broadcasts())


def test_an_address_works_inside_an_event_loop_as_in_a_notebook(cluster):
    async def cell():
        with open_runner(scheduler=cluster.address) as runner:
            return list(runner.map(cluster_tasks.total, [1, 2], np.ones(2)))

    assert asyncio.run(cell()) == [3, 4]


def test_a_killed_worker_changes_no_byte(cluster, karate, local_bytes):
    class Saboteur:
        @contextmanager
        def track(self, label, total):
            def advance(units):
                if label.startswith("Scoring 5,984") and len(cluster.workers) == 2:
                    cluster.kill_worker()

            yield advance

    with listening(Saboteur()):
        result = netrift.attack(karate, **EXHAUSTIVE, scheduler=cluster.client)
    assert len(cluster.workers) == 1
    assert json.dumps(result.to_dict()) == local_bytes
    assert cluster.client.status == "running"


def test_shared_objects_arrive_once_and_bare_even_after_every_worker_died(cluster):
    cargo = cluster_tasks.Cargo("once")
    assert cargo.derived
    with open_runner(scheduler=cluster.client) as runner:
        reports = list(runner.map(cluster_tasks.report_cargo, range(20), cargo))
        assert {pid for pid, *_ in reports} == set(cluster.workers)
        second = runner.map(cluster_tasks.report_cargo, range(20, 60), cargo)
        reports.append(next(second))
        cluster.kill_worker()
        cluster.kill_worker()
        wait_until(lambda: not cluster.client.nthreads())
        cluster.add_workers(1)
        reports += second
        assert len(cluster.broadcasts()) == 1
    assert reports[-1][0] in cluster.workers
    assert [report[1:] for report in reports] == [(1, False, item) for item in range(60)]
    wait_until(lambda: not cluster.broadcasts())


def test_an_array_changed_between_maps_is_sent_again_and_old_ones_are_released(cluster):
    array = np.zeros(3)
    with open_runner(scheduler=cluster.client) as runner:
        for value in range(20):
            array[0] = value
            assert list(runner.map(cluster_tasks.total, [0, 1], array)) == [value, value + 1]
        wait_until(lambda: len(cluster.broadcasts()) < 20)


def test_few_tasks_are_in_flight_and_an_interrupted_runner_goes_on(cluster):
    def known_tasks():
        return cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    with open_runner(scheduler=cluster.client) as runner:
        wait_until(lambda: known_tasks() == 0)
        with pytest.raises(KeyboardInterrupt):
            for _ in runner.map(cluster_tasks.total, range(10**9), np.ones(2)):
                time.sleep(0.2)
                assert 0 < known_tasks() <= 8
                raise KeyboardInterrupt
        wait_until(lambda: known_tasks() == 0)
        assert list(runner.map(cluster_tasks.total, [1, 2], np.ones(2))) == [3, 4]


def test_only_maps_known_to_be_quick_stay_with_the_client(cluster, monkeypatch):
    def processes(count):
        reports = runner.map(cluster_tasks.report_cargo, range(count), cluster_tasks.Cargo("any"))
        return (pid for pid, *_ in reports)

    monkeypatch.setattr("netrift.runtime.cluster._ROUND_TRIP_SECONDS", 1000)
    with open_runner(scheduler=cluster.client) as runner:
        assert os.getpid() not in list(processes(3))
        assert list(processes(3)) == [os.getpid()] * 3
        assert next(processes(10**6)) in cluster.workers


@pytest.mark.parametrize(
    "options",
    [
        {"method": "search", "effort": "quick", "candidates": [0, 1, 2, 5, 32, 33]},
        {"method": "network-greedy", "by": "degree", "detector": "leiden"},
    ],
    ids=["search", "leiden"],
)
def test_other_methods_and_detectors_match_a_local_run(cluster, karate, options, monkeypatch):
    monkeypatch.undo()  # Thousands of tiny round trips would take long.
    local, remote = (
        netrift.attack(karate, 2, runs=3, scheduler=scheduler, **options).to_dict()
        for scheduler in (None, cluster.client)
    )
    assert remote == local


def test_a_task_s_error_arrives_as_it_was_raised(cluster):
    with (
        open_runner(scheduler=cluster.client) as runner,
        pytest.raises(netrift.NetriftError, match=r"^cannot use 0$"),
    ):
        list(runner.map(cluster_tasks.refuse, range(3)))


def test_a_killed_command_leaves_nothing_on_the_cluster(cluster):
    arguments = ["attack", "karate", "-k", "9", "--method", "exhaustive"]
    command = [*COMMAND, *arguments, "--scheduler", cluster.address]
    with subprocess.Popen(command, env=command_environment(), stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(cluster.broadcasts)
        finally:
            process.kill()
    wait_until(lambda: not cluster.broadcasts())


def test_another_version_on_a_worker_is_refused(cluster):
    with open_runner(scheduler=cluster.client) as opened_before:
        cluster.add_workers(1, setup="import netrift.version as v; v.__version__ = '0.0.0'")
        try:
            with pytest.raises(netrift.NetriftError, match=r"worker \S+ has netrift 0\.0\.0"):
                list(
                    opened_before.map(
                        cluster_tasks.report_cargo, range(500), cluster_tasks.Cargo("")
                    )
                )
            with pytest.raises(netrift.NetriftError, match=r"worker \S+ has netrift 0\.0\.0"):
                netrift.score("karate", [0], scheduler=cluster.client)
        finally:
            cluster.kill_worker()


def test_waiting_for_workers_is_announced_and_a_lost_scheduler_is_one_line(tmp_path):
    with running_cluster(tmp_path) as cluster:
        cluster.client.close()
        command = [*COMMAND, "attack", "karate", "-k", "3", "--method", "exhaustive"]
        command += ["--scheduler", cluster.address]
        with subprocess.Popen(
            command, env=command_environment(), stderr=subprocess.PIPE, text=True
        ) as process:
            assert any("Waiting for a worker" in line for line in process.stderr)
            cluster.processes[0].send_signal(signal.SIGKILL)
            rest = process.stderr.read()
    assert process.returncode == 2
    assert rest.startswith("netrift: --scheduler: the Dask cluster failed")
    assert rest.count("\n") == 1


@pytest.mark.parametrize("silent", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler_is_one_line(silent):
    with socket.socket() as held:  # Bound, so that it is ours, but never answering.
        held.bind(("127.0.0.1", 0))
        if silent:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        done = run_process("score", "karate", "--remove", 0, "--scheduler", address, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"netrift: --scheduler: no Dask scheduler answers at {address}")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("scheduler", ["", 8786, "nonsense://127.0.0.1", "127.0.0.1:port"])
def test_a_scheduler_that_is_no_address_is_refused(scheduler):
    with pytest.raises(netrift.NetriftError, match="--scheduler"):
        as_command(netrift.score)("karate", [0], scheduler=scheduler)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(netrift.NetriftError, match='extra "cluster"'):
        netrift.score("karate", [0], scheduler="unused")
