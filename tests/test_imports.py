"""No two modules import each other, however indirectly."""

import ast
import re
from pathlib import Path

import networkx as nx
import pytest

import netrift


def named_modules(source):
    """Yield what a source imports anywhere, and the "module:name" texts that catalogs hold."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and re.match(r"netrift[\w.]+:", str(node.value)):
            yield node.value.partition(":")[0]


def cycles(sources):
    graph = nx.DiGraph(
        (module, other)
        for module, source in sources.items()
        for other in named_modules(source)
        if other in sources
    )
    return [sorted(part) for part in nx.strongly_connected_components(graph) if len(part) > 1]


def test_no_modules_import_each_other():
    root = Path(netrift.__file__).parent
    sources = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): (
            path.read_text(encoding="utf-8")
        )
        for path in root.rglob("*.py")
    }
    assert "netrift.damage.evaluator" in sources
    assert cycles(sources) == []


@pytest.mark.parametrize(
    "way_back",
    [
        "import netrift.a",
        "from netrift import a",
        "lazy from netrift.a import name",
        "if TYPE_CHECKING:\n    from netrift.a import Name",
        "def later():\n    from netrift.a import name",
        "CATALOG = {'name': 'netrift.a:name'}",
    ],
)
def test_every_form_of_import_counts(way_back):
    sources = {"netrift.a": "import netrift.b", "netrift.b": "import netrift.c"}
    assert cycles(sources | {"netrift.c": ""}) == []
    assert cycles(sources | {"netrift.c": way_back}) == [["netrift.a", "netrift.b", "netrift.c"]]
