"""The files of a call: those that it writes are checked before its work, and cannot lose it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from netrift.api.steps.output import check_output
from netrift.graph.graph import Graph
from netrift.io.nodes import names_attribute
from netrift.options import Options
from netrift.runtime.files import check_destination


def inputs(options: Options) -> dict[str, Any]:
    """Return the options that were given and that may name files to read."""
    given = options.given(
        name for name, it in options.declared().items() if it.option.role == "input"
    )
    if names_attribute(given.get("communities")):
        del given["communities"]
    return given


def input_paths(options: Options) -> list[object]:
    """Return the inputs, with a loaded graph or "-" standing for the file behind it."""
    given: list[Any] = []
    for name, value in inputs(options).items():
        several = options.declared()[name].option.repeatable and isinstance(value, list | tuple)
        given += value if several else [value]
    paths = [path for it in given for path in (it.origin.paths if isinstance(it, Graph) else [it])]
    return ["/dev/stdin" if isinstance(it, str) and it == "-" else it for it in paths]


def check_files(options: Options, network: bool = True) -> None:
    """Refuse a file to write that cannot be written, or is another of the call's files.

    Without `network`, the result is only a table, so GraphML and GEXF are refused too.
    """
    names = ("output", "members", "report", "checkpoint")
    output, members, report, checkpoint = map(options.given().get, names)
    others = [*input_paths(options), checkpoint]
    if output is not None:
        check_output(output, [*others, report], network)
    if members is not None:
        check_output(members, [*others, report, output], network=False, option="--members")
    if report is not None:
        check_destination(report, "--report", others)


@contextmanager
def handing_over(result: object) -> Iterator[None]:
    """Hand finished work over as the `result` of whatever stops its files from being written."""
    try:
        yield
    except BaseException as error:
        error.result = result  # type: ignore[attr-defined]
        raise
