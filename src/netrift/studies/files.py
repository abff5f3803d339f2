"""The files of a call: those that it writes are checked before its work, and cannot lose it."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.io.nodes import names_attribute
from netrift.runtime.files import check_destination
from netrift.studies.call import Call
from netrift.studies.output import check_output

type Destination = str | PathLike[str] | None

INPUTS = ("graph", "communities", "protected", "candidates", "remove_file", "nodes", "add_edges")


def inputs(call: Call) -> dict[str, Any]:
    """Return the options of a call that may name files to read."""
    attribute = names_attribute(call.get("communities"))
    wanted = (name for name in INPUTS if not (attribute and name == "communities"))
    return {name: call[name] for name in wanted if name in call}


def input_paths(call: Call) -> list[object]:
    """Return a call's inputs, with a loaded graph or "-" standing for the file behind it."""
    given = [value for option, value in inputs(call).items() if option != "add_edges"]
    given += added if isinstance(added := call.get("add_edges"), list | tuple) else [added]
    paths = [path for it in given for path in (it.origin.paths if isinstance(it, Graph) else [it])]
    return ["/dev/stdin" if isinstance(it, str) and it == "-" else it for it in paths]


def check_files(call: Call, network: bool = True) -> None:
    """Refuse an `output` or `report` that cannot be written, or is another of the call's files.

    Without `network`, the result is only a table, so GraphML and GEXF are refused too.
    """
    for option in ("output", "report", "checkpoint"):
        if not isinstance(call.get(option), str | PathLike | None):
            raise NetriftError(f"--{option} must be a file's path, not {call[option]!r}")
    output, report = call.get("output"), call.get("report")
    others = [*input_paths(call), call.get("checkpoint")]
    if output is not None:
        check_output(output, [*others, report], network)
    if report is not None:
        check_destination(report, "--report", others)


@contextmanager
def keeping(result: object) -> Iterator[None]:
    """Hand finished work over as the `result` of whatever stops its files from being written."""
    try:
        yield
    except BaseException as error:
        error.result = result  # type: ignore[attr-defined]
        raise
