"""Printing the result of `reproduce`."""

from collections.abc import Iterator

from rich.console import RenderableType

from netrift.cli.terminal import line, table
from netrift.paper.claims import RULES
from netrift.paper.result import ReproduceResult


def reproduction(result: ReproduceResult) -> Iterator[RenderableType]:
    for each in result.tables:
        yield line(f"Table {each.number}: {each.title}", "bold")
        yield line(each.caption)
        headers = [column.replace(", ", " ") for column in each.columns]
        words = [any(isinstance(row[name], str) for row in each.rows) for name in each.columns]
        yield table(headers, each.texts(), "".join("r "[is_text] for is_text in words))
        yield line()
    yield table(*result.claim_grid())
    yield line()
    yield line(RULES)
    yield from map(line, result.notes)
