"""The kernel cache, tried on a copy of the runtime with two tiny modules added."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

CALLEE = """from netrift.runtime.kernel import step
@step
def factor():
    return {}
"""
CALLER = """from netrift.callee import factor
from netrift.runtime.kernel import kernel
@kernel
def scaled(value):
    return factor() * value
"""
PROGRAM = """
from netrift.caller import scaled
from netrift.runtime.kernel import on_first_compile
with on_first_compile(lambda: print("compiled", end=" ")):
    print(*[scaled(value) for value in {}])
"""


class Installation:
    def __init__(self, folder):
        self.package, self.cache = folder / "source" / "netrift", folder / "cache"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "src/netrift/runtime", self.package / "runtime", ignore=ignored)
        (self.package / "__init__.py").touch()
        (self.package / "callee.py").write_text(CALLEE.format(2))
        (self.package / "caller.py").write_text(CALLER)

    def start(self, values=(3,), setup=""):
        environment = {"PYTHONPATH": str(self.package.parent), "NETRIFT_CACHE_DIR": str(self.cache)}
        command = [sys.executable, "-B", "-c", setup + PROGRAM.format(values)]
        return subprocess.Popen(
            command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
        )

    def run(self, *values, **options):
        return self.start(*values, **options).communicate()[0].strip()


@pytest.fixture
def installed(tmp_path):
    return Installation(tmp_path)


def test_a_kernel_compiles_once_and_again_when_its_callee_changes(installed):
    files = set(installed.package.rglob("*"))
    assert [installed.run(), installed.run()] == ["compiled 6", "6"]
    (installed.package / "callee.py").write_text(CALLEE.format(5))
    assert installed.run() == "compiled 15"
    assert set(installed.package.rglob("*")) == files, "the installation may be read-only"


def test_first_runs_at_once_each_keep_their_own_signature(installed):
    values = (3, 1.5, 2j)
    processes = [installed.start((value,)) for value in values]
    printed = [process.communicate()[0].split() for process in processes]
    assert printed == [["compiled", "6"], ["compiled", "3.0"], ["compiled", "4j"]]
    assert installed.run(values) == "6 3.0 4j"


def test_first_runs_at_once_leave_one_whole_entry(installed):
    processes = [installed.start() for _ in range(2)]
    assert [process.communicate()[0].split()[-1] for process in processes] == ["6", "6"]
    assert len([path for path in installed.cache.rglob("*") if path.is_file()]) == 1
    assert installed.run() == "6"


def test_a_damaged_entry_is_replaced_and_a_cache_that_takes_no_writes_is_still_read(installed):
    installed.run()
    (entry,) = installed.cache.rglob("*.nbc")
    entry.write_bytes(entry.read_bytes()[:100])
    assert installed.run() == "compiled 6"
    # Unlike permissions, this limit stops the superuser too.
    no_writes = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert installed.run(setup=no_writes) == "6"
    assert installed.run((1.5,), setup=no_writes) == "compiled 3.0"
    assert list(entry.parent.iterdir()) == [entry]


def test_bounds_checks_work_beside_a_warm_cache(installed, monkeypatch):
    source = CALLER.replace("factor() * value", "value[factor()]")
    (installed.package / "caller.py").write_text(source)
    setup = "import numpy, sys; sys.excepthook = lambda kind, *_: print(kind.__name__)"
    past_the_end = "[numpy.arange(3)[:2]]"
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    assert installed.run(past_the_end, setup=setup) == "compiled 2"
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert installed.run(past_the_end, setup=setup) == "compiled IndexError"


def test_a_cache_folder_that_cannot_be_made_costs_only_compile_time(installed):
    installed.cache.write_text("a file where the folder should be")
    assert installed.run() == "compiled 6"
