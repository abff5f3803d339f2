"""Starting up: the help, and a first run that compiles beside a later one."""

import os
import shlex
import subprocess
import sys
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks import harness

COMMANDS = (
    "score karate --remove 0",
    "attack karate -k 2 --method exhaustive",
    "attack karate -k 5",
)


def run():
    harness.header("Without compiling", "Time")
    for arguments in (["-m", "netrift", "--help"], ["-c", "import igraph"]):
        start = partial(subprocess.check_output, [sys.executable, *arguments])
        harness.row(f"`python {shlex.join(arguments)}`", harness.duration(harness.seconds(start)))

    harness.header("Command", "On an empty cache", "Later", "Compiling")
    for command in COMMANDS:
        with TemporaryDirectory() as cache:
            environment = os.environ | {"NETRIFT_CACHE_DIR": cache}
            first, later = (
                harness.run_command(*command.split(), env=environment).seconds for _ in range(2)
            )
        harness.row(f"`{command}`", *map(harness.duration, (first, later, first - later)))
