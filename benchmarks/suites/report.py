"""What `--report` adds on Amazon. Targets: under 10 MB, and under a third of the run's time."""

import tempfile
from pathlib import Path

from benchmarks import harness

# The quickest kind of run leaves the page the least room. Each has its number of repeats.
ATTACKS = {
    "network-greedy by degree": (("--method", "network-greedy", "--by", "degree"), 3),
    "search, quick": (("--effort", "quick"), 1),
}


def run():
    harness.header("Amazon, k = 5%", "Run", "With the page", "Added", "Page")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        # The first page on a machine compiles kernels and bundles the chart libraries.
        harness.run_command("attack", "karate", "-k", 2, "--report", page)
        for path in harness.network_paths("com-amazon.txt.gz"):
            for name, (options, repeats) in ATTACKS.items():
                command = ("attack", path, "-k", "5%", *options)
                bare, paged = (
                    min(harness.run_command(*command, *extra).seconds for _ in range(repeats))
                    for extra in ((), ("--report", page))
                )
                times = map(harness.duration, (bare, paged))
                size = f"{page.stat().st_size / 1e6:.1f} MB"
                harness.row(name, *times, f"{paged / bare - 1:.0%}", size)
