"""The kernel cache, tried on a copy of the runtime with two tiny modules added."""

import os
import shutil
import subprocess
import sys
import time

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
        shutil.copy(ROOT / "src/netrift/errors.py", self.package)
        (self.package / "__init__.py").touch()
        (self.package / "callee.py").write_text(CALLEE.format(2))
        (self.package / "caller.py").write_text(CALLER)

    def start(self, values=(3,), setup=""):
        environment = {"PYTHONPATH": str(self.package.parent), "NETRIFT_CACHE_DIR": str(self.cache)}
        command = [sys.executable, "-B", "-c", setup + PROGRAM.format(values)]
        return subprocess.Popen(
            command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
        )

    def entries(self):
        return set(self.cache.rglob("*.scaled.*"))

    def age(self, days):
        then = time.time() - days * 24 * 3600
        for path in self.cache.rglob("*"):
            os.utime(path, (then, then))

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


@pytest.mark.parametrize(
    "imports",
    [
        "import netrift.callee\nfactor = netrift.callee.factor",
        "import os, netrift.callee as other\nfactor = other.factor",
        "from netrift import callee\nfactor = callee.factor",
        "from netrift import (\n    errors,\n    callee,\n)\nfactor = callee.factor",
        "from .callee import factor",
        "lazy from netrift.callee import factor as later\nfactor = later",
        "def find():\n    from netrift.callee import factor\n    return factor\nfactor = find()",
        "from netrift.package import factor",
    ],
)
def test_a_callee_is_followed_through_every_form_of_import(installed, imports):
    (installed.package / "package").mkdir()
    through = "from netrift.callee import factor\nlazy import netrift.caller"  # A cycle, too.
    (installed.package / "package/__init__.py").write_text(through)
    source = CALLER.replace("from netrift.callee import factor", imports)
    (installed.package / "caller.py").write_text(source)
    assert installed.run() == "compiled 6"
    (installed.package / "callee.py").write_text(CALLEE.format(5))
    assert installed.run() == "compiled 15"


def test_a_warm_start_parses_no_source(installed):
    installed.run()
    assert installed.run(setup="import ast, numba.core.runtime; ast.walk = None") == "6"


def test_two_versions_share_a_cache_until_one_goes_unused(installed, tmp_path):
    other = Installation(tmp_path / "other")
    other.cache = installed.cache
    (other.package / "callee.py").write_text(CALLEE.format(5))
    assert installed.run() == "compiled 6"
    installed.age(days=29)
    assert [other.run(), installed.run()] == ["compiled 15", "6"]
    installed.age(days=31)
    assert [installed.run(), installed.run((1.5,))] == ["6", "compiled 3.0"]
    assert len(installed.entries()) == 2
    assert [installed.run(), other.run()] == ["6", "compiled 15"]


def test_only_netrift_s_own_old_kernels_are_removed(installed):
    ours = ["kernels/gone.0123456789abcdef.nbc", "kernels/old/gone-1.py315.0123456789abcdef.nbc"]
    others = ["kernels/notes.txt", "kernels/numba/f-1.py315.1.nbc", "datasets/0123456789abcdef.nbc"]
    for name in ours + others:
        (installed.cache / name).parent.mkdir(parents=True, exist_ok=True)
        (installed.cache / name).touch()
    installed.age(days=365)
    assert installed.run() == "compiled 6"
    assert [name for name in ours + others if (installed.cache / name).exists()] == others
    assert not (installed.cache / "kernels/old").exists()


def test_first_runs_at_once_each_keep_their_own_signature(installed):
    values = (3, 1.5, 2j)
    processes = [installed.start((value,)) for value in values]
    printed = [process.communicate()[0].split() for process in processes]
    assert printed == [["compiled", "6"], ["compiled", "3.0"], ["compiled", "4j"]]
    assert installed.run(values) == "6 3.0 4j"


def test_first_runs_at_once_leave_one_whole_entry(installed):
    processes = [installed.start() for _ in range(2)]
    assert [process.communicate()[0].split()[-1] for process in processes] == ["6", "6"]
    assert len(installed.entries()) == 1
    assert not list(installed.cache.rglob(".*")), "no temporary file is left"
    assert installed.run() == "6"


def test_a_damaged_entry_is_replaced_and_a_cache_that_takes_no_writes_is_still_read(installed):
    installed.run()
    (entry,) = installed.entries()
    files = set(entry.parent.iterdir())
    for file in files:
        file.write_bytes(file.read_bytes()[:-5])
    assert installed.run() == "compiled 6"
    # Unlike permissions, this limit stops the superuser too.
    no_writes = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert installed.run(setup=no_writes) == "6"
    assert installed.run((1.5,), setup=no_writes) == "compiled 3.0"
    assert set(entry.parent.iterdir()) == files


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
