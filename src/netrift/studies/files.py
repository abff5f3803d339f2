"""The files that a call may write: checked before its work, and written after it."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, TypeAlias

from netrift.graph.graph import Graph
from netrift.runtime.files import check_destination
from netrift.studies.damage_result import DamageResult
from netrift.studies.output import check_output, keeping, write_damage
from netrift.studies.study import Study

Destination: TypeAlias = str | PathLike[str] | None


def input_paths(*inputs: Any) -> list[object]:
    """Return a call's inputs, with a loaded graph or "-" standing for the file behind it."""
    paths = [each.origin.path if isinstance(each, Graph) else each for each in inputs]
    return ["/dev/stdin" if isinstance(each, str) and each == "-" else each for each in paths]


def check_files(output: Destination, report: Destination, inputs: Iterable[object]) -> None:
    if output is not None:
        check_output(output, [*inputs, report])
    if report is not None:
        check_destination(report, "--report", inputs)


def write_files(
    result: DamageResult,
    study: Study,
    call: dict[str, Any],
    output: Destination,
    report: Destination,
) -> None:
    """Write what was asked for. `call` is the function's name, under "command", and arguments."""
    with keeping(result):
        if output is not None:
            write_damage(result, output)
        if report is not None:
            from netrift.studies.reporting import write_damage_report

            write_damage_report(result, study.assessor, call, report)
