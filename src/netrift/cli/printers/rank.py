"""Printing the result of `rank`."""

from collections.abc import Iterator

from rich.console import RenderableType

from netrift.cli.terminal import line, node_kind, table
from netrift.results.rank import RankData
from netrift.runtime.arrays import Indices

_USUAL_ROWS = 20
_MOST_ROWS = 2_000  # Laying out more as a table would take longer than ranking them.


def ranking(result: RankData) -> Iterator[RenderableType]:
    graph, settings = result.graph, result.settings
    shown = result.order[: min(settings["top"] or _USUAL_ROWS, _MOST_ROWS)]
    yield from (line(warning, "bold yellow") for warning in result.warnings)
    yield line(graph.describe())
    yield line(
        f"By {settings['by']}, {'lowest' if settings['lowest'] else 'highest'} first "
        f"({'exact' if result.exact else 'estimated'})"
    )
    yield from map(line, result.notes)
    yield line()
    yield _table(result, shown)
    if rest := len(result.order) - len(shown):
        more = "" if settings["top"] else "--top shows more, and "
        yield line(f"... and {rest:,} more; {more}--output and --json list them all.")
    if result.damage:
        yield line()
        yield line(result.damage.legend, "dim")


def _table(result: RankData, shown: Indices) -> RenderableType:
    graph, kinds = result.graph, f"r{node_kind(result.graph)}r"
    if result.damage:
        return table(*result.damage.texts(graph, result.order, len(shown)), kinds + "rr")
    values = [
        "undefined" if value is None else format(value, "," if result.whole else ",.6g")
        for value in result.numbers(count=len(shown))
    ]
    rows = zip(range(1, len(shown) + 1), graph.captions(shown), values, strict=True)
    return table(["Rank", "Node", result.settings["by"].capitalize()], rows, kinds)
