"""An exhaustive search on one and two one-core Dask workers, beside local threads."""

from distributed import LocalCluster

from benchmarks import harness

SEARCH = ("attack", "karate", "--method", "exhaustive", "-k")
K = 7


def run():
    harness.header(f"Karate, k = {K}", "Time", "Against one worker", "Same output")
    harness.run_command(*SEARCH, 1)  # Compiles, if need be.
    runs = {"1 worker": _on_workers(1), "2 workers": _on_workers(2)}
    runs["2 local threads"] = harness.run_command(*SEARCH, K, "--jobs", 2)
    one = runs["1 worker"]
    for name, done in runs.items():
        speed = f"{one.seconds / done.seconds:.2f}x"
        harness.row(name, harness.duration(done.seconds), speed, done.result == one.result)


def _on_workers(count):
    with LocalCluster(
        n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        scheduler = ("--scheduler", cluster.scheduler_address)
        harness.run_command(*SEARCH, 1, *scheduler)  # The workers load their kernels.
        return harness.run_command(*SEARCH, K, *scheduler)
