"""Printing the result of `fragility`."""

from collections.abc import Iterator

from rich.console import RenderableType

from netrift.cli.printers.damage import heading
from netrift.cli.terminal import community_kind, line, table
from netrift.results.fragility import LEGEND, FragilityData

_MOST_ROWS = 20


def fragility(result: FragilityData) -> Iterator[RenderableType]:
    yield from heading(result)
    yield line()
    if result.larger:
        yield table(*result.texts(_MOST_ROWS), f"{community_kind(result.reference)}rrrrs")
        if (rest := len(result.larger) - _MOST_ROWS) > 0:
            yield line(f"... and {rest:,} more.")
        yield line(f"{LEGEND} --output and --json list every community and node.", "dim")
        yield line()
    yield from map(line, result.notes)
    yield line(result.verdict, "bold")
